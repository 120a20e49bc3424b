"""Score, probability and label, for the running example z = 2x - 1."""

from logit_core.functions import sigmoid
from logit_core.metrics import predict
from logit_core.quiz.question import Dice, Question, kind


def _score(x: float) -> float:
    return 2 * x - 1


@kind(1, edition=1)
def score(dice: Dice) -> Question:
    x = dice.between(-2, 3, 0.25)
    z = _score(x)
    return Question({"x": x}, z, {"no_intercept": 2 * x, "probability_for_score": sigmoid(z)})


@kind(2, edition=1)
def probability(dice: Dice) -> Question:
    x = dice.between(-1, 2, 0.1)
    z = _score(x)
    mistakes = {"exponent_sign": sigmoid(-z), "score_for_probability": z}
    return Question({"x": x, "z": z}, sigmoid(z), mistakes, scale="probability")


@kind(1, "choice", edition=1)
def label(dice: Dice) -> Question:
    x = dice.pick(-0.5, 0, 0.2, 0.5, 0.55, 0.6, 0.65, 0.7)
    z = _score(x)
    verdict = int(predict(z, 0))
    if z > 0:
        slip = "score_against_threshold"
    elif z < 0:
        slip = "size_of_score"
    else:
        slip = "tie"
    mistakes = {slip: str(1 - verdict), "probability_for_label": "p"}
    values: dict[str, float | str] = {"z": z, "p": sigmoid(z), "sign": "≥" if verdict else "<"}
    return Question(values, str(verdict), mistakes)


@kind(2, "choice", edition=1)
def output_meaning(dice: Dice) -> Question:
    p = dice.between(0.6, 0.95, 0.05)
    mistakes = {"probability_for_accuracy": "accuracy", "always_calibrated": "guarantee"}
    return Question({"p": p, "percent": 100 * p}, "claim", mistakes)
