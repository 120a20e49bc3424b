"""A start near the optimum: so near that a large table needs its Hessian only once.

Nothing here has to be exact: Newton's method follows, and decides for itself when it is done.
"""

from dataclasses import replace

import numpy as np

from logit_core.functions import Array
from logit_core.newton import StopReason, descend, minimise, newton_direction
from logit_core.objective import LogLoss, Point

# A subsample takes one row in this many.
STRIDE = 11
# A smaller subsample says too little of the whole.
LEAST_SAMPLE_ROWS = 500
LEAST_SAMPLE_ROWS_PER_TERM = 40
SAMPLE_STEPS = 12
SAMPLE_TOLERANCE = 2e-2
# Nearer to separation, a longer first step would overshoot.
MOST_EXPLAINED = 0.6

# A step's size is the square of how far it would move a typical row's score.
LARGEST_STEP_SIZE = 0.1
NEGLIGIBLE_STEP_SIZE = 3e-19
# A larger step needs only single precision, in which the exponential is several times as fast.
COARSE_STEP_SIZE = 1e-14
# Each step must be this many times smaller than the one before.
LEAST_SHRINKAGE = 4


def first_point(loss: LogLoss, *, polish: bool = True) -> tuple[Point, Array]:
    """Return the first iterate, and each parameter's unit.

    A large table starts from a subsample's fit, refined on all the rows if `polish` is true.
    A small one starts from zero. A unit is the change that moves a typical row's score by about 1.
    """
    term_count = loss.design.term_count
    least_sample_rows = max(LEAST_SAMPLE_ROWS, LEAST_SAMPLE_ROWS_PER_TERM * term_count)
    if len(loss.y) >= STRIDE * least_sample_rows:
        sample = _subsample(loss)
        start, units = first_point(sample, polish=False)
        outcome, sample_fit = minimise(
            sample, start, units, steps=SAMPLE_STEPS, tolerance=SAMPLE_TOLERANCE
        )
        if outcome is StopReason.CONVERGED:
            parameters = _polish(loss, sample_fit) if polish else sample_fit.parameters
            return loss.at(parameters), units
    point = loss.at(np.zeros(term_count))
    # Units are measured at zero, where p (1 - p) is 1/4 in every row. Further on, a runaway
    # weight has lost its curvature, and would seem to have converged.
    units = np.sqrt(loss.total_weight / 4 / point.hessian.diagonal())
    return point, units


def first_step(loss: LogLoss, zero: Point) -> Point:
    """Go from zero to about where a linear discriminant would, which saves a step or two.

    Newton's step from zero is a least-squares fit, and falls short by the share that it explains.
    """
    step = newton_direction(zero)
    if step is None:
        return zero
    explained = -float(zero.gradient.dot(step)) / loss.total_weight
    return descend(loss, zero, step / (1 - min(explained, MOST_EXPLAINED))) or zero


def _subsample(loss: LogLoss) -> LogLoss:
    """Return the loss of evenly spaced rows, with its share of the penalty."""
    rows = slice(None, None, STRIDE)
    design = replace(loss.design, X=loss.design.X[rows].copy())
    weight = None if loss.weight is None else loss.weight[rows]
    return LogLoss(design, loss.y[rows], weight, loss.l2 / STRIDE)


def _polish(loss: LogLoss, sample_fit: Point) -> Array:
    """Take BFGS steps from the subsample's fit, for as long as they shrink quickly."""
    hessian = sample_fit.hessian * STRIDE
    parameters = sample_fit.parameters
    gradient = loss.rough_gradient(parameters, np.float32)
    # Parameters are trusted once the step from them has proved small.
    trusted = parameters
    previous_size = np.inf
    while True:
        step = newton_direction(sample_fit._replace(gradient=gradient, hessian=hessian))
        if step is None:
            return trusted
        size = -float(gradient @ step) / loss.total_weight
        allowed_size = min(previous_size / LEAST_SHRINKAGE, LARGEST_STEP_SIZE)
        if not 0 <= size < allowed_size:
            return trusted
        trusted = parameters
        parameters = parameters + step

        # The first step gives no rate of shrinking, so none is assumed.
        rate = 1.0 if previous_size == np.inf else size / previous_size
        expected_next_size = size * rate
        if expected_next_size < NEGLIGIBLE_STEP_SIZE:
            return parameters
        previous_size = size

        precision = np.float32 if expected_next_size > COARSE_STEP_SIZE else np.float64
        new_gradient = loss.rough_gradient(parameters, precision)
        hessian = _bfgs_update(hessian, step, gradient, new_gradient)
        gradient = new_gradient


def _bfgs_update(hessian: Array, step: Array, gradient: Array, new_gradient: Array) -> Array:
    """Return the Hessian, corrected by how the gradient changed over a full Newton step."""
    change = new_gradient - gradient
    updated: Array = hessian + np.outer(change, change) / (change @ step)
    # The textbook's second term, in which hessian @ step is -gradient.
    updated += np.outer(gradient, gradient) / (gradient @ step)
    return updated
