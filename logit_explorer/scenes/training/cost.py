"""What one case costs, and how two cases' probabilities and costs combine."""

import math

import numpy as np

from logit_core import logit
from logit_core.functions import log_loss
from logit_explorer.engine.controls import Controls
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
    Readout,
    Stroke,
)
from logit_explorer.picture.axes import ticks_at
from logit_explorer.picture.blocks import chain
from logit_explorer.picture.printed import Printed, as_set, decimals, inputs_for, tidy
from logit_explorer.picture.style import GUIDE
from logit_explorer.scenes.training.state import CHANCE, Training
from logit_explorer.words import Words

LAYOUT = Layout([["cost"]])
COSTS = (-0.15, 4.3)
CHANCES = np.geomspace(0.01, 1, 81)


def own_probability(p: float, label: int) -> float:
    """What a probability of class 1 gives to this label. The same sum turns it back."""
    return p if label else 1 - p


def picture(state: Training, say: Words) -> Picture:
    costs = [log_loss(logit(p), label) for p, label in state.cases]
    loss = decimals(sum(costs), 3)
    owns = [as_set(own_probability(p, label)) for p, label in state.cases]
    likelihood = tidy(math.prod(own.exact for own in owns))
    [likelihood] = inputs_for(loss, lambda chance: -math.log(chance), [likelihood])
    shown_costs = inputs_for(loss, lambda *parts: sum(parts), [decimals(cost, 3) for cost in costs])
    controls = Controls(state, say)
    parts: list[Part] = [controls.slider("p1", CLASS_COLOURS[state.y1]), controls.choice("y1")]
    parts.append(controls.switch("pair"))
    if state.pair:
        owns = inputs_for(likelihood, lambda one, other: one * other, owns)
        parts.append(controls.slider("p2", "zero"))
        first = Readout("likelihood", say("likelihood"), str(likelihood), "model")
        note = say("two_cases", owns=owns, costs=shown_costs, likelihood=likelihood, loss=loss)
    else:
        owns = [likelihood]
        first = Readout("own", say("own_label"), str(likelihood), "model")
        note = say(f"one_case_{state.y1}", p=as_set(state.p1), own=likelihood, loss=loss)
    return Picture(
        LAYOUT,
        [_plot(state, owns, shown_costs, say)],
        summary=note,
        readouts=chain(first, Readout("loss", say("loss_now"), str(loss), "wrong")),
        controls=[*parts, controls.choice("view")],
        note=note,
    )


def _plot(state: Training, owns: list[Printed], costs: list[Printed], say: Words) -> Plot:
    marks: list[Mark] = [
        Line(CHANCES, -np.log(CHANCES), Stroke("wrong"), name=say("cost")),
        Label(0.03, 3.6, say("sure_and_wrong"), "wrong", "start"),
    ]
    handles = []
    for number, ((_, label), own, cost) in enumerate(zip(state.cases, owns, costs, strict=True), 1):
        x, y, key, colour = own.exact, cost.exact, f"p{number}", CLASS_COLOURS[label]
        marks.append(Line((x, x, 0), (COSTS[0], y, y), GUIDE))
        marks.append(Label(x, y, say(f"case_{label}", cost=cost), colour, "start", 1.3, handle=key))
        handles.append(
            Handle(
                key,
                x,
                y,
                colour,
                label=say(key),
                value=str(own),
                step=(0.01, 0),
                x_within=CHANCE.span,
            )
        )
    across = Axis(say("own_label"), (0, 1.02), ticks_at(0, 0.25, 0.5, 0.75, 1))
    return Plot("cost", across, Axis(say("cost"), COSTS), marks, handles)
