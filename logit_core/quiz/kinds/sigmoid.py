"""The sigmoid and its slope."""

import math

from logit_core.functions import logit, sigmoid, sigmoid_derivative
from logit_core.quiz.question import Dice, Question, kind


@kind(1, edition=1)
def sigmoid_value(dice: Dice) -> Question:
    z = dice.signed(0.5, 3, 0.25)
    mistakes = {"exponent_sign": sigmoid(-z), "odds_for_probability": math.exp(z)}
    return Question({"z": z, "power": math.exp(-z)}, sigmoid(z), mistakes, scale="probability")


@kind(1, edition=1)
def slope_against_score(dice: Dice) -> Question:
    p = dice.between(0.1, 0.9, 0.05)
    z = logit(p)
    return Question(
        {"p": p, "q": 1 - p}, sigmoid_derivative(z), {"probability_for_slope": p}, tolerance=0.005
    )


@kind(2, edition=1)
def slope_against_feature(dice: Dice) -> Question:
    p, w = dice.between(0.1, 0.9, 0.1), dice.signed(2, 4)
    slope = sigmoid_derivative(logit(p))
    mistakes = {"missing_weight": slope, "fixed_addition": w, "probability_for_slope": w * p}
    return Question({"p": p, "q": 1 - p, "w": w}, w * slope, mistakes)


@kind(2, "plot", edition=1)
def read_intercept(dice: Dice) -> Question:
    w, middle = dice.pick(0.5, 1.5, 2, -1.5, -2), dice.pick(-4, -2, 2, 4)
    middle = middle if abs(w * middle) <= 6 else middle // 2
    mistakes = {"crossing_for_intercept": middle, "crossing_sign": w * middle}
    values = {"w": w, "middle": middle}
    return Question(values, -w * middle, mistakes, tolerance=0.3)


@kind(2, "stage", edition=1)
def saturate(dice: Dice) -> Question:
    low, side = dice.pick(0.01, 0.02, 0.04, 0.05, 0.1), dice.pick(-1, 1)
    high = round(low * 1.5, 3)
    slope = (low + high) / 2
    p = (1 + math.sqrt(1 - 4 * slope)) / 2  # From p (1 - p) = slope.
    x = side * round(logit(p), 2)
    return Question(
        {"low": low, "high": high, "side": "right" if side > 0 else "left", "x": x},
        (x,),
        {},
        start=(0,),
        solves=lambda x: x * side > 0 and low <= sigmoid_derivative(x) <= high,
    )


@kind(3, "stage", edition=1)
def slide_curve(dice: Dice) -> Question:
    w, middle = dice.pick(1, 1.5, 2, -1, -2), dice.signed(1, 2.5, 0.5)
    return Question(
        {"w": w, "middle": middle, "b": -w * middle},
        (-w * middle,),
        {},
        start=(0,),
        solves=lambda b: abs(sigmoid(w * middle + b) - 0.5) <= 0.03,
    )
