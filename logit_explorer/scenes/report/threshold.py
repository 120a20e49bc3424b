"""How well the fit sorts the rows at a threshold: those it saw, and those it did not."""

from dataclasses import replace

from logit_core import logit
from logit_core.tables.validation import Assessments
from logit_explorer.engine.controls import Controls
from logit_explorer.picture import Layout, Picture, Readout, Sheet, Stroke, Table
from logit_explorer.picture.formats import fixed
from logit_explorer.scenes import scorecards
from logit_explorer.scenes.report.state import ReportView
from logit_explorer.scenes.scorecards import RATES, CalibrationCurve
from logit_explorer.words import Words

LAYOUT = Layout([["figures", "roc", "calibration"]], widths=(1.1, 1, 1))
STROKES = {"in_sample": Stroke("model"), "cross_validated": Stroke("ink", "dashed")}
READOUT_PREFIXES = {"in_sample": "", "cross_validated": "cv-"}


def picture(state: ReportView, assessments: Assessments, say: Words) -> Picture:
    assessed = {"in_sample": assessments.in_sample}
    if assessments.cross_validated:
        assessed["cross_validated"] = assessments.cross_validated
    rates: dict[str, list[str | Readout]] = {rate: [say(rate)] for rate in (*RATES, "auc")}
    curves = []
    for way, assessment in assessed.items():
        counts = assessment.ranking.confusion(logit(state.threshold))
        values = {rate: getattr(counts, rate) for rate in RATES} | {"auc": assessment.ranking.auc}
        for rate, value in values.items():
            rates[rate].append(Readout(READOUT_PREFIXES[way] + rate, "", fixed(value)))
        curves.append(CalibrationCurve(say(way), assessment.calibration, STROKES[way]))

    ranking = assessments.in_sample.ranking
    counts = ranking.confusion(logit(state.threshold))
    tables = [
        scorecards.matrix(counts, say, say("in_sample")),
        Table("rates", ["", *map(say, assessed)], list(rates.values())),
    ]
    plots = [
        scorecards.roc(ranking, counts, say("roc_in_sample"), say),
        scorecards.calibration(curves, say),
    ]
    return Picture(
        LAYOUT,
        [Sheet("figures", tables), *(replace(plot, inspected=True) for plot in plots)],
        summary=say.listing([f"{say(rate)} {fixed(getattr(counts, rate))}" for rate in RATES]),
        controls=[Controls(state, say).slider("threshold")],
        note=say("honest" if assessments.cross_validated else "no_validation"),
    )
