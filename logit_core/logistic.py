"""The maximum-likelihood fit."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from logit_core import checks
from logit_core.design import SAFE_PIVOT, Design, cholesky, invert
from logit_core.errors import ConvergenceError, InputError, SeparationError
from logit_core.functions import Array
from logit_core.head_start import first_point, first_step
from logit_core.models import LogisticFit
from logit_core.newton import StopReason, minimise
from logit_core.objective import LogLoss, Point
from logit_core.separation import refuse_if_separated

# Fits that exist nearly always end within this many steps; the rest are worth a linear program.
USUAL_STEPS = 20
MOST_STEPS = 1000
# A fit that is nearly separated has fewer digits to give.
NEAR_SEPARATION_TOLERANCE = 1e-8


@np.errstate(over="ignore", invalid="ignore", divide="ignore")
def fit_logistic(
    X: ArrayLike,
    y: ArrayLike,
    *,
    l2: float = 0.0,
    sample_weight: ArrayLike | None = None,
    fit_intercept: bool = True,
) -> LogisticFit:
    """Fit P(y = 1) = sigmoid(w·x + b) by maximum likelihood.

    Args:
        X: The features, shape (n,) or (n, d).
        y: The labels, 0 and 1, shape (n,).
        l2: The strength of a penalty, l2 |w|² / 2. This is scikit-learn's alpha, or 1/C.
        sample_weight: Each row's weight, shape (n,). A row of weight k counts as k rows.
        fit_intercept: If false, b is held at 0.

    Returns:
        The fitted model, with its standard errors.

    Raises:
        SeparationError: If a boundary splits the classes, so that no finite fit exists.
        CollinearityError: If a column is redundant, so that many fits are equally good.
        ConvergenceError: If the solver stops short of the optimum.
        InputError: For NaN or infinity, shapes that do not match, other labels, a single
            class, or a negative weight or penalty.

    Example:
        >>> fit = fit_logistic([0, 0, 0, 0, 1, 1, 1, 1], [0, 0, 0, 1, 0, 1, 1, 1])
        >>> round(fit.intercept, 3), fit.coef.round(3)
        (-1.099, array([2.197]))
        >>> fit.predict_proba([0, 1]).round(3)
        array([0.25, 0.75])
    """
    if not 0 <= l2 < np.inf:
        raise InputError("penalty", "l2 must be finite and not negative, not {l2}.", l2=l2)
    X, y, weight = checks.two_classes(X, y, sample_weight)
    design = Design.centred(X, fit_intercept)
    loss, point, units = safe_start(LogLoss(design, y, weight, l2))
    is_at_zero = not np.count_nonzero(point.parameters)
    if is_at_zero:
        point = first_step(loss, point)
    outcome, point = minimise(loss, point, units, steps=USUAL_STEPS)
    if outcome is StopReason.SEPARATED:
        raw = loss.design.to_raw @ point.parameters
        raise SeparationError("complete", raw[1:].tolist())
    if outcome is StopReason.UNDECIDED:
        loss, point, margins = _centre_on_worst_row(loss, point)
        if not l2:
            refuse_if_separated(loss, margins)
        outcome, point = minimise(
            loss, point, units, steps=MOST_STEPS, tolerance=NEAR_SEPARATION_TOLERANCE
        )
    if outcome is not StopReason.CONVERGED:
        raise ConvergenceError
    penalty = float(point.parameters @ loss.ridge @ point.parameters) / 2 if l2 else 0.0
    log_likelihood = penalty - point.loss
    return to_fit(loss.design, point.parameters, point.hessian, log_likelihood)


def safe_start(loss: LogLoss) -> tuple[LogLoss, Point, Array]:
    """Return the loss on terms that are safe to square, its first iterate, and their units."""
    point, units = first_point(loss)
    if cholesky(point.hessian, SAFE_PIVOT) is None:
        loss = loss.with_design(loss.design.whitened(loss.l2))
        point, units = first_point(loss)
    return loss, point, units


def to_fit(design: Design, parameters: Array, hessian: Array, log_likelihood: float) -> LogisticFit:
    """Return an optimum as a fit in the caller's units."""
    factor = cholesky(hessian, least_pivot=0)
    if factor is None:
        raise ConvergenceError
    raw = design.to_raw @ parameters
    covariance_root = design.to_raw @ invert(factor).T
    return LogisticFit(float(raw[0]), raw[1:], float(log_likelihood), covariance_root)


def _centre_on_worst_row(loss: LogLoss, point: Point) -> tuple[LogLoss, Point, Array]:
    """Move the origin to the worst-fitted row: near separation, the digits are needed there.

    Returns the loss and the iterate about that origin, and each row's margin.
    """
    design = loss.design
    scores = np.concatenate([point.parameters @ terms for _, terms in design.blocks()])
    margins = -scores * loss.slope_sign
    can_move = design.intercept and design.whitening is None
    if not can_move:
        return loss, point, margins
    worst_row = margins.argmin()
    moved = loss.with_design(replace(design, centre=design.X[worst_row]))
    # The intercept is the score at the origin.
    parameters = np.r_[scores[worst_row], point.parameters[1:]]
    return moved, moved.at(parameters), margins
