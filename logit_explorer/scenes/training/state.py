"""The problem, the start, and how far training has gone."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from logit_core.datasets import Dataset
from logit_core.training import Problem
from logit_explorer.engine.own_table import WithTable
from logit_explorer.engine.state import Camera, Count, Number, OneOf, OnOff
from logit_explorer.picture import Colour, Range
from logit_explorer.picture.formats import round_step, snap
from logit_explorer.scenes import story

STEPS = 60
INTERCEPTS = (-6.0, 6.0)
METHODS: dict[str, Colour] = {"descent": "slope", "newton": "ink"}
EXAMPLES = ("class", "tenths", "overlap", "scaled", "separable")
CHANCE = Number(0.02, 0.98)


def centre_and_unit(data: Dataset) -> tuple[float, float]:
    """Round numbers that give a first feature about the class's spread, and so fit the map."""
    feature = data.X[:, 0]
    size = round_step(float(feature.std()) / 3)
    return snap(float(feature.mean()), size), size


@dataclass(frozen=True)
class Training(Camera, WithTable):
    data: Annotated[str, OneOf(*EXAMPLES, "own")] = "overlap"
    loss: Annotated[str, OneOf("log", "squared")] = "log"
    ridge: Annotated[float, Number(0, 5, 0.05)] = 0.0
    w: Annotated[float, Number(-3, 7)] = -1.0
    b: Annotated[float, Number(*INTERCEPTS)] = 3.5
    rate: Annotated[float, Number(0.001, 10, 0.05, log=True)] = 0.1
    method: Annotated[str, OneOf(*METHODS)] = "descent"
    t: Annotated[int, Count(0, STEPS)] = 0
    view: Annotated[str, OneOf("cost", "map", "surface")] = "map"
    # The cost view's cases: each one's probability of class 1, and its label.
    p1: Annotated[float, CHANCE] = 0.8
    y1: Annotated[int, OneOf(1, 0)] = 1
    pair: Annotated[bool, OnOff()] = False
    p2: Annotated[float, CHANCE] = 0.3

    @property
    def cases(self) -> list[tuple[float, int]]:
        return [(self.p1, self.y1), (self.p2, 0)] if self.pair else [(self.p1, self.y1)]

    @property
    def is_story(self) -> bool:
        return self.data in ("class", "tenths")

    @property
    def unit(self) -> float:
        """How many times larger x is than in the other data sets."""
        return 10 if self.data in ("scaled", "tenths") else 1

    @property
    def weights(self) -> Range:
        return -3 / self.unit, 7 / self.unit

    @property
    def own(self) -> Dataset | None:
        return self.table.dataset() if self.table and self.data == "own" else None

    def problem(self) -> Problem:
        example = Problem.example()
        if own := self.own:
            middle, size = centre_and_unit(own)
            example = Problem((own.X[:, 0] - middle) / size, own.y)
        if self.is_story:
            example = Problem(story.STUDENTS.X[:, 0] - story.MIDDLE_HOURS, story.STUDENTS.y)
        x = example.x * self.unit
        y = (x > 0) * 1.0 if self.data == "separable" else example.y
        return Problem(x, np.asarray(y), self.ridge, self.loss == "squared")
