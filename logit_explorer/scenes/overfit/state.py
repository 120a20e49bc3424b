"""Which samples have been drawn, and how freely the boundary may bend."""

from dataclasses import dataclass
from typing import Annotated

from logit_core.overfitting import HIGHEST_DEGREE
from logit_core.sampling import HOURS, MOST_SAMPLES, SIZES, SOURCES
from logit_explorer.engine.state import Count, Number, OneOf, OnOff, State

DEGREES = Count(1, HIGHEST_DEGREE)


@dataclass(frozen=True)
class Overfit(State):
    view: Annotated[str, OneOf("samples", "degree")] = "samples"

    source: Annotated[str, OneOf(*SOURCES)] = "strong"
    size: Annotated[int, OneOf(*SIZES)] = SIZES[0]
    samples: Annotated[int, Count(1, MOST_SAMPLES)] = 35  # The last of them is the one shown.
    intervals: Annotated[bool, OnOff()] = False
    truth: Annotated[bool, OnOff()] = True  # A question may keep it back.
    x: Annotated[float, Number(*HOURS)] = 5.0

    degree: Annotated[int, DEGREES] = 2
    held_out: Annotated[bool, OnOff()] = True
    penalised: Annotated[bool, OnOff()] = False
    ridge: Annotated[float, Number(1e-4, 100, 0.05, log=True)] = 1.0

    @property
    def penalty(self) -> float:
        return self.ridge if self.penalised else 0.0
