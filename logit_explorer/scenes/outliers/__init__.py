"""Points to add, drag, flip and delete, under a least-squares line and a logistic curve."""

from logit_explorer.scenes.outliers.scene import OutliersScene

__all__ = ["OutliersScene"]
