"""Probability, odds and logit. A number gives a number; an array gives an array."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special

from logit_core.errors import InputError

Array = NDArray[np.floating[Any]]


def sigmoid(z: ArrayLike) -> Any:
    """1 / (1 + e^-z)."""
    return special.expit(np.asarray(z, dtype=float))


def sigmoid_derivative(z: ArrayLike) -> Any:
    """p (1 - p), with 1 - p taken as sigmoid(-z): the subtraction would give 0 from z = 37."""
    z = np.asarray(z, dtype=float)
    return sigmoid(z) * sigmoid(-z)


def odds(p: ArrayLike) -> Any:
    """p / (1 - p); infinite at p = 1."""
    p = _probability(p)
    with np.errstate(divide="ignore"):
        return p / (1 - p)


def logit(p: ArrayLike) -> Any:
    """ln(odds); infinite at p = 0 and p = 1."""
    return special.logit(_probability(p))


def shift_odds(p: ArrayLike, weight: ArrayLike) -> Any:
    """The probability once its odds have been multiplied by e^weight."""
    return sigmoid(logit(p) + weight)


def log_loss(z: ArrayLike, y: ArrayLike) -> Any:
    """Each row's ln(1 + e^z) - y z, for labels 0 and 1, with no overflow."""
    return -special.log_expit(np.where(y, 1.0, -1.0) * np.asarray(z, dtype=float))


def _probability(p: ArrayLike) -> Array:
    p = np.asarray(p, dtype=float)
    if not ((p >= 0) & (p <= 1)).all():
        raise InputError("probability", "A probability must be a number from 0 to 1.")
    return p
