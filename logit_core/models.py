"""What a fit returns."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from logit_core import checks
from logit_core.errors import InputError
from logit_core.functions import Array, sigmoid

Z_95 = float(special.ndtri(0.975))


@dataclass(frozen=True, eq=False)
class LinearModel:
    intercept: float
    coef: Array

    @property
    def parameters(self) -> Array:
        """(d + 1,), intercept first."""
        return np.concatenate([[self.intercept], self.coef])

    def score(self, X: ArrayLike) -> Array:
        """w·x + b for each row."""
        scores: Array = self._rows(X) @ self.coef + self.intercept
        return scores

    def _rows(self, X: ArrayLike) -> Array:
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
    log_likelihood: float
    # Covariance = root @ root.T. Kept as a root, since squaring it loses the digits that
    # an interval for a timestamp needs.
    covariance_root: Array

    @property
    def std_errors(self) -> Array:
        """(d + 1,), intercept first."""
        return np.asarray(np.hypot.reduce(self.covariance_root, axis=1, initial=0.0))

    @property
    def p_values(self) -> Array:
        """Two-sided Wald tests of each parameter against 0."""
        p: Array = 2 * special.ndtr(-np.abs(self.parameters / self.std_errors))
        return p

    @property
    def intervals(self) -> Array:
        """95% Wald intervals, shape (d + 1, 2)."""
        ends: Array = self.parameters[:, None] + np.outer(self.std_errors, [-Z_95, Z_95])
        return ends

    def predict_proba(self, X: ArrayLike) -> Array:
        """P(y = 1) for each row."""
        p: Array = sigmoid(self.score(X))
        return p

    def predict_interval(self, X: ArrayLike) -> Array:
        """A 95% interval for each row's probability, shape (n, 2)."""
        root = self.covariance_root
        error = np.linalg.norm(root[0] + self._rows(X) @ root[1:], axis=1)
        ends: Array = sigmoid(self.score(X)[:, None] + np.outer(error, [-Z_95, Z_95]))
        return ends
