"""Made-up data. RandomState's stream never changes, so a link always shows the same points."""

import numpy as np

from logit_core.datasets.dataset import Dataset
from logit_core.functions import Array

FEATURES = ("x₁", "x₂", "x₃")
# Class 1's cloud is centred here, and class 0's opposite.
BLOB_CENTRE = (1.0, 0.7, 0.6)
INNER_RADIUS = 0.9
OUTER_RADIUS = 2.2
RADIUS_SPREAD = 0.45


def blobs(rows: int = 120, seed: int = 3) -> Dataset:
    """Return two overlapping clouds in three features."""
    y = _alternating_labels(rows)
    side = 2 * y - 1
    noise = np.random.RandomState(seed).normal(size=(rows, len(FEATURES)))
    X = noise + np.outer(side, BLOB_CENTRE)
    return Dataset(X.round(2), y, FEATURES)


def ring(rows: int = 160, seed: int = 1) -> Dataset:
    """Return class 1 in the middle and class 0 around it, which no straight boundary sorts."""
    random = np.random.RandomState(seed)
    y = _alternating_labels(rows)
    angle = random.uniform(0, 2 * np.pi, rows)
    radius = np.where(y, INNER_RADIUS, OUTER_RADIUS) + random.normal(0, RADIUS_SPREAD, rows)
    noise = random.normal(size=rows)
    X = np.column_stack([radius * np.cos(angle), radius * np.sin(angle), noise])
    return Dataset(X.round(2), y, FEATURES)


def overlap() -> Dataset:
    """Return eight points of each class on one feature, mixed in the middle."""
    negatives = [1, 1.5, 2, 2.5, 3, 3.5, 4.5, 5.5]
    positives = [3.75, 4.75, 5.25, 5.75, 6.25, 6.75, 7.25, 7.75]
    x = np.array(negatives + positives)
    y = np.array([0.0] * len(negatives) + [1.0] * len(positives))
    return Dataset(x[:, None], y, ("x",))


def students(keen_hours: float = 7) -> Dataset:
    """Return an invented class of 22: the hours that each studied, and whether they passed.

    The last four are the keen ones, who passed after about `keen_hours`.
    """
    failed = [0.5, 1, 1.5, 2, 2.25, 2.5, 3, 3.25, 3.5, 4, 4.25, 5.25]
    passed = [3.75, 4.75, 5, 5.5, 5.75, 6]
    passed += [keen_hours + offset for offset in (-0.75, -0.25, 0.25, 0.75)]
    x = np.array(failed + passed)
    y = np.array([0.0] * len(failed) + [1.0] * len(passed))
    return Dataset(x[:, None], y, ("hours",), ("failed", "passed"))


def students_with_habits() -> Dataset:
    """Return the same class with two more features: hours slept, and practice papers done."""
    known = students()
    sleep = [7, 8.5, 5.5, 7.5, 6, 9, 5, 7.5, 6.5, 7, 5.5, 7]
    sleep += [8, 7.5, 9, 6.5, 5.5, 8.5, 7, 5.5, 8, 6.5]
    papers = [1, 3, 0, 5, 2, 1, 6, 2, 4, 5, 1, 3]
    papers += [4, 6, 2, 5, 3, 7, 1, 6, 4, 8]
    X = np.column_stack([known.X, sleep, papers])
    return Dataset(X, known.y, ("hours", "sleep", "papers"), known.classes)


def _alternating_labels(rows: int) -> Array:
    return (np.arange(rows) % 2).astype(np.float64)
