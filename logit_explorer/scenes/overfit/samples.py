"""Many classes sit one exam: their curves beside the true one, and their weights on a strip."""

from collections.abc import Sequence

import numpy as np

from logit_core import sigmoid
from logit_core.functions import Array
from logit_core.sampling import HOURS, MOST_SAMPLES, SOURCES, Band, Sample, Scatter, middle_band
from logit_explorer.engine.controls import Controls
from logit_explorer.picture import (
    CLASS_COLOURS,
    Axis,
    Detail,
    Dots,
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
    Symbol,
)
from logit_explorer.picture.axes import PROBABILITY_TICKS, ticks_at
from logit_explorer.picture.formats import fixed, short
from logit_explorer.picture.marks import box, join, sticks, vertical
from logit_explorer.picture.printed import linear, tidy
from logit_explorer.picture.style import GUIDE
from logit_explorer.scenes.overfit.state import Overfit
from logit_explorer.words import Words

LAYOUT = Layout([["curves", "weights"]], widths=(1.25, 1), lead=2)
HOURS_SHOWN, CHANCES = (0.0, 8.5), (-0.12, 1.12)
GRID = np.linspace(*HOURS_SHOWN, 52)
WEIGHTS_SHOWN: dict[str, Range] = {"strong": (-1.0, 7.0), "weak": (-0.5, 1.5)}
ROWS = (-6.0, MOST_SAMPLES + 12.0)  # With room for labels below and above the samples.
ONE_ROW = (0.0, 2.0)
TRUTH = Stroke("ink", "dashed")
OTHER_CLASSES = Stroke("muted", thin=True, faint=True)
FEWEST_FOR_A_BAND = 10
CROWDED = 50  # From this many students on, their dots are small.
SMALLEST_P_VALUE = 0.001


def picture(state: Overfit, drawn: Sequence[Sample], say: Words) -> Picture:
    latest, scatter = drawn[-1], Scatter.of(drawn)
    band = middle_band(scatter.weights) if len(drawn) >= FEWEST_FOR_A_BAND else None
    readouts = _readouts(state, latest, scatter, band, say)
    note = _note(state, latest, scatter, say)
    controls = Controls(state, say)
    return Picture(
        LAYOUT,
        [_curves(state, latest, scatter, say), _weights(state, scatter, band, say)],
        summary=say.listing([f"{one.label}: {one.text}" for one in readouts]),
        readouts=readouts,
        controls=[
            controls.player("samples"),
            controls.choice("size"),
            controls.switch("intervals"),
            controls.choice("source", menu=True),
            controls.choice("view"),
        ],
        note=note,
    )


def _true_weight(state: Overfit) -> float:
    return float(SOURCES[state.source].coef[0])


def _chance(state: Overfit, latest: Sample) -> float:
    return float(latest.fit.predict_proba([state.x])[0])


def _curves(state: Overfit, latest: Sample, scatter: Scatter, say: Words) -> Plot:
    *earlier, own = scatter.probabilities(GRID)
    marks: list[Mark] = [vertical(state.x, CHANCES, GUIDE)]
    if earlier:
        curves = join([np.column_stack([GRID, curve]) for curve in earlier])
        marks.append(Line(*curves, OTHER_CLASSES))
    for label, name in enumerate(("failed", "passed")):
        hours = latest.hours[latest.passed == label]
        symbol = Symbol(CLASS_COLOURS[label], 0.6 if state.size >= CROWDED else 1)
        row = np.full(len(hours), float(label))
        details = [
            Detail(say("predicted"), sigmoid(latest.fit.score(hours))),
            Detail(say("row"), np.flatnonzero(latest.passed == label) + 1.0),
        ]
        marks.append(Dots(hours, row, symbol, on_rows=True, name=say(name), details=details))
    marks += [
        Label(HOURS_SHOWN[0], 0, say("failed"), CLASS_COLOURS[0], "start", -1.2),
        Label(HOURS_SHOWN[1], 1, say("passed"), CLASS_COLOURS[1], "end", 1.2),
        Line(GRID, own, Stroke("model"), name=say("this_class")),
    ]
    if state.truth:
        truth = SOURCES[state.source]
        score = linear([tidy(_true_weight(state))], ["x"], tidy(truth.intercept))
        marks += [
            Line(GRID, sigmoid(truth.score(GRID)), TRUTH, name=say("truth")),
            Label(HOURS_SHOWN[0], 0.85, say("true_score", score=score), "ink", "start"),
        ]
    chance = _chance(state, latest)
    marks.append(Label(state.x, chance, say("this_class"), "model", "start", -1.3, handle="x"))
    probe = Handle(
        "x",
        state.x,
        chance,
        "model",
        label=say("hours"),
        value=short(state.x),
        step=(0.1, 0),
        x_within=HOURS,
    )
    across = Axis(say("hours"), HOURS_SHOWN, ticks_at(0, 2, 4, 6, 8))
    return Plot(
        "curves", across, Axis(say("chance_of_passing"), CHANCES, PROBABILITY_TICKS), marks, [probe]
    )


def _weights(state: Overfit, scatter: Scatter, band: Band | None, say: Words) -> Plot:
    span, true_weight = WEIGHTS_SHOWN[state.source], _true_weight(state)
    numbers = np.arange(1.0, state.samples + 1)
    rows = ROWS if state.samples > 1 else ONE_ROW
    marks: list[Mark] = [vertical(0, rows, GUIDE)]
    if state.intervals:
        missed = ~scatter.holds(true_weight) & state.truth
        plain = OTHER_CLASSES if state.samples > 1 else Stroke("model")
        marks += [
            _bars(scatter.intervals[~missed], numbers[~missed], plain),
            _bars(scatter.intervals[missed], numbers[missed], Stroke("wrong")),
        ]
    elif band:
        marks.append(box(band, (0, state.samples + 1), "linear", 0.16))
        marks.append(Label(band.high, 0, say("band"), "linear", "middle", -0.8))
    if state.truth:
        marks.append(vertical(true_weight, rows, TRUTH._replace(thin=True)))
        text = say("true_weight", w=short(true_weight))
        marks.append(Label(true_weight, rows[1], text, "ink", "start", -1))
    # A weight beyond the axis stays in view, at its edge.
    places = np.clip(scatter.weights, *span)
    details = [Detail(say("weight"), scatter.weights)]
    if state.intervals:
        lows, highs = scatter.intervals.T
        details += [Detail(say("low"), lows), Detail(say("high"), highs)]
    marks += [
        Dots(
            places,
            numbers,
            Symbol("linear", 0.6),
            hollow=scatter.separated,
            name=say("one_class"),
            details=details,
        ),
        Dots(places[-1:], numbers[-1:], Symbol("model", 1.2), hollow=scatter.separated[-1:]),
    ]
    ticks = ticks_at(1, 25, 50, 75, 100) if state.samples > 1 else ticks_at(1)
    up = Axis(say("class_number", size=state.size), rows, ticks, quantity=say("number"))
    return Plot("weights", Axis(say("weight"), span), up, marks)


def _bars(intervals: Array, numbers: Array, stroke: Stroke) -> Line:
    """A level line across each interval."""
    upright = sticks(numbers, intervals[:, 0], intervals[:, 1], stroke)
    return Line(upright.y, upright.x, stroke)


def _readouts(
    state: Overfit, latest: Sample, scatter: Scatter, band: Band | None, say: Words
) -> list[Readout]:
    chance = fixed(_chance(state, latest), 2)
    readouts = [
        Readout("p", say("chance_at", x=fixed(state.x, 1)), chance, "model"),
        Readout("w", say("own_weight"), fixed(latest.weight, 2), "model"),
    ]
    if state.intervals:
        low, high = (fixed(end, 2) for end in latest.interval)
        readouts.append(Readout("interval", say("interval"), say("range", low=low, high=high)))
    else:
        spread = fixed(band.standard_error if band else None, 2)
        readouts.append(Readout("standard-error", say("standard_error"), spread, "linear"))
    if state.source == "weak":
        readouts.append(Readout("p-value", say("p_value"), _p_value(latest)))
    if state.intervals and state.truth and state.samples > 1:
        held = int(scatter.holds(_true_weight(state)).sum())
        readouts.append(Readout("held", say("held"), f"{held} / {state.samples}", "linear"))
    return readouts


def _p_value(sample: Sample) -> str:
    if sample.p_value < SMALLEST_P_VALUE:
        return f"< {SMALLEST_P_VALUE}"
    return fixed(sample.p_value, 3)


def _note(state: Overfit, latest: Sample, scatter: Scatter, say: Words) -> str:
    """What the strip's marks mean, where they are not plain dots."""
    low, high = WEIGHTS_SHOWN[state.source]
    sentences = []
    if state.intervals:
        sentences.append(say("own_error", error=fixed(latest.standard_error, 2)))
        if state.truth and not scatter.holds(_true_weight(state)).all():
            sentences.append(say("misses"))
    elif state.samples < FEWEST_FOR_A_BAND:
        sentences.append(say("too_few", fewest=FEWEST_FOR_A_BAND))
    else:
        sentences.append(say("band_note"))
    if separated := int(scatter.separated.sum()):
        sentences.append(say("separated", count=separated))
    if beyond := int(((scatter.weights < low) | (scatter.weights > high)).sum()):
        sentences.append(say("beyond", count=beyond))
    return say("space").join(sentences)
