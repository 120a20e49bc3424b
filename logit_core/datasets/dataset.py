"""The one shape in which lessons get their data."""

from dataclasses import dataclass, replace

import numpy as np

from logit_core.functions import Array


@dataclass(frozen=True, eq=False)
class Dataset:
    X: Array  # (rows, features)
    y: Array  # Each row's index into `classes`.
    features: tuple[str, ...]
    classes: tuple[str, ...] = ("0", "1")

    def first(self, features: int) -> "Dataset":
        return replace(self, X=self.X[:, :features], features=self.features[:features])

    def sample(self, rows: int) -> "Dataset":
        """At most `rows` rows, the same each time, with each class in proportion and present."""
        if len(self.y) <= rows:
            return self
        ones = int(np.clip(round(rows * self.y.mean()), 1, rows - 1))
        rng = np.random.default_rng(0)
        picks = [
            rng.choice(np.flatnonzero(self.y == label), count, replace=False)
            for label, count in enumerate((rows - ones, ones))
        ]
        kept = np.sort(np.concatenate(picks))
        return replace(self, X=self.X[kept], y=self.y[kept])
