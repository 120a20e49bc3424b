"""Probability, odds and logit. A number gives a number; an array gives an array."""

import contextlib
from collections.abc import Sequence
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from logit_core.errors import InputError
from logit_core.routines import routines

type Array = NDArray[np.floating[Any]]
type OneNumber = float | np.floating[Any] | np.integer[Any]
# What NumPy reads as an array of one or more dimensions. ArrayLike would let a number in too.
type ManyNumbers = NDArray[Any] | Sequence[Any]


@overload
def sigmoid(z: OneNumber) -> float: ...
@overload
def sigmoid(z: ManyNumbers) -> Array: ...
@overload
def sigmoid(z: ArrayLike) -> float | Array: ...
def sigmoid(z: ArrayLike) -> float | Array:
    """Turn a score into a probability: 1 / (1 + e^-z).

    Args:
        z: A score, or an array of them.

    Returns:
        The probability, in the shape of `z`. It does not overflow, however large `z` is.

    Raises:
        ValueError: If `z` holds text that is no number. NaN and None give NaN.

    Example:
        >>> print(sigmoid(0))
        0.5
        >>> sigmoid([-2, 2]).round(3)
        array([0.119, 0.881])
    """
    p: Array = routines.expit(np.asarray(z, dtype=float))
    return p


@overload
def sigmoid_derivative(z: OneNumber) -> float: ...
@overload
def sigmoid_derivative(z: ManyNumbers) -> Array: ...
@overload
def sigmoid_derivative(z: ArrayLike) -> float | Array: ...
def sigmoid_derivative(z: ArrayLike) -> float | Array:
    """Return the slope of the sigmoid at a score: p (1 - p).

    Args:
        z: A score, or an array of them.

    Returns:
        The slope, in the shape of `z`.

    Raises:
        ValueError: If `z` holds text that is no number. NaN and None give NaN.

    Example:
        >>> print(sigmoid_derivative(0))
        0.25
    """
    scores: Array = np.asarray(z, dtype=float)
    # 1 - p is taken as sigmoid(-z): the subtraction would give 0 from z = 37.
    return sigmoid(scores) * sigmoid(-scores)


@overload
def odds(p: OneNumber) -> float: ...
@overload
def odds(p: ManyNumbers) -> Array: ...
@overload
def odds(p: ArrayLike) -> float | Array: ...
def odds(p: ArrayLike) -> float | Array:
    """Turn a probability into odds: p / (1 - p).

    Args:
        p: A probability, or an array of them.

    Returns:
        The odds, in the shape of `p`. They are infinite at p = 1.

    Raises:
        InputError: If a value is not a number from 0 to 1.

    Example:
        >>> print(odds(0.75), odds(1))
        3.0 inf
    """
    p = _probability(p)
    with np.errstate(divide="ignore"):
        return p / (1 - p)


@overload
def logit(p: OneNumber) -> float: ...
@overload
def logit(p: ManyNumbers) -> Array: ...
@overload
def logit(p: ArrayLike) -> float | Array: ...
def logit(p: ArrayLike) -> float | Array:
    """Turn a probability into a score: ln(odds). This undoes the sigmoid.

    Args:
        p: A probability, or an array of them.

    Returns:
        The score, in the shape of `p`. It is infinite at p = 0 and p = 1.

    Raises:
        InputError: If a value is not a number from 0 to 1.

    Example:
        >>> logit([0, 0.5, 0.75]).round(3)
        array([ -inf, 0.   , 1.099])
    """
    z: Array = routines.logit(_probability(p))
    return z


@overload
def shift_odds(p: OneNumber, weight: OneNumber) -> float: ...
@overload
def shift_odds(p: ManyNumbers, weight: ArrayLike) -> Array: ...
@overload
def shift_odds(p: ArrayLike, weight: ManyNumbers) -> Array: ...
@overload
def shift_odds(p: ArrayLike, weight: ArrayLike) -> float | Array: ...
def shift_odds(p: ArrayLike, weight: ArrayLike) -> float | Array:
    """Return the probability once its odds have been multiplied by e^weight.

    Args:
        p: A probability, or an array of them.
        weight: What is added to its logit.

    Returns:
        The new probability, in the shape of `p` and `weight` together.

    Raises:
        InputError: If a value of `p` is not a number from 0 to 1.

    Example:
        >>> print(shift_odds(0.5, np.log(3)).round(2))
        0.75
    """
    shifted: Array = np.add(logit(p), weight)
    return sigmoid(shifted)


@overload
def log_loss(z: OneNumber, y: OneNumber) -> float: ...
@overload
def log_loss(z: ManyNumbers, y: ArrayLike) -> Array: ...
@overload
def log_loss(z: ArrayLike, y: ManyNumbers) -> Array: ...
@overload
def log_loss(z: ArrayLike, y: ArrayLike) -> float | Array: ...
def log_loss(z: ArrayLike, y: ArrayLike) -> float | Array:
    """Return each row's loss, ln(1 + e^z) - y z, for labels 0 and 1. It does not overflow.

    Args:
        z: A score, or an array of them.
        y: The label of each.

    Returns:
        The loss, in the shape of `z` and `y` together.

    Raises:
        ValueError: If `z` holds text that is no number, or the shapes do not match.

    Example:
        >>> log_loss([0, 900], [1, 0]).round(3).tolist()
        [0.693, 900.0]
    """
    margin = np.where(y, 1.0, -1.0) * np.asarray(z, dtype=float)
    loss: Array = -routines.log_expit(margin)
    return loss


def _probability(p: ArrayLike) -> Array:
    """Return `p` as an array, or raise InputError if it is not all probabilities."""
    with contextlib.suppress(TypeError, ValueError):
        values = np.asarray(p, dtype=float)
        if ((values >= 0) & (values <= 1)).all():
            return values
    raise InputError("probability", "A probability must be a number from 0 to 1.")
