"""The loss that a fit minimises, with its first two derivatives."""

from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np

from logit_core.design import Design
from logit_core.functions import Array

CAP = 700.0


class Point(NamedTuple):
    """An objective at one value of its parameters."""

    parameters: Array
    loss: float
    gradient: Array
    hessian: Array
    separates: bool = False  # Every row is strictly on its own side, and no penalty pulls back.


class Objective(Protocol):
    def at(self, parameters: Array) -> Point: ...


class LogLoss:
    """Σ weight · ln(1 + e^-m) + l2 |w|² / 2, where a row's margin m is its score times ±1."""

    def __init__(
        self, design: Design, y: Array, weight: Array | None = None, l2: float = 0.0
    ) -> None:
        self.design, self.y, self.weight, self.l2 = design, y, weight, l2
        self.against = 1 - 2 * y  # Times the score, this is -m.

    def on(self, design: Design) -> "LogLoss":
        return LogLoss(design, self.y, self.weight, self.l2)

    @property
    def total_weight(self) -> float:
        return len(self.y) if self.weight is None else float(self.weight.sum())

    @cached_property
    def ridge(self) -> Array:
        """The penalty's Hessian in the design's terms. The intercept is not penalised."""
        to_weights = self.design.to_raw[1:]
        hessian: Array = self.l2 * to_weights.T @ to_weights
        return hessian

    def at(self, parameters: Array) -> Point:
        parts = [self._block(rows, terms, parameters) for rows, terms in self.design.blocks()]
        loss, gradient, hessian, separates = parts[0]
        for part in parts[1:]:
            loss, gradient, hessian = loss + part[0], gradient + part[1], hessian + part[2]
            separates = separates and part[3]
        if not self.l2:
            return Point(parameters, loss, gradient, hessian, separates)
        pull = self.ridge @ parameters
        loss += float(pull @ parameters) / 2
        return Point(parameters, loss, gradient + pull, hessian + self.ridge)

    def rough_gradient(self, parameters: Array) -> Array:
        """Straight from X, at a quarter of the cost of `at`; rough for columns far from 0."""
        raw = self.design.to_raw @ parameters
        total = np.zeros(len(raw))
        for rows in self.design.spans(max(100_000 // len(raw), 500)):
            X, against = self.design.X[rows], self.against[rows]
            residual = against / (1 + np.exp(-against * (X.dot(raw[1:]) + raw[0])))
            if self.weight is not None:
                residual *= self.weight[rows]
            total[0] += residual.sum()
            total[1:] += residual.dot(X)
        gradient: Array = total @ self.design.to_raw + self.ridge @ parameters
        return gradient

    def _block(
        self, rows: slice, terms: Array, parameters: Array
    ) -> tuple[float, Array, Array, bool]:
        against = self.against[rows]
        wrongness = parameters.dot(terms) * against
        worst = wrongness.item(wrongness.argmax())
        # Past the cap the loss is a straight line, and e^-m would overflow.
        odds = np.exp(wrongness if worst < CAP else np.minimum(wrongness, CAP))
        loss = np.log1p(odds)
        if worst >= CAP:
            loss = np.maximum(loss, wrongness)
        # Only quotients of positive numbers follow, so neither tail loses digits.
        whole = odds + 1.0
        other = odds / whole
        if self.weight is not None:
            loss, other = loss * self.weight[rows], other * self.weight[rows]
        gradient = terms.dot(other * against)
        hessian = (terms * (other / whole)).dot(terms.T)
        return float(np.add.reduce(loss)), gradient, hessian, worst < -1e-6
