"""The routines, as SciPy has them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import special
from scipy.linalg import lapack

type Array = NDArray[np.floating[Any]]

FEASIBILITY_TOLERANCE = 1e-10

expit = special.expit
log_expit = special.log_expit
logit = special.logit
normal_share_below = special.ndtr


def cholesky(matrix: Array) -> Array | None:
    """Return the lower factor, or None if the matrix is not positive definite."""
    factor, failed = lapack.dpotrf(matrix, lower=True)
    return None if failed else factor


def solve(factor: Array, vector: Array) -> Array:
    """Solve matrix @ x = vector, given the matrix's Cholesky factor."""
    solution: Array = lapack.dpotrs(factor, vector, lower=True)[0]
    return solution


def invert(factor: Array) -> Array:
    """Return the inverse of a lower triangular matrix."""
    inverse: Array = lapack.dtrtri(factor, lower=True)[0]
    return inverse


def maximise(gain: Array, rows: Array, bounds: Array) -> Array | None:
    """Maximise gain @ x where rows @ x <= 0, or return None if the search fails.

    `bounds` holds the least and the greatest value of each unknown, shape (unknowns, 2).
    """
    from scipy.optimize import linprog  # Slow to import, and seldom needed.

    options = {"primal_feasibility_tolerance": FEASIBILITY_TOLERANCE}
    best: Array | None = linprog(-gain, rows, np.zeros(len(rows)), bounds=bounds, options=options).x
    return best
