"""A curve, a point on it, and what is shown beside it."""

import math
from dataclasses import dataclass
from typing import Annotated

import numpy as np

from logit_core import LinearModel, logit
from logit_core.boundary import crossing
from logit_explorer.engine.state import Count, Number, OneOf, OnOff, State
from logit_explorer.picture.axes import Range, clamp
from logit_explorer.scenes import story

XS = (-8.0, 8.0)
SATURATED = logit(0.99)
LN_3 = math.log(3)


@dataclass(frozen=True)
class Sigmoid(State):
    data: Annotated[str, OneOf("none", "class")] = "none"
    x: Annotated[float, Number(XS[0], story.HOURS[1])] = 1.0
    w: Annotated[float, Number(-8, 8, 0.05)] = 1.0
    b: Annotated[float, Number(-12, 12, 0.05)] = 0.0
    unit: Annotated[bool, OnOff()] = False
    bare: Annotated[bool, OnOff()] = False
    view: Annotated[str, OneOf("curve", "slope", "negate", "collect")] = "slope"
    line: Annotated[int, Count(0, 5)] = 0

    @property
    def z(self) -> float:
        return self.w * self.x + self.b

    @property
    def xs(self) -> Range:
        return story.HOURS if self.data == "class" else XS

    def x_at(self, score: float) -> float:
        """The x in view that is nearest to having this score."""
        x = crossing(LinearModel(self.b, np.array([self.w])), score)
        return clamp(score if x is None else x, self.xs)
