"""A fitted table: its odds ratios, its threshold, and a what-if calculator."""

from logit_explorer.scenes.report.scene import ReportScene

__all__ = ["ReportScene"]
