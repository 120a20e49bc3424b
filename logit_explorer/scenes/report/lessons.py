"""A report's rows, for a lesson to show."""

import numpy as np

from logit_core.datasets import Dataset
from logit_core.tables import Report
from logit_explorer.scenes.registry import OWN_FEATURES
from logit_explorer.words import Words

LESSONS = ("boundary", "outliers")
MOST_CASES = 1_000_000


def lesson_data(report: Report, features: list[str], lesson: str, say: Words) -> Dataset:
    """A lesson knows no weights, so each case gets a row; in proportion, if they are too many."""
    names = features[: OWN_FEATURES[lesson]]
    values = dict(zip((one.name for one in report.encoding.features), report.values, strict=True))
    cases = np.arange(len(report.y))
    if report.weight is not None:
        are_whole = not (report.weight % 1).any() and report.cases <= MOST_CASES
        shares = report.weight if are_whole else report.weight * MOST_CASES / 10 / report.cases
        cases = cases.repeat(np.ceil(shares).astype(int))
    X = np.column_stack([values[name][cases] for name in names])
    rest = next(iter(report.others)) if len(report.others) == 1 else say("rest")
    rows = report.rows[cases].astype(float)
    return Dataset(X, report.y[cases], tuple(names), (rest, report.positive), rows)
