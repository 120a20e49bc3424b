"""The rise in a feature for which its odds ratio is told."""

import math
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from logit_core.tables.report import Report


def step_for(report: Report, place: int) -> float:
    """The rise for which a term's odds ratio is told: the chosen unit, or one that suits."""
    term, weight = report.design[place], abs(float(report.fit.coef[place]))
    if term.times:  # In its factors' units, so that the odds ratios can be multiplied.
        shown = [factor for factor in term.factors if factor in report.design]
        return math.prod(step_for(report, report.design.index(factor)) for factor in shown)
    if term.name in report.model.units:
        return report.model.units[term.name]
    if term.name != term.column:
        return 1
    spread = float(np.ptp(report.X[:, place]))
    step = 10.0 ** math.floor(math.log10(spread / 2))
    # A rise of 1 says little if no two rows differ by as much, or if its odds ratio is extreme.
    if spread < 1 or weight >= 20:
        return min(step, 1)
    return max(step, 1) if weight <= 0.01 else 1
