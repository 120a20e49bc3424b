"""Axes, their ticks, and the ranges that they show."""

import math
from dataclasses import dataclass
from functools import lru_cache

from logit_core.functions import Array
from logit_explorer.picture.formats import round_step, short
from logit_explorer.picture.frozen import Frozen

type Range = tuple[float, float]
type Ticks = tuple[tuple[float, str], ...]

PROBABILITY_TICKS: Ticks = ((0, "0"), (0.5, "0.5"), (1, "1"))
NO_TICKS: Ticks = ()


@dataclass(frozen=True)
class Axis(Frozen):
    """An axis with no label measures nothing: it only places marks."""

    label: str
    span: Range
    ticks: Ticks | None = None  # None for round numbers.
    log: bool = False
    shared: bool = False  # A neighbouring plot shows its label and numbers.
    quantity: str = ""  # What a value on it is called, where its label says more than that.
    of_names: bool = False  # A place on it is no number, and means the nearest tick's text.

    @property
    def value_name(self) -> str:
        return self.quantity or self.label

    def ticks_or_round(self, most: int) -> Ticks:
        """The axis's own ticks, or up to `most` round numbers."""
        return round_ticks(self.span, most) if self.ticks is None else self.ticks

    def position(self, value: float) -> float:
        """A value in the units in which the axis is even."""
        return math.log10(value) if self.log else value

    @property
    def ends(self) -> Range:
        """The span, as positions."""
        return self.position(self.span[0]), self.position(self.span[1])


@lru_cache(maxsize=256)  # Axes hold still in a drag.
def round_ticks(span: Range, most: int = 8) -> Ticks:
    """Up to `most` round numbers within the span; fewer where their texts are long."""
    low, high = span
    largest = max(abs(low), abs(high))
    texts_are_short = 1e-2 < largest < 1e4
    step = round_step((high - low) / (most if texts_are_short else most / 2))
    digits = max(6, math.ceil(math.log10(largest / step)) + 1)
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    return tuple((count * step, short(count * step, digits)) for count in range(first, last + 1))


def ticks_at(*values: float) -> Ticks:
    """Ticks at exactly these values."""
    return tuple((value, short(value, 7)) for value in values)


def around(values: Array, margin: float = 0.08) -> Range:
    """A range that holds the values with some room."""
    low, high = float(values.min()), float(values.max())
    room = (high - low) * margin or max(abs(low) * margin, 1.0)
    return low - room, high + room


def clamp(value: float, span: Range) -> float:
    """The nearest value within the span."""
    return min(max(value, span[0]), span[1])


def along(span: Range, share: float) -> float:
    """The value that lies this share of the way along the span."""
    return span[0] + share * (span[1] - span[0])
