"""Firth's bias-reduced fit, which stays finite under separation."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from logit_core import checks
from logit_core.design import Design, cholesky, invert
from logit_core.errors import ConvergenceError, SeparationError
from logit_core.functions import Array, sigmoid, sigmoid_derivative
from logit_core.logistic import begin, finish, fit_logistic
from logit_core.models import LogisticFit
from logit_core.newton import SINGULAR_PIVOT, Outcome, minimise
from logit_core.objective import LogLoss, Point


@dataclass(frozen=True)
class FirthLoss:
    """The log loss less half the log-determinant of the Fisher information."""

    plain: LogLoss

    def at(self, parameters: Array) -> Point:
        point = self.plain.at(parameters)
        factor = cholesky(point.hessian, SINGULAR_PIVOT)
        if factor is None:
            return point._replace(loss=np.inf, separates=False)
        inverse = invert(factor)
        gradient, hessian = point.gradient.copy(), point.hessian.copy()
        for _, terms in self.plain.design.blocks():
            score = parameters @ terms
            variance = sigmoid_derivative(score)
            leverage = variance * np.square(inverse @ terms).sum(axis=0)
            gradient -= terms @ (leverage * (0.5 - sigmoid(score)))
            # The exact Hessian costs a factor of d more. This one counts each row's leverage
            # as extra weight, which is what the penalty amounts to.
            hessian += (terms * (leverage * variance)) @ terms.T
        prior = float(np.log(factor.diagonal()).sum())
        return Point(parameters, point.loss - prior, gradient, hessian)


@np.errstate(over="ignore", invalid="ignore", divide="ignore")
def fit_firth(X: ArrayLike, y: ArrayLike) -> LogisticFit:
    """Maximise the likelihood times Jeffreys' prior. `log_likelihood` leaves the prior out."""
    X, y, _ = checks.two_classes(X, y)
    plain, start, units = begin(LogLoss(Design.centred(X), y))
    loss = FirthLoss(plain)
    outcome, point = minimise(loss, loss.at(start.parameters), units, steps=1000, tolerance=1e-10)
    if outcome is not Outcome.CONVERGED:
        raise ConvergenceError
    optimum = plain.at(point.parameters)
    return finish(plain.design, optimum.parameters, optimum.hessian, -optimum.loss)


def fit_despite_separation(X: ArrayLike, y: ArrayLike) -> tuple[LogisticFit, bool]:
    """The ordinary fit, or Firth's where there is none; and whether it is Firth's."""
    try:
        return fit_logistic(X, y), False
    except SeparationError:
        return fit_firth(X, y), True
