"""Two bells, their prior, and the x at which they are compared."""

from dataclasses import dataclass
from typing import Annotated

from logit_core.bayes import Gaussians
from logit_explorer.engine.state import Count, Number, OneOf, OnOff, State

XS = (-6.0, 6.0)
MEANS, SPREADS = (-3.0, 3.0), (0.5, 2.5)
OUTWARDS = (-1, 1)  # The side of its mean on which each class has its spread's handle.
ALGEBRA = (
    "p = {π₁f₁|π₁f₁ + π₀f₀}",
    "p = {1|1 + π₀f₀ / (π₁f₁)}",
    "p = σ(z),  z = ln {f₁|f₀} + ln {π₁|π₀}",
    "z = {(x − μ₀)²|2s₀²} − {(x − μ₁)²|2s₁²} + ln {s₀π₁|s₁π₀}",
    "z = {μ₁ − μ₀|s²} x + {μ₀² − μ₁²|2s²} + ln {π₁|π₀}",
)


@dataclass(frozen=True)
class Bayes(State):
    data: Annotated[str, OneOf("none", "class")] = "none"
    mean0: Annotated[float, Number(*MEANS)] = -1.0
    mean1: Annotated[float, Number(*MEANS)] = 1.5
    spread0: Annotated[float, Number(*SPREADS)] = 1.0
    spread1: Annotated[float, Number(*SPREADS)] = 1.0
    equal: Annotated[bool, OnOff()] = True
    prior: Annotated[float, Number(0.05, 0.95)] = 0.5
    x: Annotated[float, Number(*XS)] = 0.7
    view: Annotated[str, OneOf("plots", "derivation")] = "plots"
    line: Annotated[int, Count(0, len(ALGEBRA) - 1)] = 0

    @property
    def classes(self) -> Gaussians:
        return Gaussians((self.mean0, self.mean1), (self.spread0, self.spread1), self.prior)
