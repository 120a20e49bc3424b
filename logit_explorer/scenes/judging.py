"""The confusion matrix, the ROC curve and the calibration plot, for any scene that needs them."""

from logit_core.metrics import Calibration, Confusion, Ranking
from logit_explorer.kit.blocks import readout, sheet, table
from logit_explorer.kit.formats import fixed
from logit_explorer.kit.plot import PROBABILITY_TICKS, Plot
from logit_explorer.kit.scene import Block
from logit_explorer.words import Words


def matrix(counts: Confusion, say: Words, title: str = "") -> Block:
    """Its symbols are those of the plots: filled if right, hollow if wrong."""
    rows: list[list[str | Block]] = [
        [
            say("is_1"),
            readout("tp", "◆", str(counts.tp), "one"),
            readout("fn", "◇", str(counts.fn), "one"),
        ],
        [
            say("is_0"),
            readout("fp", "○", str(counts.fp), "zero"),
            readout("tn", "●", str(counts.tn), "zero"),
        ],
    ]
    return table("matrix", [title, say("says_1"), say("says_0")], rows)


def scorecard(counts: Confusion, say: Words) -> Block:
    rates: list[list[str | Block]] = [
        [say(name), readout(name, "", fixed(getattr(counts, name)))]
        for name in ("accuracy", "precision", "recall")
    ]
    return sheet("scorecard", matrix(counts, say), table("rates", [], rates))


def roc(ranking: Ranking | None, counts: Confusion, say: Words) -> Plot:
    plot = _unit_square("roc", say("false_positive_rate"), say("roc"))
    if ranking:
        plot.line(*ranking.roc, "model", "ROC")
        # In the corner that the curve keeps away from.
        x, y = (1, 0.1) if (ranking.auc or 0) >= 0.5 else (0, 0.9)
        plot.text(x, y, f"AUC {fixed(ranking.auc)}", "model", "end" if x else "start")
    plot.dots([counts.false_positive_rate or 0], [counts.recall or 0], "ink", 1.4)
    return plot


def calibration(curves: dict[str, tuple[Calibration, str]], say: Words) -> Plot:
    """`curves` gives each name its bins and its style."""
    plot = _unit_square("calibration", say("predicted"), say("observed"))
    for place, (name, (bins, style)) in enumerate(curves.items()):
        plot.line(bins.predicted, bins.observed, f"{style} thin", name)
        plot.dots(bins.predicted, bins.observed, style.split()[0])
        plot.text(1.04, 0, name, style.split()[0], "end", 0.3 + place)
    return plot


def _unit_square(name: str, xlabel: str, ylabel: str) -> Plot:
    span, marks = (-0.04, 1.04), PROBABILITY_TICKS
    plot = Plot(name, span, span, xlabel, ylabel, xticks=marks, yticks=marks, aspect=1)
    plot.line((0, 1), (0, 1), "muted thin dotted")
    return plot
