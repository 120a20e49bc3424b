"""Where the probability equals a threshold: w·x + b = logit(threshold)."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from logit_core.functions import Array, logit
from logit_core.models import LinearModel


def crossing(model: LinearModel, score: float) -> float | None:
    """Return the x at which a one-feature model has this score; None if the model is flat."""
    weight = float(model.coef[0])
    return (score - model.intercept) / weight if weight else None


def boundary(model: LinearModel, threshold: float, view: ArrayLike) -> Array:
    """Return where the boundary meets the edges of `view`, a (low, high) for 1 to 3 features.

    That is a point, a segment's ends, or a polygon's vertices in order; no rows if none is in view.

    >>> boundary(LinearModel(-1.0, np.array([1.0, 1.0])), 0.5, [(0, 2), (0, 2)]).tolist()
    [[0.0, 1.0], [1.0, 0.0]]
    """
    box = np.asarray(view, dtype=float).reshape(-1, 2)
    dimensions = len(box)
    corners = np.array(list(product(*box.tolist())))
    # How far each corner's score is above the boundary's.
    heights = (model.score(corners) - logit(threshold)).tolist()
    if not model.coef.any():
        return np.empty((0, dimensions))
    found = [corner for corner, height in zip(corners, heights, strict=True) if height == 0]
    for start, end in _edges(dimensions):
        if min(heights[start], heights[end]) < 0 < max(heights[start], heights[end]):
            share = heights[start] / (heights[start] - heights[end])
            found.append(corners[start] + share * (corners[end] - corners[start]))
    vertices = np.array(found).reshape(-1, dimensions)
    # Up to a triangle, any order will do.
    if len(vertices) <= 3:
        return vertices
    return _around_polygon(vertices, model.coef, box)


def through(model: LinearModel, threshold: float, point: Array) -> LinearModel:
    """Return the model with the same weights whose boundary passes through the point."""
    intercept = float(logit(threshold) - model.coef @ point)
    return LinearModel(intercept, model.coef)


def with_squares(X: Array) -> Array:
    """Return the features, then their squares. A boundary linear in these is curved in X."""
    return np.hstack([X, X**2])


def _edges(dimensions: int) -> Iterator[tuple[int, int]]:
    """Yield each edge of a box, as the places of its two corners.

    A corner's place has one binary digit for each axis: 0 at the low end, and 1 at the high end.
    """
    for corner in range(2**dimensions):
        for digit in range(dimensions):
            neighbour = corner | (1 << digit)
            if neighbour != corner:
                yield corner, neighbour


def _around_polygon(vertices: Array, weights: Array, box: Array) -> Array:
    """Put the vertices of a plane's cut through a box in order."""
    # Seen along its steepest axis the polygon is still convex, so angles give its order.
    sides = box[:, 1] - box[:, 0]
    steepest_axis = np.abs(weights * sides).argmax()
    from_centre = (vertices - vertices.mean(axis=0)) / sides
    shadow = np.delete(from_centre, steepest_axis, axis=1)
    angles = np.arctan2(shadow[:, 1], shadow[:, 0])
    in_order: Array = vertices[np.argsort(angles)]
    return in_order
