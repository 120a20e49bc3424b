"""What to fit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

type Transform = Literal["square", "log", "spline"]
SHAPES: tuple[Transform, ...] = ("square", "log", "spline")


@dataclass(frozen=True)
class Model:
    """The arguments that `fit_table` takes after the frame. What is None is yet to be chosen."""

    target: str | None = None
    positive: tuple[object, ...] | None = None
    features: tuple[str, ...] | None = None
    reference: Mapping[str, object] = field(default_factory=dict)
    weights: str | Literal[False] | None = None
    trials: str | None = None
    failures: str | None = None
    above: float | None = None
    interactions: tuple[tuple[str, str], ...] = ()
    shapes: Mapping[str, Transform] = field(default_factory=dict)
    units: Mapping[str, float] = field(default_factory=dict)
    order: Mapping[str, Sequence[object]] = field(default_factory=dict)

    @property
    def weights_column(self) -> str | None:
        """The column of weights, if there is one."""
        return None if self.weights is False else self.weights

    @property
    def counts(self) -> list[str]:
        """The columns that say how many cases a row stands for."""
        named = (self.weights_column, self.trials, self.failures)
        return [name for name in named if name is not None]

    @property
    def is_grouped(self) -> bool:
        """Whether the outcome counts successes, and is no class."""
        return self.trials is not None or self.failures is not None

    @property
    def outcome(self) -> tuple[object, ...]:
        """All that says what is predicted. Models that differ in this cannot be compared."""
        return self.target, self.positive, self.above, self.weights, self.trials, self.failures

    def is_category(self, name: str) -> bool:
        """Return whether a column is to be a category, even if it holds numbers."""
        return name in self.reference or name in self.order
