"""What holds marks and blocks: a plot, a 3D space, or a sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal, NamedTuple

from logit_explorer.picture.axes import Axis
from logit_explorer.picture.blocks import Block
from logit_explorer.picture.frozen import Frozen
from logit_explorer.picture.handles import Handle
from logit_explorer.picture.marks import Mark

type Arrangement = Literal[
    "column",
    "row",
    "card",  # A column in a border, which a printer keeps on one page.
    "page",  # A column that a printer starts on a new page.
    "figure",  # Plots side by side, at a set height.
    "readouts",  # Large numbers side by side, as above a lesson's picture.
    "split",  # Two parts side by side, where there is room.
]


@dataclass(frozen=True, eq=False)
class Plot(Frozen):
    """Marks in the plane, from the back to the front."""

    name: str
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    handles: Sequence[Handle] = ()
    _: KW_ONLY
    aspect: float | None = None  # Width over height, where that matters.
    adds: bool = False  # A click on empty space goes to the scene's `add`.
    inspected: bool = False  # It is zoomed and hovered, and not dragged, so Plotly draws it.


class Viewpoint(NamedTuple):
    """Angles are in degrees. At a turn of 0 the eye looks along the y axis, with x to its right."""

    turn: float
    tilt: float
    zoom: float = 1


@dataclass(frozen=True, eq=False)
class Space(Frozen):
    """Marks in three dimensions."""

    name: str
    x: Axis
    y: Axis
    z: Axis
    marks: Sequence[Mark]
    _: KW_ONLY
    viewpoint: Viewpoint
    first_viewpoint: Viewpoint
    flat: tuple[str, str]  # A setting, and its value that shows the same without 3D.


@dataclass(frozen=True, eq=False)
class Sheet(Frozen):
    name: str
    parts: Sequence[Part]
    arrangement: Arrangement = "column"
    _: KW_ONLY
    folded: str = ""  # A title under which it waits until it is asked for.
    printed: bool = True
    replaced_by: str = ""  # A control that swaps its contents. It is shut while they are awaited.


type Part = Block | Plot | Space | Sheet


def walk(parts: Sequence[Part]) -> Iterator[Part]:
    """Each part, and all that the sheets among them hold."""
    for part in parts:
        yield part
        if isinstance(part, Sheet):
            yield from walk(part.parts)
