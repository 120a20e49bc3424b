"""Guided steps, and the questions of a lecturer's own slides, as a poll asks them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from logit_core.notation import read_number
from logit_explorer.classroom.poll import Subject
from logit_explorer.engine.guide import unanswered
from logit_explorer.engine.links import Links, parse
from logit_explorer.engine.memory import remember
from logit_explorer.engine.scene import AT_REST, Motion, Unreadable
from logit_explorer.engine.state import CHOICES
from logit_explorer.picture import Handle, Label, Mark, Picture, Plot, Sheet, Space, Stroke
from logit_explorer.picture.axes import along, clamp
from logit_explorer.picture.formats import fixed, short, snap
from logit_explorer.picture.marks import vertical
from logit_explorer.scenes.poll import guesses
from logit_explorer.scenes.poll.question import (
    Bar,
    Guessed,
    Polled,
    Setting,
    chosen_letter,
    lettered,
)
from logit_explorer.scenes.poll.step_mistakes import STEP_MISTAKES
from logit_explorer.scenes.quiz.figures import still_plot
from logit_explorer.scenes.registry import lesson_scene
from logit_explorer.words import Words, words


class Pointing(NamedTuple):
    """A step whose answer is a place along a plot's x axis."""

    readout: str  # Gives that place, once the step is revealed.
    tolerance: float
    start: float


# Each has its wording in the catalogue's [poll_pointing], under the same name.
POINTED_STEPS = {
    "outliers_2": Pointing("least-squares-boundary", 0.5, start=10),
    "boundary_1": Pointing("boundary", 0.25, start=2),
    "boundary_4": Pointing("boundary", 0.2, start=-2),
    "sigmoid_5": Pointing("x", 0.4, start=-5),
    "bayes_6": Pointing("boundary", 0.4, start=-3),
}
GUESS_STEP = 0.05


class LessonQuestion(Polled):
    """Choices beside a lesson's picture."""

    def __init__(self, subject: Subject) -> None:
        self.subject, self.links = subject, Links(lesson_scene(subject.page))
        opened = self.links.open(parse(subject.query))
        if opened.damaged:
            raise Unreadable("question")
        self.state = opened.value

    def outcome(self, given: str) -> str:
        return chosen_letter(given, self.choices(words("en", "poll")))

    @remember(2)
    def picture(self, say: Words) -> Sheet:
        drawn = self._drawn(self.state, say)
        leading = drawn.panels[: drawn.layout.lead if drawn.layout else 1]
        drawings = [panel for panel in drawn.drawings if panel in leading] or drawn.drawings[:1]
        return _figure(*(_still(each) if isinstance(each, Plot) else each for each in drawings))

    def _drawn(self, state: Any, say: Words) -> Picture:
        scene = self.links.scene
        picture = scene.draw(state, say.within(scene.name), AT_REST)
        return unanswered(picture, scene, state, self.links.untouched(state))

    def _bars(self, right: str, mistakes: dict[str, str], say: Words) -> list[Bar]:
        return [
            Bar(letter, f"{letter}. {text}", letter == right.upper(), mistakes.get(letter, ""))
            for letter, text in self.choices(say).items()
        ]


class OwnQuestion(LessonQuestion):
    def text(self, say: Words) -> str:
        return self.subject.text

    def choices(self, say: Words) -> dict[str, str]:
        return lettered(self.subject.choices)

    def bars(self, say: Words) -> list[Bar]:
        return self._bars(self.subject.right, {}, say)

    def solution(self, say: Words) -> str:
        return ""  # The slide has it, a click later.


class StepQuestion(LessonQuestion):
    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        if not self.links.scene.asks(self.state):
            raise Unreadable("question")
        self.key = f"step_{self.state.step}"
        self.name = f"{subject.page}_{self.state.step}"

    def text(self, say: Words) -> str:
        return say.within(self.subject.page)(self.key)

    def choices(self, say: Words) -> dict[str, str]:
        entries = say.within(self.subject.page).entries
        return lettered([entries.get(f"{self.key}_{letter}", "") for letter in CHOICES])

    def bars(self, say: Words) -> list[Bar]:
        named = STEP_MISTAKES.get(self.name, {})
        return self._bars(self.links.scene.steps[self.state.step - 1].right, named, say)

    def solution(self, say: Words) -> str:
        return say.within(self.subject.page)(f"{self.key}_answer")


class PointedStep(Guessed, StepQuestion):
    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        if self.name not in POINTED_STEPS:
            raise Unreadable("question")
        self.pointing, say = POINTED_STEPS[self.name], words("en", "poll")
        self.start = (self.pointing.start,)
        self.revealed = self.links.start(None, self.state.step, 1)
        readouts = {each.name: each.text for each in self._drawn(self.revealed, say).readouts}
        self.truth = read_number(readouts[self.pointing.readout]).value
        self.span = self._plot(self.state, say).x.span

    def text(self, say: Words) -> str:
        return say.within("poll_pointing")(self.name)

    def choices(self, say: Words) -> dict[str, str]:
        return {}

    def bars(self, say: Words) -> list[Bar]:
        right, other = super().bars(say)
        near = say("near", tolerance=short(self.pointing.tolerance), truth=fixed(self.truth, 2))
        return [right._replace(answer=near), other._replace(answer=say("further"))]

    def picture(self, say: Words) -> Sheet:
        return _figure(self._plot(self.state, say))

    def is_right(self, setting: Setting) -> bool:
        return abs(setting[0] - self.truth) <= self.pointing.tolerance

    def allowed(self, setting: Setting) -> Setting:
        return (clamp(setting[0], self.span),)

    def dragged(self, setting: Setting, x: float, y: float) -> Setting:
        return (snap(x, GUESS_STEP, self.span),)

    def movable(self, setting: Setting, say: Words, motion: Motion) -> Sheet:
        plot, (x,) = self._plot(self.state, say), setting
        low, high = plot.y.span
        y, label = along(plot.y.span, 0.7), say("your_guess")
        handle = Handle(
            "guess",
            x,
            y,
            guesses.GUESS,
            label=label,
            value=fixed(x, 2),
            step=(GUESS_STEP, 0),
            reach=((x, low), (x, high)),
        )
        marks: list[Mark] = [
            vertical(x, plot.y.span, Stroke(guesses.GUESS)),
            Label(x, y, f"{label}: {fixed(x, 2)}", guesses.GUESS, lift=1.3, handle="guess"),
        ]
        return _figure(replace(plot, marks=[*plot.marks, *marks], handles=[handle]))

    def with_guesses(self, rounds: Sequence[Sequence[Setting]], say: Words) -> Sheet:
        plot = self._plot(self.revealed, say)
        values = [[guess[0] for guess in each] for each in rounds]
        height = along(plot.y.span, 0.2), along(plot.y.span, 0.85)
        marks: list[Mark] = [
            *guesses.piled(values, plot.x, height, say),
            vertical(self.truth, plot.y.span, guesses.TRUTH),
            Label(self.truth, along(plot.y.span, 0.97), say("the_answer")),
        ]
        return _figure(replace(plot, marks=[*plot.marks, *marks]))

    @remember(4)
    def _plot(self, state: Any, say: Words) -> Plot:
        plot = self._drawn(state, say).drawings[0]
        assert isinstance(plot, Plot)
        return _still(plot)


def _still(plot: Plot) -> Plot:
    """With nothing to drag, and its own x axis, since the plot that showed it may be left out."""
    return replace(still_plot(plot), x=replace(plot.x, shared=False))


def _figure(*drawings: Plot | Space) -> Sheet:
    return Sheet("figure", [Sheet("plots", drawings, "figure")])
