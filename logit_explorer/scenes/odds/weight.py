"""What one weight does to three starting probabilities."""

import math

import numpy as np

from logit_core import logit, sigmoid
from logit_core.functions import shift_odds
from logit_explorer.engine.controls import Controls
from logit_explorer.engine.scene import Motion
from logit_explorer.picture import (
    FIT,
    Axis,
    Dots,
    Handle,
    Label,
    Layout,
    Line,
    Mark,
    Picture,
    Plot,
    Readout,
    Sheet,
    Stroke,
    Symbol,
    Table,
)
from logit_explorer.picture.marks import horizontal, vertical
from logit_explorer.picture.printed import Printed, as_set, decimals, inputs_for, settled
from logit_explorer.picture.style import Anchor
from logit_explorer.scenes.odds.state import START, STARTS, WEIGHT, Odds
from logit_explorer.words import Words

LAYOUT = Layout([["curve"], ["effects"]], heights=(1, FIT), lead=2)
LOGITS = (-6.0, 6.0)
HEADINGS = ("before", "after", "odds_ratio", "risk_ratio", "change")


def picture(state: Odds, say: Words, motion: Motion) -> Picture:
    factor = decimals(math.exp(state.w), 3)
    [w] = inputs_for(factor, math.exp, [decimals(state.w, 3)], motion.moving)
    w, factor = settled([w, factor], motion.moving)
    rows = [
        _row(number, getattr(state, name), state.w, factor, motion.moving)
        for number, name in enumerate(STARTS, 1)
    ]
    note = say("multiplies", w=w, factor=factor)
    controls = Controls(state, say)
    return Picture(
        LAYOUT,
        [
            _curve(state, w, say, motion.moving),
            Sheet("effects", [Table("effects", list(map(say, HEADINGS)), rows)]),
        ],
        summary=note,
        controls=[controls.choice("view"), controls.slider("w", "linear", shown=w)],
        note=note,
    )


def _row(number: int, p: float, w: float, factor: Printed, rough: bool) -> list[str | Readout]:
    shifted = shift_odds(p, w)
    risk_ratio = decimals(shifted / p, 2)
    before, after = inputs_for(
        risk_ratio, lambda old, new: new / old, [as_set(p), decimals(shifted, 3)], rough
    )
    before, after, risk_ratio = settled([before, after, risk_ratio], rough)
    return [
        str(before),
        Readout(f"after-{number}", "", str(after), "model"),
        Readout(f"odds-ratio-{number}", "", str(factor), "linear"),
        Readout(f"risk-ratio-{number}", "", str(risk_ratio)),
        Readout(f"change-{number}", "", _change(shifted - p, rough), "model"),
    ]


def _change(difference: float, moving: bool) -> str:
    text = str(decimals(difference, 3).settled(moving))
    return text if text == "0" or text.startswith("−") else f"+{text}"


def _curve(state: Odds, w: Printed, say: Words, moving: bool) -> Plot:
    scores = np.linspace(*LOGITS, 97)
    marks: list[Mark] = [Line(scores, sigmoid(scores), Stroke("model", faint=True), name="p")]
    handles = []
    # The label goes on the side that the curve has left, where no other point can be.
    side: Anchor = "start" if state.w >= 0 else "end"
    for number, name in enumerate(STARTS, 1):
        p: float = getattr(state, name)
        z, after = logit(p), shift_odds(p, state.w)
        moved = z + state.w
        marks += [
            horizontal((z, moved), p, Stroke("linear")),
            vertical(moved, (p, after), Stroke("model")),
            Dots([z], [p], Symbol("model"), name=say("before")),
            Dots([moved], [after], Symbol("model"), name=say("after")),
            Label(moved, (p + after) / 2, _change(after - p, moving), "model", side, pinned=True),
        ]
        handles.append(
            Handle(
                name,
                z,
                p,
                "model",
                label=f"{say('before')} {number}",
                value=str(as_set(p)),
                step=(0.3, 0),
                x_within=(logit(START.low), logit(START.high)),
            )
        )
    middle = logit(state.p2)
    handles.append(
        Handle(
            "w",
            middle + state.w,
            state.p2,
            "linear",
            label=say("w"),
            value=str(w),
            step=(0.05, 0),
            x_within=(middle + WEIGHT.low, middle + WEIGHT.high),
        )
    )
    across, up = Axis(say("logit"), LOGITS), Axis(say("probability"), (-0.05, 1.05))
    return Plot("curve", across, up, marks, handles)
