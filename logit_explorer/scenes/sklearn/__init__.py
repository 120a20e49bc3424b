"""Small experiments with scikit-learn's LogisticRegression."""

from logit_explorer.scenes.sklearn.scene import SklearnScene

__all__ = ["SklearnScene"]
