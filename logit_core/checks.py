"""Turn what callers pass into arrays of the right shape, or say what is wrong with it."""

import numpy as np
from numpy.typing import ArrayLike

from logit_core.errors import InputError
from logit_core.functions import Array


def numbers(values: ArrayLike, name: str) -> Array:
    """Return the values as an array of floats. `name` is what a message calls them."""
    try:
        return np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise InputError(
            "not_numbers", "{name} must hold numbers only: {cause}", name=name, cause=error
        ) from None


def require_finite(values: Array, name: str) -> None:
    """Raise InputError for the first row that holds NaN or infinity."""
    finite = np.isfinite(values)
    if not finite.all():
        row = int(np.argwhere(~finite)[0, 0])
        raise InputError(
            "not_finite", "{name} has NaN or infinity in row {row}.", name=name, row=row
        )


def matrix(X: ArrayLike) -> Array:
    """Return X, of shape (n,) or (n, d), as floats of shape (n, d)."""
    X = numbers(X, "X")
    if X.ndim not in (1, 2):
        raise InputError("shape", "X must have shape (n,) or (n, d), not {shape}.", shape=X.shape)
    return X[:, None] if X.ndim == 1 else X


def column(values: ArrayLike, rows: int, name: str) -> Array:
    """Return the values, which must be one finite number for each row."""
    values = numbers(values, name)
    if values.shape != (rows,):
        raise InputError(
            "shape",
            "X has {rows} rows, so {name} must have shape ({rows},), not {shape}.",
            rows=rows,
            name=name,
            shape=values.shape,
        )
    if rows == 0:
        raise InputError("empty", "There are no rows to fit.")
    require_finite(values, name)
    return values


def labels(y: ArrayLike, rows: int) -> Array:
    """Return y, which must be 0 or 1 for each row."""
    y = column(y, rows, "y")
    # Every value that is not 0 must be 1. Counting is the quickest way to tell.
    if np.count_nonzero(y) != np.count_nonzero(y == 1):
        found = y[(y != 0) & (y != 1)][0]
        raise InputError("labels", "y must hold the labels 0 and 1, not {found:g}.", found=found)
    return y


def two_classes(
    X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None
) -> tuple[Array, Array, Array | None]:
    """Return X, y and the weights, without rows of weight 0. Both classes must remain."""
    X = matrix(X)
    y = labels(y, len(X))
    weight = None
    if sample_weight is not None:
        weight = column(sample_weight, len(X), "sample_weight")
        if weight.min() < 0 or not weight.any():
            raise InputError("weights", "sample_weight must not be negative, nor all zero.")
        if not weight.all():
            # Now, while a message can still give the caller's own row number.
            require_finite(X, "X")
            kept = weight > 0
            X, y, weight = X[kept], y[kept], weight[kept]
    positives = np.count_nonzero(y)
    if positives in (0, len(y)):
        raise InputError("one_class", "y has only one class; a fit needs both 0 and 1.")
    return X, y, weight
