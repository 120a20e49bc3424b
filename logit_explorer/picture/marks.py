"""What is drawn in a plot or a space. A mark with a name can be hovered, and is saved in CSV."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

import numpy as np
from numpy.typing import NDArray

from logit_core.functions import Array
from logit_explorer.picture.axes import Range
from logit_explorer.picture.frozen import Frozen
from logit_explorer.picture.handles import Movable
from logit_explorer.picture.style import Anchor, Colour, Stroke, Symbol

type Values = Array | Sequence[float]
FEW_POINTS = 12  # A line this short is not worth thinning.
_GAP = np.full((1, 2), np.nan)


@dataclass(frozen=True, eq=False)
class Detail(Frozen):
    """One more value for each of a mark's points, such as its row or its probability."""

    label: str
    values: Values


@dataclass(frozen=True, eq=False)
class Vertices(Frozen):
    """The points of a mark. They have a z in a space, and none in a plot."""

    x: Values
    y: Values
    _: KW_ONLY
    z: Values | None = None
    name: str = ""
    details: Sequence[Detail] = ()
    on_floor: bool = False  # In a space, their z only lays them on the floor, and is no value.


@dataclass(frozen=True, eq=False)
class Line(Vertices):
    """NaN lifts the pen."""

    stroke: Stroke
    stepped: bool = False  # Only its points have values, as whole steps do.


@dataclass(frozen=True, eq=False)
class Area(Vertices):
    """A filled outline in a plot. NaN starts another outline."""

    colour: Colour
    opacity: float = 0.12


@dataclass(frozen=True, eq=False)
class Dots(Vertices):
    symbol: Symbol
    movable: Movable | None = None
    hollow: NDArray[np.bool_] | None = None  # Which of them are hollow, if only some are.
    shadow: bool = False  # In a space, on the floor below each.
    on_rows: bool = False  # Their height only places them in their class's row, and is no value.


@dataclass(frozen=True, eq=False)
class Facet(Vertices):
    """A flat, convex polygon in a space, with its corners in order."""

    colour: Colour
    opacity: float


@dataclass(frozen=True, eq=False)
class Surface(Frozen):
    """Heights over a grid, in a space. `z` has a row for each y and a column for each x."""

    x: Array
    y: Array
    z: Array
    colour: Colour
    name: str
    opacity: float = 1


@dataclass(frozen=True)
class Label:
    """Text `lift` lines above a place. The stage moves it as needed to keep it clear."""

    x: float
    y: float
    text: str
    colour: Colour = "ink"
    anchor: Anchor = "middle"
    lift: float = 0
    _: KW_ONLY
    z: float | None = None
    spare: bool = False  # Left out, and not moved, where there is no room.
    pinned: bool = False  # Never moved, since it would then seem to name a neighbour.
    level: bool = False  # Moved only sideways, since it names the line beside it.
    handle: str | None = None  # The key of the handle that it names, and goes with.


type Mark = Line | Area | Dots | Facet | Surface | Label


def box(x: Range, y: Range, colour: Colour, opacity: float = 0.12) -> Area:
    """A filled rectangle."""
    return Area((x[0], x[1], x[1], x[0]), (y[0], y[0], y[1], y[1]), colour, opacity)


def vertical(x: float, y: Range, stroke: Stroke, name: str = "") -> Line:
    return Line((x, x), y, stroke, name=name)


def horizontal(x: Range, y: float, stroke: Stroke, name: str = "") -> Line:
    return Line(x, (y, y), stroke, name=name)


def sticks(x: Array, start: Array, end: Array, stroke: Stroke) -> Line:
    """A vertical segment at each x."""
    gaps = np.full(len(x), np.nan)
    xs, ys = np.array([x, x, gaps]), np.array([start, end, gaps])
    return Line(xs.T.ravel(), ys.T.ravel(), stroke)


def join(pieces: Sequence[Array]) -> tuple[Array, Array]:
    """The x and y of several lists of points, each of shape (n, 2), with NaN between them."""
    parts = [part for piece in pieces for part in (piece, _GAP)]
    points = np.concatenate(parts) if parts else np.empty((0, 2))
    return points[:, 0], points[:, 1]


def corners(x: Array, y: Array) -> tuple[Array, Array]:
    """A line's points, without those that lie on a straight run between others."""
    if len(x) < FEW_POINTS:
        return x, y
    run, rise = x[1:] - x[:-1], y[1:] - y[:-1]
    one_way, other_way = run[:-1] * rise[1:], rise[:-1] * run[1:]
    onwards = (run[:-1] * run[1:] > 0) | (rise[:-1] * rise[1:] > 0)
    straight = onwards & (np.abs(one_way - other_way) <= 1e-6 * np.abs(one_way))
    kept = np.concatenate([[True], ~straight, [True]])
    return x[kept], y[kept]
