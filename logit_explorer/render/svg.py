"""A plot as web/plot.js draws it."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

import numpy as np

from logit_core.functions import Array
from logit_explorer.picture import Area, Axis, Dots, Handle, Label, Line, Plot, Range
from logit_explorer.picture.axes import clamp
from logit_explorer.picture.style import shape_of
from logit_explorer.render.series import series_of
from logit_explorer.render.wire import Integers, Json, JsonObject

# Marks travel in whole parts of the plot, this many to a side: short, and exact enough to see.
GRID = 4000
FAR = 2500 * GRID
MOST_X_TICKS, MOST_Y_TICKS = 8, 5
HANDLE_DIGITS = 6  # Of an axis's span.
HOVER_STEPS = 200  # A hovered curve is read to about this share of each axis.


def plot_json(plot: Plot, hoverable: bool) -> JsonObject:
    """What hovering says is left out during a drag, when nobody can hover."""
    shapes = [mark for mark in plot.marks if isinstance(mark, Line | Area | Dots)]
    still = [mark for mark in shapes if not (isinstance(mark, Dots) and mark.movable)]
    movable = [mark for mark in shapes if isinstance(mark, Dots) and mark.movable]
    return {
        "x": _axis(plot.x, MOST_X_TICKS),
        "y": _axis(plot.y, MOST_Y_TICKS),
        "aspect": plot.aspect,
        "adds": plot.adds,
        "marks": [
            _look(mark) | path | {"tips": _tips(mark, plot) if hoverable else None}
            for mark, path in zip(still, _paths(still, plot), strict=True)
        ],
        "labels": [_label(mark, plot) for mark in plot.marks if isinstance(mark, Label)],
        "points": [_points(mark, plot, hoverable) for mark in movable],
        "handles": [_handle(handle, plot) for handle in plot.handles],
    }


def _axis(axis: Axis, most_ticks: int) -> JsonObject:
    low, high = axis.ends
    return {
        "label": axis.label,
        "quantity": axis.value_name,
        "span": (low, high),
        "ticks": [(axis.position(at), text) for at, text in axis.ticks_or_round(most_ticks)],
        "log": axis.log,
        "shared": axis.shared,
        "places": max(0, math.ceil(-math.log10((high - low) / HOVER_STEPS))),
    }


def _look(mark: Line | Area | Dots) -> JsonObject:
    if isinstance(mark, Line):
        return {"kind": "line", **mark.stroke._asdict()}
    if isinstance(mark, Area):
        return {"kind": "area", "colour": mark.colour, "opacity": mark.opacity}
    hollow = None if mark.hollow is None else Integers(mark.hollow.astype(int).tolist())
    shape = shape_of(mark.symbol.colour)
    return {"kind": "dots", "shape": shape, "hollow": hollow, **mark.symbol._asdict()}


def _tips(mark: Line | Area | Dots, plot: Plot) -> Json:
    """A text for each dot or step. A curve gives its name, and the browser reads off the axes."""
    if isinstance(mark, Dots) or (isinstance(mark, Line) and mark.stepped):
        series = series_of(mark, plot)
        return series.tips() if series else None
    return mark.name if isinstance(mark, Line) and mark.name else None


def _paths(marks: Sequence[Line | Area | Dots], plot: Plot) -> Iterator[JsonObject]:
    """Each mark's points as steps from the one before, which compress well.

    `breaks` are the points at which the pen comes down again. All marks share one array, since
    NumPy's calls would otherwise cost more than the rest of the frame.
    """
    if not marks:
        return
    across = _on_grid(np.concatenate([mark.x for mark in marks]), plot.x)
    up = _on_grid(np.concatenate([mark.y for mark in marks]), plot.y)
    drawn = ~np.isnan(across + up)
    places = np.array([across[drawn], up[drawn]], dtype=np.int64)
    steps = places.copy()
    steps[:, 1:] -= places[:, :-1]
    drawn_before = np.concatenate([[0], drawn.cumsum()])
    for start, end in pairwise(accumulate((len(mark.x) for mark in marks), initial=0)):
        first, last = drawn_before.item(start), drawn_before.item(end)
        x, y = steps[:, first:last].tolist()
        if x:
            x[0], y[0] = places.item(0, first), places.item(1, first)
        has_gaps = last - first < end - start
        breaks = (drawn_before[start:end][~drawn[start:end]] - first).tolist() if has_gaps else []
        yield {"x": Integers(x), "y": Integers(y), "breaks": breaks}


def _on_grid(values: Array, axis: Axis) -> Array:
    low, high = axis.ends
    positions = np.log10(values) if axis.log else values
    placed = np.rint((positions - low) * (GRID / (high - low)))
    return np.maximum(np.minimum(placed, FAR), -FAR)


def _one_on_grid(value: float, axis: Axis) -> int:
    low, high = axis.ends
    return round(clamp((axis.position(value) - low) * GRID / (high - low), (-FAR, FAR)))


def _label(label: Label, plot: Plot) -> JsonObject:
    return {
        "x": _one_on_grid(label.x, plot.x),
        "y": _one_on_grid(label.y, plot.y),
        "text": label.text,
        "colour": label.colour,
        "anchor": label.anchor,
        "lift": label.lift,
        "spare": label.spare,
        "pinned": label.pinned,
        "level": label.level,
    }


def _handle(handle: Handle, plot: Plot) -> JsonObject:
    def place(x: float, y: float) -> Range:
        return _shortened(x, plot.x), _shortened(y, plot.y)

    x, y = place(handle.x, handle.y)
    return {
        "key": handle.key,
        "x": x,
        "y": y,
        "colour": handle.colour,
        "shape": shape_of(handle.colour),
        "label": handle.label,
        "value": handle.value,
        "step": handle.step,
        "within": (_limits(handle.x_within, plot.x), _limits(handle.y_within, plot.y)),
        "reach": [place(*end) for end in handle.reach] if handle.reach else None,
    }


def _shortened(value: float, axis: Axis) -> float:
    """A position without the digits that no screen could show, which do not compress."""
    low, high = axis.ends
    return round(float(axis.position(value)), HANDLE_DIGITS - math.floor(math.log10(high - low)))


def _points(dots: Dots, plot: Plot, hoverable: bool) -> JsonObject:
    """Dots that are handles, each as its number, x and y."""
    assert dots.movable
    xs, ys = np.asarray(dots.x).tolist(), np.asarray(dots.y).tolist()
    return {
        "members": list(map(list, zip(dots.movable.numbers, xs, ys, strict=True))),
        "colour": dots.symbol.colour,
        "shape": shape_of(dots.symbol.colour),
        "label": dots.movable.label,
        "name": dots.name,
        "step": dots.movable.step,
        "within": (plot.x.ends, _limits(dots.movable.y_within, plot.y)),
        "tips": _tips(dots, plot) if hoverable else None,
    }


def _limits(within: Range | None, axis: Axis) -> Range:
    low, high = within or axis.span
    return axis.position(low), axis.position(high)
