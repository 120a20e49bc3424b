"""Training, one visible step at a time, on one feature. Parameters are (b, w)."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product
from typing import Literal

import numpy as np

from logit_core.datasets import overlap
from logit_core.design import Design
from logit_core.functions import Array, log_loss, sigmoid, sigmoid_derivative
from logit_core.newton import descend, newton_direction
from logit_core.objective import LogLoss, Objective, Point

type Ending = Literal[
    "arrived",  # At the lowest loss that there is.
    "runaway",  # The classes are sorted perfectly, and the weight has grown at every late step.
    "diverged",  # The loss still rises at some late step.
    "level",  # The gradient is nearly 0, though a lower loss lies elsewhere.
    "slow",  # Still going downhill.
]
type Update = Callable[[Objective, Point], Point | None]
ESCAPED = 1e140  # Beyond this, a parameter's square would soon overflow.
STILL = 1e-10  # A step this short goes nowhere.
LATE_STEPS = 10
NEAR_BOTTOM = 0.005  # In units of the loss.
LEVEL = 0.05  # A gradient's length, as a share of how far the loss is above its lowest.


@dataclass(frozen=True, eq=False)
class Problem:
    """The log loss, or else the squared error of the probability, plus l2 w² / 2."""

    x: Array
    y: Array
    l2: float = 0.0
    squared: bool = False

    @classmethod
    def example(cls) -> Problem:
        """The overlapping classes, moved so that x = 0 lies among them."""
        points = overlap()
        return cls(points.X[:, 0] - 4, points.y)

    @property
    def bottomless(self) -> bool:
        """Whether the classes are separable, with no penalty to stop the weight."""
        zeros, ones = self.x[self.y == 0], self.x[self.y == 1]
        return not self.l2 and bool(zeros.max() < ones.min() or ones.max() < zeros.min())

    @cached_property
    def least_loss(self) -> float:
        """The lowest loss that any parameters give, or approach."""
        if self.bottomless:
            return 0.0
        start = self._lowest_on_grid() if self.squared else np.zeros(2)
        return run(self, start, newton_step, 100)[-1].loss

    def _lowest_on_grid(self) -> Array:
        """Where to descend from, since the squared error may have several hollows."""
        intercepts, weights = np.linspace(-10, 10, 41), np.linspace(-40, 40, 41) / np.ptp(self.x)
        places = np.array(list(product(intercepts, weights)))
        lowest: Array = places[self.losses(places).argmin()]
        return lowest

    @cached_property
    def _log_loss(self) -> LogLoss:
        # Not centred: the lesson shows what raw units do to gradient descent.
        return LogLoss(Design(self.x[:, None], np.zeros(1)), self.y, l2=self.l2)

    def at(self, parameters: Array) -> Point:
        """The loss at (b, w), with its gradient and its curvature."""
        if not self.squared:
            return self._log_loss.at(parameters)
        [(_, terms)] = self._log_loss.design.blocks()
        score, ridge = parameters @ terms, self._log_loss.ridge
        p, slope = sigmoid(score), sigmoid_derivative(score)
        error = p - self.y
        gradient = terms @ (2 * error * slope) + ridge @ parameters
        bend = slope * (1 - 2 * p)  # The sigmoid's second derivative.
        curvature = 2 * (slope**2 + error * bend)
        hessian = (terms * curvature) @ terms.T + ridge
        return Point(parameters, float(self.losses(parameters[None])[0]), gradient, hessian)

    def losses(self, parameters: Array) -> Array:
        """The loss at each row of (b, w)."""
        return self.errors(parameters) + self.penalties(parameters)

    def errors(self, parameters: Array) -> Array:
        """The loss without its penalty, at each row of (b, w)."""
        b, w = parameters.T
        scores = np.outer(w, self.x) + b[:, None]
        rows = (sigmoid(scores) - self.y) ** 2 if self.squared else log_loss(scores, self.y)
        total: Array = rows.sum(axis=1)
        return total

    def penalties(self, parameters: Array) -> Array:
        """The penalty at each row of (b, w)."""
        return self.l2 * parameters[:, 1] ** 2 / 2

    def own_probabilities(self, parameters: Array) -> Array:
        """What the model gives each row's own label. Their product is the likelihood."""
        own: Array = sigmoid((parameters[0] + parameters[1] * self.x) * (2 * self.y - 1))
        return own


def gradient_step(rate: float) -> Update:
    """Gradient descent's update, with this learning rate."""

    def update(objective: Objective, point: Point) -> Point:
        return objective.at(point.parameters - rate * point.gradient)

    return update


def newton_step(objective: Objective, point: Point) -> Point | None:
    """The step that fit_logistic takes."""
    direction = newton_direction(point)
    return None if direction is None else descend(objective, point, direction)


def run(objective: Objective, start: Array, update: Update, steps: int) -> list[Point]:
    """The start and each iterate, ending early when there is nowhere left to go."""
    path = [objective.at(start)]
    for _ in range(steps):
        reached = update(objective, path[-1])
        if reached is None:
            break
        (b, w), (last_b, last_w) = reached.parameters.tolist(), path[-1].parameters.tolist()
        path.append(reached)
        if abs(b) + abs(w) > ESCAPED or abs(b - last_b) + abs(w - last_w) < STILL:
            break
    return path


def ending(problem: Problem, path: list[Point]) -> Ending:
    """What has become of a run, judged from its last iterates."""
    last, late = path[-1], list(pairwise(path[-LATE_STEPS:]))
    excess = last.loss - problem.least_loss
    if problem.bottomless:
        sorts_all = problem.own_probabilities(last.parameters).min() > 0.5
        growing = [abs(after.parameters[1]) > abs(before.parameters[1]) for before, after in late]
        if sorts_all and growing and all(growing):
            return "runaway"
    elif excess < NEAR_BOTTOM:
        return "arrived"
    if any(after.loss > before.loss + 1e-9 for before, after in late):
        return "diverged"
    return "level" if np.linalg.norm(last.gradient) < LEVEL * excess else "slow"
