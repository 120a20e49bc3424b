"""Training, one visible step at a time, on one feature. Parameters are (b, w)."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from logit_core.datasets import overlap
from logit_core.design import Design
from logit_core.functions import Array, log_loss, sigmoid, sigmoid_derivative
from logit_core.newton import descend, newton_direction
from logit_core.objective import LogLoss, Objective, Point

Ending = Literal["arrived", "slow", "diverged", "runaway", "stuck"]
Update = Callable[[Objective, Point], Point | None]
ESCAPED = 1e6  # A parameter this large has diverged; further steps would only overflow.


@dataclass(frozen=True, eq=False)
class Problem:
    """The log loss, or else the squared error of the probability, plus l2 w² / 2."""

    x: Array
    y: Array
    l2: float = 0.0
    squared: bool = False

    @classmethod
    def example(cls) -> "Problem":
        """The overlapping classes, moved so that x = 0 lies among them."""
        points = overlap()
        return cls(points.X[:, 0] - 4, points.y)

    @property
    def bottomless(self) -> bool:
        """Whether the classes are separable, with no penalty to stop the weight."""
        zeros, ones = self.x[self.y == 0], self.x[self.y == 1]
        return not self.l2 and bool(zeros.max() < ones.min() or ones.max() < zeros.min())

    @cached_property
    def _log_loss(self) -> LogLoss:
        # Not centred: the lesson shows what raw units do to gradient descent.
        return LogLoss(Design(self.x[:, None], np.zeros(1)), self.y, l2=self.l2)

    def at(self, parameters: Array) -> Point:
        if not self.squared:
            return self._log_loss.at(parameters)
        [(_, terms)] = self._log_loss.design.blocks()
        score, ridge = parameters @ terms, self._log_loss.ridge
        p, slope = sigmoid(score), sigmoid_derivative(score)
        error = p - self.y
        gradient = terms @ (2 * error * slope) + ridge @ parameters
        hessian = (terms * (2 * slope * (slope + error * (1 - 2 * p)))) @ terms.T + ridge
        return Point(parameters, float(self.losses(parameters[None])[0]), gradient, hessian)

    def losses(self, parameters: Array) -> Array:
        """The loss at each row of (b, w)."""
        b, w = parameters.T
        scores = np.outer(w, self.x) + b[:, None]
        rows = (sigmoid(scores) - self.y) ** 2 if self.squared else log_loss(scores, self.y)
        total: Array = rows.sum(axis=1) + self.l2 * w**2 / 2
        return total

    def own_probabilities(self, parameters: Array) -> Array:
        """What the model gives each row's own label. Their product is the likelihood."""
        own: Array = sigmoid((parameters[0] + parameters[1] * self.x) * (2 * self.y - 1))
        return own


def gradient_step(rate: float) -> Update:
    return lambda objective, point: objective.at(point.parameters - rate * point.gradient)


def newton_step(objective: Objective, point: Point) -> Point | None:
    """The step that fit_logistic takes."""
    direction = newton_direction(point)
    return None if direction is None else descend(objective, point, direction)


def run(objective: Objective, start: Array, step: Update, steps: int) -> list[Point]:
    """The start and each iterate, ending early when there is nowhere left to go."""
    path = [objective.at(start)]
    for _ in range(steps):
        reached = step(objective, path[-1])
        if reached is None:
            break
        (b, w), (last_b, last_w) = reached.parameters.tolist(), path[-1].parameters.tolist()
        path.append(reached)
        if abs(b) + abs(w) > ESCAPED or abs(b - last_b) + abs(w - last_w) < 1e-10:
            break
    return path


def ending(problem: Problem, path: list[Point]) -> Ending:
    first, last = path[0], path[-1]
    direction = newton_direction(last)
    if problem.bottomless:
        return "runaway"
    if direction is not None and np.abs(direction).max() < 0.05:
        return "arrived"
    late = np.diff([point.loss for point in path[len(path) // 3 :]])
    if (late > 1e-9).any() or last.loss > first.loss:
        return "diverged"
    level = not len(late) or -late[-1] < 2e-3 * last.loss
    return "stuck" if direction is None and level and last.loss > first.loss / 3 else "slow"
