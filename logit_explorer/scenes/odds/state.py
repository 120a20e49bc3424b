"""One chance, and a weight with three chances to act on."""

import math
from dataclasses import dataclass
from typing import Annotated

from logit_explorer.engine.state import Number, OneOf, State
from logit_explorer.scenes import story

LN_2, LN_3 = math.log(2), math.log(3)
STARTS = ("p1", "p2", "p3")
START = Number(0.02, 0.98)
WEIGHT = Number(-2, 2)


@dataclass(frozen=True)
class Odds(State):
    view: Annotated[str, OneOf("hours", "scales", "weight")] = "scales"
    # The logit, since a probability cannot tell 40 from 400.
    logit: Annotated[float, Number(-math.inf, math.inf)] = LN_3
    hours: Annotated[float, Number(*story.HOURS, 0.05)] = 5
    w: Annotated[float, WEIGHT] = LN_2
    p1: Annotated[float, START] = 0.2
    p2: Annotated[float, START] = 0.5
    p3: Annotated[float, START] = 0.8
