"""How well the fit sorts the rows at a threshold: those it saw, and those it did not."""

from dataclasses import replace

from logit_core import logit
from logit_core.tables.validation import Assessment
from logit_explorer.engine.controls import Controls
from logit_explorer.picture import Label, Layout, Mark, Picture, Plot, Readout, Sheet, Stroke, Table
from logit_explorer.picture.formats import fixed
from logit_explorer.scenes import scorecards
from logit_explorer.scenes.report.state import ReportView
from logit_explorer.scenes.scorecards import RATES, CalibrationCurve
from logit_explorer.words import Words

LAYOUT = Layout([["figures", "roc", "calibration"]], widths=(1.1, 1, 1))
STROKES = {"in_sample": Stroke("model"), "cross_validated": Stroke("ink", "dashed")}
READOUT_PREFIXES = {"in_sample": "", "cross_validated": "cv-"}


def picture(
    state: ReportView,
    in_sample: Assessment,
    held_out: Assessment | None,
    is_validated: bool,
    say: Words,
) -> Picture:
    assessed = {"in_sample": in_sample}
    note = "no_validation" if is_validated else "validation_due"
    if held_out:
        assessed["cross_validated"], note = held_out, "honest"
    rates: dict[str, list[str | Readout]] = {rate: [say(rate)] for rate in (*RATES, "auc")}
    curves = []
    for way, assessment in assessed.items():
        counts = assessment.ranking.confusion(logit(state.threshold))
        values = {rate: getattr(counts, rate) for rate in RATES} | {"auc": assessment.ranking.auc}
        for rate, value in values.items():
            rates[rate].append(Readout(READOUT_PREFIXES[way] + rate, "", fixed(value)))
        curves.append(CalibrationCurve(say(way), assessment.calibration, STROKES[way]))

    ranking = in_sample.ranking
    counts = ranking.confusion(logit(state.threshold))
    tables = [
        scorecards.matrix(counts, say, say("in_sample")),
        Table("rates", ["", *map(say, assessed)], list(rates.values())),
    ]
    plots = [
        scorecards.roc(ranking, counts, state.threshold, say("roc_in_sample"), say),
        _calibration(curves, say),
    ]
    return Picture(
        LAYOUT,
        [Sheet("figures", tables), *(replace(plot, inspected=True) for plot in plots)],
        summary=say.listing([f"{say(rate)} {fixed(getattr(counts, rate))}" for rate in RATES]),
        controls=[Controls(state, say).slider("threshold")],
        note=say(note),
    )


def _calibration(curves: list[CalibrationCurve], say: Words) -> Plot:
    """The curves' names stand above the square, where no curve can run."""
    plot = scorecards.calibration(curves, say)
    marks: list[Mark] = [mark for mark in plot.marks if not isinstance(mark, Label)]
    for line, curve in enumerate(curves):
        marks.append(Label(0, 1.12 + 0.14 * line, curve.name, curve.stroke.colour, "start"))
    return replace(plot, y=replace(plot.y, span=(-0.04, 1.34)), marks=marks)
