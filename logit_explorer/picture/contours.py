"""Level lines and bands of a function sampled on a grid."""

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise

import numpy as np
from contourpy import FillType, LineType, SerialContourGenerator, ZInterp

from logit_core.functions import Array
from logit_explorer.picture.axes import Range
from logit_explorer.picture.marks import corners, join


@lru_cache(maxsize=16)  # Views hold still in a drag.
def grid(x: Range, y: Range, size: int) -> Array:
    """The points at which a view is sampled, row by row, shape (size², 2)."""
    xs, ys = np.meshgrid(np.linspace(*x, size), np.linspace(*y, size))
    points = np.column_stack([xs.ravel(), ys.ravel()])
    points.setflags(write=False)
    return points


class Contours:
    """`function` takes points of shape (n, 2), and is sampled `size` times along each axis."""

    def __init__(self, function: Callable[[Array], Array], x: Range, y: Range, size: int) -> None:
        points = grid(x, y, size)
        xs, ys = points.T.reshape(2, size, size).astype(np.float64)
        self.x, self.y = xs[0], ys[:, 0]
        self.z = function(points).reshape(size, size).astype(np.float64)
        # Not by `contour_generator`, whose checks take longer than a small grid's contours.
        self._levels = SerialContourGenerator(
            xs,
            ys,
            self.z,
            ~np.isfinite(self.z),
            corner_mask=True,
            line_type=LineType.Separate,
            fill_type=FillType.ChunkCombinedOffset,
            quad_as_tri=False,
            z_interp=ZInterp.Linear,
        )

    def line(self, level: float) -> tuple[Array, Array]:
        """The x and y of the lines along which the function has this value."""
        return corners(*join([np.asarray(piece) for piece in self._levels.lines(level)]))

    def band(self, low: float, high: float) -> tuple[Array, Array]:
        """The x and y of the outlines within which the function lies between two values."""
        [points], [offsets], *_ = self._levels.filled(low, high)
        if points is None:
            return join([])
        starts = np.asarray(offsets).tolist()
        return corners(*join([points[start:end] for start, end in pairwise(starts)]))
