"""Least squares and logistic regression on the same labelled points."""

from dataclasses import dataclass

import numpy as np

from logit_core.errors import Separation, SeparationError
from logit_core.functions import Array
from logit_core.least_squares import fit_least_squares
from logit_core.logistic import fit_logistic
from logit_core.models import LinearModel

# Weak enough to leave the boundary in the middle of the gap, in a view of the usual width.
WEAK_RIDGE = 0.01
USUAL_WIDTH = 12
# A score that changes by no more than this across the view changes only by rounding.
FLAT_RISE = 1e-10


@dataclass(frozen=True)
class Comparison:
    """Two fits to the same points.

    Attributes:
        line: The least-squares fit.
        curve: The logistic fit, which has a weak ridge if the points are separable.
        separation: How the points are separated, if they are.
    """

    line: LinearModel
    curve: LinearModel
    separation: Separation | None


def compare(x: Array, y: Array, width: float) -> Comparison:
    """Fit both to points seen in a view this wide. Raises InputError if neither can be fitted."""
    separation = None
    try:
        curve = fit_logistic(x, y)
    except SeparationError as error:
        separation = error.kind
        curve = fit_logistic(x, y, l2=WEAK_RIDGE * (width / USUAL_WIDTH) ** 2)
    line = fit_least_squares(x, y)
    return Comparison(_drop_tiny_slope(line, width), _drop_tiny_slope(curve, width), separation)


def _drop_tiny_slope(model: LinearModel, width: float) -> LinearModel:
    """Make a slope 0 if it is only rounding, which would put a boundary 1e16 away."""
    rise = abs(model.coef[0]) * width
    if rise > FLAT_RISE:
        return model
    return LinearModel(model.intercept, np.zeros(1))
