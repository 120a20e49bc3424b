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
    """Minimise the sum of (w·x + b - y)². X has shape (n,) or (n, d)."""
    X = checks.matrix(X)
    y = checks.column(y, len(X), "y")
    design = Design.centred(X)
    raw = _solve(design, y)
    if raw is None:
        raw = _solve(design.whitened(), y)
    if raw is None:
        raise ConvergenceError
    return LinearModel(float(raw[0]), raw[1:])


def _solve(design: Design, y: Array) -> Array | None:
    gram, moment = np.zeros((design.terms, design.terms)), np.zeros(design.terms)
    for rows, terms in design.blocks():
        gram += terms @ terms.T
        moment += terms @ y[rows]
    factor = cholesky(gram, SAFE_PIVOT)
    return None if factor is None else design.to_raw @ solve(factor, moment)
