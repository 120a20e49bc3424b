"""Each term's odds ratio, with its interval."""

import math
from typing import NamedTuple

import numpy as np

from logit_core.tables import Report
from logit_explorer.engine.controls import Controls
from logit_explorer.engine.state import Number
from logit_explorer.picture import (
    Axis,
    Colour,
    Detail,
    Dots,
    Label,
    Layout,
    Mark,
    Picture,
    Plot,
    Range,
    Stroke,
    Symbol,
)
from logit_explorer.picture.axes import Ticks, along, around, round_ticks, ticks_at
from logit_explorer.picture.formats import odds_ratio, short
from logit_explorer.picture.marks import horizontal, vertical
from logit_explorer.scenes.report.findings import step_for
from logit_explorer.scenes.report.names import TermNames
from logit_explorer.scenes.report.state import ReportView
from logit_explorer.words import Words

LAYOUT = Layout([["forest"]])
TERMS_A_PAGE = 10
ROOM_FOR_NUMBERS = 0.22  # Right of the intervals, as a share of their width.
# A weight beyond this comes of a tiny unit, and is given for a smaller step than 1.
LARGEST_WEIGHT = 100


class Effect(NamedTuple):
    """A term's weight and the ends of its interval."""

    name: str
    weight: float
    low: float
    high: float


def pages(report: Report) -> int:
    return math.ceil(len(report.design) / TERMS_A_PAGE)


def picture(state: ReportView, report: Report, say: Words) -> Picture:
    first = (state.page - 1) * TERMS_A_PAGE
    places = range(first, min(first + TERMS_A_PAGE, len(report.design)))
    term_names = TermNames(report, say)
    effects = [_effect(report, place, term_names, say) for place in places]
    rows = (0.4 - len(effects), 0.75)
    low, high = around(np.array([0, *(end for effect in effects for end in effect[2:])]), 0.05)
    right = math.exp(along((low, high), 1 + ROOM_FOR_NUMBERS))
    marks: list[Mark] = [vertical(1, rows, Stroke("ink", "dashed", thin=True))]
    for row, effect in enumerate(effects):
        marks += _interval(effect, -row, right, say)
    across = Axis(say("ratio_axis"), (math.exp(low), right), _ticks((low, high)), log=True)
    names = tuple((-float(row), effect.name) for row, effect in enumerate(effects))
    last = pages(report)
    has_parts = bool(report.model.interactions or report.model.shapes)
    paging = Controls(state, say).slider("page", span=Number(1, last, 1), shown=state.page)
    return Picture(
        LAYOUT,
        [Plot("forest", across, Axis("", rows, names), marks, inspected=True)],
        summary=say.listing(
            [f"{effect.name}: {odds_ratio(effect.weight)}" for effect in effects]
        ).replace("\n", " "),
        controls=[paging] if last > 1 else [],
        note=say("forest") + (say("space") + say("forest_parts") if has_parts else ""),
    )


def _effect(report: Report, place: int, names: TermNames, say: Words) -> Effect:
    weights = np.array([report.fit.coef[place], *report.intervals[place + 1]])
    name, step = names.term(report.design[place]), step_for(report, place)
    largest = float(np.abs(weights).max()) * step
    if largest > LARGEST_WEIGHT:
        step *= 10.0 ** -math.floor(math.log10(largest))
    if step != 1:
        name = say("per_step", name=name, step=short(step, 8))
    return Effect(name, *(weights * step).tolist())


def _interval(effect: Effect, row: float, right: float, say: Words) -> list[Mark]:
    ratio, low, high = map(math.exp, effect[1:])
    includes_one = low <= 1 <= high
    colour: Colour = "muted" if includes_one else "linear"
    symbol = Symbol(colour, 1.4, "hollow" if includes_one else "solid")
    details = [Detail(say("low"), [low]), Detail(say("high"), [high])]
    return [
        horizontal((low, high), row, Stroke(colour)),
        Dots([ratio], [row], symbol, name=effect.name, details=details),
        Label(right, row, odds_ratio(effect.weight), colour, "end"),
    ]


def _ticks(weights: Range) -> Ticks:
    """Round odds ratios where there is room for them; otherwise those of round weights."""
    low, high = weights
    if not 1.5 < high - low < 14:
        return tuple(
            (math.exp(weight), odds_ratio(weight)) for weight, _ in round_ticks(weights, 6)
        )
    sizes = (1, 2, 5) if high - low < 7 else (1,)
    ratios = [size * 10.0**power for power in range(-7, 7) for size in sizes]
    return ticks_at(*(ratio for ratio in ratios if low < math.log(ratio) < high))
