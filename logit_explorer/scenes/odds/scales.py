"""One chance on three number lines, and as 100 cases."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from logit_core import logit, odds, sigmoid
from logit_core.notation import Scale
from logit_explorer.engine.controls import Controls
from logit_explorer.engine.scene import Motion
from logit_explorer.picture import (
    Axis,
    Colour,
    Detail,
    Dots,
    Field,
    Handle,
    Label,
    Layout,
    Line,
    Mark,
    Paragraph,
    Picture,
    Plot,
    Range,
    Readout,
    Stroke,
    Symbol,
)
from logit_explorer.picture.axes import NO_TICKS, clamp, round_ticks
from logit_explorer.picture.blocks import chain
from logit_explorer.picture.formats import short
from logit_explorer.picture.marks import horizontal, join
from logit_explorer.picture.printed import Printed, inputs_for, tidy
from logit_explorer.scenes.odds.state import Odds
from logit_explorer.words import Words

LAYOUT = Layout([["scales", "icons"]], widths=(2.3, 1))
# The lines run from 0 to 1 across the plot. A value beyond its line waits just past the end.
BEYOND = (-0.05, 1.05)
CONNECTOR = Stroke("ink", thin=True)
ACROSS, UP = Axis("", (-0.07, 1.07), NO_TICKS), Axis("", (0, 3), NO_TICKS)


class NumberLine(NamedTuple):
    name: Scale
    height: float
    span: Range
    colour: Colour
    has_floor: bool
    has_ceiling: bool

    def place(self, value: float) -> float:
        low, high = self.span
        return clamp((value - low) / (high - low), BEYOND)


SCALES = (
    NumberLine("probability", 2.45, (0, 1), "model", has_floor=True, has_ceiling=True),
    NumberLine("odds", 1.45, (0, 10), "ink", has_floor=True, has_ceiling=False),
    NumberLine("logit", 0.45, (-5, 5), "linear", has_floor=False, has_ceiling=False),
)
HEIGHTS = [scale.height for scale in SCALES]


def picture(state: Odds, say: Words, motion: Motion) -> Picture:
    z = state.logit
    numbers = _numbers(z, motion.moving)
    shown = [(scale, str(number)) for scale, number in zip(SCALES, numbers, strict=True)]
    wins = round(100 * sigmoid(z))
    if math.isinf(z):
        note = say("limit_1" if z > 0 else "limit_0")
    else:
        ratio = f"{short(math.exp(z), 3)} : 1" if z >= 0 else f"1 : {short(math.exp(-z), 3)}"
        note = say("expected", ratio=ratio, wins=wins, losses=100 - wins)
    return Picture(
        LAYOUT,
        [_number_lines(numbers, say), _icons(wins, say)],
        summary=say("summary", **{scale.name: text for scale, text in shown}),
        readouts=chain(
            *(Readout(scale.name, say(scale.name), text, scale.colour) for scale, text in shown)
        ),
        controls=[
            Controls(state, say).choice("view"),
            *(Field(scale.name, say(scale.name), text, scale.colour) for scale, text in shown),
            Paragraph("typing", say("typing"), "hint"),
        ],
        note=note,
    )


def _numbers(z: float, rough: bool) -> list[Printed]:
    """The probability, the odds and the logit."""
    # More decimals near 1, so that only certainty reads as 1.
    nines = int(z / math.log(10)) if 0 < z < math.inf else 0
    probability = tidy(sigmoid(z), min(max(4, nines + 2), 12))
    score = tidy(z)
    ratio = tidy(math.exp(z)) if nines < 2 else Printed(math.exp(z), 2 - nines)
    [ratio] = inputs_for(score, math.log, [ratio], rough)
    [probability] = inputs_for(ratio, odds, [probability], rough)
    return [probability, ratio, score]


def _number_lines(numbers: list[Printed], say: Words) -> Plot:
    places = [scale.place(number.exact) for scale, number in zip(SCALES, numbers, strict=True)]
    marks: list[Mark] = [_threads(), Line(places, HEIGHTS, CONNECTOR)]
    handles = []
    details = [
        Detail(say(scale.name), [number.exact])
        for scale, number in zip(SCALES, numbers, strict=True)
    ]
    for scale, number, place in zip(SCALES, numbers, places, strict=True):
        marks += _number_line(scale, say)
        symbol = Symbol(scale.colour, 0.1)  # Under the handle: it is there to be hovered and saved.
        marks.append(Dots([place], [scale.height], symbol, name=say("chance"), details=details))
        handles.append(
            Handle(
                scale.name,
                place,
                scale.height,
                scale.colour,
                label=say(scale.name),
                value=str(number),
                step=(0.01, 0),
                x_within=(0, 1),
            )
        )
    return Plot("scales", ACROSS, UP, marks, handles)


@cache
def _threads() -> Line:
    """Joins each tenth of probability to its odds and its logit."""
    pieces = []
    for tenths in range(1, 10):
        p = tenths / 10
        values = (p, odds(p), logit(p))
        places = [scale.place(value) for scale, value in zip(SCALES, values, strict=True)]
        pieces.append(np.array([places, HEIGHTS]).T)
    return Line(*join(pieces), Stroke("muted", "dotted", thin=True, faint=True))


@cache
def _number_line(scale: NumberLine, say: Words) -> list[Mark]:
    height, colour = scale.height, scale.colour
    left, right = ACROSS.span
    ticks = round_ticks(scale.span, 5 if scale.has_ceiling else 10)
    places = [scale.place(value) for value, _ in ticks]
    marks: list[Mark] = [
        horizontal((0, 1), height, Stroke(colour)),
        Dots(places, [height] * len(places), Symbol(colour, 0.8)),
        Label(left, height, say(f"{scale.name}_scale"), colour, "start", 1.3, level=True),
    ]
    if not scale.has_floor:
        marks.append(horizontal((0, BEYOND[0]), height, Stroke(colour, "dotted")))
    if not scale.has_ceiling:
        marks.append(horizontal((1, BEYOND[1]), height, Stroke(colour, "dotted")))
    for place, (_, text) in zip(places, ticks, strict=True):
        marks.append(Label(place, height, text, "muted", lift=-1.2, spare=True))
    floor = say("floor" if scale.has_floor else "no_floor")
    ceiling = say("ceiling" if scale.has_ceiling else "no_ceiling")
    marks.append(Label(left, height, floor, "muted", "start", -2.2, level=True))
    marks.append(Label(right, height, ceiling, "muted", "end", -2.2, level=True))
    return marks


def _icons(wins: int, say: Words) -> Plot:
    rows, columns = np.divmod(np.arange(100.0), 10)
    marks: list[Mark] = [
        Dots(columns[:wins], 9 - rows[:wins], Symbol("one", 1.35)),
        Dots(columns[wins:], 9 - rows[wins:], Symbol("zero", 1.2, "hollow")),
        Label(4.5, 9.5, say("wins", count=wins), "one", lift=0.7),
        Label(4.5, -0.5, say("losses", count=100 - wins), "zero", lift=-0.7),
    ]
    across, up = Axis("", (-0.6, 9.6), NO_TICKS), Axis("", (-1.8, 10.8), NO_TICKS)
    return Plot("icons", across, up, marks, aspect=0.81)
