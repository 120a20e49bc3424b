"""The decision boundary under a threshold, in one, two and three features."""

from logit_explorer.scenes.boundary.scene import BoundaryScene

__all__ = ["BoundaryScene"]
