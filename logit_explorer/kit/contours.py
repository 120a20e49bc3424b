"""Level lines and bands of a function sampled on a grid."""

from collections.abc import Callable

import numpy as np
from contourpy import contour_generator

from logit_core.functions import Array
from logit_explorer.kit.plot import Range, join


class Contours:
    """`function` takes points of shape (n, 2). Results have a row of x and a row of y."""

    def __init__(self, function: Callable[[Array], Array], x: Range, y: Range, size: int) -> None:
        self.function = function
        xs, ys = np.meshgrid(np.linspace(*x, size), np.linspace(*y, size))
        self.grid = np.array([xs, ys, function(np.c_[xs.ravel(), ys.ravel()]).reshape(size, size)])
        self._levels = contour_generator(
            *self.grid, line_type="Separate", fill_type="ChunkCombinedOffset"
        )

    def line(self, level: float) -> Array:
        return join([np.asarray(piece) for piece in self._levels.lines(level)])

    def band(self, low: float, high: float) -> Array:
        [points], [offsets], *_ = self._levels.filled(low, high)
        return join([] if points is None else np.split(points, np.asarray(offsets)[1:-1]))

    def lifted(self, outline: Array) -> Array:
        """An outline with the function's value as its third row."""
        drawn = ~np.isnan(outline[0])
        height = np.full(len(drawn), np.nan)
        height[drawn] = self.function(outline.T[drawn])
        return np.vstack([outline, height])

    def mesh(self, every: int) -> Array:
        """Grid lines on the surface, with three rows."""
        both_ways = (self.grid.transpose(1, 2, 0), self.grid.transpose(2, 1, 0))
        return join([line for lines in both_ways for line in lines[::every]], 3)
