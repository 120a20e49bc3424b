"""The quiz for a class: setting it up, one large question on the wall, or all on paper."""

from dataclasses import replace

from logit_core.quiz import TOPICS
from logit_core.quiz.paper import Paper
from logit_explorer.picture import Button, Choice, Field, Option, Paragraph, Part, Sheet
from logit_explorer.scenes.quiz import cards, homework
from logit_explorer.scenes.quiz.figures import QuestionPictures
from logit_explorer.scenes.quiz.illustrations import illustrate
from logit_explorer.scenes.quiz.state import Quiz
from logit_explorer.scenes.quiz.wording import Wording, title_of
from logit_explorer.words import Words


def setting_up(state: Quiz, paper: Paper, say: Words) -> list[Part]:
    """The kinds that a lecturer has chosen, and the ways to give them out."""
    test: list[Part] = [
        Paragraph("title", say("test_title"), "question"),
        Paragraph("same", say("same_for_all")),
        cards.seed_and_count(paper, say),
        Sheet("ways", [Button(way, say(way), once=True) for way in ("test", "worksheet")], "row"),
    ]
    ways = [Sheet("for-practice", test, "card"), _homework(state, say)]
    return [_kinds(state, say), Sheet("ways", ways, "split")]


def _kinds(state: Quiz, say: Words) -> Sheet:
    rows: list[Part] = []
    for topic in TOPICS:
        kinds = homework.chosen_kinds([topic], [])
        options = [Option(kind.name, title_of(kind.name, say)) for kind in kinds]
        rows.append(Sheet(topic, [Choice("kind", say.within(topic)("tab"), state.kinds, options)]))
    clear = Button("all-kinds", say("all_kinds"), disabled=not state.kinds)
    title = say("kinds_chosen", count=len(state.kinds)) if state.kinds else say("kinds_all")
    return Sheet("kinds", [*rows, Sheet("clear", [clear], "row")], folded=title)


def _homework(state: Quiz, say: Words) -> Sheet:
    files = [Button(name, say(name), command="download", once=True) for name in homework.FORMATS]
    parts: list[Part] = [
        Paragraph("title", say("homework_title"), "question"),
        Paragraph("about", say("about_homework")),
        Sheet("settings", [Field("variants", say("variants"), str(state.variants))], "row"),
        Sheet("files", files, "row"),
    ]
    chosen = homework.chosen_kinds(state.practice_topics, state.kinds)
    if tasks := [title_of(kind.name, say) for kind in chosen if kind.is_task]:
        left_out = say.within("homework")("left_out", kinds=say.listing(tasks))
        parts.append(Paragraph("left-out", left_out, "small"))
    return Sheet("for-marks", parts, "card")


def clicked(state: Quiz, forward: bool) -> Quiz:
    """A click reveals the answer, and the next one moves on. Going back undoes them in turn."""
    keyed = state.origin != "given"
    if keyed and forward != state.revealed:
        return replace(state, revealed=forward)
    question = state.question + (1 if forward else -1)
    if not 1 <= question <= state.count:
        return state
    return replace(state, question=question, revealed=keyed and not forward)


def wall(
    state: Quiz, paper: Paper, open_figure: Sheet, figures: QuestionPictures, say: Words
) -> list[Part]:
    text = Wording(paper.question(state.question - 1), say.language)
    moves_on = state.revealed or state.origin == "given"
    at_end = moves_on and state.question == paper.count
    onward = say("next_question" if moves_on else "reveal")
    buttons = [
        Button("previous", "‹ " + say("previous_question"), command="previous"),
        Button("next", onward, command="next", primary=True, disabled=at_end, once=True),
    ]
    words = cards.posed(text, say("place", number=state.question, count=paper.count))
    words += cards.listed_choices(text)
    if state.revealed:
        words.append(cards.solution(text))
    if state.origin == "given":
        words.append(Paragraph("no-key", say("no_key"), "small"))
    figure = figures.answered(text.question, say) if state.revealed else open_figure
    return [Sheet("turn", buttons, "row"), cards.beside(words, figure)]


def worksheet(paper: Paper, figures: QuestionPictures, say: Words) -> list[Part]:
    buttons = [
        Button("print", say("print"), command="print", primary=True),
        Button("class", say("back"), once=True),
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
