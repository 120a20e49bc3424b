"""What a fit returns."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from logit_core import checks
from logit_core.errors import InputError
from logit_core.functions import Array, sigmoid
from logit_core.routines import routines

# A 95% interval reaches this many standard errors to each side.
Z_95 = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, eq=False)
class LinearModel:
    """A score that is linear in the features: z = w·x + b.

    Attributes:
        intercept: b.
        coef: w, shape (d,).

    Example:
        >>> model = LinearModel(intercept=-1.0, coef=np.array([2.0]))
        >>> model.score([0, 3])
        array([-1.,  5.])
    """

    intercept: float
    coef: Array

    @property
    def parameters(self) -> Array:
        """The intercept and then the weights, shape (d + 1,).

        Example:
            >>> LinearModel(-1.0, np.array([2.0, 3.0])).parameters
            array([-1.,  2.,  3.])
        """
        return np.concatenate([[self.intercept], self.coef])

    def score(self, X: ArrayLike) -> Array:
        """Compute w·x + b for each row.

        Args:
            X: The rows, shape (n, d); or (n,) for a model of one feature.

        Returns:
            The scores, shape (n,).

        Raises:
            InputError: If X has another shape, or holds anything but finite numbers.

        Example:
            >>> LinearModel(-1.0, np.array([2.0, 3.0])).score([[0, 0], [1, 1]])
            array([-1.,  4.])
        """
        scores: Array = self._checked_rows(X) @ self.coef + self.intercept
        return scores

    def _checked_rows(self, X: ArrayLike) -> Array:
        rows = checks.matrix(X)
        if rows.shape[1] != len(self.coef):
            raise InputError(
                "shape",
                "X must have shape (n, {columns}), not {shape}.",
                columns=len(self.coef),
                shape=np.shape(X),
            )
        checks.require_finite(rows, "X")
        return rows


@dataclass(frozen=True, eq=False)
class LogisticFit(LinearModel):
    """A fitted logistic model, P(y = 1) = sigmoid(w·x + b), with its uncertainty.

    Attributes:
        intercept: b.
        coef: w, shape (d,). Each is the logarithm of an odds ratio.
        log_likelihood: Of the fitted rows, without any penalty.
        covariance_root: The parameters' covariance is root @ root.T. It is kept as a root, since
            squaring it loses the digits that an interval for a timestamp needs.

    Example:
        >>> from logit_core import fit_logistic
        >>> fit = fit_logistic([0, 0, 0, 0, 1, 1, 1, 1], [0, 0, 0, 1, 0, 1, 1, 1])
        >>> np.exp(fit.coef).round(3), round(fit.log_likelihood, 3)
        (array([9.]), -4.499)
    """

    log_likelihood: float
    covariance_root: Array

    @property
    def std_errors(self) -> Array:
        """The standard error of each of `parameters`, shape (d + 1,).

        Example:
            >>> from logit_core import fit_logistic
            >>> fit = fit_logistic([0, 0, 0, 0, 1, 1, 1, 1], [0, 0, 0, 1, 0, 1, 1, 1])
            >>> fit.std_errors.round(3)
            array([1.155, 1.633])
        """
        # The length of each row. hypot squares nothing, so it cannot overflow.
        return np.asarray(np.hypot.reduce(self.covariance_root, axis=1, initial=0.0))

    @property
    def p_values(self) -> Array:
        """A two-sided Wald test of each of `parameters` against 0, shape (d + 1,).

        An intercept that was held at 0 has no test, and gives NaN.

        Example:
            >>> from logit_core import fit_logistic
            >>> fit = fit_logistic([0, 0, 0, 0, 1, 1, 1, 1], [0, 0, 0, 1, 0, 1, 1, 1])
            >>> fit.p_values.round(3)
            array([0.341, 0.178])
        """
        with np.errstate(invalid="ignore"):
            errors_from_zero = np.abs(self.parameters / self.std_errors)
        both_tails: Array = 2 * routines.normal_share_below(-errors_from_zero)
        return both_tails

    @property
    def intervals(self) -> Array:
        """The 95% Wald interval of each of `parameters`, shape (d + 1, 2).

        Example:
            >>> from logit_core import fit_logistic
            >>> fit = fit_logistic([0, 0, 0, 0, 1, 1, 1, 1], [0, 0, 0, 1, 0, 1, 1, 1])
            >>> fit.intervals.round(1)
            array([[-3.4,  1.2],
                   [-1. ,  5.4]])
        """
        return _wald_intervals(self.parameters, self.std_errors)

    def predict_proba(self, X: ArrayLike) -> Array:
        """Compute P(y = 1) for each row.

        Args:
            X: The rows, shape (n, d); or (n,) for a model of one feature.

        Returns:
            The probabilities, shape (n,).

        Raises:
            InputError: If X has another shape, or holds anything but finite numbers.

        Example:
            >>> from logit_core import fit_logistic
            >>> fit = fit_logistic([0, 0, 0, 0, 1, 1, 1, 1], [0, 0, 0, 1, 0, 1, 1, 1])
            >>> fit.predict_proba([0, 0.5, 1]).round(3)
            array([0.25, 0.5 , 0.75])
        """
        return sigmoid(self.score(X))

    def predict_interval(self, X: ArrayLike) -> Array:
        """Compute a 95% interval for each row's probability, from its score's Wald interval.

        Args:
            X: The rows, shape (n, d); or (n,) for a model of one feature.

        Returns:
            The lower and upper ends, shape (n, 2).

        Raises:
            InputError: If X has another shape, or holds anything but finite numbers.

        Example:
            >>> from logit_core import fit_logistic
            >>> fit = fit_logistic([0, 0, 0, 0, 1, 1, 1, 1], [0, 0, 0, 1, 0, 1, 1, 1])
            >>> fit.predict_interval([1]).round(2)
            array([[0.24, 0.97]])
        """
        # A score's standard error is the length of (1, x) @ root.
        root = self.covariance_root
        score_errors = np.linalg.norm(root[0] + self._checked_rows(X) @ root[1:], axis=1)
        return sigmoid(_wald_intervals(self.score(X), score_errors))


def _wald_intervals(estimates: Array, std_errors: Array) -> Array:
    """Return the 95% interval around each estimate, shape (n, 2)."""
    ends: Array = estimates[:, None] + np.outer(std_errors, [-Z_95, Z_95])
    return ends
