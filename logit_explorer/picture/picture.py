"""A whole picture, and where its panels go."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Final, Literal, NamedTuple

from logit_explorer.picture.blocks import Readout
from logit_explorer.picture.frozen import Frozen
from logit_explorer.picture.panels import Part, Plot, Sheet, Space, walk


class Ems(NamedTuple):
    """A length in units of the type size."""

    length: float


FIT: Final = "fit"
# A row's height or a column's width: a share of the free room, a set length, or what it needs.
type Size = float | Ems | Literal["fit"]


@dataclass(frozen=True)
class Layout(Frozen):
    """A grid. Each cell names a panel, and a panel may cover several cells."""

    cells: Sequence[Sequence[str]]
    widths: Sequence[Size] = (1,)
    heights: Sequence[Size] = (1,)
    lead: int = 1  # On a phone, this many panels come before the controls.


@dataclass(frozen=True, eq=False)
class Picture(Frozen):
    """All that a scene shows in one state. With no layout, the panels flow down the page."""

    layout: Layout | None
    panels: Sequence[Plot | Space | Sheet]
    _: KW_ONLY
    summary: str  # For those who cannot see the picture.
    readouts: Sequence[Readout] = ()
    controls: Sequence[Part] = ()
    note: str = ""

    @property
    def drawings(self) -> list[Plot | Space]:
        """Every plot and space, wherever it is."""
        return [part for part in walk(self.panels) if isinstance(part, Plot | Space)]
