"""The quiz's questions as a bank for a course platform."""

from collections.abc import Callable, Collection, Sequence
from decimal import Decimal
from typing import NamedTuple

from logit_core import InputError
from logit_core.quiz import TEMPLATES, Question, Template
from logit_explorer.classroom.bank import Bank, Category, Item, Reply
from logit_explorer.classroom.moodle import moodle_xml
from logit_explorer.classroom.qti import qti_package
from logit_explorer.picture import Paragraph, Part
from logit_explorer.scenes.quiz import cards
from logit_explorer.scenes.quiz.figures import QuestionPictures, description
from logit_explorer.scenes.quiz.illustrations import illustrate
from logit_explorer.scenes.quiz.wording import Wording, title_of
from logit_explorer.words import Words

PLACES = 4  # Of a listed answer, which is far finer than any tolerance.


class Format(NamedTuple):
    file_name: str
    write: Callable[[Bank], bytes]


FORMATS = {
    "moodle": Format("logit-explorer-moodle.xml", moodle_xml),
    "qti": Format("logit-explorer-canvas.zip", qti_package),
}


def chosen_kinds(topics: Collection[str], kinds: Collection[str]) -> list[Template]:
    """The kinds that are named, or else all of the topics' kinds."""
    if kinds:
        return [template for template in TEMPLATES.values() if template.name in kinds]
    return [template for template in TEMPLATES.values() if template.topic in topics]


def bank_of(
    chosen: Sequence[Template], variants: int, seed: int, figures: QuestionPictures, say: Words
) -> Bank:
    """Tasks are left out. Raises InputError if that leaves nothing."""
    say = say.within("quiz")
    categories = []
    for template in chosen:
        if template.is_task:
            continue
        title = title_of(template.name, say)
        items = [
            _item(question, f"{title} ({number})", figures, say)
            for number, question in enumerate(template.variants(seed, variants), 1)
        ]
        categories.append(Category(template.name, say.within(template.topic)("tab"), title, items))
    if not categories:
        raise InputError("only_tasks", "Every chosen kind needs dragging.")
    return Bank(say.within("homework")("bank_title"), say.language, categories)


def _item(question: Question, name: str, figures: QuestionPictures, say: Words) -> Item:
    text, illustration = Wording(question, say.language), illustrate(question)
    asked: list[Part] = [Paragraph("question", text.asked)]
    if not question.choices:
        asked.append(Paragraph("decimal", say.within("homework")("decimal")))
    described = ""
    if illustration.needed:
        figure = figures.asked(question, say)
        asked.append(figure)
        described = description(figure)
    solution: list[Part] = [cards.solution(text)]
    if not illustration.answered.general:
        solution.append(figures.answered(question, say))
    tolerance = None if question.choices else _decimal(question.tolerance)
    return Item(name, asked, described, text("hint"), solution, _replies(text), tolerance)


def _replies(text: Wording) -> list[Reply]:
    """Each choice; or the right number, and the one that each mistake gives."""
    question = text.question
    numbers = [question.answer, *question.mistakes.values()]
    replies = []
    for given in question.choices or numbers:
        assert not isinstance(given, tuple)
        answer = text(given) if isinstance(given, str) else _decimal(given)
        verdict = question.mark(given if isinstance(given, str) else str(answer))
        replies.append(Reply(answer, verdict.right, text.diagnosis(verdict)))
    return replies


def _decimal(value: float) -> Decimal:
    return Decimal(f"{value:z.{PLACES}f}".rstrip("0").rstrip("."))
