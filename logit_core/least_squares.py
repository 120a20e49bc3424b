"""The straight line that logistic regression is compared with."""

import numpy as np
from numpy.typing import ArrayLike

from logit_core import checks
from logit_core.design import SAFE_PIVOT, Design, cholesky, solve
from logit_core.errors import ConvergenceError
from logit_core.functions import Array
from logit_core.models import LinearModel


@np.errstate(over="ignore", invalid="ignore")
def fit_least_squares(X: ArrayLike, y: ArrayLike) -> LinearModel:
    """Fit y = w·x + b by minimising the sum of squared errors.

    Args:
        X: The features, shape (n,) or (n, d).
        y: Any numbers, shape (n,).

    Returns:
        The fitted line.

    Raises:
        CollinearityError: If a column is redundant.
        ConvergenceError: If the equations cannot be solved to enough digits.
        InputError: For NaN or infinity, shapes that do not match, or no rows.

    Example:
        >>> line = fit_least_squares([0, 1, 2], [1, 3, 5])
        >>> line.parameters.round(3)
        array([1., 2.])
    """
    X = checks.matrix(X)
    y = checks.column(y, len(X), "y")
    design = Design.centred(X)
    raw = _solve_normal_equations(design, y)
    if raw is None:
        raw = _solve_normal_equations(design.whitened(), y)
    if raw is None:
        raise ConvergenceError
    return LinearModel(float(raw[0]), raw[1:])


def _solve_normal_equations(design: Design, y: Array) -> Array | None:
    """Return (b, w) in the caller's units, or None if the terms are not safe to square."""
    gram = np.zeros((design.term_count, design.term_count))
    moment = np.zeros(design.term_count)
    for rows, terms in design.blocks():
        gram += terms @ terms.T
        moment += terms @ y[rows]
    factor = cholesky(gram, SAFE_PIVOT)
    return None if factor is None else design.to_raw @ solve(factor, moment)


def slope_sums(x: Array, y: Array) -> tuple[float, float]:
    """Return Σ(x − x̄)(y − ȳ) and Σ(x − x̄)², whose ratio is the slope for one feature.

    >>> slope_sums(np.array([0.0, 2.0]), np.array([0.0, 1.0]))
    (1.0, 2.0)
    """
    from_mean = x - x.mean()
    return float(from_mean @ (y - y.mean())), float(from_mean @ from_mean)
