"""Probability, odds and logit on linked scales; and what one weight does to each."""

from logit_explorer.scenes.odds.scene import OddsScene

__all__ = ["OddsScene"]
