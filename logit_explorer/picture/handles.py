"""What can be dragged in a plot. The scene's `drag` is told the key and the new place."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from logit_explorer.picture.axes import Range
from logit_explorer.picture.frozen import Frozen
from logit_explorer.picture.style import Colour

type Coordinates = tuple[float, float]
type Segment = tuple[Coordinates, Coordinates]


@dataclass(frozen=True)
class Handle(Frozen):
    key: str
    x: float
    y: float
    colour: Colour
    _: KW_ONLY
    label: str
    value: str  # As a screen reader says it.
    step: Coordinates  # An arrow key's move, in powers of ten on a log axis. 0 locks that axis.
    x_within: Range | None = None  # None for the whole axis.
    y_within: Range | None = None
    reach: Segment | None = None  # By which it can also be grabbed.


@dataclass(frozen=True)
class Movable(Frozen):
    """Makes each of a mark's dots a handle, `point-<number>`, which can also be removed."""

    numbers: Sequence[int]
    label: str
    step: Coordinates
    y_within: Range
