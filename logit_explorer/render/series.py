"""A named mark's points as columns, under the names of its axes. Hover and CSV both read this."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from logit_core.functions import Array
from logit_explorer.picture import Axis, Dots, Label, Mark, Plot, Space, Surface
from logit_explorer.picture.formats import short


class Series(NamedTuple):
    name: str
    columns: dict[str, Array]
    unspoken: str | None = None  # A column that hovering leaves out.

    def rows(self) -> list[tuple[float, ...]]:
        return list(zip(*(values.tolist() for values in self.columns.values()), strict=True))

    def tips(self) -> list[str]:
        """For each point, what hovering it says."""
        return ["\n".join([self.name, *self._lines(row)]) for row in self.rows()]

    def _lines(self, row: tuple[float, ...]) -> Iterator[str]:
        for label, value in zip(self.columns, row, strict=True):
            if label != self.unspoken:
                yield f"{label}: {short(value, 15 if value.is_integer() else 4)}"


def axes_of(panel: Plot | Space) -> list[Axis]:
    return [panel.x, panel.y, panel.z] if isinstance(panel, Space) else [panel.x, panel.y]


def series_of(mark: Mark, panel: Plot | Space) -> Series | None:
    """None for a mark with no name."""
    if isinstance(mark, Label) or not mark.name:
        return None
    if isinstance(mark, Surface):
        xs, ys = np.meshgrid(mark.x, mark.y)
        coordinates, details = [xs.ravel(), ys.ravel(), mark.z.ravel()], {}
    else:
        given = [mark.x, mark.y] if mark.z is None else [mark.x, mark.y, mark.z]
        coordinates = [np.asarray(values, float) for values in given]
        details = {detail.label: np.asarray(detail.values, float) for detail in mark.details}
    columns = {
        axis.label: values
        for axis, values in zip(axes_of(panel), coordinates, strict=True)
        if axis.label
    }
    # Under an axis of probability, a class's 0 or 1 would read as the row's p.
    unspoken = panel.y.label if isinstance(mark, Dots) and mark.on_rows else None
    return Series(mark.name, columns | details, unspoken)
