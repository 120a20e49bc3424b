"""A 2D plot, as a list of marks for the browser to draw.

A style is CSS classes: one colour role from look.css, then any of thin, dashed, dotted, ghost,
hollow, ring, bold or large.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any, Literal

import numpy as np

from logit_core.functions import Array
from logit_explorer.kit.formats import round_step, short

Range = tuple[float, float]
Values = Array | Sequence[float]
Ticks = Mapping[float, str]
Anchor = Literal["start", "middle", "end"]

# Marks travel as whole ten-thousandths of the plot: short, and exact enough for any screen.
GRID = 10_000
FAR = 1000 * GRID
CLASS_STYLES = ("zero", "one", "two")
PROBABILITY_TICKS = {0: "0", 0.5: "0.5", 1: "1"}
NO_TICKS: Ticks = {}


class Plot:
    def __init__(
        self,
        name: str,
        x: Range,
        y: Range,
        xlabel: str = "",
        ylabel: str = "",
        *,
        xticks: Ticks | None = None,
        yticks: Ticks | None = None,
        aspect: float | None = None,
    ) -> None:
        self.x, self.y = x, y
        self.marks: list[dict[str, Any]] = []
        self.handles: list[dict[str, Any]] = []
        self.series: list[tuple[str, tuple[Values, ...]]] = []  # Named marks, for the CSV.
        self.spec: dict[str, Any] = {
            "kind": "plot",
            "name": name,
            "x": x,
            "y": y,
            "xlabel": xlabel,
            "ylabel": ylabel,
            "xticks": list((ticks(x) if xticks is None else xticks).items()),
            "yticks": list((ticks(y, 5) if yticks is None else yticks).items()),
            "aspect": aspect,
            "marks": self.marks,
            "handles": self.handles,
        }

    def line(self, x: Values, y: Values, style: str, name: str = "") -> None:
        """NaN lifts the pen."""
        self._mark("line", x, y, style, name)

    def hline(self, y: float, style: str) -> None:
        self.line(self.x, (y, y), style)

    def vline(self, x: float, style: str) -> None:
        self.line((x, x), self.y, style)

    def area(self, x: Values, y: Values, style: str, opacity: float = 0.12) -> None:
        """NaN starts another outline."""
        self._mark("area", x, y, style)["opacity"] = opacity

    def box(self, x: Range, y: Range, style: str, opacity: float = 0.12) -> None:
        self.area((x[0], x[1], x[1], x[0]), (y[0], y[0], y[1], y[1]), style, opacity)

    def dots(self, x: Values, y: Values, style: str, size: float = 1, name: str = "") -> None:
        self._mark("dots", x, y, style, name)["size"] = size

    def text(
        self,
        x: float,
        y: float,
        text: str,
        style: str = "ink",
        anchor: Anchor = "middle",
        lift: float = 0,
        of: str | None = None,
    ) -> None:
        """A label, `lift` lines above (x, y). The browser keeps it in view and off the others.

        `of` is the handle that it names, and goes with.
        """
        self._mark("text", (x,), (y,), style).update(text=text, anchor=anchor, lift=lift, of=of)

    def handle(
        self,
        key: str,
        x: float,
        y: float,
        label: str,
        value: str,
        style: str,
        *,
        step: Range,
        within: tuple[Range, Range] | None = None,
        **extras: object,
    ) -> None:
        """Something to drag. `step` is an arrow key's move; an axis with step 0 is locked.

        Extras, read by handles.js: `reach`, a segment by which it can also be grabbed;
        `gain`, to make the whole plot the handle; `members`, for many removable ones alike.
        """
        within = within or (self.x, self.y)
        spec = {"key": key, "x": x, "y": y, "label": label, "value": value, "style": style}
        self.handles.append(spec | {"step": step, "within": within} | extras)

    def keep_handle(self, key: str | None) -> None:
        """Drop every other handle, with its label."""
        self.handles[:] = [handle for handle in self.handles if handle["key"] == key]
        self.marks[:] = [mark for mark in self.marks if mark.get("of") in (None, key)]

    def show_scales(self) -> None:
        """For a plot shown without the neighbour whose x axis it shared."""
        if self.spec["xticks"] and not self.spec["xlabel"]:
            self.spec.update(xticks=list(ticks(self.x).items()), xlabel="x")

    def _mark(self, kind: str, x: Values, y: Values, style: str, name: str = "") -> dict[str, Any]:
        if name:
            self.series.append((name, (x, y)))
        mark = {"kind": kind, "style": style, "x": _on_grid(x, self.x), "y": _on_grid(y, self.y)}
        self.marks.append(mark)
        return mark


def ticks(span: Range, most: int = 8) -> dict[float, str]:
    low, high = span
    largest = max(abs(low), abs(high))
    step = round_step((high - low) / (most if 1e-2 < largest < 1e4 else most / 2))
    digits = max(6, math.ceil(math.log10(largest / step)) + 1)
    counts = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    return {count * step: short(count * step, digits) for count in counts}


def around(values: Array, margin: float = 0.08) -> Range:
    """A view that holds the values with some room."""
    low, high = float(values.min()), float(values.max())
    room = (high - low) * margin or max(abs(low) * margin, 1.0)
    return low - room, high + room


def clamp(value: float, span: Range) -> float:
    return min(max(value, span[0]), span[1])


def along(span: Range, share: float) -> float:
    return span[0] + share * (span[1] - span[0])


def join(pieces: Sequence[Array], columns: int = 2) -> Array:
    """Lists of points as one, with NaN between them; returned with one row a coordinate."""
    gap = np.full((1, columns), np.nan)
    return np.concatenate([part for piece in pieces for part in (piece, gap)] or [gap]).T


def xy(points: Array) -> tuple[Array, Array]:
    """The two rows of such an array, to pass as a mark's x and y."""
    return points[0], points[1]


def _on_grid(values: Values, span: Range) -> Values:
    low, scale = span[0], GRID / (span[1] - span[0])
    if isinstance(values, np.ndarray):
        placed: Array = np.rint((values - low) * scale)
        return np.maximum(np.minimum(placed, FAR), -FAR)
    scaled = [(value - low) * scale for value in values]
    return [round(at) if -FAR < at < FAR else clamp(at, (-FAR, FAR)) for at in scaled]
