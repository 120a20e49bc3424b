"""Polynomial fits to some students, judged on others who were held out."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from logit_core.datasets import Dataset
from logit_core.functions import Array, log_loss, sigmoid
from logit_core.logistic import fit_logistic
from logit_core.models import LinearModel

SEED = 39
TRAINING_ROWS, HELD_OUT_ROWS = 100, 200
STUDY_HOURS, SLEEP_HOURS = (0.0, 8.0), (4.0, 10.0)
# At higher degrees the training rows come near to separation, where no unpenalised fit exists.
HIGHEST_DEGREE = 6
# Of u, v, u², uv and v². Study helps, and too little or too much sleep does harm.
TRUTH = LinearModel(1.4, np.array([3.0, 0.0, 0.0, 0.0, -4.5]))
TRUE_DEGREE = 2


def polynomial_terms(hours: Array, degree: int) -> Array:
    """Return every product of powers of u and v up to this degree, lowest degree first.

    u and v are the hours of study and of sleep, each rescaled to run from -1 to 1, so that
    high powers stay small and one penalty suits every weight.

    >>> polynomial_terms(np.array([[6.0, 4.0]]), degree=2).tolist()
    [[0.5, -1.0, 0.25, -0.5, 1.0]]
    """
    lowest, highest = np.transpose([STUDY_HOURS, SLEEP_HOURS])
    u, v = (2 * (hours - lowest) / (highest - lowest) - 1).T
    u_powers, v_powers = (np.vander(one, degree + 1, increasing=True).T for one in (u, v))
    terms = [
        u_powers[total - of_v] * v_powers[of_v]
        for total in range(1, degree + 1)
        for of_v in range(total + 1)
    ]
    return np.column_stack(terms)


def students() -> tuple[Dataset, Dataset]:
    """Return the training rows and the held-out rows, from one source and the same each time.

    >>> [group.X.shape for group in students()]
    [(100, 2), (200, 2)]
    """
    random = np.random.RandomState(SEED)

    def draw(rows: int) -> Dataset:
        hours = np.column_stack(
            [random.uniform(*span, rows) for span in (STUDY_HOURS, SLEEP_HOURS)]
        )
        chances = sigmoid(TRUTH.score(polynomial_terms(hours, TRUE_DEGREE)))
        passed = (random.uniform(size=rows) < chances).astype(float)
        return Dataset(hours, passed, ("study", "sleep"))

    return draw(TRAINING_ROWS), draw(HELD_OUT_ROWS)


TRAINING, HELD_OUT = students()


@dataclass(frozen=True, eq=False)
class PolynomialFit:
    """A logistic fit to the polynomial terms of the training rows.

    Attributes:
        degree: The highest degree of its terms.
        model: A weight for each term.
        training_loss: The mean log loss of the training rows, without any penalty.
        held_out_loss: The mean log loss of the held-out rows.
    """

    degree: int
    model: LinearModel
    training_loss: float
    held_out_loss: float

    def score(self, hours: Array) -> Array:
        """Return the score of each row of hours, shape (n, 2)."""
        return self.model.score(polynomial_terms(hours, self.degree))


def fit_polynomial(degree: int, l2: float = 0.0) -> PolynomialFit:
    """Fit the training rows, with a penalty of l2 |w|² / 2 on their summed loss.

    >>> simple, flexible = fit_polynomial(2), fit_polynomial(6)
    >>> flexible.training_loss < simple.training_loss
    True
    >>> flexible.held_out_loss < simple.held_out_loss
    False
    """
    model = fit_logistic(_terms(TRAINING, degree), TRAINING.y, l2=l2)

    def mean_loss(rows: Dataset) -> float:
        scores = model.score(_terms(rows, degree))
        return float(log_loss(scores, rows.y).mean())

    return PolynomialFit(degree, model, mean_loss(TRAINING), mean_loss(HELD_OUT))


@cache
def _terms(rows: Dataset, degree: int) -> Array:
    return polynomial_terms(rows.X, degree)
