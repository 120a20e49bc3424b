"""Questions as a course platform takes them: worded, drawn, and sorted into categories."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from logit_explorer.picture import Part


class Reply(NamedTuple):
    """An answer that a student may give, and what they are then told."""

    answer: Decimal | str  # A number, or the words of a choice.
    right: bool
    feedback: str


@dataclass(frozen=True)
class Item:
    name: str
    asked: Sequence[Part]
    description: str  # Of the picture in `asked`, for those who cannot see it.
    hint: str
    solution: Sequence[Part]
    replies: Sequence[Reply]
    tolerance: Decimal | None  # None where the replies are choices.


class Category(NamedTuple):
    """The variants of one kind of question."""

    kind: str
    topic: str
    title: str
    items: Sequence[Item]


class Bank(NamedTuple):
    title: str
    language: str
    categories: Sequence[Category]


def fingerprint(text: str) -> str:
    """A name that is the same for the same text, and gives no answer away."""
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def add(parent: Element, path: str, text: object = None, /, **attributes: str) -> Element:
    """Add nested elements, such as "name/text". The last has the text and the attributes."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.attrib.update(attributes)
    parent.text = None if text is None else str(text)
    return parent


def xml_file(root: Element) -> bytes:
    indent(root)
    content: bytes = tostring(root, encoding="UTF-8", xml_declaration=True)
    return content
