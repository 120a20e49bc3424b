"""A bank as Moodle XML."""

import base64
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from logit_explorer.classroom.bank import Bank, Item, add, fingerprint, xml_file
from logit_explorer.picture import Paragraph, Part
from logit_explorer.render.document import html_of


def moodle_xml(bank: Bank) -> bytes:
    quiz = Element("quiz")
    for category in bank.categories:
        # A single slash would start a subcategory.
        names = [name.replace("/", "//") for name in (bank.title, category.topic, category.title)]
        heading = add(quiz, "question", type="category")
        add(heading, "category/text", "/".join(["$course$", "top", *names]))
        for item in category.items:
            _add_question(quiz, item)
    return xml_file(quiz)


def _add_question(quiz: Element, item: Item) -> None:
    has_choices = item.tolerance is None
    question = add(quiz, "question", type="multichoice" if has_choices else "numerical")
    add(question, "name/text", item.name)
    _fill(add(question, "questiontext"), item.asked, item.description)
    _fill(add(question, "generalfeedback"), item.solution)
    add(question, "defaultgrade", 1)
    if has_choices:
        add(question, "single", "true")
        add(question, "shuffleanswers", "true")
    for reply in item.replies:
        answer = add(question, "answer", fraction="100" if reply.right else "0")
        if has_choices:
            _fill(answer, [Paragraph("choice", str(reply.answer))])
        else:
            add(answer, "text", reply.answer)
            add(answer, "tolerance", item.tolerance)
        _fill(add(answer, "feedback"), [Paragraph("feedback", reply.feedback)])
    _fill(add(question, "hint"), [Paragraph("hint", item.hint)])


def _fill(field: Element, parts: Sequence[Part], description: str = "") -> None:
    """Give a field its HTML, and the files of its images."""

    def store(image: str) -> str:
        name = f"{fingerprint(image)}.svg"
        content = base64.b64encode(image.encode()).decode()
        add(field, "file", content, name=name, path="/", encoding="base64")
        return f"@@PLUGINFILE@@/{name}"

    field.set("format", "html")
    text = add(field, "text")
    text.text = html_of(parts, store, description)
