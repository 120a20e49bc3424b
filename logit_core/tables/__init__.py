"""From a spreadsheet's bytes to a fit with named terms."""

from logit_core.tables.fitting import example_report, fit_table
from logit_core.tables.questions import Question
from logit_core.tables.reading import read_table
from logit_core.tables.report import Report

__all__ = ["Question", "Report", "example_report", "fit_table", "read_table"]
