"""Where the probability equals a threshold: w·x + b = logit(threshold)."""

from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from logit_core.functions import Array, logit
from logit_core.models import LinearModel


def crossing(model: LinearModel, score: float) -> float | None:
    """The x at which a one-feature model has this score; None if the model is flat."""
    weight = float(model.coef[0])
    return (score - model.intercept) / weight if weight else None


def boundary(model: LinearModel, threshold: float, view: ArrayLike) -> Array:
    """The boundary's corners within `view`, which has a (low, high) for each of 1 to 3 features.

    A point, a segment's ends, or a polygon's corners in order; no rows if none is in view.
    """
    box = np.asarray(view, dtype=float).reshape(-1, 2)
    dims = len(box)
    corners = np.array(list(product(*box.tolist())))
    excess = (model.score(corners) - logit(threshold)).tolist()
    if not model.coef.any():
        return np.empty((0, dims))
    found = [corner for corner, gap in zip(corners, excess, strict=True) if gap == 0]
    for low, axis in product(range(len(corners)), range(dims)):
        high = low | 1 << axis
        if min(excess[low], excess[high]) < 0 < max(excess[low], excess[high]):
            share = excess[low] / (excess[low] - excess[high])
            found.append(corners[low] + share * (corners[high] - corners[low]))
    points = np.array(found).reshape(-1, dims)
    if len(points) <= 3:
        return points
    # Seen along its steepest axis the polygon is still convex, so angles give its order.
    sides = box[:, 1] - box[:, 0]
    steepest = np.abs(model.coef * sides).argmax()
    flat = np.delete((points - points.mean(axis=0)) / sides, steepest, axis=1)
    in_order: Array = points[np.argsort(np.arctan2(flat[:, 1], flat[:, 0]))]
    return in_order


def through(model: LinearModel, threshold: float, point: Array) -> LinearModel:
    """The model with the same weights whose boundary passes through the point."""
    return LinearModel(float(logit(threshold) - model.coef @ point), model.coef)


def with_squares(X: Array) -> Array:
    """The features, then their squares: linear in these, a boundary is curved in X."""
    return np.hstack([X, X**2])
