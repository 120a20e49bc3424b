"""Two class densities, and the posterior that follows from them."""

from logit_explorer.scenes.bayes.scene import BayesScene

__all__ = ["BayesScene"]
