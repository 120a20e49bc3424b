"""What scikit-learn's parameters do."""

import math

from logit_core.logistic import fit_logistic
from logit_core.quiz.question import Dice, Question, kind


@kind(1, "choice", edition=1)
def default_penalty(dice: Dice) -> Question:
    strength = dice.pick(0.5, 1, 2, 5)
    x, y = [0] * 5 + [1] * 5, [1, 0, 0, 0, 0, 1, 1, 1, 1, 0]
    plain, shrunk = (math.exp(fit_logistic(x, y, l2=l2).coef[0]) for l2 in (0, 1 / strength))
    call = "" if strength == 1 else f"C={strength}"
    mistakes = {"unpenalised_default": "same", "penalty_inflates": "more"}
    values: dict[str, float | str] = {"call": call, "plain": plain, "shrunk": round(shrunk, 1)}
    return Question(values, "less", mistakes, hidden={"C": strength})


@kind(2, "choice", edition=1)
def stronger_penalty(dice: Dice) -> Question:
    strength, factor = dice.pick(0.1, 0.5, 1, 2), dice.pick(10, 20, 50)
    values = {"C": strength, "lower": strength / factor, "higher": strength * factor}
    mistakes = {"larger_c_penalises": "higher", "iterations_penalise": "iterations"}
    return Question(values, "lower", mistakes)


@kind(3, "choice", edition=1)
def zero_weights(dice: Dice) -> Question:
    strength = dice.pick(0.005, 0.006, 0.008, 0.01)
    mistakes = {"l2_zeroes": "l2", "solver_lacks_l1": "lbfgs"}
    return Question({"C": strength}, "l1", mistakes)
