"""A scene's state is a dataclass whose fields are annotated with the kinds below.

That one declaration gives the control, the link parameter, and the check that both pass.
A field with no kind is in no link.
"""

import math
import re
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Protocol, get_origin, get_type_hints

from logit_explorer.picture import Range, Viewpoint

HUGE, TINY = 1e100, 1e-100


class Kind(Protocol):
    def read(self, text: str) -> Any:
        """The value that a link's text names. Raises ValueError if it is not of this kind."""

    def write(self, value: Any) -> str:
        """The text from which `read` gives the value."""


@dataclass(frozen=True)
class Number:
    low: float = -HUGE
    high: float = HUGE
    step: float = 0.01  # Of its slider; in powers of ten where `log` is set.
    log: bool = False

    @property
    def span(self) -> Range:
        return self.low, self.high

    def read(self, text: str) -> float:
        value = float(text)
        if not self.low <= value <= self.high:
            raise ValueError(text)
        # A weight of 1e-320 would put a boundary at infinity.
        return float(self.write(value)) if abs(value) > TINY else 0.0

    def write(self, value: float) -> str:
        return f"{value:z.14g}".replace("+", "")

    def nearest(self, value: float) -> float:
        """The nearest value in range; to two digits, on a logarithmic scale."""
        value = min(max(value, self.low), self.high)
        return float(f"{value:.2g}") if self.log else value


@dataclass(frozen=True)
class Count:
    low: int
    high: int

    def read(self, text: str) -> int:
        if not self.low <= int(text) <= self.high:
            raise ValueError(text)
        return int(text)

    def write(self, value: int) -> str:
        return str(value)

    def nearest(self, value: float) -> int:
        return round(min(max(value, self.low), self.high))


class OneOf:
    def __init__(self, *options: str | float) -> None:
        self.options = {self.write(option): option for option in options}

    def read(self, text: str) -> str | float:
        if text not in self.options:
            raise ValueError(text)
        return self.options[text]

    def write(self, value: str | float) -> str:
        return value if isinstance(value, str) else f"{value:g}"


class OnOff:
    def read(self, text: str) -> bool:
        if text not in ("0", "1"):
            raise ValueError(text)
        return text == "1"

    def write(self, value: bool) -> str:
        return str(int(value))


class Text:
    def read(self, text: str) -> str:
        return text

    def write(self, value: str) -> str:
        return value


@dataclass(frozen=True)
class Several:
    """Values of one kind, with commas between them."""

    each: Kind

    def read(self, text: str) -> tuple[Any, ...]:
        return tuple(self.each.read(part) for part in text.split(",") if part)

    def write(self, value: tuple[Any, ...]) -> str:
        return ",".join(map(self.each.write, value))


type LabelledPoints = tuple[tuple[float, int], ...]


@dataclass(frozen=True)
class Points:
    """Each x, then a for class 0 or b for class 1: 0a1b10b."""

    most: int
    within: Range = (-HUGE, HUGE)
    least: int = 0

    def read(self, text: str) -> LabelledPoints:
        *parts, rest = re.split("([ab])", text, maxsplit=self.most)
        xs, letters = list(map(float, parts[::2])), parts[1::2]
        low, high = self.within
        if rest or len(xs) < self.least or not all(low <= x <= high for x in xs):
            raise ValueError(text)
        return tuple(zip(xs, map("ab".index, letters), strict=True))

    def write(self, value: LabelledPoints) -> str:
        return "".join([f"{x:z.14g}{'ab'[label]}" for x, label in value]).replace("+", "")


@dataclass(frozen=True)
class State:
    """Where a scene started from: a preset, or a guided step and how much of it is revealed."""

    preset: str = ""
    step: int = 0
    reveal: int = 0
    guess: str = ""  # The choice that was made at the step's question.


CHOICES = ("a", "b", "c")

TILT, ZOOM = Number(-85, 85), Number(0.5, 4)
USUAL_TILT = 22


@dataclass(frozen=True)
class Camera(State):
    """The state of a scene that has a 3D view. Angles are in degrees."""

    turn: Annotated[float, Number(-360, 360)] = 10
    tilt: Annotated[float, TILT] = USUAL_TILT
    zoom: Annotated[float, ZOOM] = 1
    aimed: bool = False  # Turned, by the visitor or their link. Until then the scene chooses.

    def viewpoint(self, first: Viewpoint) -> Viewpoint:
        """Where the camera is, given where the scene would put it."""
        if self.aimed:
            return Viewpoint(self.turn, self.tilt, self.zoom)
        tilt = first.tilt if self.tilt == USUAL_TILT else self.tilt
        return Viewpoint(first.turn, tilt, first.zoom if self.zoom == 1 else self.zoom)


def wrapped_turn(turn: float) -> float:
    """The same direction, between −180 and 180 degrees."""
    return math.remainder(turn, 360)


def kinds_of(declared: object) -> dict[str, Kind]:
    """The kind of each annotated field of a dataclass's instance."""
    declaration: type = type(declared)
    return _kinds(declaration)


@cache
def _kinds(declaration: type) -> dict[str, Kind]:
    hints = get_type_hints(declaration, include_extras=True)
    return {
        name: hint.__metadata__[0] for name, hint in hints.items() if get_origin(hint) is Annotated
    }
