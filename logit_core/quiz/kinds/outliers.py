"""Least squares against logistic regression."""

from collections.abc import Iterable

import numpy as np

from logit_core.boundary import crossing
from logit_core.datasets import overlap
from logit_core.least_squares import fit_least_squares
from logit_core.quiz.question import Dice, Figure, Question, kind

_DATA = overlap()


def _points(*pairs: tuple[float, float], first: Iterable[tuple[float, float]] = ()) -> str:
    return "".join(f"{x:g}{'ab'[int(y)]}" for x, y in (*first, *pairs))


def _overlap_with(x: float, y: float) -> dict[str, str]:
    return {
        "preset": "overlap",
        "points": _points((x, y), first=zip(_DATA.X[:, 0], _DATA.y, strict=True)),
    }


def _line_boundary(x: float, y: float) -> float:
    """With one point added to the overlapping set; NaN if the line does not rise."""
    line = fit_least_squares(np.r_[_DATA.X[:, 0], x], np.r_[_DATA.y, y])
    return (line.coef[0] > 0 and crossing(line, 0.5)) or np.nan


@kind(1)
def squared_error(dice: Dice) -> Question:
    x = dice.between(3, 10)
    error = fit_least_squares([0, 1], [0, 1]).score([x])[0] - 1
    show = {"preset": "three-points", "points": _points((0, 0), (1, 1), (x, 1)), "residuals": "1"}
    return Question({"x": x}, error**2, {"unsquared": error, "right_side_is_free": 0}, show, 0.1)


@kind(2)
def line_crossing(dice: Dice) -> Question:
    zero, run = dice.between(1, 5), dice.pick(2, 4, 5)
    line = fit_least_squares([zero, zero + run], [0, 1])
    show = {"preset": "three-points", "points": _points((zero, 0), (zero + run, 1))}
    values = {"w": line.coef[0], "b": line.intercept}
    return Question(values, crossing(line, 0.5) or 0, {"line_at_zero": zero}, show)


@kind(2, "choice")
def wrong_side(dice: Dice) -> Question:
    x = dice.between(15, 22)
    mistakes = {"immune": "line", "one_point_is_harmless": "neither"}
    return Question({"x": x}, "both", mistakes, _overlap_with(x, 0))


@kind(3, "choice")
def separable(dice: Dice) -> Question:
    left, gap = dice.between(2, 5), dice.between(1, 3)
    points = _points((left - 1, 0), (left, 0), (left + gap, 1), (left + gap + 1, 1))
    values = {"x1": left - 1, "x2": left, "x3": left + gap, "x4": left + gap + 1}
    mistakes = {"separation_is_best": "best", "separation_is_flat": "zero"}
    return Question(values, "none", mistakes, {"preset": "three-points", "points": points})


@kind(3, "stage")
def pull_the_line(dice: Dice) -> Question:
    goal = dice.between(5.2, 6.6, 0.2)
    x = next(x for x in range(8, 23) if _line_boundary(x, 0) > goal)
    start = _overlap_with(dice.between(9, 12), 1)
    return Question(
        {"goal": goal, "x": x, "reached": _line_boundary(x, 0)},
        (x, 0),
        {},
        _overlap_with(x, 0),
        figure=Figure(start, ("points",), ("least-squares-boundary",), ("points",)),
        solves=lambda x, y: _line_boundary(x, y) > goal,
    )
