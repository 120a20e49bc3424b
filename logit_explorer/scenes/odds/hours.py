"""The class's chance of passing against its hours, as a probability, as odds and as a logit."""

import math

import numpy as np

from logit_core import odds, sigmoid
from logit_core.functions import Array
from logit_explorer.engine.controls import Controls
from logit_explorer.engine.scene import Motion
from logit_explorer.picture import (
    Axis,
    Handle,
    Layout,
    Line,
    Mark,
    Picture,
    Plot,
    Readout,
    Stroke,
)
from logit_explorer.picture.axes import PROBABILITY_TICKS, round_ticks, ticks_at
from logit_explorer.picture.blocks import chain
from logit_explorer.picture.formats import places_for_three_digits
from logit_explorer.picture.marks import vertical
from logit_explorer.picture.printed import as_set, chance, decimals, inputs_for, legible
from logit_explorer.picture.style import GUIDE
from logit_explorer.scenes import story
from logit_explorer.scenes.odds.state import Odds
from logit_explorer.words import Words

LAYOUT = Layout([["probability"], ["odds"], ["logit"]], heights=(1.1, 1, 1.2), lead=3)
HANDLES = ("on-probability", "on-odds", "on-logit")
LEAST_ODDS_SHOWN, ROOM_ABOVE = 21, 1.2
GRID = np.linspace(*story.HOURS, 121)


def picture(state: Odds, say: Words, motion: Motion) -> Picture:
    score = float(story.MODEL.score([state.hours])[0])
    places = places_for_three_digits(math.exp(score))
    logit = decimals(score, 2)
    [shown_odds] = inputs_for(logit, math.log, [legible(math.exp(score), places)], motion.moving)
    [p] = inputs_for(shown_odds, odds, [chance(sigmoid(score), 2)], motion.moving)
    readouts = [
        Readout("probability", say("probability"), str(p), "model"),
        Readout("odds", say("odds"), str(shown_odds)),
        Readout("logit", say("logit"), str(logit), "linear"),
    ]
    scores = story.MODEL.score(GRID)
    axes = [
        Axis(say("chance_of_passing"), (-0.14, 1.14), PROBABILITY_TICKS),
        _odds_axis(shown_odds.exact, say),
        Axis(say("logit_scale"), (-9.5, 9.5), ticks_at(-8, 0, 8)),
    ]
    curves = [sigmoid(scores), np.exp(scores), scores]
    values = [p.exact, shown_odds.exact, score]
    plots = [
        _plot(state.hours, readout, up, curve, value, say)
        for readout, up, curve, value in zip(readouts, axes, curves, values, strict=True)
    ]
    hours, controls = as_set(state.hours).settled(motion.moving), Controls(state, say)
    note = say("at_hours", hours=hours, p=p, odds=shown_odds, logit=logit)
    return Picture(
        LAYOUT,
        plots,
        summary=note,
        readouts=chain(Readout("hours", say("hours"), str(hours)), *readouts),
        controls=[controls.choice("view"), controls.slider("hours", shown=hours)],
        note=note,
    )


def _odds_axis(shown: float, say: Words) -> Axis:
    """Odds have no ceiling, so this axis alone gives way, smoothly, to keep the dot in view."""
    top = max(LEAST_ODDS_SHOWN, ROOM_ABOVE * shown)
    return Axis(say("odds_scale"), (-top / LEAST_ODDS_SHOWN, top), round_ticks((0, top), 3))


def _plot(hours: float, readout: Readout, up: Axis, curve: Array, value: float, say: Words) -> Plot:
    """One of the three. They share the bottom one's axis of hours."""
    marks: list[Mark] = [
        vertical(hours, up.span, GUIDE),
        Line(GRID, curve, Stroke(readout.colour), name=readout.label),
    ]
    if readout.name == "probability":
        marks += story.student_marks(say)
    handle = Handle(
        f"on-{readout.name}",
        hours,
        value,
        readout.colour,
        label=f"{say('hours')}, {readout.label}",
        value=f"{as_set(hours)}, {readout.text}",
        step=(0.1, 0),
    )
    ticks = round_ticks(story.HOURS, 10)
    across = Axis(say("hours"), story.HOURS, ticks, shared=readout.name != "logit")
    return Plot(readout.name, across, up, marks, [handle])
