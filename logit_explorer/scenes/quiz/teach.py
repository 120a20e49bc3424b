"""The quiz for a class: one large question on the wall, or all of them on paper."""

from dataclasses import replace

from logit_core.quiz.paper import Paper
from logit_explorer.picture import Button, Paragraph, Part, Sheet
from logit_explorer.scenes.quiz import cards
from logit_explorer.scenes.quiz.figures import Figures
from logit_explorer.scenes.quiz.illustrations import illustrate
from logit_explorer.scenes.quiz.state import Quiz
from logit_explorer.scenes.quiz.wording import Wording
from logit_explorer.words import Words


def clicked(state: Quiz, forward: bool) -> Quiz:
    """A click reveals the answer, and the next one moves on. Going back undoes them in turn."""
    if forward != state.revealed:
        return replace(state, revealed=forward)
    question = state.question + (1 if forward else -1)
    if not 1 <= question <= state.count:
        return state
    return replace(state, question=question, revealed=not forward)


def wall(state: Quiz, paper: Paper, open_figure: Sheet, figures: Figures, say: Words) -> list[Part]:
    text = Wording(paper.question(state.question - 1), say.language)
    at_end = state.revealed and state.question == paper.count
    onward = say("next_question" if state.revealed else "reveal")
    buttons = [
        Button("previous", "‹ " + say("previous_question"), command="previous"),
        Button("next", onward, command="next", primary=True, disabled=at_end, once=True),
    ]
    words = cards.posed(text, say("place", number=state.question, count=paper.count))
    words += cards.listed_choices(text)
    if state.revealed:
        words.append(cards.solution(text))
    figure = figures.answered(text.question, say) if state.revealed else open_figure
    return [Sheet("turn", buttons, "row"), cards.beside(words, figure)]


def worksheet(paper: Paper, figures: Figures, say: Words) -> list[Part]:
    buttons = [
        Button("print", say("print"), command="print", primary=True),
        Button("back-to-test", say("back_to_test"), once=True),
    ]
    questions: list[Part] = [
        Paragraph("title", say("sheet_title", seed=paper.seed), "heading"),
        Paragraph("name", say("name_line")),
    ]
    key: list[Part] = [Paragraph("title", say("key_title", seed=paper.seed), "heading")]
    for number in range(1, paper.count + 1):
        text = Wording(paper.question(number - 1), say.language)
        parts = cards.posed(text, str(number))
        if illustrate(text.question).needed:
            parts.append(figures.asked(text.question, say))
        parts += cards.listed_choices(text)
        parts.append(
            Paragraph("line", say("estimate_line" if text.question.solves else "answer_line"))
        )
        questions.append(Sheet(f"question-{number}", parts, "card"))
        key.append(Paragraph(f"key-{number}", f"{number}. {_key(text)}"))
    pages = [Sheet("questions", questions), Sheet("key", key, "page")]
    return [Sheet("tools", buttons, "row", printed=False), Sheet("worksheet", pages)]


def _key(text: Wording) -> str:
    question = text.question
    if question.solves:
        return text("solution")
    answer = text.say("answer_is", answer=text.answer)
    if isinstance(question.answer, str):
        answer = f"({cards.LETTERS[question.choices.index(question.answer)]}) {answer}"
    return f"{answer}\n{text('solution')}"
