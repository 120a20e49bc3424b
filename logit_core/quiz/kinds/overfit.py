"""Whether a fit holds on new data."""

from functools import cache

from logit_core.overfitting import HIGHEST_DEGREE, fit_polynomial
from logit_core.quiz.question import Dice, Question, kind
from logit_core.sampling import MOST_SAMPLES, SIZES, SOURCES, Sample, draw_sample, middle_band

LARGE_P_VALUE = 0.2
# The multiple of a standard error that a 95% interval reaches, as it is worked by hand.
REACH = 1.96


@kind(1, "choice", edition=2)
def better_model(dice: Dice) -> Question:
    simple, flexible = fit_polynomial(dice.pick(2, 3)), fit_polynomial(dice.pick(4, 5, 6))
    values = {
        "simple": simple.degree,
        "simple_training": round(simple.training_loss, 2),
        "simple_held_out": round(simple.held_out_loss, 2),
        "flexible": flexible.degree,
        "flexible_training": round(flexible.training_loss, 2),
        "flexible_held_out": round(flexible.held_out_loss, 2),
    }
    mistakes = {"training_loss_decides": "higher", "held_out_ignored": "unknown"}
    return Question(values, "lower", mistakes)


@kind(1, "choice", edition=2)
def large_p_value(dice: Dice) -> Question:
    number, sample = _weak_sample(dice, SIZES[0])
    while sample.p_value < LARGE_P_VALUE:
        number, sample = _weak_sample(dice, SIZES[0])
    low, high = sample.interval
    numbers = {"w": sample.weight, "p": sample.p_value, "low": low, "high": high}
    values = {"size": SIZES[0]} | {name: round(value, 2) for name, value in numbers.items()}
    mistakes = {"no_effect": "none", "p_value_for_belief": "chance"}
    return Question(values, "unsettled", mistakes, hidden={"number": number})


@kind(2, edition=2)
def interval_end(dice: Dice) -> Question:
    size = dice.pick(*SIZES[:2])
    number, sample = _weak_sample(dice, size)
    w, error = round(sample.weight, 3), round(sample.standard_error, 3)
    mistakes = {"one_standard_error": w + error, "margin_for_end": REACH * error}
    values = {"size": size, "w": w, "error": error}
    return Question(values, w + REACH * error, mistakes, hidden={"number": number})


@kind(2, edition=2)
def rows_needed(dice: Dice) -> Question:
    size, factor = dice.pick((22, 2), (88, 2), (22, 4))
    error = round(_weak_standard_error(size), 2)
    values = {"size": size, "error": error, "factor": factor, "goal": error / factor}
    mistakes = {"error_in_proportion": size * factor, "fewer_rows": size / factor**2}
    return Question(values, size * factor**2, mistakes, tolerance=1)


@kind(2, "choice", edition=2)
def price_of_penalty(dice: Dice) -> Question:
    degree, ridge = dice.pick(4, 5, 6), dice.pick(0.1, 0.5, 1)
    plain, penalised = fit_polynomial(degree), fit_polynomial(degree, ridge)
    losses = {
        "training_before": plain.training_loss,
        "training_after": penalised.training_loss,
        "held_out_before": plain.held_out_loss,
        "held_out_after": penalised.held_out_loss,
    }
    values = {name: round(loss, 2) for name, loss in losses.items()}
    mistakes = {"penalty_helps_training": "falls", "penalty_is_free": "stays"}
    return Question({"degree": degree, "ridge": ridge, **values}, "rises", mistakes)


@kind(3, "stage", edition=2)
def tame_the_boundary(dice: Dice) -> Question:
    degree, goal = dice.pick(5, HIGHEST_DEGREE), dice.pick(0.48, 0.5, 0.52)
    ridge = 1.0
    reached = round(fit_polynomial(degree, ridge).held_out_loss, 2)
    return Question(
        {"degree": degree, "goal": goal, "ridge": ridge, "reached": reached},
        (ridge,),
        {},
        start=(0.0001,),
        # The loss is read to two decimals, and so it is marked.
        solves=lambda ridge: round(fit_polynomial(degree, ridge).held_out_loss, 2) <= goal,
    )


@cache
def _weak_standard_error(size: int) -> float:
    numbers = range(1, MOST_SAMPLES + 1)
    weights = [draw_sample(SOURCES["weak"], size, number).weight for number in numbers]
    return middle_band(weights).standard_error


def _weak_sample(dice: Dice, size: int) -> tuple[int, Sample]:
    number = int(dice.between(1, MOST_SAMPLES))
    return number, draw_sample(SOURCES["weak"], size, number)
