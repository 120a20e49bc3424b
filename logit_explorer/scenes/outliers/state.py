"""The points, the cluster and the view."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from logit_core.datasets import Dataset, overlap
from logit_core.functions import Array
from logit_explorer.kit.formats import round_step
from logit_explorer.kit.state import Count, LabelledPoints, Number, Points, State, Switch

MOST = 200
POINTS = Points(MOST)
CLUSTER = np.array([-1.5, -0.5, 0.5, 1.5]) / 24  # As shares of the view.


def labelled(data: Dataset) -> LabelledPoints:
    return tuple(zip(data.X[:, 0].tolist(), map(int, data.y), strict=True))


OVERLAPPING = labelled(overlap())
OVERLAP = POINTS.write(OVERLAPPING)


@dataclass(frozen=True)
class Outliers(State):
    points: Annotated[LabelledPoints, POINTS] = OVERLAPPING
    cluster: Annotated[bool, Switch()] = False
    far: Annotated[float, Number()] = 19.5
    far_class: Annotated[int, Count(0, 1)] = 1
    residuals: Annotated[bool, Switch()] = False
    left: Annotated[float, Number()] = -1
    right: Annotated[float, Number()] = 23
    room: Annotated[float, Number(0.2, 10)] = 0.45  # Shown below 0 and above 1.

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def grain(self) -> float:
        return round_step(self.width / 1500)

    def arrays(self) -> tuple[Array, Array]:
        """x and y of the points, then of the cluster."""
        points = list(self.points)
        if self.cluster:
            points += [(x, self.far_class) for x in self.far + CLUSTER * self.width]
        return np.array([x for x, _ in points], float), np.array([y for _, y in points], float)
