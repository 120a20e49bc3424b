"""Least squares and logistic regression on the same labelled points."""

from dataclasses import dataclass

import numpy as np

from logit_core.errors import Separation, SeparationError
from logit_core.functions import Array
from logit_core.least_squares import fit_least_squares
from logit_core.logistic import fit_logistic
from logit_core.models import LinearModel

# In units of a twelfth of the view. Weak enough to leave the boundary in the middle of the gap.
WEAK_RIDGE = 0.01


@dataclass(frozen=True)
class Comparison:
    line: LinearModel
    curve: LinearModel  # A weak ridge fit, if the points are separable.
    separation: Separation | None


def compare(x: Array, y: Array, width: float) -> Comparison:
    """Fit both to points seen in a view this wide. Raises InputError if neither can be fitted."""
    separation = None
    try:
        curve = fit_logistic(x, y)
    except SeparationError as error:
        separation = error.kind
        curve = fit_logistic(x, y, l2=WEAK_RIDGE * (width / 12) ** 2)
    return Comparison(_level(fit_least_squares(x, y), width), _level(curve, width), separation)


def _level(model: LinearModel, width: float) -> LinearModel:
    """A slope that is only rounding would put a boundary 1e16 away; there is none."""
    return (
        model if abs(model.coef[0]) * width > 1e-10 else LinearModel(model.intercept, np.zeros(1))
    )
