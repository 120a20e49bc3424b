"""The parts of one question: its words, the means to answer, the verdict and the solution."""

from collections.abc import Sequence

from logit_core.quiz import Answer
from logit_core.quiz.paper import Paper
from logit_explorer.engine.links import marked, unparse
from logit_explorer.picture import Button, Field, Link, Paragraph, Part, Sheet
from logit_explorer.scenes.quiz.illustrations import illustrate
from logit_explorer.scenes.quiz.wording import Wording
from logit_explorer.words import Words

LETTERS = "ABCDEF"


def action(verb: str, asking: str) -> str:
    """A control's name. It names its question, so that a late or repeated click hits no other."""
    return f"{verb} {asking}"


def posed(text: Wording, place: str = "") -> list[Part]:
    heading = f"{place} · {text.heading}" if place else text.heading
    return [Paragraph("heading", heading, "small"), Paragraph("question", text.asked, "question")]


def beside(words: Sequence[Part], figure: Sheet, name: str = "question") -> Sheet:
    return Sheet(name, [Sheet("words", words), figure], "split")


def seed_and_count(paper: Paper, say: Words) -> Sheet:
    seed = Field("seed", say("seed"), str(paper.seed))
    return Sheet("settings", [seed, Field("count", say("count"), str(paper.count))], "row")


def listed_choices(text: Wording) -> list[Part]:
    """For the wall and for paper, where nobody clicks."""
    return [
        Paragraph(f"choice-{letter}", f"{letter}.  {text(choice)}", "choice")
        for letter, choice in zip(LETTERS, text.question.choices, strict=False)
    ]


def means_to_answer(text: Wording, asking: str, tried: Sequence[Answer]) -> Part:
    question, say, name = text.question, text.say, action("answer", asking)
    if question.choices:
        buttons = [
            Button(name, text(choice), choice, disabled=choice in tried, once=True)
            for choice in question.choices
        ]
        return Sheet("choices", buttons)
    if question.solves:
        return Sheet("check", [Button(name, say("check"), primary=True, once=True)], "row")
    return Field(name, say("your_answer"), placeholder=say("forms"), submit=say("check"))


def verdict(text: Wording, given: Answer, number: int = 0) -> Paragraph:
    name = f"verdict-{number}"
    if not given:
        return Paragraph(name, text.say("passed"), "warning")
    marked = text.question.mark(given)
    said = "" if text.question.solves else text.say("you_said", given=text.given(given))
    return Paragraph(name, said + text.diagnosis(marked), "right" if marked.right else "warning")


def solution(text: Wording) -> Paragraph:
    answer = "" if text.question.solves else text.say("answer_is", answer=text.answer) + "\n"
    return Paragraph("solution", answer + text("solution"), "remark")


def link_to_lesson(text: Wording) -> Link:
    illustration = illustrate(text.question)
    view = illustration.in_lesson or illustration.answered
    return Link("show-me", text.say("show_me") + " →", view.lesson, unparse(marked(view.query)))
