"""Level lines and bands of a function sampled on a grid."""

from collections.abc import Callable

import numpy as np
from contourpy import contour_generator

from logit_core.functions import Array
from logit_explorer.picture.axes import Range
from logit_explorer.picture.marks import corners, join


class Contours:
    """`function` takes points of shape (n, 2), and is sampled `size` times along each axis."""

    def __init__(self, function: Callable[[Array], Array], x: Range, y: Range, size: int) -> None:
        self.x, self.y = np.linspace(*x, size), np.linspace(*y, size)
        xs, ys = np.meshgrid(self.x, self.y)
        self.z = function(np.column_stack([xs.ravel(), ys.ravel()])).reshape(size, size)
        self._levels = contour_generator(
            xs, ys, self.z, line_type="Separate", fill_type="ChunkCombinedOffset"
        )

    def line(self, level: float) -> tuple[Array, Array]:
        """The x and y of the lines along which the function has this value."""
        return corners(*join([np.asarray(piece) for piece in self._levels.lines(level)]))

    def band(self, low: float, high: float) -> tuple[Array, Array]:
        """The x and y of the outlines within which the function lies between two values."""
        [points], [offsets], *_ = self._levels.filled(low, high)
        outlines = [] if points is None else np.split(points, np.asarray(offsets)[1:-1])
        return corners(*join(outlines))
