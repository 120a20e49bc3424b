"""Two Gaussian classes, and the posterior that Bayes' rule gives them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from logit_core.functions import Array, logit
from logit_core.logistic import fit_logistic
from logit_core.models import LinearModel

_NODES = np.linspace(-9, 9, 121)  # In standard deviations.
_NODE_WEIGHTS = np.exp(-(_NODES**2) / 2)
_random = np.random.RandomState(0)
# Drawn once, so that a sample moves smoothly with the densities.
_NOISE, _LOTS = _random.normal(size=6000), _random.uniform(size=6000)


@dataclass(frozen=True)
class Gaussians:
    means: tuple[float, float]
    spreads: tuple[float, float]
    prior: float  # Of class 1.

    @classmethod
    def fitted(cls, x: Array, y: Array) -> Gaussians:
        """The likeliest two bells of equal spread for these labelled points."""
        means = float(x[y == 0].mean()), float(x[y == 1].mean())
        spread = float(np.std(x - np.where(y == 1, means[1], means[0])))
        return cls(means, (spread, spread), float(y.mean()))

    def joint(self, label: int, x: ArrayLike) -> Array:
        """The class's density at x, times its prior."""
        share = self.prior if label else 1 - self.prior
        density: Array = np.exp(self._log_density(label, x))
        return share * density

    def posterior(self, x: ArrayLike) -> Array:
        return self.joint(1, x) / (self.joint(0, x) + self.joint(1, x))

    def log_odds(self, x: ArrayLike) -> Array:
        """ln likelihood ratio + ln prior odds."""
        return self._log_density(1, x) - self._log_density(0, x) + float(logit(self.prior))

    def logistic(self) -> LinearModel:
        """The best logistic model for endless data. With equal spreads it is the posterior."""
        (mean_0, mean_1), (spread_0, spread_1) = self.means, self.spreads
        if spread_0 == spread_1:
            variance = spread_0**2
            intercept = (mean_0**2 - mean_1**2) / (2 * variance) + float(logit(self.prior))
            return LinearModel(intercept, np.array([(mean_1 - mean_0) / variance]))
        x = np.concatenate([mean_0 + spread_0 * _NODES, mean_1 + spread_1 * _NODES])
        weight = np.outer([1 - self.prior, self.prior], _NODE_WEIGHTS).ravel()
        return fit_logistic(x, np.repeat([0.0, 1.0], len(_NODES)), sample_weight=weight)

    def sample(self) -> tuple[Array, Array]:
        """x and y of 6,000 cases."""
        y = (self.prior > _LOTS).astype(int)
        return np.take(self.means, y) + np.take(self.spreads, y) * _NOISE, y.astype(float)

    def _log_density(self, label: int, x: ArrayLike) -> Array:
        spread = self.spreads[label]
        distance = (np.asarray(x, dtype=float) - self.means[label]) / spread
        log_density: Array = -(distance**2) / 2 - np.log(spread * np.sqrt(2 * np.pi))
        return log_density
