"""Least squares against logistic regression."""

import numpy as np

from logit_core.boundary import crossing
from logit_core.datasets import overlap
from logit_core.least_squares import fit_least_squares
from logit_core.quiz.question import Dice, Question, kind

_DATA = overlap()


def _line_boundary(x: float, y: float) -> float:
    """With one point added to the overlapping set; NaN if the line does not rise."""
    line = fit_least_squares(np.r_[_DATA.X[:, 0], x], np.r_[_DATA.y, y])
    boundary = crossing(line, 0.5)
    return boundary if boundary is not None and line.coef[0] > 0 else np.nan


@kind(1, edition=1)
def squared_error(dice: Dice) -> Question:
    x = dice.between(3, 10)
    error = fit_least_squares([0, 1], [0, 1]).score([x])[0] - 1
    return Question(
        {"x": x}, error**2, {"unsquared": error, "right_side_is_free": 0}, tolerance=0.1
    )


@kind(2, edition=1)
def line_crossing(dice: Dice) -> Question:
    zero, run = dice.between(1, 5), dice.pick(2, 4, 5)
    line = fit_least_squares([zero, zero + run], [0, 1])
    points = {"zero": zero, "one": zero + run}
    values = {"w": line.coef[0], "b": line.intercept}
    return Question(values, crossing(line, 0.5) or 0, {"line_at_zero": zero}, hidden=points)


@kind(2, "choice", edition=1)
def wrong_side(dice: Dice) -> Question:
    x = dice.between(15, 22)
    mistakes = {"immune": "line", "one_point_is_harmless": "neither"}
    return Question({"x": x}, "both", mistakes)


@kind(3, "choice", edition=1)
def separable(dice: Dice) -> Question:
    left, gap = dice.between(2, 5), dice.between(1, 3)
    values = {"x1": left - 1, "x2": left, "x3": left + gap, "x4": left + gap + 1}
    mistakes = {"separation_is_best": "best", "separation_is_flat": "zero"}
    return Question(values, "none", mistakes)


@kind(3, "stage", edition=1)
def pull_the_line(dice: Dice) -> Question:
    goal = dice.between(5.2, 6.6, 0.2)
    x = next(x for x in range(8, 23) if _line_boundary(x, 0) > goal)
    return Question(
        {"goal": goal, "x": x, "reached": _line_boundary(x, 0)},
        (x, 0),
        {},
        start=(dice.between(9, 12), 1),
        solves=lambda x, y: _line_boundary(x, y) > goal,
    )
