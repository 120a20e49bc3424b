"""Least squares and logistic regression on the same labelled points."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from logit_core.boundary import crossing
from logit_core.errors import ConvergenceError, Separation, SeparationError
from logit_core.functions import Array
from logit_core.least_squares import fit_least_squares
from logit_core.logistic import fit_logistic
from logit_core.metrics import predict
from logit_core.models import LinearModel

# The first ridge that is tried on separable points, in a view of the usual width.
WEAK_RIDGE = 0.01
USUAL_WIDTH = 12
MOST_WEAKENINGS = 30
CLEAR_MARGIN = 0.01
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

    @property
    def boundaries(self) -> tuple[float | None, float | None]:
        """The x at which the line, and the curve, cross 0.5. None for a level fit."""
        return crossing(self.line, 0.5), crossing(self.curve, 0)

    def mistakes(self, x: Array, y: Array) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """Which points the line, and the curve, label wrongly."""
        return predict(self.line.score(x), 0.5) != y, predict(self.curve.score(x), 0) != y


def compare(x: Array, y: Array, width: float) -> Comparison:
    """Fit both to points seen in a view this wide. Raises InputError if neither can be fitted."""
    separation = None
    curve: LinearModel
    try:
        curve = fit_logistic(x, y)
    except SeparationError as error:
        separation = error.kind
        curve = _stand_in(x, y, width)
    line = fit_least_squares(x, y)
    return Comparison(_drop_tiny_slope(line, width), _drop_tiny_slope(curve, width), separation)


def _stand_in(x: Array, y: Array, width: float) -> LinearModel:
    """A ridge fit to separable points, weakened until its boundary lies in the gap between them.

    Where the classes touch, the boundary lies between the points on either side of the touch.
    """
    zeros, ones = x[y == 0], x[y == 1]
    lower, upper = (zeros, ones) if zeros.max() <= ones.min() else (ones, zeros)
    untouched = (x != lower.max()) | (x != upper.min())
    ridge = WEAK_RIDGE * (width / USUAL_WIDTH) ** 2
    curve = fit_logistic(x, y, l2=ridge)
    for _ in range(MOST_WEAKENINGS):
        margins = curve.score(x) * (2 * y - 1)
        if (margins[untouched] > CLEAR_MARGIN).all():
            break
        ridge /= 10
        try:
            curve = fit_logistic(x, y, l2=ridge)
        except ConvergenceError:  # The gap is as narrow as the rounding of x.
            break
    return curve


def _drop_tiny_slope(model: LinearModel, width: float) -> LinearModel:
    """Make a slope 0 if it is only rounding, which would put a boundary 1e16 away."""
    rise = abs(model.coef[0]) * width
    if rise > FLAT_RISE:
        return model
    return LinearModel(model.intercept, np.zeros(1))
