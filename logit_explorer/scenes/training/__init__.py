"""The loss over (w, b), and two ways down it."""

from logit_explorer.scenes.training.scene import TrainingScene

__all__ = ["TrainingScene"]
