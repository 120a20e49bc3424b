"""The loss that a fit minimises, with its first two derivatives."""

from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np

from logit_core.design import Design
from logit_core.functions import Array

# Up to here e^x is still a float.
MOST_EXPONENT = 700.0
# A row with a smaller margin may be on its own side only by rounding.
CLEAR_MARGIN = 1e-6
# The rough gradient reads X in blocks of about this many cells, which stay in cache.
ROUGH_BLOCK_CELLS = 100_000
LEAST_ROUGH_BLOCK_ROWS = 500
# Of a matrix times its own transpose, BLAS works out only half. From here on, that pays.
MANY_TERMS = 10


class Point(NamedTuple):
    """An objective at one value of its parameters."""

    parameters: Array
    loss: float
    gradient: Array
    hessian: Array
    separates: bool = False  # Every row is strictly on its own side, and no penalty pulls back.


class Objective(Protocol):
    """Anything that Newton's method can minimise."""

    def at(self, parameters: Array) -> Point:
        """Return the loss and its derivatives at these parameters."""


class LogLoss:
    """Σ weight · ln(1 + e^-m) + l2 |w|² / 2.

    A row's margin m is its score for class 1, and minus its score for class 0.
    """

    def __init__(
        self, design: Design, y: Array, weight: Array | None = None, l2: float = 0.0
    ) -> None:
        self.design = design
        self.y = y
        self.weight = weight
        self.l2 = l2
        # 1 where a higher score raises the loss (class 0), and -1 where it lowers it (class 1).
        self.slope_sign = 1 - 2 * y

    def with_design(self, design: Design) -> LogLoss:
        """Return the same loss in another design's parameters."""
        return LogLoss(design, self.y, self.weight, self.l2)

    @property
    def total_weight(self) -> float:
        """The number of rows, each counted by its weight."""
        return len(self.y) if self.weight is None else float(self.weight.sum())

    @cached_property
    def ridge(self) -> Array:
        """The penalty's Hessian in the design's terms. The intercept is not penalised."""
        to_coef = self.design.to_raw[1:]
        hessian: Array = self.l2 * to_coef.T @ to_coef
        return hessian

    def at(self, parameters: Array) -> Point:
        """Return the loss and its derivatives at these parameters."""
        blocks = [self._block_sums(rows, terms, parameters) for rows, terms in self.design.blocks()]
        loss, gradient, hessian, separates = blocks[0]
        for block_loss, block_gradient, block_hessian, block_separates in blocks[1:]:
            loss = loss + block_loss
            gradient = gradient + block_gradient
            hessian = hessian + block_hessian
            separates = separates and block_separates
        if not self.l2:
            return Point(parameters, loss, gradient, hessian, separates)
        penalty_gradient = self.ridge @ parameters
        penalty = float(penalty_gradient @ parameters) / 2
        return Point(parameters, loss + penalty, gradient + penalty_gradient, hessian + self.ridge)

    @np.errstate(over="ignore")  # Infinite odds against give the right p, which is 0.
    def rough_gradient(self, parameters: Array, precision: type = np.float64) -> Array:
        """Return the gradient, at a quarter of the cost of `at`.

        It is taken straight from X, so it loses digits for columns far from 0. Each row's
        probability is worked out in `precision`.
        """
        raw = self.design.to_raw @ parameters
        intercept, coef = raw[0], raw[1:]
        raw_gradient = np.zeros(len(raw))
        block_rows = max(ROUGH_BLOCK_CELLS // len(raw), LEAST_ROUGH_BLOCK_ROWS)
        for rows in self.design.slices(block_rows):
            X = self.design.X[rows]
            odds_against = np.exp(X.dot(-coef) - intercept, dtype=precision)
            residual = 1 / (1 + odds_against) - self.y[rows]
            if self.weight is not None:
                residual *= self.weight[rows]
            raw_gradient[0] += residual.sum()
            raw_gradient[1:] += residual.dot(X)
        gradient: Array = raw_gradient @ self.design.to_raw + self.ridge @ parameters
        return gradient

    def _block_sums(
        self, rows: slice, terms: Array, parameters: Array
    ) -> tuple[float, Array, Array, bool]:
        """Return one block's loss, gradient and Hessian, and whether its rows are separated."""
        slope_sign = self.slope_sign[rows]
        # The logit, then the odds and the probability, of the class that a row does not have.
        wrong_logit = parameters.dot(terms) * slope_sign
        worst_logit = wrong_logit.item(wrong_logit.argmax())
        if worst_logit < MOST_EXPONENT:
            wrong_odds = np.exp(wrong_logit)
            losses = np.log1p(wrong_odds)
        else:
            # The odds would overflow, but this far out the loss equals the logit.
            wrong_odds = np.exp(np.minimum(wrong_logit, MOST_EXPONENT))
            losses = np.maximum(np.log1p(wrong_odds), wrong_logit)
        # Only quotients of positive numbers follow, so neither tail loses digits.
        odds_plus_one = wrong_odds + 1.0
        wrong_p = wrong_odds / odds_plus_one
        if self.weight is not None:
            losses = losses * self.weight[rows]
            wrong_p = wrong_p * self.weight[rows]
        residual = wrong_p * slope_sign  # p - y
        variance = wrong_p / odds_plus_one  # p (1 - p)
        gradient = terms.dot(residual)
        if len(terms) < MANY_TERMS:
            hessian = (terms * variance).dot(terms.T)
        else:
            scaled = terms * np.sqrt(variance)
            hessian = scaled.dot(scaled.T)
        return float(np.add.reduce(losses)), gradient, hessian, worst_logit < -CLEAR_MARGIN
