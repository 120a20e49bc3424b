"""The maximum-likelihood fit."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from logit_core import checks
from logit_core.design import SAFE_PIVOT, Design, cholesky, invert
from logit_core.errors import ConvergenceError, InputError, SeparationError
from logit_core.functions import Array
from logit_core.head_start import first_point
from logit_core.models import LogisticFit
from logit_core.newton import Outcome, minimise
from logit_core.objective import LogLoss, Point
from logit_core.separation import refuse_if_separated

# Fits that exist nearly always end within this many steps; the rest are worth a linear program.
USUAL_STEPS = 20


@np.errstate(over="ignore", invalid="ignore", divide="ignore")
def fit_logistic(
    X: ArrayLike,
    y: ArrayLike,
    *,
    l2: float = 0.0,
    sample_weight: ArrayLike | None = None,
    fit_intercept: bool = True,
) -> LogisticFit:
    """Fit P(y = 1) = sigmoid(w·x + b). X has shape (n,) or (n, d); y holds 0 and 1.

    `l2` is scikit-learn's 1/C. A row of weight k counts as k rows.
    Raises SeparationError if no finite fit exists, and CollinearityError if many do.
    """
    if not 0 <= l2 < np.inf:
        raise InputError("penalty", "l2 must be finite and not negative, not {l2}.", l2=l2)
    X, y, weight = checks.two_classes(X, y, sample_weight)
    loss, point, units = begin(LogLoss(Design.centred(X, fit_intercept), y, weight, l2))
    outcome, point = minimise(loss, point, units, steps=USUAL_STEPS)
    if outcome is Outcome.SEPARATED:
        raise SeparationError("complete", (loss.design.to_raw @ point.parameters)[1:].tolist())
    if outcome is Outcome.UNDECIDED:
        loss, point, margins = _centre_on_overlap(loss, point)
        if not l2:
            refuse_if_separated(loss, margins)
        outcome, point = minimise(loss, point, units, steps=1000, tolerance=1e-8)
    if outcome is not Outcome.CONVERGED:
        raise ConvergenceError
    penalty = float(point.parameters @ loss.ridge @ point.parameters) / 2 if l2 else 0.0
    return finish(loss.design, point.parameters, point.hessian, penalty - point.loss)


def begin(loss: LogLoss) -> tuple[LogLoss, Point, Array]:
    """The first iterate, on terms that are safe to square."""
    point, units = first_point(loss)
    if cholesky(point.hessian, SAFE_PIVOT) is None:
        loss = loss.on(loss.design.whitened(loss.l2))
        point, units = first_point(loss)
    return loss, point, units


def finish(
    design: Design, parameters: Array, information: Array, log_likelihood: float
) -> LogisticFit:
    """The optimum in the caller's units."""
    factor = cholesky(information, 0)
    if factor is None:
        raise ConvergenceError
    raw = design.to_raw @ parameters
    root = design.to_raw @ invert(factor).T
    return LogisticFit(float(raw[0]), raw[1:], float(log_likelihood), root)


def _centre_on_overlap(loss: LogLoss, point: Point) -> tuple[LogLoss, Point, Array]:
    """Move the origin to the worst-fitted row: near separation, the digits are needed there."""
    design = loss.design
    scores = np.concatenate([point.parameters @ terms for _, terms in design.blocks()])
    margins = -scores * loss.against
    if not design.intercept or design.whitening is not None:
        return loss, point, margins
    worst = margins.argmin()
    moved = loss.on(replace(design, centre=design.X[worst]))
    return moved, moved.at(np.r_[scores[worst], point.parameters[1:]]), margins
