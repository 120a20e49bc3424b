"""The sigmoid above its derivative, and the two ways from the logit to its formula."""

from logit_explorer.scenes.sigmoid.scene import SigmoidScene

__all__ = ["SigmoidScene"]
