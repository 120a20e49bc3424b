"""A start so near the optimum that a large table needs its Hessian only once.

Nothing here has to be exact: Newton's method follows, and decides for itself when it is done.
"""

from dataclasses import replace

import numpy as np

from logit_core.functions import Array
from logit_core.newton import Outcome, minimise, newton_direction
from logit_core.objective import LogLoss, Point

STRIDE = 11


def first_point(loss: LogLoss) -> tuple[Point, Array]:
    """The first iterate, and each parameter's natural unit."""
    return _begin(loss, polish=True)


def _begin(loss: LogLoss, *, polish: bool) -> tuple[Point, Array]:
    terms = loss.design.terms
    if len(loss.y) >= STRIDE * max(500, 40 * terms):
        rows = slice(None, None, STRIDE)
        weight = None if loss.weight is None else loss.weight[rows]
        design = replace(loss.design, X=loss.design.X[rows].copy())
        sample = LogLoss(design, loss.y[rows], weight, loss.l2 / STRIDE)
        start, units = _begin(sample, polish=False)
        outcome, rough = minimise(sample, start, units, steps=12, tolerance=2e-2)
        if outcome is Outcome.CONVERGED:
            return loss.at(_polish(loss, rough) if polish else rough.parameters), units
    point = loss.at(np.zeros(terms))
    # The change that moves a typical row's score by about 1. It is measured at zero, since
    # further on a runaway weight has lost its curvature, and would seem to have converged.
    return point, np.sqrt(loss.total_weight / 4 / point.hessian.diagonal())


def _polish(loss: LogLoss, rough: Point) -> Array:
    """BFGS steps from the subsample's curvature, for as long as they shrink quickly."""
    hessian = rough.hessian * STRIDE
    best = parameters = rough.parameters
    gradient, promised = loss.rough_gradient(parameters), np.inf
    while True:
        step = newton_direction(rough._replace(gradient=gradient, hessian=hessian))
        if step is None:
            return best
        # The square of how far a typical row's score would move.
        size = -float(gradient @ step) / loss.total_weight
        if not 0 <= size < min(promised / 4, 0.1):
            return best
        best, parameters = parameters, parameters + step
        # At this rate of shrinking, the next step would be too small to matter.
        if size * (size / promised or 1) < 3e-19:
            return parameters
        promised = size
        previous, gradient = gradient, loss.rough_gradient(parameters)
        change = gradient - previous
        hessian = hessian + np.outer(change, change) / (change @ step)
        hessian += np.outer(previous, previous) / (previous @ step)
