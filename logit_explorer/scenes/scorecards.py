"""How well a model does: the confusion matrix, the ROC curve and the calibration plot."""

from collections.abc import Sequence
from typing import NamedTuple

from logit_core.metrics import Calibration, Confusion, Ranking
from logit_explorer.picture import (
    Axis,
    Detail,
    Dots,
    Label,
    Line,
    Mark,
    Plot,
    Readout,
    Sheet,
    Stroke,
    Symbol,
    Table,
)
from logit_explorer.picture.axes import PROBABILITY_TICKS
from logit_explorer.picture.formats import fixed
from logit_explorer.picture.marks import corners
from logit_explorer.picture.style import GUIDE
from logit_explorer.words import Words

RATES = ("accuracy", "precision", "recall", "specificity")


class CalibrationCurve(NamedTuple):
    name: str
    bins: Calibration
    stroke: Stroke


def matrix(counts: Confusion, say: Words, title: str = "") -> Table:
    """Its symbols are those of the plots: filled if right, hollow if wrong."""
    ones = [Readout("tp", "◆", str(counts.tp), "one"), Readout("fn", "◇", str(counts.fn), "one")]
    zeros = [Readout("fp", "○", str(counts.fp), "zero"), Readout("tn", "●", str(counts.tn), "zero")]
    head = [title, say("says_1"), say("says_0")]
    return Table("matrix", head, [[say("is_1"), *ones], [say("is_0"), *zeros]])


def scorecard(counts: Confusion, say: Words) -> Sheet:
    rates: list[list[str | Readout]] = [
        [say(name), Readout(name, "", fixed(getattr(counts, name)))] for name in RATES
    ]
    return Sheet("scorecard", [matrix(counts, say), Table("rates", [], rates)])


def roc(
    ranking: Ranking | None, counts: Confusion, threshold: float, ylabel: str, say: Words
) -> Plot:
    """With no ranking, only the threshold's own point is drawn."""
    marks: list[Mark] = []
    if ranking:
        area = f"AUC {fixed(ranking.auc)}"
        # In the corner that the curve keeps away from.
        above_diagonal = (ranking.auc or 0) >= 0.5
        x, y = (1, 0.1) if above_diagonal else (0, 0.9)
        marks.append(Line(*corners(*ranking.roc), Stroke("model"), name="ROC"))
        marks.append(Label(x, y, area, "model", "end" if above_diagonal else "start"))
    here = [counts.false_positive_rate or 0], [counts.recall or 0]
    details = [Detail("τ", [threshold])]
    marks.append(Dots(*here, Symbol("ink", 1.4), name=say("threshold"), details=details))
    return _unit_square("roc", say("false_positive_rate"), ylabel, say("recall"), marks)


def calibration(curves: Sequence[CalibrationCurve], say: Words) -> Plot:
    marks: list[Mark] = []
    for place, (name, bins, stroke) in enumerate(curves):
        marks += [
            Line(bins.predicted, bins.observed, stroke._replace(thin=True)),
            Dots(bins.predicted, bins.observed, Symbol(stroke.colour), name=name),
            Label(1.04, 0, name, stroke.colour, "end", 0.3 + place),
        ]
    share = say.within("common")("observed")
    return _unit_square("calibration", say("predicted"), say("observed"), share, marks)


def _unit_square(name: str, xlabel: str, ylabel: str, quantity: str, marks: list[Mark]) -> Plot:
    x = Axis(xlabel, (-0.04, 1.04), PROBABILITY_TICKS)
    y = Axis(ylabel, x.span, x.ticks, quantity=quantity)
    return Plot(name, x, y, [Line((0, 1), (0, 1), GUIDE), *marks], aspect=1)
