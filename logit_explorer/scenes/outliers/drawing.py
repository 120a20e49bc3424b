"""The two fits, their errors and the points, as marks and numbers."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from logit_core import LinearModel, sigmoid
from logit_core.boundary import crossing
from logit_core.comparison import Comparison
from logit_core.functions import Array
from logit_core.metrics import predict
from logit_explorer.kit.blocks import readout
from logit_explorer.kit.formats import fixed, linear, round_step, short
from logit_explorer.kit.plot import CLASS_STYLES, Plot, along, clamp, ticks
from logit_explorer.kit.scene import Block
from logit_explorer.scenes.outliers.state import CLUSTER, Outliers
from logit_explorer.words import Words


def _boundaries(fits: Comparison | None) -> tuple[float | None, float | None]:
    return (crossing(fits.line, 0.5), crossing(fits.curve, 0)) if fits else (None, None)


def _mistakes(fits: Comparison, x: Array, y: Array) -> list[NDArray[np.bool_]]:
    return [predict(fits.line.score(x), 0.5) != y, predict(fits.curve.score(x), 0) != y]


def draw_fits(plot: Plot, fits: Comparison, style: str) -> None:
    xs = np.linspace(*plot.x, 241 if fits.separation else 121)
    plot.line(plot.x, fits.line.score(plot.x), f"linear dashed {style}", "" if style else "line")
    plot.line(xs, sigmoid(fits.curve.score(xs)), f"model {style}", "" if style else "curve")


def label_fits(plot: Plot, fits: Comparison, say: Words) -> None:
    styles = ("linear thin dashed", "model thin")
    for at, style, height in zip(_boundaries(fits), styles, plot.y, strict=True):
        if at is not None:
            plot.vline(at, style)
            beyond = "← {}" if at < plot.x[0] else "{} →" if at > plot.x[1] else "{}"
            plot.text(at, height, beyond.format(fixed(at)), style.split()[0], "start")
    for model, score, share, key, style in (
        (fits.line, 0.87, 0.8, "line", "linear"),
        (fits.curve, 1.1, 0.25, "ridge" if fits.separation else "curve", "model"),
    ):
        at = crossing(model, score)
        if at is None or not plot.x[0] < at < plot.x[1]:
            at = along(plot.x, share)
        value = float(model.score([at])[0])
        height = value if style == "linear" else float(sigmoid(value))
        plot.text(at, height, say(key), style, "start" if model.coef[0] > 0 else "end", -0.6)


def draw_leaving(plot: Plot, line: LinearModel, marked: float | None, say: Words) -> None:
    """Shade where the line is no probability, and give its value near each end."""
    marks = list(ticks(plot.x))
    for edge, tick in zip(plot.x, (marked or marks[0], marks[-1]), strict=True):
        end, value = line.score([edge, tick]).tolist()
        limit = clamp(end, (0, 1))
        if end == limit:
            continue
        start = crossing(line, limit) or 0.0
        plot.area((start, edge, edge), (limit, limit, end), "wrong", 0.16)
        if abs(value - 0.5) > 0.5 and plot.y[0] < value < plot.y[1]:
            plot.dots([tick], [value], "wrong", 0.8)
            text = say("above_one" if limit else "below_zero", value=fixed(value, 2))
            plot.text(tick, value, text, "wrong", lift=1 if limit else -1)


def draw_errors(plot: Plot, fits: Comparison, x: Array, y: Array, residuals: bool) -> None:
    if residuals:
        gaps = np.full(len(x), np.nan)
        fitted = {"linear thin": fits.line.score(x), "model thin": sigmoid(fits.curve.score(x))}
        # Side by side, or one would hide the other.
        for nudge, (style, heights) in zip((-1, 1), fitted.items(), strict=True):
            xs = x + nudge * (plot.x[1] - plot.x[0]) / 600
            plot.line(np.c_[xs, xs, gaps].ravel(), np.c_[y, heights, gaps].ravel(), style)
    by_line, by_curve = _mistakes(fits, x, y)
    plot.dots(x[by_line], y[by_line], "linear ring dashed", 3.4)
    plot.dots(x[by_curve], y[by_curve], "model ring", 2.4)


def draw_points(plot: Plot, state: Outliers, x: Array, y: Array, say: Words) -> None:
    plot.series.append(("points", (x, y)))
    for (at, label), count in Counter(state.points).items():
        if count > 1:
            plot.text(at, label, f"×{count}", "muted spare", lift=1.4 if label else -1.4)
    step, within = (round_step(state.width / 150), 1.0), (plot.x, (0.0, 1.0))
    if state.cluster:
        style, size = CLASS_STYLES[state.far_class], len(CLUSTER)
        ends = [(float(x[-size]), state.far_class), (float(x[-1]), state.far_class)]
        plot.line(x[-size:], y[-size:], style)
        plot.dots(x[-size:], y[-size:], style, 1.3)
        value = f"{short(state.far)}, {say(f'class_{state.far_class}')}"
        far = (state.far, state.far_class)
        plot.handle(
            "cluster", *far, say("cluster"), value, style, step=step, within=within, reach=ends
        )
        plot.text(*far, say("drag_us"), style, lift=-1.6 if state.far_class else 1.6)
    classes = [{"label": say(f"class_{label}"), "style": CLASS_STYLES[label]} for label in (0, 1)]
    plot.handle(
        "point",
        0,
        0,
        say("point"),
        "",
        "",
        step=step,
        within=within,
        members=state.points,
        classes=classes,
    )


def readouts(
    fits: Comparison | None, before: Comparison | None, x: Array, y: Array, say: Words
) -> list[Block]:
    (line, curve), (line_was, curve_was) = _boundaries(fits), _boundaries(before)
    wrong = [int(flags.sum()) for flags in _mistakes(fits, x, y)] if fits else [None, None]
    curve_label = "ridge_boundary" if fits and fits.separation else "curve_boundary"
    return [
        readout("least-squares-boundary", say("line_boundary"), fixed(line), "linear")
        | {"aside": say("was", value=fixed(line_was))},
        readout("logistic-boundary", say(curve_label), fixed(curve), "model")
        | {"aside": say("was", value=fixed(curve_was))},
        readout("least-squares-wrong", say("line_wrong"), fixed(wrong[0], 0), "linear"),
        readout("logistic-wrong", say("curve_wrong"), fixed(wrong[1], 0), "model"),
    ]


def note(
    state: Outliers, fits: Comparison, before: Comparison | None, x: Array, y: Array, say: Words
) -> str:
    sentences = [
        say("equation", line=linear(fits.line.coef.tolist(), ["x"], fits.line.intercept, 3))
    ]
    if state.residuals and before:
        predicted = before.line.score(x)
        worst = np.abs(predicted - y).argmax()
        values = (x[worst], predicted[worst], (predicted[worst] - y[worst]) ** 2)
        at, value, error = (short(float(number)) for number in values)
        sentences.append(say("worst", x=at, value=value, error=error))
    if None in _boundaries(fits):
        sentences.append(say("level"))
    sentences.append(say(f"separable_{fits.separation}" if fits.separation else "key"))
    return say("space").join(sentences)
