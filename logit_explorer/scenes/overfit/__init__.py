"""Whether a fit holds on new data: other samples, held-out rows, and a penalty."""

from logit_explorer.scenes.overfit.scene import OverfitScene

__all__ = ["OverfitScene"]
