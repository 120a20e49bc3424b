"""A lecture, and its three forms: a file, a link, and the text that a browser stores.

docs/teaching.md describes the file. A released one must always open: see tests/kept/.
"""

import base64
import json
import zlib
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Any, NamedTuple

from logit_core import InputError
from logit_explorer.classroom.built_in import FILE
from logit_explorer.engine.slides import MOST_BYTES, MOST_SLIDES
from logit_explorer.engine.state import CHOICES

FORMAT, VERSION = "logit-explorer-lecture", 1
LONGEST_LINK = 20_000  # A slide's, which may hold a table.
LONGEST_PACKED = 6000  # Web servers commonly refuse an address of over 8,000 characters.
LONGEST_WORDS = 300
LONGEST_CHOICE = 80
LONGEST_TITLE = 100
LONGEST_ID = 40


@dataclass(frozen=True)
class Slide:
    id: str  # Names it to every tab, wherever it moves. It is stored, but in no file or link.
    link: str
    caption: str = ""
    question: str = ""
    choices: tuple[str, ...] = ()
    right: str = ""  # The letter of a choice.
    answer: str = ""
    reveal: str = ""  # The link to the picture that comes with the answer.

    @property
    def has_reveal(self) -> bool:
        """Whether it takes a click of its own, in place of those of a guided step."""
        return bool(self.question or self.answer or self.reveal or any(self.choices))


@dataclass(frozen=True)
class Lecture:
    title: str = ""
    slides: tuple[Slide, ...] = ()

    def check(self) -> None:
        """Raise InputError if it is past a limit."""
        _check_length(self.title, LONGEST_TITLE)
        _check_count(len(self.slides))
        for slide in self.slides:
            for words in (slide.caption, slide.question, slide.answer):
                _check_length(words, LONGEST_WORDS)
            for choice in slide.choices:
                _check_length(choice, LONGEST_CHOICE)
        if len(_slide_lines(self).encode()) > MOST_BYTES:
            raise InputError("lecture_large", "At most {most} kB.", most=MOST_BYTES // 1000)


class SavedLectures(NamedTuple):
    """What a browser keeps: the lecture, and what it was before it last lost any slides."""

    lecture: Lecture = Lecture()
    earlier: Lecture | None = None


def to_file(lecture: Lecture) -> str:
    return json.dumps(_document(lecture), ensure_ascii=False, indent=2) + "\n"


def from_file(text: str) -> Lecture:
    """Raises InputError, naming the cause, for text that is no lecture."""
    document = _parsed(text)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError("not_a_lecture", "That file is not a lecture.")
    lecture = _lecture(document, id_prefix=f"{zlib.crc32(text.encode()):x}")
    lecture.check()
    return lecture


@cache
def built_in() -> Lecture:
    return from_file(FILE)


def packed(lecture: Lecture) -> str:
    """The file, compressed for a link. Raises InputError if it is too long for one."""
    compressed = zlib.compress(_compact(_document(lecture)).encode(), level=9)
    text = base64.urlsafe_b64encode(compressed).decode().rstrip("=")
    if len(text) > LONGEST_PACKED:
        raise InputError("lecture_link_long", "This lecture is too long for a link.")
    return text


def unpacked(text: str) -> Lecture:
    """Raises ValueError for text that `packed` did not make."""
    if len(text) > LONGEST_PACKED:
        raise ValueError("too long")
    try:
        compressed = base64.urlsafe_b64decode(text + "==")
        return from_file(zlib.decompressobj().decompress(compressed, 2 * MOST_BYTES).decode())
    except zlib.error as error:
        raise ValueError("damaged") from error


def to_stored(saved: SavedLectures) -> str:
    """A heading, then a line for each slide, so that any page can add one without reading it."""
    heading: dict[str, Any] = {"version": VERSION, "title": saved.lecture.title}
    if saved.earlier:
        heading["earlier"] = _document(saved.earlier, with_ids=True)
    return _compact(heading) + _slide_lines(saved.lecture)


def from_stored(text: str) -> SavedLectures:
    """Raises InputError. The heading is blank if slides were added before there was one."""
    first, *lines = text.split("\n")
    heading = _parsed(first) if first else {"version": VERSION}
    if not isinstance(heading, dict):
        raise InputError("not_a_lecture", "That file is not a lecture.")
    lecture = _lecture(heading | {"slides": list(map(_parsed, lines))})
    earlier = heading.get("earlier")
    return SavedLectures(lecture, _lecture(earlier) if isinstance(earlier, dict) else None)


def _document(lecture: Lecture, with_ids: bool = False) -> dict[str, Any]:
    slides = [_entry(slide if with_ids else replace(slide, id="")) for slide in lecture.slides]
    return {"format": FORMAT, "version": VERSION, "title": lecture.title, "slides": slides}


def _entry(slide: Slide) -> dict[str, Any]:
    return {name: value for name, value in vars(slide).items() if value}


def _slide_lines(lecture: Lecture) -> str:
    return "".join(f"\n{_compact(_entry(slide))}" for slide in lecture.slides)


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", 1)
        raise InputError("lecture_not_json", "It breaks off at line {line}.", line=line) from None


def _lecture(document: dict[str, Any], id_prefix: str = "") -> Lecture:
    """With a prefix, the slides are numbered afresh."""
    version, title, entries = map(document.get, ("version", "title", "slides"))
    if isinstance(version, int) and version > VERSION:
        raise InputError("lecture_later", "It is of format {version}.", version=version)
    if version != VERSION or not _is_text(title or "") or not isinstance(entries, list):
        raise InputError("lecture_heading", "Its version, title or slides cannot be read.")
    if id_prefix:  # What this browser has stored must open, however long two tabs made it.
        _check_count(len(entries))
    slides = [_slide(entry, number, id_prefix) for number, entry in enumerate(entries, 1)]
    return Lecture(title or "", tuple(slides))


def _slide(entry: object, number: int, id_prefix: str) -> Slide:
    given: dict[str, Any] = {"id": "", "link": "", **(entry if isinstance(entry, dict) else {})}
    if id_prefix:
        given["id"] = f"{id_prefix}-{number}"
    for name, value in given.items():
        if not _suits(name, value):
            message = "Slide {number} has a {name} that cannot be read."
            shown = ascii(name)[1:-1][:LONGEST_ID]
            raise InputError("slide_field", message, number=number, name=shown)
    given["choices"] = tuple(given.get("choices", ()))
    return Slide(**given)


def _suits(name: str, value: object) -> bool:
    """Whether a slide has this field, and may hold this value in it."""
    if name == "choices":
        return isinstance(value, list) and len(value) <= len(CHOICES) and all(map(_is_text, value))
    if name == "right":
        return value in ("", *CHOICES)
    is_field = name in (field.name for field in fields(Slide))
    is_missing = name in ("id", "link") and not value
    return is_field and not is_missing and _is_text(value) and len(str(value)) <= LONGEST_LINK


def _is_text(value: object) -> bool:
    """JSON can spell half of a character, which nothing can show or save."""
    return isinstance(value, str) and value.encode(errors="replace").decode() == value


def _check_count(slides: int) -> None:
    if slides > MOST_SLIDES:
        raise InputError("lecture_long", "At most {most} slides.", most=MOST_SLIDES)


def _check_length(text: str, most: int) -> None:
    if len(text) > most:
        message = "{start}… has more than {most} characters."
        raise InputError("lecture_wordy", message, start=text[:20], most=most)
