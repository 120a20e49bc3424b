"""What each click does in the quiz, and which view is shown.

The learner's progress comes with each request and goes back with each frame, so the server keeps
none of it. Every answer names its question, and so counts once, however often it is sent.
"""

import copy
import secrets
from dataclasses import replace
from typing import Any, NamedTuple

from logit_core import InputError
from logit_core.quiz import TEMPLATES, TOPICS, Answer, Question
from logit_core.quiz.paper import LATEST_EDITION, Paper, topics_in
from logit_core.quiz.progress import Progress
from logit_core.quiz.question import Dice
from logit_explorer.engine.events import typed_value
from logit_explorer.engine.links import Links
from logit_explorer.engine.memory import remember
from logit_explorer.engine.scene import Asked, Browser, File, Motion, Scene, Unreadable
from logit_explorer.engine.state import Count, Number
from logit_explorer.picture import Part, Picture, Sheet
from logit_explorer.scenes.quiz import homework, study, teach, top
from logit_explorer.scenes.quiz.figures import QuestionPictures, description
from logit_explorer.scenes.quiz.files import Downloads, with_imported
from logit_explorer.scenes.quiz.illustrations import illustrate
from logit_explorer.scenes.quiz.state import IN_LINKS, MODES, Quiz
from logit_explorer.words import Words

SEEDS = 999_999  # Short enough to read out to a class.
FOR_LECTURERS = ("wall", "worksheet", "class")


class Asking(NamedTuple):
    """The question on show."""

    question: Question
    name: str  # Of this showing of it.
    tries: int = 0  # Used so far.

    @property
    def turn(self) -> str:
        """Names this one chance to answer."""
        return f"{self.name}/{self.tries}"


class QuizScene(Scene[Quiz]):
    name = "quiz"
    defaults = Quiz()
    storage_key = "logit-explorer.progress"
    slow = True

    def __init__(self) -> None:
        super().__init__()
        self.figures = QuestionPictures()
        self.downloads = Downloads(self.figures)
        # Drawn once, so that a repeated request draws the same.
        self.random_salt = secrets.token_hex()

    def meet(self, state: Quiz, browser: Browser) -> Quiz:
        state = replace(state, projecting=browser.projecting)
        if state.wall_only and not state.projecting:
            state = replace(
                state, seed=None, edition=1, question=1, revealed=False, wall_only=False
            )
        if state.seed is not None and state.origin is None:
            state = replace(state, origin="set" if state.view in FOR_LECTURERS else "given")
        if browser.stored:
            text, blocked = browser.stored
            damaged = text is not None and self._read(text) is None
            text = state.unsaved if damaged else text
            progress = (self._read(text) if text else None) or Progress(self._seed("learner"))
            state = _holding(replace(state, blocked=blocked, damaged=damaged), progress)
        return self._prepared(state)

    def settle(self, state: Quiz) -> Quiz:
        kinds = tuple(name for name in TEMPLATES if name in state.kinds)
        wanted = [TEMPLATES[name].topic for name in kinds] or state.topics
        topics = tuple(topic for topic in TOPICS if topic in wanted)
        edition = max([state.edition, *(TEMPLATES[name].edition for name in kinds)])
        while not set(topics) <= set(topics_in(edition)):
            edition += 1
        question = min(state.question, state.count)
        left_out = state.left_out if state.view == "progress" else None
        state = replace(state, topics=topics, kinds=kinds, edition=edition)
        return replace(state, question=question, left_out=left_out)

    def to_store(self, state: Quiz) -> str | None:
        return None if state.damaged else state.progress

    def public(self, state: Quiz, settings: dict[str, str]) -> dict[str, str]:
        link = {name: text for name, text in settings.items() if name in IN_LINKS}
        if state.projecting or state.mode == state.usual_mode:  # A wall's link opens its test.
            link.pop("mode", None)
        if state.kinds:
            link.pop("topics", None)
        if state.projecting and state.origin == "given":  # Or a reload would be a lecturer's wall.
            link["origin"] = "given"
        return link

    def question(self, state: Quiz) -> Asked | None:
        """A test's questions are not given out, since a slide or a poll shows the key."""
        asking = self._asking(state)
        if asking and state.view == "wall" and state.origin != "given":
            return Asked("quiz", Links(self).public(state), state.revealed)
        if asking and state.view == "practice":
            kind, _, seed = asking.name.partition("/")
            return Asked("quiz", {"kind": kind, "draw": seed}, revealed=False)
        return None

    def click(self, state: Quiz, forward: bool) -> Quiz:
        return teach.clicked(state, forward) if state.projecting else state

    def slider_kind(self, state: Quiz, name: str) -> Number | Count:
        task = self._task(state)
        return self.figures.slider_kind(task.question, name) if task else Number()

    def change(self, state: Quiz, name: str, value: Any) -> Quiz:
        if name in self.kinds:
            return self._prepared(super().change(state, name, value))
        task = self._task(state)
        return replace(state, setting=(value,), setting_for=task.name) if task else state

    def drag(self, state: Quiz, handle: str, x: float, y: float) -> Quiz:
        task = self._task(state)
        if task is None:  # Another tab has moved on from it.
            return state
        setting = self.figures.dragged(task.question, _setting(state, task), x, y)
        return replace(state, setting=setting, setting_for=task.name)

    def act(self, state: Quiz, action: str, text: str) -> Quiz:
        verb, _, turn = action.partition(" ")
        if verb in ("answer", "hint", "move-on"):
            return self._prepared(self._respond(state, verb, turn, text))
        return self._prepared(self.settle(self._go(state, verb, text)))

    def open_file(self, state: Quiz, opener: str, text: str) -> Quiz:
        progress = self._progress(state)
        if progress is None or state.damaged:
            raise InputError("import_over_damaged", "Start afresh first.")
        progress, left_out = with_imported(progress, text)
        return replace(_holding(state, progress), left_out=left_out)

    def download(self, state: Quiz, button: str, value: str, say: Words) -> File:
        paper, progress = state.paper, self._progress(state)
        if button == "export-progress" and progress:
            return self.downloads.progress(progress)
        if button == "save-test" and paper and progress:
            return self.downloads.review(paper, progress.papers.get(paper.key, []), say)
        if button in homework.FORMATS and paper:
            chosen = tuple(homework.chosen_kinds(state.practice_topics, state.kinds))
            return self.downloads.bank(button, chosen, state.variants, paper.seed, say)
        raise Unreadable(button)

    def draw(self, state: Quiz, say: Words, motion: Motion) -> Picture:
        asking = self._asking(state)
        figure = self._open_figure(state, asking, say, motion) if asking else None
        parts = self._view(state, asking, figure, say)
        if state.view in MODES and (progress := self._progress(state)):
            parts = [top.choices(state, say), *top.warnings(state, progress, say), *parts]
        summary = (
            description(figure) if figure and asking and illustrate(asking.question).needed else ""
        )
        return Picture(None, [Sheet(state.view, parts)], summary=summary or say("title"))

    def _view(
        self, state: Quiz, asking: Asking | None, figure: Sheet | None, say: Words
    ) -> list[Part]:
        paper, figures = state.paper, self.figures
        if paper and figure and state.view == "wall":
            return teach.wall(state, paper, figure, figures, say)
        if paper and state.view == "worksheet":
            return teach.worksheet(paper, figures, say)
        progress = self._progress(state)
        if progress is None:
            return []
        if paper and state.view == "class":
            return teach.setting_up(state, paper, say)
        if state.view == "progress":
            return study.mastery(progress, state.left_out, say)
        if asking and figure and state.view == "practice":
            attempt = progress.practise(state.practice_topics)
            return study.practice(attempt, asking.turn, figure, figures, say)
        if paper is None:
            return study.test_list(progress, say)
        answers = progress.papers.get(paper.key, [])
        tools = study.test_tools(paper, bool(progress.papers), say)
        if asking and figure:
            return [*study.test(paper, len(answers), asking.turn, figure, say), *tools]
        return [*study.review(paper, answers, figures, say), *tools]

    def _open_figure(self, state: Quiz, asking: Asking, say: Words, motion: Motion) -> Sheet:
        if asking.question.solves:
            return self.figures.movable(asking.question, _setting(state, asking), say, motion)
        return self.figures.asked(asking.question, say)

    def _respond(self, state: Quiz, verb: str, turn: str, text: str) -> Quiz:
        """The state after an answer, a hint or a move onwards, if its question is still on show."""
        asking, paper = self._asking(state), state.paper
        progress = copy.deepcopy(self._progress(state))
        if asking is None or progress is None or asking.turn != turn or state.projecting:
            return state
        given = _answer(state, asking, text) if verb == "answer" else ""
        if paper and state.view == "test":
            progress.answer_paper(paper, given)
        elif verb == "answer":
            progress.answer(given, state.practice_topics)
        elif verb == "hint":
            progress.practise(state.practice_topics).hinted = True
        else:
            progress.move_on(state.practice_topics)
        return _holding(state, progress)

    def _go(self, state: Quiz, verb: str, text: str) -> Quiz:
        """The state after a control that chooses what to work on."""
        match verb:
            case "topic":
                topics = tuple(set(state.topics) ^ {text}) if text else ()
                return replace(state, topics=topics, kinds=())
            case "kind" if text in TEMPLATES:
                return replace(state, topics=(), kinds=tuple(set(state.kinds) ^ {text}))
            case "all-kinds":
                return replace(state, kinds=())
            case "seed" | "count" | "variants":
                if verb == "seed" and state.view == "test":
                    state = replace(state, origin="given")
                typed = typed_value(Scene.slider_kind(self, state, verb), text)
                return self.change(state, verb, typed)
            case "practise":
                return replace(state, mode="practice", topics=(text,), kinds=())
            case "new-test":
                return self._with_new_paper(replace(state, mode="test"))
            case "list-tests":
                return replace(state, mode="test", seed=None, edition=1)
            case "open-test":
                return _with_paper(state, Paper.from_key(text))
            case "worksheet" | "test" | "class":
                return replace(state, mode=verb)
            case "start-afresh":
                progress = self._progress(state)
                if progress is None or str(progress.seed) != text:  # It is done already.
                    return state
                afresh = replace(state, damaged=False, left_out=None)
                return _holding(afresh, Progress(self._seed(text)))
        raise Unreadable(verb)

    def _prepared(self, state: Quiz) -> Quiz:
        """With the paper, or the practice question, that its view needs."""
        progress = self._progress(state)
        if state.view in ("class", "worksheet") and (state.seed is None or state.origin == "given"):
            return self._with_new_paper(state)
        if state.seed is None:
            if state.view == "wall":
                return replace(
                    self._with_new_paper(state), mode=state.mode or "practice", wall_only=True
                )
            if state.view == "test" and progress and not progress.papers:  # There is no list.
                return self._with_new_paper(state)
        if (
            progress
            and state.view == "practice"
            and not progress.has_in_hand(state.practice_topics)
        ):
            progress = copy.deepcopy(progress)
            progress.practise(state.practice_topics)
            return _holding(state, progress)
        return state

    def _asking(self, state: Quiz) -> Asking | None:
        paper, progress = state.paper, self._progress(state)
        if paper and state.view == "wall":
            return Asking(paper.question(state.question - 1), f"wall/{paper.key}/{state.question}")
        if progress and state.view == "practice":
            attempt = progress.practise(state.practice_topics)
            return Asking(attempt.question, f"{attempt.kind}/{attempt.seed}", len(attempt.answers))
        if progress and paper and state.view == "test":
            index = len(progress.papers.get(paper.key, []))
            if index < paper.count:
                return Asking(paper.question(index), f"{paper.key}/{index}")
        return None

    def _task(self, state: Quiz) -> Asking | None:
        asking = self._asking(state)
        return asking if asking and asking.question.solves else None

    def _with_new_paper(self, state: Quiz) -> Quiz:
        progress = self._progress(state)
        seed = self._seed(f"paper {state.seed} {progress.turn if progress else 0}")
        return replace(state, seed=seed, edition=LATEST_EDITION, question=1, origin="set")

    def _seed(self, purpose: str) -> int:
        return int(Dice(f"{self.random_salt} {purpose}").between(1, SEEDS))

    def _progress(self, state: Quiz) -> Progress | None:
        """It is shared between frames, so copy it before changing it."""
        return self._read(state.progress) if state.progress else None

    @remember(3)
    def _read(self, text: str) -> Progress | None:
        try:
            return Progress.loads(text)
        except InputError:
            return None


def _holding(state: Quiz, progress: Progress) -> Quiz:
    text = progress.dumps()
    return replace(state, progress=text, unsaved=text if state.damaged else "")


def _with_paper(state: Quiz, paper: Paper) -> Quiz:
    topics = () if paper.topics == topics_in(paper.edition) else paper.topics
    state = replace(state, mode="test", origin="given", topics=topics, kinds=paper.kinds)
    return replace(state, seed=paper.seed, count=paper.count, edition=paper.edition)


def _setting(state: Quiz, task: Asking) -> tuple[float, ...]:
    """Where the learner has put a task's handle."""
    start = task.question.start
    moved = state.setting_for == task.name and len(state.setting) == len(start)
    return state.setting if moved else start


def _answer(state: Quiz, asking: Asking, text: str) -> Answer:
    if asking.question.solves:
        return list(_setting(state, asking))
    if not text.strip():
        raise InputError("no_answer", "Type a number first.")
    if asking.question.choices and text not in asking.question.choices:
        raise Unreadable(text)
    return text.strip()
