"""The loss that a fit minimises, with its first two derivatives."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np

from logit_core.design import Design
from logit_core.functions import Array


class Point(NamedTuple):
    """An objective at one value of its parameters."""

    parameters: Array
    loss: float
    gradient: Array
    hessian: Array
    separates: bool = False  # Every row is strictly on its own side, and no penalty pulls back.


class Objective(Protocol):
    def at(self, parameters: Array) -> Point: ...


@dataclass(frozen=True, eq=False)
class LogLoss:
    """Σ weight · ln(1 + e^-m) + l2 |w|² / 2, where a row's margin m is its score times ±1."""

    design: Design
    y: Array
    weight: Array | None = None
    l2: float = 0.0

    @cached_property
    def sign(self) -> Array:
        return 2 * self.y - 1

    @cached_property
    def ridge(self) -> Array:
        """The penalty's Hessian in the design's terms. The intercept is not penalised."""
        to_weights = self.design.to_raw[1:]
        return self.l2 * to_weights.T @ to_weights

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

    def _block(
        self, rows: slice, terms: Array, parameters: Array
    ) -> tuple[float, Array, Array, bool]:
        sign = self.sign[rows]
        margin = parameters.dot(terms) * sign
        # All three come from e^-|m|, which neither overflows nor cancels.
        small = np.exp(-np.abs(margin))
        likelier = 1 / (1 + small)
        rarer = small * likelier
        loss = np.log1p(small) - np.minimum(margin, 0)
        residual = np.where(margin > 0, rarer, likelier) * sign
        curvature = rarer * likelier
        if self.weight is not None:
            weight = self.weight[rows]
            loss, residual, curvature = loss * weight, residual * weight, curvature * weight
        separates = bool(margin[margin.argmin()] > 1e-6)
        return float(loss.sum()), -terms.dot(residual), (terms * curvature).dot(terms.T), separates
