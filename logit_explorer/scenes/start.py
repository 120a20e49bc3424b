"""The class and its curve, and the chain behind it: x, score, probability, label."""

from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

import numpy as np

from logit_core import LinearModel, logit, sigmoid
from logit_core.boundary import crossing
from logit_core.metrics import predict
from logit_explorer.engine.controls import Controls
from logit_explorer.engine.scene import Motion, Scene, Step
from logit_explorer.engine.state import Number, OneOf, State
from logit_explorer.picture import (
    CLASS_COLOURS,
    Axis,
    Handle,
    Label,
    Layout,
    Line,
    Mark,
    Part,
    Picture,
    Plot,
    Range,
    Readout,
    Stroke,
)
from logit_explorer.picture.axes import PROBABILITY_TICKS, clamp, round_ticks, ticks_at
from logit_explorer.picture.blocks import chain
from logit_explorer.picture.formats import snap
from logit_explorer.picture.marks import vertical
from logit_explorer.picture.printed import (
    Printed,
    chance,
    decimals,
    inputs_for,
    linear,
    settled,
    tidy,
)
from logit_explorer.picture.style import GUIDE, Anchor
from logit_explorer.scenes import story
from logit_explorer.words import Words

RUNNING = LinearModel(-1.0, np.array([2.0]))
CHANCES = (-0.08, 1.08)
LINKS = ("score", "chance", "verdict")


class Example(NamedTuple):
    model: LinearModel
    xs: Range
    scores: Range
    x_label: str  # The catalogue's key.

    def score(self, x: float) -> float:
        return float(self.model.score([x])[0])

    @property
    def equation(self) -> str:
        return "z = " + linear([tidy(self.model.coef[0])], ["x"], tidy(self.model.intercept))


EXAMPLES = {
    "class": Example(story.MODEL, story.HOURS, (-9.0, 9.0), "hours_x"),
    "running": Example(RUNNING, (-2.0, 3.0), (-5.0, 5.0), "feature_x"),
}


@dataclass(frozen=True)
class Start(State):
    data: Annotated[str, OneOf(*EXAMPLES)] = "running"
    x: Annotated[float, Number(-2, 9)] = 1.0
    links: Annotated[int, OneOf(0, 1, 2, 3)] = 3  # How much of the chain is unfolded.

    @property
    def example(self) -> Example:
        return EXAMPLES[self.data]


class StartScene(Scene[Start]):
    name = "start"
    defaults = Start()
    presets = {
        "class": "data=class&x=5&links=0",
        "likely": "",
        "unlikely": "x=0",
        "tie": "x=0.5",
        "very-likely": "x=2",
    }
    steps = (
        Step("x=5"),
        Step("x=4"),
        Step("links=1"),
        Step("links=2", "x=7", right="b"),
        Step("links=3&x=4"),
        Step("links=3&x=5.2", "", right="b"),
    )

    def settle(self, state: Start) -> Start:
        links = state.links if state.data == "class" else len(LINKS)
        return replace(state, x=clamp(state.x, state.example.xs), links=links)

    def formula(self, state: Start) -> str:
        return "formula" if state.links == len(LINKS) else ""

    def drag(self, state: Start, handle: str, x: float, y: float) -> Start:
        if handle in ("z", "p"):
            score = x if handle == "z" else logit(clamp(x, (0.001, 0.999)))
            x = crossing(state.example.model, score) or 0.0
        return replace(state, x=snap(x, 0.1 if handle == "hours" else 0.01))

    def draw(self, state: Start, say: Words, motion: Motion) -> Picture:
        example, controls = state.example, Controls(state, say)
        score = example.score(state.x)
        label = int(predict(score, 0))
        p = chance(sigmoid(score), 2 if state.data == "class" else 4)
        [z] = inputs_for(p, sigmoid, [decimals(score, 2)])
        [x] = inputs_for(z, example.score, [decimals(state.x, 2)])
        x, z, p = settled([x, z, p], motion.moving)
        plots = []
        if state.links >= 1:
            plots.append(_score_plot(example, x, z, say))
        if state.links >= 2:
            plots.append(_chance_plot(example, z, p, say))
        if state.links >= 3:
            plots.append(_verdict_plot(p, label, say))
        readouts = [
            Readout("x", say(example.x_label), str(x)),
            Readout("z", say("score_z"), str(z), "linear"),
            Readout("p", say("conditional"), str(p), "model"),
            Readout("label", say("label"), str(label), CLASS_COLOURS[label]),
        ]
        parts: list[Part] = [controls.slider("x", span=Number(*example.xs), shown=x)]
        summary = say("summary", x=x, z=z, p=p, label=label)
        layout = Layout([LINKS], widths=(1, 1, 0.8), lead=3)
        if state.data == "class":
            summary = say(f"summary_{state.links}", x=x, z=z, p=p, label=label)
            plots.insert(0, _class_plot(state.x, not state.links, motion.moving, say))
            layout = _under_the_class(LINKS[: state.links])
            readouts = readouts[: state.links + 1] if state.links else [readouts[0], readouts[2]]
            parts.append(controls.choice("links", menu=True))
        return Picture(
            layout,
            plots,
            summary=summary,
            readouts=chain(*readouts),
            controls=parts,
            note=say("tie") if score == 0 else summary,
        )


def _under_the_class(links: tuple[str, ...]) -> Layout:
    if not links:
        return Layout([["class"]])
    return Layout(
        [["class"] * len(links), links], [1] * len(links), (1, 1), lead=min(1 + len(links), 3)
    )


def _class_plot(hours: float, alone: bool, moving: bool, say: Words) -> Plot:
    """The students, the curve, and the plain answer for one number of hours."""
    p = sigmoid(EXAMPLES["class"].score(hours))
    xs = np.linspace(*story.HOURS, 91)
    # Near either end, a phone has room for the whole sentence only on top of the students.
    # It is shortened only at rest, or it would flicker under a trembling hand.
    wording = "answer" if alone and (moving or 0.15 < p < 0.85) else "answer_short"
    answer = say(wording, hours=tidy(hours), chance=_percent(p, say))
    # Left of the curve's upper half and right of its lower half, where there is room.
    side: Anchor = "end" if p >= 0.5 else "start"
    lift = -1.2 if p >= 0.5 else 1.2
    marks: list[Mark] = [
        Line(xs, sigmoid(story.MODEL.score(xs)), Stroke("model"), name=say("chance_of_passing")),
        _trace(hours, p, story.HOURS, CHANCES),
        *story.student_marks(say),
        Label(hours, p, answer, "model", side, lift, handle="hours"),
    ]
    handle = Handle("hours", hours, p, "model", label=say("hours"), value=answer, step=(0.1, 0))
    up = Axis(say("chance_of_passing"), CHANCES, ((0, "0%"), (0.5, "50%"), (1, "100%")))
    return Plot(
        "class", Axis(say("hours"), story.HOURS, round_ticks(story.HOURS, 10)), up, marks, [handle]
    )


def _percent(p: float, say: Words) -> str:
    """The model is never certain, so neither end is rounded to."""
    percent = round(100 * p)
    return {0: say("under_one"), 100: say("over_99")}.get(percent, f"{percent}%")


def _score_plot(example: Example, x: Printed, z: Printed, say: Words) -> Plot:
    across, up = Axis(say(example.x_label), example.xs), Axis(example.equation, example.scores)
    marks: list[Mark] = [
        Line(example.xs, example.model.score(example.xs), Stroke("linear"), name=example.equation),
        _trace(x.exact, z.exact, example.xs, example.scores),
    ]
    handle = Handle(
        "x", x.exact, z.exact, "linear", label=across.label, value=str(x), step=(0.05, 0)
    )
    return Plot("score", across, up, marks, [handle])


def _chance_plot(example: Example, z: Printed, p: Printed, say: Words) -> Plot:
    across = Axis(say("score_z"), example.scores)
    up = Axis(say("probability_p"), CHANCES, PROBABILITY_TICKS)
    scores = np.linspace(*example.scores, 81)
    marks: list[Mark] = [
        Line(scores, sigmoid(scores), Stroke("model"), name="p = σ(z)"),
        Label(-1.5, 0.18, "p = σ(z)", "model", "end", 0.6),
        _trace(z.exact, p.exact, example.scores, CHANCES),
    ]
    handle = Handle("z", z.exact, p.exact, "model", label=across.label, value=str(z), step=(0.1, 0))
    return Plot("chance", across, up, marks, [handle])


def _verdict_plot(p: Printed, label: int, say: Words) -> Plot:
    across = Axis(say("probability_p"), (0, 1), PROBABILITY_TICKS)
    up = Axis(say("label"), CHANCES, ticks_at(0, 1))
    marks: list[Mark] = [
        vertical(0.5, CHANCES, Stroke("ink", "dashed", thin=True)),
        Line((0, 0.5), (0, 0), Stroke("zero"), name=say("class_0")),
        Line((0.5, 1), (1, 1), Stroke("one"), name=say("class_1")),
        Label(0.25, 0, say("class_0"), "zero", lift=1.4),
        Label(0.75, 1, say("class_1"), "one", lift=-1.4),
        _trace(p.exact, label, across.span, CHANCES),
    ]
    colour = CLASS_COLOURS[label]
    handle = Handle("p", p.exact, label, colour, label=across.label, value=str(p), step=(0.02, 0))
    return Plot("verdict", across, up, marks, [handle])


def _trace(x: float, y: float, across: Range, up: Range) -> Line:
    """From the input on one axis, by way of the curve, to the output on the other."""
    return Line((x, x, across[0]), (up[0], y, y), GUIDE)
