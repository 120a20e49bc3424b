"""Made-up data. RandomState's stream never changes, so a link always shows the same points."""

import numpy as np

from logit_core.datasets.dataset import Dataset

NAMES = ("x₁", "x₂", "x₃")


def blobs(rows: int = 120, seed: int = 3) -> Dataset:
    """Two overlapping clouds in three features."""
    y = np.arange(rows) % 2.0
    X = np.random.RandomState(seed).normal(size=(rows, 3)) + np.outer(2 * y - 1, [1.0, 0.7, 0.6])
    return Dataset(X.round(2), y, NAMES)


def ring(rows: int = 160, seed: int = 1) -> Dataset:
    """Class 1 in the middle and class 0 around it, which no straight boundary sorts."""
    random = np.random.RandomState(seed)
    y = np.arange(rows) % 2.0
    angle = random.uniform(0, 2 * np.pi, rows)
    radius = np.where(y, 0.9, 2.2) + random.normal(0, 0.45, rows)
    X = np.c_[radius * np.cos(angle), radius * np.sin(angle), random.normal(size=rows)]
    return Dataset(X.round(2), y, NAMES)


def overlap() -> Dataset:
    """Eight points of each class on one feature, mixed in the middle."""
    zeros = [1, 1.5, 2, 2.5, 3, 3.5, 4.5, 5.5]
    ones = [3.75, 4.75, 5.25, 5.75, 6.25, 6.75, 7.25, 7.75]
    return Dataset(np.c_[zeros + ones], np.repeat([0.0, 1.0], 8), ("x",))
