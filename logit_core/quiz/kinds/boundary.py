"""Thresholds, and the boundaries that they draw."""

from functools import cache

import numpy as np

from logit_core.boundary import crossing
from logit_core.datasets import blobs
from logit_core.functions import logit
from logit_core.logistic import fit_logistic
from logit_core.metrics import Confusion, Ranking
from logit_core.models import LinearModel
from logit_core.quiz.question import Dice, Question, kind


def _crossing(w: float, b: float, score: float) -> float:
    return crossing(LinearModel(b, np.array([w])), score) or 0.0


@cache
def _clouds() -> Ranking:
    data = blobs().first(2)
    return Ranking.of(data.y, fit_logistic(data.X, data.y).score(data.X))


def _counts(threshold: float) -> Confusion:
    return _clouds().confusion(logit(threshold))


@kind(2, edition=1)
def boundary_point(dice: Dice) -> Question:
    w, b = dice.between(1, 4), dice.signed(1, 2)
    threshold = dice.pick(0.1, 0.2, 0.25, 0.75, 0.8, 0.9)
    cut = logit(threshold)
    mistakes = {
        "score_against_threshold": _crossing(w, b, threshold),
        "threshold_ignored": _crossing(w, b, 0),
        "log_ten": _crossing(w, b, cut / np.log(10)),
    }
    values = {"w": w, "b": b, "threshold": threshold, "cut": cut}
    return Question(values, _crossing(w, b, cut), mistakes)


@kind(1, "choice", edition=1)
def inequality(dice: Dice) -> Question:
    w, x = -dice.between(1, 3), dice.signed(1, 3)
    b = -w * x
    values = {"w": w, "b": b, "x": _crossing(w, b, 0), "opposite": -x}
    return Question(values, "below", {"unflipped": "above", "crossing_sign": "opposite"})


@kind(1, "choice", edition=1)
def boundary_shape(dice: Dice) -> Question:
    w1, w2, b = dice.between(1, 3), dice.between(1, 3), dice.between(1, 2)
    threshold = dice.pick(0.3, 0.6, 0.7, 0.8)
    weights = {"w1": w1, "w2": w2, "b": b, "threshold": threshold}
    mistakes = {"curved_boundary": "curve", "graph_for_boundary": "plane"}
    return Question({**weights, "cut": logit(threshold)}, "line", mistakes)


@kind(2, "choice", edition=1)
def raise_threshold(dice: Dice) -> Question:
    threshold = dice.between(0.7, 0.95, 0.05)
    mistakes = {"threshold_retrains": "weights", "threshold_helps": "accuracy"}
    return Question({"threshold": threshold}, "recall", mistakes)


@kind(2, "choice", edition=1)
def even_chance(dice: Dice) -> Question:
    w, x = dice.between(1, 3), dice.signed(1, 3)
    mistakes = {"zero_parameters": "parameters", "score_against_threshold": "half"}
    return Question({"x": x, "w": w, "b": -w * x}, "score", mistakes)


@kind(2, edition=1)
def precision(dice: Dice) -> Question:
    threshold = dice.between(0.1, 0.9, 0.05)
    counts = _counts(threshold)
    mistakes = {
        "recall_for_precision": counts.recall or 0,
        "accuracy_for_precision": counts.accuracy or 0,
    }
    return Question(
        counts._asdict(), counts.precision or 0, mistakes, hidden={"threshold": threshold}
    )


@kind(1, "plot", edition=1)
def read_boundary(dice: Dice) -> Question:
    threshold, x, w = dice.pick(0.25, 0.75), dice.between(-3, 3), dice.pick(0.4, 0.5, 0.6)
    b = round(logit(threshold) - w * x, 4)
    values = {"threshold": threshold}
    mistakes = {"threshold_ignored": _crossing(w, b, 0)}
    return Question(values, x, mistakes, hidden={"w": w, "b": b}, tolerance=0.7)


@kind(3, "stage", edition=1)
def reach_recall(dice: Dice) -> Question:
    goal = dice.pick(0.9, 0.92, 0.95)
    threshold = _highest_threshold(goal)
    # A little below the best, so that a range of thresholds will do, but not the lowest.
    floor = int(100 * (_counts(threshold).precision or 0) - 3) / 100

    def solves(threshold: float) -> bool:
        counts = _counts(threshold)
        return (counts.recall or 0) >= goal and (counts.precision or 0) >= floor

    return Question(
        {"goal": goal, "floor": floor, "threshold": threshold},
        (threshold,),
        {},
        start=(dice.between(0.6, 0.9, 0.05),),
        solves=solves,
    )


def _highest_threshold(goal: float) -> float:
    """The highest threshold, in hundredths, whose recall reaches the goal."""
    for hundredths in range(99, 1, -1):
        recall = _counts(hundredths / 100).recall or 0
        if recall >= goal:
            return hundredths / 100
    return 0.01
