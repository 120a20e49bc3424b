"""The routines of with_scipy.py, from NumPy alone. That file says what each one does."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

type Array = NDArray[np.floating[Any]]

FEASIBILITY_TOLERANCE = 1e-10
# A smaller pivot is taken for rounding error.
LEAST_PIVOT = 1e-11
MOST_PIVOTS_PER_UNKNOWN = 200
# Added to the gains, so that no two corners tie and the search cannot go round in a circle.
TIE_BREAK = 1e-12


@np.errstate(over="ignore")
def expit(z: Array) -> Array:
    p: Array = 1 / (1 + np.exp(-z))
    return p


@np.errstate(invalid="ignore")
def log_expit(z: Array) -> Array:
    return -np.logaddexp(0, -z)


@np.errstate(divide="ignore")
def logit(p: Array) -> Array:
    # Near one half the odds are near 1, where their logarithm would lose digits.
    near_half = np.abs(p - 0.5) < 0.2
    logits: Array = np.where(near_half, 2 * np.arctanh(2 * p - 1), np.log(p / (1 - p)))[()]
    return logits


def normal_share_below(z: Array) -> Array:
    both_tails: Array = np.vectorize(math.erfc, otypes=[float])(-z / math.sqrt(2))
    return both_tails / 2


def cholesky(matrix: Array) -> Array | None:
    try:
        return np.linalg.cholesky(matrix)
    except np.linalg.LinAlgError:
        return None


def solve(factor: Array, vector: Array) -> Array:
    inverse = invert(factor)
    solution: Array = inverse.T @ (inverse @ vector)
    return solution


def invert(factor: Array) -> Array:
    # An upper triangle needs no exchange of rows, so this is plain substitution.
    return np.linalg.inv(factor.T).T


def maximise(gain: Array, rows: Array, bounds: Array) -> Array | None:
    """The dual simplex method: from the best corner of the bounds, meet each broken limit."""
    unknowns = len(gain)
    normals = np.vstack([np.eye(unknowns), -np.eye(unknowns), rows])
    limits = np.r_[bounds[:, 1], -bounds[:, 0], np.zeros(len(rows))]
    gain = gain + TIE_BREAK * np.sqrt(np.arange(2, unknowns + 2))
    # The limits that meet at the current corner.
    binding = np.arange(unknowns) + np.where(gain > 0, 0, unknowns)
    for _ in range(MOST_PIVOTS_PER_UNKNOWN * unknowns):
        corner = np.linalg.solve(normals[binding], limits[binding])
        excess = normals @ corner - limits
        worst = excess.argmax()
        if excess[worst] <= FEASIBILITY_TOLERANCE:
            return corner
        prices, pivots = np.linalg.solve(normals[binding].T, np.c_[gain, normals[worst]]).T
        usable = np.flatnonzero(pivots > LEAST_PIVOT)
        if len(usable) == 0:
            return None
        # The limit whose price falls to 0 first makes way.
        binding[usable[(prices[usable] / pivots[usable]).argmin()]] = worst
    return None
