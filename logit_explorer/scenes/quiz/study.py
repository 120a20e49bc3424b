"""The quiz for someone studying alone: practice, their tests, and their mastery by topic."""

from logit_core.quiz import TOPICS, Answer, Question
from logit_core.quiz.paper import Paper, topics_in
from logit_core.quiz.progress import KEPT_PAPERS, Attempt, Progress
from logit_explorer.picture import Button, Link, Meter, Opener, Paragraph, Part, Sheet
from logit_explorer.scenes.quiz import cards
from logit_explorer.scenes.quiz.figures import QuestionPictures
from logit_explorer.scenes.quiz.wording import Wording
from logit_explorer.words import Words


def practice(
    attempt: Attempt, asking: str, open_figure: Sheet, figures: QuestionPictures, say: Words
) -> list[Part]:
    text = Wording(attempt.question, say.language)
    words = cards.posed(text)
    words += [cards.verdict(text, given, number) for number, given in enumerate(attempt.answers)]
    move_on = cards.action("move-on", asking)
    if attempt.over:
        onward = Button(move_on, say("next_question"), primary=True, once=True)
        words += [
            cards.solution(text),
            Sheet("onward", [onward, cards.link_to_lesson(text)], "row"),
        ]
        figure = _reviewed(attempt.question, attempt.answers[-1], figures, say)
        return [cards.beside(words, figure)]
    if attempt.answers:
        words.append(Paragraph("again", say("try_again")))
    words.append(cards.means_to_answer(text, asking, attempt.answers))
    if attempt.hinted:
        words.append(Paragraph("hint", text("hint"), "remark"))
    hint = Button(cards.action("hint", asking), say("hint"), disabled=attempt.hinted, once=True)
    words.append(Sheet("help", [hint, Button(move_on, say("skip"), once=True)], "row"))
    return [cards.beside(words, open_figure)]


def test(paper: Paper, index: int, asking: str, open_figure: Sheet, say: Words) -> list[Part]:
    text = Wording(paper.question(index), say.language)
    skip = Button(cards.action("move-on", asking), say("skip"), once=True)
    words = [
        *cards.posed(text, say("place", number=index + 1, count=paper.count)),
        cards.means_to_answer(text, asking, []),
        Sheet("help", [skip], "row"),
    ]
    return [cards.beside(words, open_figure)]


def review(
    paper: Paper, answers: list[Answer], figures: QuestionPictures, say: Words
) -> list[Part]:
    result = say("result", right=_right(paper, answers), count=paper.count)
    save = Button("save-test", say("save_test"), command="download", once=True)
    onward = [_new_test(say), save, Button("print", say("print"), command="print", once=True)]
    parts: list[Part] = [
        Paragraph("result", say("test_result", seed=paper.seed, result=result), "heading"),
        Sheet("onward", onward, "row", printed=False),
    ]
    for index, given in enumerate(answers):
        text = Wording(paper.question(index), say.language)
        words = cards.posed(text, str(index + 1))
        words += [cards.verdict(text, given), cards.solution(text), cards.link_to_lesson(text)]
        question = cards.beside(words, _reviewed(text.question, given, figures, say))
        parts.append(Sheet(f"review-{index}", [question], "card"))
    return parts


def test_list(progress: Progress, say: Words) -> list[Part]:
    """Every stored test, the latest first, to go on with or to review."""
    parts: list[Part] = [
        Sheet("onward", [_new_test(say)], "row"),
        Paragraph("title", say("your_tests"), "heading"),
    ]
    for key, answers in reversed(progress.papers.items()):
        paper = Paper.from_key(key)
        if len(answers) < paper.count:
            status, way = say("unfinished", done=len(answers), count=paper.count), say("resume")
        else:
            status, way = (
                say("result", right=_right(paper, answers), count=paper.count),
                say("review"),
            )
        topics = say.listing([say.within(topic)("tab") for topic in paper.topics])
        if paper.kinds:
            topics = say("kinds_chosen", count=len(paper.kinds))
        elif paper.topics == topics_in(paper.edition):
            topics = say("all_topics")
        line = Paragraph("test", f"{say('test_name', seed=paper.seed)} · {topics} · {status}")
        parts.append(Sheet(key, [Button("open-test", way, key, once=True), line], "row"))
    return parts


def test_tools(paper: Paper, has_tests: bool, say: Words) -> list[Part]:
    """The way to the learner's other tests, and to one whose seed they have been told."""
    others: list[Part] = [Button("list-tests", say("your_tests"), once=True)] if has_tests else []
    settings = [cards.seed_and_count(paper, say)]
    return [
        Sheet("others", others, "row", printed=False),
        Sheet("which", settings, folded=say("which_test"), printed=False),
    ]


def mastery(progress: Progress, left_out: int | None, say: Words) -> list[Part]:
    advised = progress.next_topic()
    advice = say("advice", count=progress.turn, topic=say.within(advised)("title"))
    parts: list[Part] = [Paragraph("advice", advice, "question")]
    for topic in TOPICS:
        share = progress.mastery(topic)
        row: list[Part] = [
            Meter("mastery", f"{say.within(topic)('title')} · {share:.0%}", share),
            Link("lesson", say("lesson"), topic),
            Button("practise", say("mode_practice"), topic, primary=topic == advised, once=True),
        ]
        parts.append(Sheet(topic, row, "row"))
    erase = Button("start-afresh", say("really_reset"), str(progress.seed), once=True)
    parts.append(Paragraph("kept", say("kept"), "small"))
    parts += _moving(left_out, say)
    parts.append(Sheet("reset", [Sheet("erase", [erase], "row")], folded=say("reset_progress")))
    return [Sheet("mastery", parts)]


def _moving(left_out: int | None, say: Words) -> list[Part]:
    """The way to take progress to another browser, and what became of the last import."""
    export = Button("export-progress", say("export_progress"), command="download", once=True)
    parts: list[Part] = [Sheet("moving", [export, Opener("import", say("import_progress"))], "row")]
    if left_out is not None:
        parts.append(Paragraph("imported", say("imported"), "right"))
    if left_out:
        no_room = say("no_room", count=left_out, most=KEPT_PAPERS)
        parts.append(Paragraph("no-room", no_room, "warning"))
    return parts


def _reviewed(question: Question, given: Answer, figures: QuestionPictures, say: Words) -> Sheet:
    """A task is shown as the learner set it, since that is what was marked."""
    if question.solves and given and not isinstance(given, str):
        return figures.at_setting(question, given, say)
    return figures.answered(question, say)


def _right(paper: Paper, answers: list[Answer]) -> int:
    return sum(verdict.right for verdict in paper.verdicts(answers))


def _new_test(say: Words) -> Button:
    return Button("new-test", say("new_test"), primary=True, once=True)
