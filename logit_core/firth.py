"""Firth's bias-reduced fit, which stays finite under separation."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from logit_core import checks
from logit_core.design import Design, cholesky, invert
from logit_core.errors import ConvergenceError, SeparationError
from logit_core.functions import Array, sigmoid, sigmoid_derivative
from logit_core.logistic import MOST_STEPS, fit_logistic, safe_start, to_fit
from logit_core.models import LogisticFit
from logit_core.newton import SINGULAR_PIVOT, StopReason, minimise
from logit_core.objective import LogLoss, Point

# With an inexact Hessian the steps shrink slowly, so a small one is weaker proof of the end.
TOLERANCE = 1e-10
LEAST_EXACT_ROWS, EXACT_ROWS_PER_TERM = 40, 6


@dataclass(frozen=True)
class FirthLoss:
    """The log loss less half the log-determinant of the Fisher information."""

    log_loss: LogLoss

    def at(self, parameters: Array) -> Point:
        """Return the loss and its gradient at these parameters, and an approximate Hessian."""
        point = self.log_loss.at(parameters)
        factor = cholesky(point.hessian, SINGULAR_PIVOT)
        if factor is None:
            return point._replace(loss=np.inf, separates=False)
        inverse_factor = invert(factor)
        gradient = point.gradient.copy()
        hessian = point.hessian.copy()
        weight = self.log_loss.weight
        leverages = []
        for rows, terms in self.log_loss.design.blocks():
            score = parameters @ terms
            variance = sigmoid_derivative(score)
            leverage = variance * np.square(inverse_factor @ terms).sum(axis=0)
            if weight is not None:
                leverage *= weight[rows]
            gradient -= terms @ (leverage * (0.5 - sigmoid(score)))
            # The exact Hessian needs every pair of rows. This one counts each row's leverage
            # as extra weight, which is what the penalty amounts to.
            hessian += (terms * (leverage * variance)) @ terms.T
            leverages.append(leverage)
        sharper = hessian + self._correction(parameters, np.concatenate(leverages), inverse_factor)
        # Far from the optimum, the true loss need not curve upwards.
        if cholesky(sharper, SINGULAR_PIVOT) is not None:
            hessian = sharper
        half_log_determinant = float(np.log(factor.diagonal()).sum())
        return Point(parameters, point.loss - half_log_determinant, gradient, hessian)

    def _correction(self, parameters: Array, leverages: Array, inverse_factor: Array) -> Array:
        """Return what makes the Hessian exact among the rows of the highest leverage."""
        count = min(LEAST_EXACT_ROWS + EXACT_ROWS_PER_TERM * len(parameters), len(leverages))
        rows = np.argpartition(leverages, -count)[-count:]
        design = self.log_loss.design
        terms = replace(design, X=design.X[rows]).terms(slice(None))
        score, leverage = parameters @ terms, leverages[rows]
        whitened = inverse_factor @ terms
        directions = whitened / np.linalg.norm(whitened, axis=0)
        pulls = terms * (leverage * (1 - 2 * sigmoid(score)))
        between_rows = pulls @ np.square(directions.T @ directions) @ pulls.T / 2
        within_rows = (terms * (leverage * (2 * sigmoid_derivative(score) - 0.5))) @ terms.T
        correction: Array = between_rows + within_rows
        return correction


@np.errstate(over="ignore", invalid="ignore", divide="ignore")
def fit_firth(X: ArrayLike, y: ArrayLike, *, sample_weight: ArrayLike | None = None) -> LogisticFit:
    """Fit P(y = 1) = sigmoid(w·x + b) by maximising the likelihood times Jeffreys' prior.

    Args:
        X: The features, shape (n,) or (n, d).
        y: The labels, 0 and 1, shape (n,).
        sample_weight: Each row's weight, shape (n,). A row of weight k counts as k rows.

    Returns:
        The fitted model, which is finite even if the classes are separated. Its
        `log_likelihood` and `std_errors` leave the prior out.

    Raises:
        CollinearityError: If a column is redundant.
        ConvergenceError: If the solver stops short of the optimum.
        InputError: For NaN or infinity, shapes that do not match, other labels, or a single class.

    Example:
        For two groups, the prior adds half a row of each class to each group.

        >>> fit = fit_firth([0, 0, 0, 1, 1, 1], [0, 0, 0, 1, 1, 1])
        >>> fit.predict_proba([0, 1]).round(3)
        array([0.125, 0.875])
    """
    X, y, weight = checks.two_classes(X, y, sample_weight)
    log_loss, start, units = safe_start(LogLoss(Design.centred(X), y, weight))
    firth_loss = FirthLoss(log_loss)
    start = firth_loss.at(start.parameters)
    outcome, point = minimise(firth_loss, start, units, steps=MOST_STEPS, tolerance=TOLERANCE)
    if outcome is not StopReason.CONVERGED:
        raise ConvergenceError
    optimum = log_loss.at(point.parameters)
    return to_fit(log_loss.design, optimum.parameters, optimum.hessian, -optimum.loss)


def fit_despite_separation(
    X: ArrayLike, y: ArrayLike, weight: ArrayLike | None = None
) -> tuple[LogisticFit, bool]:
    """Return the ordinary fit, or Firth's where there is none; and whether it is Firth's."""
    try:
        return fit_logistic(X, y, sample_weight=weight), False
    except SeparationError:
        return fit_firth(X, y, sample_weight=weight), True
