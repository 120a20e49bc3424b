"""Odds, the logit, and what a weight does to them."""

import math

from logit_core.functions import logit, odds, shift_odds, sigmoid
from logit_core.quiz.question import Dice, Question, kind

FRIENDLY = (0.2, 0.25, 0.4, 0.6, 0.75, 0.8, 0.9, 0.95)


@kind(1, edition=1)
def odds_from_probability(dice: Dice) -> Question:
    p = dice.pick(*FRIENDLY)
    mistakes = {"probability_for_odds": p, "inverted_odds": 1 / odds(p), "logit_for_odds": logit(p)}
    return Question({"p": p, "q": 1 - p}, odds(p), mistakes, scale="odds")


@kind(1, edition=1)
def probability_from_odds(dice: Dice) -> Question:
    wins, losses = dice.between(1, 9), dice.between(1, 9)
    p = sigmoid(math.log(wins / losses))
    mistakes = {"odds_for_probability": wins / losses, "other_outcome": 1 - p}
    return Question({"wins": wins, "losses": losses}, p, mistakes, scale="probability")


@kind(1, "plot", edition=1)
def read_icons(dice: Dice) -> Question:
    p = dice.between(0.2, 0.9, 0.05)
    mistakes = {"probability_for_odds": p, "inverted_odds": 1 / odds(p)}
    values = {"wins": 100 * p, "losses": 100 - 100 * p}
    return Question(values, odds(p), mistakes, scale="odds")


@kind(2, edition=1)
def logit_from_probability(dice: Dice) -> Question:
    p = dice.pick(*FRIENDLY)
    mistakes = {
        "log_ten": math.log10(odds(p)),
        "odds_for_logit": odds(p),
        "log_of_probability": math.log(p),
    }
    return Question({"p": p, "odds": odds(p)}, logit(p), mistakes)


@kind(2, edition=1)
def odds_ratio(dice: Dice) -> Question:
    w = dice.signed(0.2, 2, 0.1)
    mistakes = {"weight_for_ratio": w, "log_ten": 10**w}
    return Question({"w": w}, math.exp(w), mistakes)


@kind(2, edition=1)
def weight_from_ratio(dice: Dice) -> Question:
    ratio = dice.pick(0.2, 0.25, 0.5, 1.5, 2, 2.5, 3, 4, 5, 6)
    w = math.log(ratio)
    mistakes = {"weight_for_ratio": ratio, "log_ten": math.log10(ratio)}
    return Question({"ratio": ratio}, w, mistakes)


@kind(2, edition=1)
def baseline_odds(dice: Dice) -> Question:
    w, b = dice.between(1, 3), dice.signed(0.5, 2.5, 0.5)
    mistakes = {"intercept_for_odds": b, "probability_for_odds": sigmoid(b)}
    return Question({"w": w, "b": b}, math.exp(b), mistakes, scale="odds")


@kind(3, edition=1)
def shifted_probability(dice: Dice) -> Question:
    p, ratio = dice.pick(0.1, 0.2, 0.25, 0.4, 0.6, 0.75), dice.between(2, 6)
    w = math.log(ratio)
    gain = shift_odds(0.5, w) - 0.5
    values = {"p": p, "ratio": ratio, "half": 0.5 + gain, "odds": odds(p), "after": odds(p) * ratio}
    mistakes = {
        "risk_ratio": p * ratio,
        "fixed_addition": p + gain,
        "odds_for_probability": odds(p) * ratio,
    }
    return Question(values, shift_odds(p, w), mistakes, scale="probability")


@kind(3, "choice", edition=1)
def interpretation(dice: Dice) -> Question:
    ratio = dice.pick(1.5, 2, 2.5, 3, 4)
    mistakes = {"causal": "cause", "risk_ratio": "risk"}
    return Question({"ratio": ratio}, "odds", mistakes)
