"""Which view of a report is shown, and its settings."""

from dataclasses import dataclass
from typing import Annotated

from logit_explorer.engine.state import Count, Number, OneOf, State

LONGEST_NAME = 30
Changes = tuple[tuple[int, float], ...]


class Case:
    """The features that differ from a typical row, as place:value, with _ between them."""

    def read(self, text: str) -> Changes:
        pairs = (part.split(":") for part in text.split("_") if part)
        return tuple((Count(0, 999).read(place), Number().read(value)) for place, value in pairs)

    def write(self, value: Changes) -> str:
        return "_".join(f"{place}:{Number().write(number)}" for place, number in value)


@dataclass(frozen=True)
class ReportView(State):
    view: Annotated[str, OneOf("effects", "threshold", "what-if")] = "effects"
    threshold: Annotated[float, Number(0.01, 0.99)] = 0.5
    page: Annotated[int, Count(1, 20)] = 1
    case: Annotated[Changes, Case()] = ()


def clipped(name: str) -> str:
    """A name that fits beside a control or an axis."""
    half = LONGEST_NAME // 2
    return name if len(name) <= LONGEST_NAME else f"{name[: half - 1]}…{name[-half:]}"
