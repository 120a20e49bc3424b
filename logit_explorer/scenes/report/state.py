"""Which view of a report is shown, and its settings."""

from dataclasses import dataclass
from typing import Annotated

from logit_explorer.engine.state import Count, Number, OneOf, State

type Changes = tuple[tuple[int, float], ...]
PLACE = Count(0, 999)
NO_SPLIT = -1


class Case:
    """The features that differ from a typical row, as place:value, with _ between them."""

    def read(self, text: str) -> Changes:
        pairs = (part.split(":") for part in text.split("_") if part)
        return tuple((PLACE.read(place), Number().read(value)) for place, value in pairs)

    def write(self, value: Changes) -> str:
        return "_".join(f"{place}:{Number().write(number)}" for place, number in value)


@dataclass(frozen=True)
class ReportView(State):
    view: Annotated[str, OneOf("effects", "what-if", "threshold", "checks")] = "effects"
    threshold: Annotated[float, Number(0.01, 0.99)] = 0.5
    page: Annotated[int, Count(1, 20)] = 1
    case: Annotated[Changes, Case()] = ()
    # The places of the feature along which the probability is drawn, and of one that splits it.
    along: Annotated[int, PLACE] = 0
    split: Annotated[int, Count(NO_SPLIT, PLACE.high)] = NO_SPLIT
