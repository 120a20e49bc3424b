"""The probability against one feature, beside the shares observed, and one case to change."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from logit_core import sigmoid
from logit_core.functions import Array
from logit_core.tables import Report
from logit_core.tables.cases import Cases, Curve, Prediction
from logit_core.tables.diagnostics import Shares, observed_shares
from logit_core.tables.terms import Feature
from logit_explorer.picture import (
    Area,
    Axis,
    Choice,
    Detail,
    Dots,
    Field,
    Label,
    Layout,
    Line,
    Mark,
    Option,
    Part,
    Picture,
    Plot,
    Readout,
    Stroke,
    Symbol,
)
from logit_explorer.picture.axes import along, around
from logit_explorer.picture.formats import short, visible
from logit_explorer.picture.marks import sticks
from logit_explorer.picture.printed import decimals, inputs_for, legible
from logit_explorer.scenes.report.names import TermNames
from logit_explorer.scenes.report.state import NO_SPLIT, ReportView
from logit_explorer.words import Words

LAYOUT = Layout([["case"]])
STROKES = (
    Stroke("model"),
    Stroke("linear", "dashed"),
    Stroke("slope", "dotted"),
    Stroke("muted"),
    Stroke("ink", "dashed"),
)
SIDE_BY_SIDE = 0.09  # How far apart the strands stand at one level of a category.
ROOM_FOR_NAMES = 0.22  # Right of the strands, as a share of their width.
NAMES_APART = 0.07  # The least gap in probability between two strands' names.


class LevelCurve(NamedTuple):
    """The curve for one level of the splitting category, or for all the rows."""

    level: int | None
    curve: Curve
    shares: Shares


def splits(report: Report, along: int) -> list[int]:
    """The places of the categories that can split the curve along a feature."""
    features = enumerate(report.encoding.features)
    return [
        place for place, one in features if place != along and 1 < len(one.levels) <= len(STROKES)
    ]


def first_view(report: Report) -> ReportView:
    """The curve shows the last interaction, or else a number. Alone, that number opens the page."""
    features, interactions = report.encoding.features, report.encoding.interactions
    numbers = [place for place, feature in enumerate(features) if not feature.levels]
    if not interactions:
        view = "what-if" if len(features) == len(numbers) == 1 else "effects"
        return ReportView(view=view, along=numbers[0] if numbers else 0)
    along, split = curve_for(report, interactions[-1])
    return ReportView(along=along, split=split)


def curve_for(report: Report, pair: tuple[int, int]) -> tuple[int, int]:
    """The feature along which to draw an interaction, and the one that splits it, if either can."""
    features = report.encoding.features
    split, along = sorted(pair, key=lambda place: len(features[place].levels) or np.inf)
    return along, split if split in splits(report, along) else NO_SPLIT


def strands(
    report: Report, cases: Cases, changes: Mapping[int, float], along: int, split: int
) -> list[LevelCurve]:
    if split == NO_SPLIT:
        return [LevelCurve(None, cases.curve(changes, along), observed_shares(report, along))]
    return [
        LevelCurve(
            level,
            cases.curve({**changes, split: level}, along),
            observed_shares(report, along, report.values[split] == level),
        )
        for level in cases.features[split].order
    ]


def picture(
    state: ReportView, report: Report, predicted: Prediction, drawn: list[LevelCurve], say: Words
) -> Picture:
    features, names = report.encoding.features, TermNames(report, say)
    p, low, high = (
        legible(predicted.probability, 3),
        visible(predicted.low),
        visible(predicted.high),
    )
    [z] = inputs_for(p, sigmoid, [decimals(predicted.score, 2)])
    sentences = [say("case", event=report.event, p=p, low=low, high=high)]
    if predicted.extrapolated:
        sentences.append(say("extrapolated"))
    shown = 1 if state.split == NO_SPLIT else 2
    sentences.append(say("shares" if len(features) == shown else "shares_of_all"))
    note = say("space").join(sentences)
    return Picture(
        LAYOUT,
        [_plot(state, report, predicted, drawn, names, say)],
        summary=note,
        readouts=[
            Readout("z", say("score_z"), str(z), "linear"),
            Readout("p", say("probability_p"), str(p), "model"),
            Readout("low", say("low"), low, "muted"),
            Readout("high", say("high"), high, "muted"),
        ],
        controls=_controls(state, report, names, say),
        note=note,
    )


def _controls(state: ReportView, report: Report, names: TermNames, say: Words) -> list[Part]:
    features, changes = report.encoding.features, dict(state.case)
    options = [Option(str(place), names.features[one.name]) for place, one in enumerate(features)]
    parts: list[Part] = []
    if len(features) > 1:
        parts.append(Choice("along", say("along"), [str(state.along)], options, menu=True))
    if possible := splits(report, state.along):
        offered = [Option(str(NO_SPLIT), say("none")), *(options[place] for place in possible)]
        parts.append(Choice("split", say("split"), [str(state.split)], offered, menu=True))
    for place, feature in enumerate(features):
        name, label = f"feature-{place}", names.features[feature.name]
        value = changes.get(place, feature.typical)
        if feature.levels:
            levels = [Option(str(at), feature.levels[at]) for at in feature.order]
            parts.append(Choice(name, label, [str(int(value))], levels, menu=True))
        else:
            parts.append(Field(name, label, short(value, 14)))
    return parts


def _plot(
    state: ReportView,
    report: Report,
    predicted: Prediction,
    drawn: list[LevelCurve],
    names: TermNames,
    say: Words,
) -> Plot:
    features, changes = report.encoding.features, dict(state.case)
    feature = features[state.along]
    value = np.array([changes.get(state.along, feature.typical)])
    across = _axis(feature, float(value[0]), names, has_names=len(drawn) > 1)
    marks: list[Mark] = []
    heights = _name_heights(drawn)
    for number, (strand, stroke) in enumerate(zip(drawn, STROKES, strict=False)):
        shift = (number - (len(drawn) - 1) / 2) * SIDE_BY_SIDE
        name = say("predicted")
        if strand.level is not None:
            splitter = features[state.split]
            level = names.levels[splitter.name][splitter.levels[strand.level]]
            name = f"{names.features[splitter.name]} = {level}"
            end = _placed(feature, strand.curve.x[-1:], 2 * SIDE_BY_SIDE)[0]
            marks.append(Label(end, heights[number], f" {level}", stroke.colour, "start"))
        marks += _strand(feature, strand, stroke, shift, name, say)
        if strand.level in (None, changes.get(state.split, 0)):
            details = [Detail(say("low"), [predicted.low]), Detail(say("high"), [predicted.high])]
            here = _placed(feature, value, shift), [predicted.probability]
            ring = Dots(*here, Symbol("ink", 2.4, "ring"), name=say("this_case"), details=details)
    if state.split != NO_SPLIT:  # Or a yes and a no would read as the outcome's.
        above, below = float(heights.max()) + NAMES_APART, float(heights.min()) - NAMES_APART
        heading = names.features[features[state.split].name]
        marks.append(Label(across.span[1], above if above < 1 else below, heading, "muted", "end"))
    up = Axis(say("probability_p"), (-0.05, 1.05))
    return Plot("case", across, up, [*marks, ring], inspected=True)


def _strand(
    feature: Feature, strand: LevelCurve, stroke: Stroke, shift: float, name: str, say: Words
) -> list[Mark]:
    (x, p, low, high), shares, colour = strand.curve, strand.shares, stroke.colour
    x = _placed(feature, x, shift)
    details = [Detail(say("low"), low), Detail(say("high"), high)]
    if feature.levels:
        marks: list[Mark] = [
            Line(x, p, stroke._replace(thin=True, faint=True)),
            sticks(x, low, high, Stroke(colour)),
            Dots(x, p, Symbol(colour, 1.2), name=name, details=details),
        ]
    else:
        band = Area(np.r_[x, x[::-1]], np.r_[low, high[::-1]], colour, 0.14)
        marks = [band, Line(x, p, stroke, name=name, details=details)]
    observed_name = say("observed_share")
    if strand.level is not None:
        observed_name = say.listing([name, observed_name])
    observed = Dots(
        _placed(feature, shares.x, shift + SIDE_BY_SIDE / 2),
        shares.share,
        Symbol(colour, 1.1, "hollow"),
        name=observed_name,
        details=[Detail(say("cases"), shares.cases)],
    )
    return [*marks, observed]


def _placed(feature: Feature, values: Array, shift: float) -> Array:
    """A category's levels stand at 0, 1, 2 and so on, in their order, and can be shifted."""
    if not feature.levels:
        return values
    places: Array = np.argsort(feature.order)[values.round().astype(int)] + shift
    return places


def _axis(feature: Feature, value: float, names: TermNames, has_names: bool) -> Axis:
    span, ticks = around(np.array([*feature.span, value]), 0.03), None
    if feature.levels:
        span, levels = (-0.5, len(feature.levels) - 0.5), names.levels[feature.name]
        ticks = tuple(
            (float(at), levels[feature.levels[one]]) for at, one in enumerate(feature.order)
        )
    right = along(span, 1 + ROOM_FOR_NAMES) if has_names else span[1]
    return Axis(
        names.features[feature.name], (span[0], right), ticks, of_names=bool(feature.levels)
    )


def _name_heights(drawn: list[LevelCurve]) -> Array:
    """Beside each strand's end, but no closer to the next than can be read."""
    ends = np.array([strand.curve.probability[-1] for strand in drawn])
    order = np.argsort(ends)
    steps = np.arange(len(ends)) * NAMES_APART
    spread = np.maximum.accumulate(ends[order] - steps) + steps
    heights: Array = (spread - max(spread[-1] - 1, 0))[np.argsort(order)]
    return heights
