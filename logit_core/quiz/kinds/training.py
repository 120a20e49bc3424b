"""The likelihood, the loss, and steps down it."""

import math

import numpy as np

from logit_core.functions import log_loss, logit
from logit_core.logistic import fit_logistic
from logit_core.quiz.question import Dice, Question, kind
from logit_core.training import Problem, gradient_step

PROBLEM = Problem.example()


@kind(1, edition=1)
def likelihood(dice: Dice) -> Question:
    first, second = dice.between(0.6, 0.9, 0.1), dice.between(0.1, 0.4, 0.1)
    loss = log_loss(logit([first, second]), [1, 0]).sum()
    mistakes = {"other_label": first * second, "summed": first + 1 - second}
    values = {"first": first, "second": second, "own": 1 - second}
    return Question(values, math.exp(-loss), mistakes)


@kind(2, edition=1)
def row_loss(dice: Dice) -> Question:
    p, y = dice.between(0.1, 0.9, 0.05), dice.pick(0, 1)
    loss = log_loss(logit(p), y)
    own = math.exp(-loss)
    mistakes = {
        "other_label": log_loss(logit(p), 1 - y),
        "log_ten": loss / math.log(10),
        "reciprocal": 1 / own,
    }
    return Question({"p": p, "y": y, "own": own}, loss, mistakes)


@kind(2, edition=1)
def descent_step(dice: Dice) -> Question:
    b, w = dice.between(-3, 3), dice.between(-2, 1, 0.5)
    rate = dice.pick(0.01, 0.05, 0.1)
    point = PROBLEM.at(np.array([b, w], dtype=float))
    slope = round(float(point.gradient[1]), 1)
    reached = gradient_step(rate)(PROBLEM, point._replace(gradient=point.gradient.round(1)))
    assert reached
    mistakes = {"uphill": w + rate * slope, "no_rate": w - slope}
    values = {"w": w, "slope": slope, "rate": rate}
    return Question(values, reached.parameters[1], mistakes, hidden={"b": b})


@kind(3, "stage", edition=1)
def find_the_bottom(dice: Dice) -> Question:
    goal = dice.between(5.4, 6, 0.1)
    best = fit_logistic(PROBLEM.x, PROBLEM.y)
    w, b = round(float(best.coef[0]), 2), round(best.intercept, 1)
    start_w, start_b = dice.between(-2, 0), dice.signed(2, 5)
    return Question(
        {"goal": goal, "w": w, "b": b, "least": -best.log_likelihood},
        (w, b),
        {},
        hidden={"start_w": start_w, "start_b": start_b},
        start=(start_w, start_b),
        solves=lambda w, b: PROBLEM.at(np.array([b, w])).loss < goal,
    )
