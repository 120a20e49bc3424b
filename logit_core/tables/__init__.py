"""From a spreadsheet's bytes to a fit with named terms."""

from logit_core.tables.reading import read_table
from logit_core.tables.report import Report, fit_table

__all__ = ["Report", "fit_table", "read_table"]
