"""A named mark's points as columns, under the names of its axes. Hover and CSV both read this."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from logit_core.functions import Array
from logit_explorer.picture import Axis, Dots, Label, Mark, Plot, Space, Surface
from logit_explorer.picture.formats import short
from logit_explorer.picture.marks import Values

type Cell = float | str


class Series(NamedTuple):
    name: str
    columns: dict[str, tuple[Cell, ...]]
    unspoken: str | None = None  # A column that hovering leaves out.

    def rows(self) -> list[tuple[Cell, ...]]:
        return list(zip(*self.columns.values(), strict=True))

    def tips(self) -> list[str]:
        """For each point, what hovering it says."""
        return ["\n".join([self.name, *self._lines(row)]) for row in self.rows()]

    def _lines(self, row: tuple[Cell, ...]) -> Iterator[str]:
        for label, value in zip(self.columns, row, strict=True):
            if label != self.unspoken:
                yield f"{label}: {_printed(value)}"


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
        details = {detail.label: _numbers(detail.values) for detail in mark.details}
    columns = {
        axis.value_name: _nearest_names(values, axis) if axis.of_names else _numbers(values)
        for axis, values in zip(axes_of(panel), coordinates, strict=True)
        if axis.label
    }
    if isinstance(panel, Space) and not isinstance(mark, Surface) and mark.on_floor:
        del columns[panel.z.value_name]
    # Under an axis of probability, a class's 0 or 1 would read as the row's p.
    unspoken = panel.y.value_name if isinstance(mark, Dots) and mark.on_rows else None
    return Series(mark.name, columns | details, unspoken)


def _numbers(values: Values) -> tuple[Cell, ...]:
    return tuple(np.asarray(values, float).tolist())


def _nearest_names(places: Array, axis: Axis) -> tuple[Cell, ...]:
    ticks = axis.ticks or ()
    distances = np.abs(places[:, None] - [at for at, _ in ticks])
    return tuple(ticks[nearest][1] for nearest in distances.argmin(axis=1))


def _printed(value: Cell) -> str:
    if isinstance(value, str):
        return value
    return short(value, 15 if value.is_integer() else 4)
