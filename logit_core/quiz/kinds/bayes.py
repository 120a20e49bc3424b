"""Why the output is a probability."""

import math

from logit_core.bayes import Gaussians
from logit_core.boundary import crossing
from logit_core.functions import logit, odds, shift_odds
from logit_core.quiz.question import Dice, Question, kind


@kind(2, edition=1)
def posterior(dice: Dice) -> Question:
    prior, ratio = dice.pick(0.1, 0.2, 0.25, 0.4, 0.6, 0.75), dice.between(2, 6)
    w = math.log(ratio)
    mistakes = {
        "prior_ignored": shift_odds(0.5, w),
        "odds_for_probability": odds(prior) * ratio,
        "risk_ratio": prior * ratio,
    }
    values = {"prior": prior, "ratio": ratio, "odds": odds(prior), "after": odds(prior) * ratio}
    return Question(values, shift_odds(prior, w), mistakes, scale="probability")


@kind(3, edition=1)
def gaussian_weight(dice: Dice) -> Question:
    mean0, mean1, spread = dice.between(-3, 0), dice.between(1, 3), dice.pick(0.5, 2, 2.5)
    w = Gaussians((mean0, mean1), (spread, spread), 0.5).logistic().coef[0]
    values = {"mean0": mean0, "mean1": mean1, "spread0": spread}
    return Question(values, w, {"spread_unsquared": w * spread, "classes_swapped": -w})


@kind(1, "choice", edition=1)
def prior_effect(dice: Dice) -> Question:
    prior = dice.pick(0.05, 0.1, 0.2, 0.25, 0.75, 0.8, 0.9)
    mistakes = {"prior_in_weight": "w", "prior_ignored": "neither"}
    return Question({"prior": prior, "shift": logit(prior)}, "b", mistakes)


@kind(2, "stage", edition=1)
def move_the_prior(dice: Dice) -> Question:
    goal = dice.signed(0.3, 1, 0.1)

    def boundary(prior: float) -> float:
        return crossing(Gaussians((-1, 1), (1, 1), prior).logistic(), 0) or 0.0

    prior = min((share / 100 for share in range(5, 96)), key=lambda p: abs(boundary(p) - goal))
    return Question(
        {"goal": goal, "prior": prior},
        (prior,),
        {},
        start=(0.5,),
        solves=lambda prior: abs(boundary(prior) - goal) <= 0.05,
    )
