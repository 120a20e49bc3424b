"""The one shape in which lessons get their data."""

from dataclasses import dataclass, replace

import numpy as np

from logit_core.functions import Array


@dataclass(frozen=True, eq=False)
class Dataset:
    """Rows with their classes.

    Attributes:
        X: The values, shape (rows, features).
        y: Each row's class, as its place in `classes`.
        features: The name of each column of X.
        classes: The name of each class.
        rows: Each row's number in its file. None for rows that are simply counted from 1.
    """

    X: Array
    y: Array
    features: tuple[str, ...]
    classes: tuple[str, ...] = ("0", "1")
    rows: Array | None = None

    @property
    def row_numbers(self) -> Array:
        """The number by which each row is known."""
        return np.arange(1.0, len(self.y) + 1) if self.rows is None else self.rows

    def first(self, features: int) -> Dataset:
        """Return the same rows with only the first so many features."""
        return replace(self, X=self.X[:, :features], features=self.features[:features])

    def sample(self, rows: int) -> Dataset:
        """Return at most `rows` rows, the same each time, with both classes in proportion."""
        if len(self.y) <= rows:
            return self
        # However rare a class is, it keeps one row.
        positives = int(np.clip(round(rows * self.y.mean()), 1, rows - 1))
        negatives = rows - positives
        random = np.random.default_rng(0)
        kept_negatives = random.choice(np.flatnonzero(self.y == 0), negatives, replace=False)
        kept_positives = random.choice(np.flatnonzero(self.y == 1), positives, replace=False)
        kept = np.sort(np.concatenate([kept_negatives, kept_positives]))
        return replace(self, X=self.X[kept], y=self.y[kept], rows=self.row_numbers[kept])
