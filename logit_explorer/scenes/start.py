"""The chain from a feature to a label: x, score, probability, label."""

from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np

from logit_core import LinearModel, logit, sigmoid
from logit_core.boundary import crossing
from logit_core.metrics import predict
from logit_explorer.engine.controls import Controls
from logit_explorer.engine.scene import Motion, Scene, Step
from logit_explorer.engine.state import Number, State
from logit_explorer.picture import (
    CLASS_COLOURS,
    Axis,
    Handle,
    Label,
    Layout,
    Line,
    Mark,
    Picture,
    Plot,
    Range,
    Readout,
    Stroke,
)
from logit_explorer.picture.axes import PROBABILITY_TICKS, clamp, ticks_at
from logit_explorer.picture.blocks import chain
from logit_explorer.picture.formats import snap
from logit_explorer.picture.marks import vertical
from logit_explorer.picture.printed import Printed, decimals, inputs_for
from logit_explorer.picture.style import GUIDE
from logit_explorer.words import Words

MODEL = LinearModel(-1.0, np.array([2.0]))
XS, SCORES, CHANCES = (-2.0, 3.0), (-5.0, 5.0), (-0.08, 1.08)
LAYOUT = Layout([["score", "chance", "verdict"]], widths=(1, 1, 0.8), lead=3)


@dataclass(frozen=True)
class Start(State):
    x: Annotated[float, Number(*XS)] = 1.0


class StartScene(Scene[Start]):
    name = "start"
    defaults = Start()
    presets = {"likely": "", "unlikely": "x=0", "tie": "x=0.5", "very-likely": "x=2"}
    steps = (
        Step("x=1"),
        Step("x=1", "x=2"),
        Step("x=0", "x=0.5"),
        Step("x=1.193147", ""),
    )

    def drag(self, state: Start, handle: str, x: float, y: float) -> Start:
        if handle != "x":
            score = x if handle == "z" else logit(clamp(x, (0.001, 0.999)))
            x = crossing(MODEL, score) or 0.0
        return replace(state, x=snap(x, 0.01, XS))

    def draw(self, state: Start, say: Words, motion: Motion) -> Picture:
        score = _score(state.x)
        label = int(predict(score, 0))
        p = decimals(sigmoid(score), 4)
        [z] = inputs_for(p, sigmoid, [decimals(score, 2)])
        [x] = inputs_for(z, _score, [decimals(state.x, 2)])
        summary = say("summary", x=x, z=z, p=p, label=label)
        return Picture(
            LAYOUT,
            [_score_plot(x, z, say), _chance_plot(z, p, say), _verdict_plot(p, label, say)],
            summary=summary,
            readouts=chain(
                Readout("x", say("feature_x"), str(x)),
                Readout("z", say("score_z"), str(z), "linear"),
                Readout("p", say("probability_p"), str(p), "model"),
                Readout("label", say("label"), str(label), CLASS_COLOURS[label]),
            ),
            controls=[Controls(state, say).slider("x", shown=x)],
            note=say("tie") if score == 0 else summary,
        )


def _score(x: float) -> float:
    return float(MODEL.score([x])[0])


def _score_plot(x: Printed, z: Printed, say: Words) -> Plot:
    across, up = Axis(say("feature_x"), XS), Axis(say("score_z"), SCORES)
    marks: list[Mark] = [
        Line(XS, MODEL.score(XS), Stroke("linear"), name="z = 2x − 1"),
        Label(-1.2, -3.4, "z = 2x − 1", "linear", "start", -0.6),
        _trace(x.exact, z.exact, XS, SCORES),
    ]
    handle = Handle(
        "x", x.exact, z.exact, "linear", label=across.label, value=str(x), step=(0.05, 0)
    )
    return Plot("score", across, up, marks, [handle])


def _chance_plot(z: Printed, p: Printed, say: Words) -> Plot:
    across = Axis(say("score_z"), SCORES)
    up = Axis(say("probability_p"), CHANCES, PROBABILITY_TICKS)
    scores = np.linspace(*SCORES, 81)
    marks: list[Mark] = [
        Line(scores, sigmoid(scores), Stroke("model"), name="p = σ(z)"),
        Label(-1.5, 0.18, "p = σ(z)", "model", "end", 0.6),
        _trace(z.exact, p.exact, SCORES, CHANCES),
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
