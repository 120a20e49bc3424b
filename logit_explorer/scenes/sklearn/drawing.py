"""The plots of the scikit-learn experiments."""

import math
from functools import partial

import numpy as np

from logit_core import LinearModel, sigmoid
from logit_core.boundary import boundary
from logit_core.datasets import Dataset
from logit_core.functions import Array
from logit_core.scikit import Result
from logit_explorer.kit.contours import Contours
from logit_explorer.kit.formats import short
from logit_explorer.kit.plot import CLASS_STYLES, PROBABILITY_TICKS, Plot, around, ticks, xy
from logit_explorer.scenes.sklearn.state import STRENGTH
from logit_explorer.words import Words

POWERS = (math.log10(STRENGTH.low), math.log10(STRENGTH.high))
# Closer together where weights leave zero.
STRENGTHS = 10 ** np.r_[np.arange(POWERS[0], -1.5, 0.125), np.linspace(-1.5, POWERS[1], 9)]


def curves(data: Dataset, result: Result, plain: LinearModel, say: Words) -> Plot:
    groups = np.unique(data.X)
    view = around(groups, 0.9)
    plot = Plot(
        "fit",
        view,
        (-0.08, 1.08),
        "x",
        say("probability_p"),
        xticks={x: short(x) for x in groups.tolist()},
        yticks=PROBABILITY_TICKS,
    )
    xs = np.linspace(*view, 81)
    for model, style, name in _both(result, plain, say):
        heights = sigmoid(model.score(xs))
        plot.line(xs, heights, style, name)
        plot.text(xs[70], heights[70], name, style.split()[0], lift=-1)
    for x in groups.tolist():
        labels = data.y[data.X[:, 0] == x]
        share = float(labels.mean())
        plot.dots([x], [share], "ink", 1.4, say("observed"))
        plot.text(x, share, say("events", count=int(labels.sum()), rows=len(labels)), lift=1.2)
    return plot


def boundaries(data: Dataset, result: Result, plain: LinearModel, scaled: bool, say: Words) -> Plot:
    plot = _scatter("fit", data, say, say("scaled") if scaled else "")
    _points(plot, data, 0.65, say)
    for end, (model, style, name) in enumerate(_both(result, plain, say)):
        ends = boundary(model, 0.5, [plot.x, plot.y])
        if len(ends) == 2:
            plot.line(*xy(ends.T), style, name)
            x, y = ends[ends[:, 1].argsort()[end]]
            plot.text(x, y, name, style.split()[0], "start")
        else:
            plot.text(plot.x[1], plot.y[1], say("no_line"), "model", "end")
    return plot


def path(strength: float, weights: Array, result: Result, data: Dataset, say: Words) -> Plot:
    decades = {float(power): short(10.0**power) for power in range(-3, 3)}
    plot = Plot("path", POWERS, (-0.3, 4.2), say("strength"), "coef_", xticks=decades)
    here = math.log10(strength)
    plot.vline(here, "ink thin")
    for column, feature, style in zip(
        weights.T, data.features, ("linear", "linear dashed"), strict=True
    ):
        plot.line(np.log10(STRENGTHS), column, style, say(feature))
        plot.text(POWERS[1], column[-1], say(feature), "linear", "end", -0.9)
    plot.dots([here] * len(data.features), result.coef[0].tolist(), "model", 1.3)
    reach = [(here, plot.y[0]), (here, plot.y[1])]
    plot.handle("C", here, 2.2, "C", short(strength), "ink", step=(0.1, 0), reach=reach)
    return plot


def race(results: dict[str, list[Result | None]], say: Words) -> Plot:
    """Each solver's iterations, on raw and on standardised features."""
    rows = {-float(row): solver for row, solver in enumerate(results)}
    span = (0.5 - len(results), 1.1)
    decades = {float(power): str(10**power) for power in range(3)}
    plot = Plot("race", (-0.15, 3.3), span, "n_iter_", xticks=decades, yticks=rows)
    for column, (style, key) in enumerate((("muted", "raw"), ("model", "standardised"))):
        plot.text((-0.15, 3.3)[column], 1.1, say(key), style, "end" if column else "start")
        for row, solver in rows.items():
            if result := results[solver][column]:
                height, length = row + 0.23 - 0.46 * column, math.log10(max(result.n_iter, 1))
                plot.box((-0.15, length), (height - 0.18, height + 0.18), style, 0.7)
                text = (
                    str(result.n_iter) if result.converged else say("gave_up", count=result.n_iter)
                )
                plot.text(length, height, text, style if result.converged else "wrong", "start")
    return plot


def regions(scheme: str, data: Dataset, result: Result | None, say: Words) -> Plot:
    plot = _scatter(scheme, data, say, "")
    plot.text(
        plot.x[0], plot.y[1], say(f"scheme_{scheme}" if result else "refused"), "ink", "start"
    )
    if result:
        for label, style in enumerate(CLASS_STYLES):
            lead = Contours(partial(result.lead, label), plot.x, plot.y, 81)
            plot.area(*xy(lead.band(0, np.inf)), style, 0.17)
    _points(plot, data, 0.85, say)
    return plot


def _scatter(name: str, data: Dataset, say: Words, suffix: str) -> Plot:
    across, up = (around(column) for column in data.X.T)
    xlabel, ylabel = (say(feature) + suffix for feature in data.features)
    return Plot(name, across, up, xlabel, ylabel, xticks=ticks(across, 6))


def _points(plot: Plot, data: Dataset, size: float, say: Words) -> None:
    for label, name in enumerate(data.classes):
        x, y = xy(data.X[data.y == label].T)
        plot.dots(x, y, CLASS_STYLES[label], size, say(name))
        outermost = x.argmax() if label else x.argmin()
        plot.text(
            x[outermost], y[outermost], say(name), CLASS_STYLES[label], lift=-1.3 if label else 1.5
        )


def _both(result: Result, plain: LinearModel, say: Words) -> list[tuple[LinearModel, str, str]]:
    fitted = LinearModel(float(result.intercept[0]), result.coef[0])
    return [(plain, "ink thin dashed", say("plain")), (fitted, "model", "scikit-learn")]
