"""A scene's state is a dataclass whose fields are annotated with the kinds below.

That one declaration gives the control, the link parameter, and the check that both pass.
"""

import math
import re
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Protocol, get_args, get_type_hints


class Kind(Protocol):
    def read(self, text: str) -> Any:
        """Raise ValueError unless the text is a value of this kind."""

    def write(self, value: Any) -> str: ...


@dataclass(frozen=True)
class Number:
    low: float = -1e100
    high: float = 1e100
    step: float = 0.01  # Of its slider; in powers of ten where `log` is set.
    log: bool = False

    def read(self, text: str) -> float:
        value = float(text)
        if not self.low <= value <= self.high:
            raise ValueError(text)
        # A weight of 1e-320 would put a boundary at infinity.
        return float(self.write(value)) if abs(value) > 1e-100 else 0.0

    def write(self, value: float) -> str:
        return f"{value:z.14g}".replace("+", "")

    def position(self, value: float) -> float:
        return math.log10(value) if self.log else value

    def at(self, position: float) -> float:
        position = min(max(position, self.position(self.low)), self.position(self.high))
        return float(f"{10**position:.2g}") if self.log else position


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


class OneOf:
    def __init__(self, *options: str | float) -> None:
        self.options = {self.write(option): option for option in options}

    def read(self, text: str) -> str | float:
        if text not in self.options:
            raise ValueError(text)
        return self.options[text]

    def write(self, value: str | float) -> str:
        return value if isinstance(value, str) else f"{value:g}"


class Switch:
    def read(self, text: str) -> bool:
        return bool(("0", "1").index(text))

    def write(self, value: bool) -> str:
        return str(int(value))


LabelledPoints = tuple[tuple[float, int], ...]


@dataclass(frozen=True)
class Points:
    """Each x, then a for class 0 or b for class 1: 0a1b10b."""

    most: int

    def read(self, text: str) -> LabelledPoints:
        *parts, rest = re.split("([ab])", text, maxsplit=self.most)
        xs = list(map(float, parts[::2]))
        if rest or not all(abs(x) < 1e100 for x in xs):
            raise ValueError(text)
        return tuple(zip(xs, map("ab".index, parts[1::2]), strict=True))

    def write(self, value: LabelledPoints) -> str:
        return "".join([f"{x:z.14g}{'ab'[label]}" for x, label in value]).replace("+", "")


@dataclass(frozen=True)
class State:
    """Where a scene started from: a preset, or a guided step and how much of it is revealed."""

    preset: str = ""
    step: int = 0
    reveal: int = 0


@dataclass(frozen=True)
class Camera(State):
    """The state of a scene that has a 3D view. Angles are in degrees."""

    turn: Annotated[float, Number(-360, 360)] = 10
    tilt: Annotated[float, Number(5, 85)] = 22


def kinds(state: State) -> dict[str, Kind]:
    declaration: type = type(state)
    return _kinds(declaration)


@cache
def _kinds(declaration: type) -> dict[str, Kind]:
    hints = get_type_hints(declaration, include_extras=True)
    return {name: get_args(hint)[1] for name, hint in hints.items() if get_args(hint)}
