"""The points, the cluster and the view."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from logit_core.datasets import Dataset, overlap
from logit_core.functions import Array
from logit_explorer.engine.own_table import WithTable
from logit_explorer.engine.state import HUGE, Count, LabelledPoints, Number, OnOff, Points
from logit_explorer.picture import Range
from logit_explorer.picture.formats import round_step

MOST = 200
POINTS = Points(MOST)
CLUSTER = np.array([-1.5, -0.5, 0.5, 1.5])  # From its middle, in gaps.
GAPS_IN_VIEW = 24
STORIES = ("class", "class-wrong-side")  # The presets whose points are the students.


def labelled(data: Dataset) -> LabelledPoints:
    """A data set's first feature, with its labels."""
    return tuple(zip(data.X[:, 0].tolist(), map(int, data.y), strict=True))


OVERLAPPING = labelled(overlap())
OVERLAP = POINTS.write(OVERLAPPING)


@dataclass(frozen=True)
class Outliers(WithTable):
    points: Annotated[LabelledPoints, POINTS] = OVERLAPPING
    cluster: Annotated[bool, OnOff()] = False
    far: Annotated[float, Number()] = 19.5
    far_class: Annotated[int, Count(0, 1)] = 1
    gap: Annotated[float, Number(0, HUGE)] = 0  # Within the cluster; 0 for a share of the view.
    residuals: Annotated[bool, OnOff()] = False
    left: Annotated[float, Number()] = -1
    right: Annotated[float, Number()] = 23
    room: Annotated[float, Number(0.2, 10)] = 0.45  # Shown below 0 and above 1.

    @property
    def across(self) -> Range:
        return self.left, self.right

    @property
    def up(self) -> Range:
        return -self.room, 1 + self.room

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def cluster_gap(self) -> float:
        return self.gap or self.width / GAPS_IN_VIEW

    @property
    def reach(self) -> float:
        """From the cluster's middle to its outermost point."""
        return float(CLUSTER[-1]) * self.cluster_gap

    @property
    def is_story(self) -> bool:
        return self.preset in STORIES

    @property
    def grain(self) -> float:
        """A dragged point's x is a multiple of this."""
        return round_step(self.width / 1500)

    def arrays(self) -> tuple[Array, Array]:
        """x and y of the points, then of the cluster."""
        points = list(self.points)
        if self.cluster:
            points += [(x, self.far_class) for x in self.far + CLUSTER * self.cluster_gap]
        return np.array([x for x, _ in points], float), np.array([y for _, y in points], float)
