"""The probability for one case, whose features can be changed."""

import numpy as np

from logit_core import sigmoid
from logit_core.tables import Report
from logit_core.tables.cases import Cases, Feature, Prediction
from logit_explorer.picture import (
    Axis,
    Choice,
    Detail,
    Dots,
    Field,
    Layout,
    Line,
    Mark,
    Option,
    Picture,
    Plot,
    Readout,
    Stroke,
    Symbol,
)
from logit_explorer.picture.formats import short, visible
from logit_explorer.picture.marks import box, vertical
from logit_explorer.picture.printed import decimals, inputs_for, legible
from logit_explorer.scenes.report.state import ReportView, clipped
from logit_explorer.words import Words

LAYOUT = Layout([["case"]])
SCORES = 6.0  # On either side of 0, unless the case lies further out.


def picture(state: ReportView, report: Report, cases: Cases, say: Words) -> Picture:
    changes = dict(state.case)
    predicted = cases.predict(changes)
    p, low, high = (
        legible(predicted.probability, 3),
        visible(predicted.low),
        visible(predicted.high),
    )
    [z] = inputs_for(p, sigmoid, [decimals(predicted.score, 2)])
    note = say("case", event=f"{report.target} = {report.positive}", p=p, low=low, high=high)
    if predicted.extrapolated:
        note += say("space") + say("extrapolated")
    return Picture(
        LAYOUT,
        [_plot(predicted, say)],
        summary=note,
        readouts=[
            Readout("z", say("score_z"), str(z), "linear"),
            Readout("p", say("probability_p"), str(p), "model"),
            Readout("low", say("low"), low, "muted"),
            Readout("high", say("high"), high, "muted"),
        ],
        controls=[
            _control(f"feature-{place}", feature, changes.get(place, feature.typical))
            for place, feature in enumerate(cases.features)
        ],
        note=note,
    )


def _control(name: str, feature: Feature, value: float) -> Choice | Field:
    if not feature.levels:
        return Field(name, clipped(feature.name), short(value, 14))
    options = [Option(str(place), level) for place, level in enumerate(feature.levels)]
    return Choice(name, clipped(feature.name), [str(int(value))], options, menu=True)


def _plot(predicted: Prediction, say: Words) -> Plot:
    z, interval = predicted.score, (predicted.low, predicted.high)
    span = (min(-SCORES, 1.1 * z), max(SCORES, 1.1 * z))
    scores = np.unique(np.append(np.linspace(-SCORES, SCORES, 97), np.linspace(*span, 25)))
    details = [Detail(say("low"), [predicted.low]), Detail(say("high"), [predicted.high])]
    marks: list[Mark] = [
        box(span, interval, "model"),
        Line(scores, sigmoid(scores), Stroke("model", faint=True), name="p = σ(z)"),
        vertical(z, interval, Stroke("model")),
        Dots(
            [z],
            [predicted.probability],
            Symbol("model", 1.8),
            name=say("this_case"),
            details=details,
        ),
    ]
    across, up = Axis(say("score_z"), span), Axis(say("probability_p"), (-0.05, 1.05))
    return Plot("case", across, up, marks, inspected=True)
