"""Tests and intervals from the likelihood itself, which hold where Wald's fail."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import special

from logit_core.design import Design
from logit_core.firth import FirthLoss
from logit_core.functions import Array
from logit_core.logistic import fit_logistic, safe_start
from logit_core.models import Z_95, LogisticFit
from logit_core.newton import StopReason, minimise
from logit_core.objective import LogLoss, Objective, Point
from logit_core.progress import claim, counted

# The loss is level at its optimum, so it has twice the digits that the parameters have.
PARAMETER_TOLERANCE = 1e-5
# Far out under separation, rounding in Firth's penalty hides any smaller fall, and steps stall.
LEAST_FALL = 1e-8
END_TOLERANCE = 1e-5
MOST_INNER_STEPS = 200
MOST_TRIES = 60
# Rows × (terms + 10)² × intervals. Beyond this, profiles take seconds, and Wald's stand in.
MOST_WORK = 3e8


class RatioTest(NamedTuple):
    """A likelihood-ratio test of a model against one with `degrees` fewer terms."""

    statistic: float
    degrees: int

    @property
    def p_value(self) -> float:
        """The upper tail of the chi-squared distribution."""
        return float(special.chdtrc(self.degrees, max(self.statistic, 0)))


@dataclass(frozen=True)
class _Slice:
    """An objective on the parameters `origin + basis @ free`."""

    objective: Objective
    origin: Array
    basis: Array

    def at(self, parameters: Array) -> Point:
        whole = self.objective.at(self.origin + self.basis @ parameters)
        hessian = self.basis.T @ whole.hessian @ self.basis
        return Point(parameters, whole.loss, whole.gradient @ self.basis, hessian)


class Profile:
    """The likelihood around a fit. With `firth` it is the penalised one, as the fit's was.

    >>> X, y = np.array([[0.0]] * 4 + [[1.0]] * 4), np.array([0.0, 0, 0, 1, 0, 1, 1, 1])
    >>> profile = Profile(X, y, None, fit_logistic(X, y))
    >>> round(profile.test([0]).p_value, 3), profile.intervals(np.array([[0, 1]])).round(2)
    (0.148, array([[-0.74,  6.04]]))
    """

    def __init__(
        self, X: Array, y: Array, weight: Array | None, fit: LogisticFit, firth: bool = False
    ) -> None:
        self._X, self._y, self._weight, self._fit, self._firth = X, y, weight, fit, firth

    def affords(self, intervals: int) -> bool:
        """Return whether so many profile intervals are quick to find."""
        rows, terms = self._X.shape
        return bool(rows * (terms + 10) ** 2 * intervals <= MOST_WORK)

    def test(self, columns: Sequence[int]) -> RatioTest:
        """Test whether the weights of these columns of X are all 0."""
        if self._firth:
            rise = self._least_loss_without(columns) - self._least_loss
        else:
            claim(self._X.nbytes)
            rest = np.delete(self._X, list(columns), axis=1)
            reduced = fit_logistic(rest, self._y, sample_weight=self._weight)
            rise = self._fit.log_likelihood - reduced.log_likelihood
        return RatioTest(2 * rise, len(columns))

    @np.errstate(over="ignore", invalid="ignore", divide="ignore")
    def intervals(self, rows: Array) -> Array:
        """Return the 95% interval of row · (b, w) for each row, shape (rows, 2).

        They are profile intervals if the table `affords` them, and otherwise Wald's.
        """
        slopes = rows @ self._fit.covariance_root
        errors = np.hypot.reduce(slopes, axis=1)
        reaches = np.tile([-Z_95, Z_95], (len(rows), 1))
        if self.affords(len(rows)):
            for place in counted(range(len(rows))):
                heading = slopes[place] / errors[place]
                reaches[place] = -self._reach(-heading), self._reach(heading)
        ends: Array = (rows @ self._fit.parameters)[:, None] + errors[:, None] * reaches
        return ends

    @cached_property
    def _whitened(self) -> _Slice:
        """The loss with the fit at the origin, and a standard error as the unit each way."""
        loss, _, _ = safe_start(LogLoss(Design.centred(self._X), self._y, self._weight))
        to_raw = loss.design.to_raw
        return _Slice(
            FirthLoss(loss) if self._firth else loss,
            np.linalg.solve(to_raw, self._fit.parameters),
            np.linalg.solve(to_raw, self._fit.covariance_root),
        )

    @cached_property
    def _least_loss(self) -> float:
        return self._whitened.at(np.zeros(len(self._fit.parameters))).loss

    def _lowest(self, starts: list[Array], basis: Array) -> tuple[bool, Array, float]:
        """Descend along the basis from the best start. Returns success, the place and its loss."""
        slices = [_Slice(self._whitened, start, basis) for start in starts]
        free = basis.shape[1]
        points = [one.at(np.zeros(free)) for one in slices]
        best = int(np.argmin([point.loss for point in points]))
        outcome, point = minimise(
            slices[best],
            points[best],
            np.ones(free),
            steps=MOST_INNER_STEPS,
            tolerance=PARAMETER_TOLERANCE,
            least_fall=LEAST_FALL,
        )
        return outcome is StopReason.CONVERGED, starts[best] + basis @ point.parameters, point.loss

    @np.errstate(over="ignore", invalid="ignore", divide="ignore")
    def _least_loss_without(self, columns: Sequence[int]) -> float:
        """The penalty stays that of all the terms, so that the two losses can be compared."""
        root, parameters = self._fit.covariance_root, self._fit.parameters
        held = [column + 1 for column in columns]
        basis = _orthogonal_to(root[held])
        all_zero = np.linalg.solve(root, -parameters)
        nearest = all_zero - basis @ (all_zero @ basis)
        _, _, loss = self._lowest([nearest, all_zero], basis)
        return loss

    def _reach(self, heading: Array) -> float:
        """Return how many standard errors along `heading` the interval ends.

        The root of twice the rise in loss is nearly straight, so the secant method suits it.
        """
        basis = _orthogonal_to(heading[None])
        inside, outside = 0.0, math.inf
        known, known_root, course = 0.0, 0.0, heading
        distance = Z_95
        for _ in range(MOST_TRIES):
            found, place, loss = self._lowest([distance * course], basis)
            if not found:
                distance = (known + distance) / 2
                continue
            root = math.sqrt(2 * max(loss - self._least_loss, 0))
            if root < Z_95:
                inside = distance
            else:
                outside = distance
            slope = (root - known_root) / (distance - known)
            known, known_root, course = distance, root, place / distance
            aimed = distance + (Z_95 - root) / slope if slope > 0 else math.inf
            if abs(root - Z_95) < END_TOLERANCE:
                return aimed if slope > 0 else distance
            farthest = min(outside, 4 * distance)
            distance = aimed if inside < aimed < farthest else (inside + farthest) / 2
            if distance == known:
                break
        return distance


def _orthogonal_to(rows: Array) -> Array:
    """Return orthonormal columns that span all directions at right angles to these rows."""
    basis: Array = np.linalg.qr(rows.T, mode="complete")[0][:, len(rows) :]
    return basis
