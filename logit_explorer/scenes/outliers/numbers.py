"""The two fits in figures and sentences."""

import numpy as np

from logit_core import LinearModel
from logit_core.comparison import Comparison
from logit_core.functions import Array
from logit_core.least_squares import slope_sums
from logit_explorer.engine.scene import Motion
from logit_explorer.picture import Readout
from logit_explorer.picture.formats import fixed, short
from logit_explorer.picture.printed import decimals, inputs_for, legible, linear, tidy
from logit_explorer.scenes.outliers.state import Outliers
from logit_explorer.words import Words


def place(boundary: float | None, moving: bool) -> str:
    return fixed(None) if boundary is None else str(decimals(boundary, 3).settled(moving))


def readouts(
    fits: Comparison | None, before: Comparison | None, x: Array, y: Array, say: Words, moving: bool
) -> list[Readout]:
    line, curve = (place(at, moving) for at in (fits.boundaries if fits else (None, None)))
    earlier = (place(at, moving) for at in (before.boundaries if before else (None, None)))
    line_was, curve_was = (
        say("was", value=was) if before and was != now else ""
        for was, now in zip(earlier, (line, curve), strict=True)
    )
    wrong = [int(flags.sum()) for flags in fits.mistakes(x, y)] if fits else [None, None]
    curve_label = "ridge_boundary" if fits and fits.separation else "curve_boundary"
    return [
        Readout("least-squares-boundary", say("line_boundary"), line, "linear", aside=line_was),
        Readout("logistic-boundary", say(curve_label), curve, "model", aside=curve_was),
        Readout("least-squares-wrong", say("line_wrong"), fixed(wrong[0], 0), "linear"),
        Readout("logistic-wrong", say("curve_wrong"), fixed(wrong[1], 0), "model"),
    ]


def note(
    state: Outliers,
    fits: Comparison,
    before: Comparison | None,
    x: Array,
    y: Array,
    say: Words,
    motion: Motion,
) -> str:
    sentences = [say("equation", line=_equation(fits, motion.moving))]
    worked = state.preset == "three-points"
    if worked:
        sentences.insert(0, _slope_worked_out(x, y, say, motion.moving))
    if state.is_story:
        sentences = [_in_the_story(fits, x, y, say)]
    if state.residuals and before:
        sentences.append(_worst_point(before.line, x, y, say))
    if before and not worked and _have_moved(fits, before):
        sentences.append(say("ghosts"))
    if None in fits.boundaries:
        sentences.append(say("level"))
    if not worked or len(x) > 3:  # Among so few, the curve's own label is enough of the ridge.
        sentences.append(say(f"separable_{fits.separation}" if fits.separation else "key"))
    return say("space").join(sentences)


def _have_moved(fits: Comparison, before: Comparison) -> bool:
    return not np.allclose(fits.line.parameters, before.line.parameters)


def _in_the_story(fits: Comparison, x: Array, y: Array, say: Words) -> str:
    by_line, by_curve = fits.mistakes(x, y)
    line, curve, passed = int(by_line.sum()), int(by_curve.sum()), int(y[by_line].sum())
    if line == curve:
        return say("story_level", count=line, students=len(x))
    key = "story_worse" if line > curve else "story_better"
    return say(key, line=line, curve=curve, passed=passed, students=len(x))


def _slope_worked_out(x: Array, y: Array, say: Words, rough: bool) -> str:
    together, spread = slope_sums(x, y)
    slope = legible(together / spread, 4)
    above, below = inputs_for(
        slope, lambda above, below: above / below, [tidy(together, 3), tidy(spread, 3)], rough
    )
    mean_x, mean_y = tidy(float(x.mean()), 3), tidy(float(y.mean()), 3)
    return say("slope", x=mean_x, y=mean_y, above=above, below=below, w=slope)


def _equation(fits: Comparison, rough: bool) -> str:
    """With the digits that it takes to find the line's boundary."""
    w, b = legible(fits.line.coef[0], 3), legible(fits.line.intercept, 3)
    boundary = fits.boundaries[0]
    if boundary is not None:
        w, b = inputs_for(decimals(boundary, 3), lambda w, b: (0.5 - b) / w, [w, b], rough)
    return linear([w.settled(rough)], ["x"], b.settled(rough))


def _worst_point(line: LinearModel, x: Array, y: Array, say: Words) -> str:
    predicted = line.score(x)
    worst = int(np.abs(predicted - y).argmax())
    label = float(y[worst])
    error = tidy((predicted[worst] - label) ** 2, 2)
    [value] = inputs_for(error, lambda value: (value - label) ** 2, [tidy(predicted[worst], 2)])
    return say("worst", x=short(float(x[worst])), value=value, error=error)
