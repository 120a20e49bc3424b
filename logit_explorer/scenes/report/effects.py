"""Each term's odds ratio, with its interval."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from logit_core.tables import Report
from logit_core.tables.steps import step_for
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
from logit_explorer.scenes.report.names import TermNames, wrapped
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
    """One page of the terms."""
    count, last_page = len(report.design), pages(report)
    first = (state.page - 1) * TERMS_A_PAGE
    places = range(first, min(first + TERMS_A_PAGE, count))
    drawn = of_terms(places, report, say)
    if last_page == 1:
        return drawn
    paging = Controls(state, say).slider("page", span=Number(1, last_page, 1), shown=state.page)
    shown = say("terms_shown", first=first + 1, last=places.stop, count=count)
    return replace(drawn, controls=[paging], note=shown + say("space") + drawn.note)


def of_terms(places: range, report: Report, say: Words) -> Picture:
    """The terms at these places in the design. Each has as much height as its name has lines."""
    term_names = TermNames(report, say)
    effects = [_effect(report, place, term_names, say) for place in places]
    texts = [wrapped(effect.name) for effect in effects]
    lines = np.array([text.count("\n") + 1 for text in texts])
    heights = (lines / 2 - lines.cumsum()).tolist()
    rows = (-0.1 - float(lines.sum()), 0.25)
    low, high = around(np.array([0, *(end for effect in effects for end in effect[2:])]), 0.05)
    right = math.exp(along((low, high), 1 + ROOM_FOR_NUMBERS))
    marks: list[Mark] = [vertical(1, rows, Stroke("ink", "dashed", thin=True))]
    for height, effect in zip(heights, effects, strict=True):
        marks += _interval(effect, height, right, say)
    across = Axis(
        say("ratio_axis"),
        (math.exp(low), right),
        _ticks((low, high)),
        log=True,
        quantity=say("odds_ratio"),
    )
    names = tuple(zip(heights, texts, strict=True))
    has_parts = bool(report.model.interactions or report.model.shapes)
    return Picture(
        LAYOUT,
        [Plot("forest", across, Axis("", rows, names, of_names=True), marks, inspected=True)],
        summary=say.listing(
            [f"{effect.name}: {odds_ratio(effect.weight)}" for effect in effects]
        ).replace("\n", " "),
        note=say("forest", event=report.event)
        + (say("space") + say("forest_parts") if has_parts else ""),
    )


def _effect(report: Report, place: int, names: TermNames, say: Words) -> Effect:
    weights = np.array([report.fit.coef[place], *report.intervals[place + 1]])
    name, step = names.term(report.design[place]), step_for(report, place)
    largest = float(np.abs(weights).max()) * step
    if largest > LARGEST_WEIGHT:
        step *= 10.0 ** -math.floor(math.log10(largest))
    if step != 1 or largest > LARGEST_WEIGHT:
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
    """Round odds ratios; over a very wide range, powers of ten."""
    low, high = weights
    if high - low <= 1.5:
        return round_ticks((math.exp(low), math.exp(high)), 6)
    if high - low >= 14:
        powers = round_ticks((low / math.log(10), high / math.log(10)), 6)
        return ticks_at(*(10.0**power for power, _ in powers))
    sizes = (1, 2, 5) if high - low < 7 else (1,)
    ratios = [size * 10.0**power for power in range(-7, 7) for size in sizes]
    return ticks_at(*(ratio for ratio in ratios if low < math.log(ratio) < high))
