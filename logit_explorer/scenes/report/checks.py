"""Whether the model suits the rows: residuals, the rows that sway it, and terms that overlap."""

from typing import NamedTuple

import numpy as np

from logit_core.functions import Array
from logit_core.tables import Report, diagnostics
from logit_core.tables.diagnostics import BinnedResiduals, Influence
from logit_explorer.picture import (
    FIT,
    Area,
    Axis,
    Detail,
    Dots,
    Layout,
    Mark,
    Paragraph,
    Picture,
    Plot,
    Sheet,
    Stroke,
    Symbol,
    Table,
)
from logit_explorer.picture.axes import around
from logit_explorer.picture.formats import fixed, short
from logit_explorer.picture.marks import horizontal
from logit_explorer.scenes.report.names import TermNames
from logit_explorer.words import Words

LAYOUT = Layout([["residuals", "influence"], ["on_residuals", "on_influence"]], (1, 1), (1, FIT), 4)
MOST_DOTS = 400
LISTED_TERMS = 5
HUGE_DISTANCE = 1e6  # A row that alone decides a weight has no finite distance.


class Checks(NamedTuple):
    """`influence` is that of the rows numbered in `rows`, the most influential first."""

    residuals: BinnedResiduals
    influence: Influence
    rows: Array
    inflation: Array

    @classmethod
    def of(cls, report: Report) -> Checks:
        leverage, distance = diagnostics.influence(report)
        distance = np.nan_to_num(distance, nan=HUGE_DISTANCE).clip(max=HUGE_DISTANCE)
        # Rows that are alike share a dot, which names the first of them.
        _, distinct = np.unique(distance, return_index=True)
        shown = distinct[::-1][:MOST_DOTS]
        return cls(
            diagnostics.binned_residuals(report),
            Influence(leverage[shown], distance[shown]),
            report.rows[shown].astype(float),
            diagnostics.variance_inflation(report),
        )


def picture(checks: Checks, report: Report, say: Words) -> Picture:
    _, residual, reach = checks.residuals
    outside = int((np.abs(residual) > reach).sum())
    on_residuals = say("on_residuals", outside=outside, groups=len(residual))
    greatest = short(float(checks.influence.cooks_distance[0]), 2)
    on_influence = say("on_influence", row=int(checks.rows[0]), distance=greatest)
    names = TermNames(report, say)
    rows = [
        [names.on_one_line(report.design[place]), fixed(checks.inflation[place], 1)]
        for place in np.argsort(-checks.inflation)[:LISTED_TERMS]
    ]
    return Picture(
        LAYOUT,
        [
            _residuals(checks.residuals, say),
            Sheet("on_residuals", [Paragraph("on_residuals", on_residuals, "small")]),
            _influence(checks, say),
            Sheet("on_influence", [Paragraph("on_influence", on_influence, "small")]),
        ],
        summary=say("space").join([on_residuals, on_influence]),
        controls=[
            Table("inflation", [say("term"), "VIF"], rows),
            Paragraph("on_inflation", say("on_inflation"), "small"),
        ],
    )


def _residuals(bins: BinnedResiduals, say: Words) -> Plot:
    p, residual, reach = bins
    is_outside = np.abs(residual) > reach
    across = around(p)
    marks: list[Mark] = [
        Area(np.r_[p, p[::-1]], np.r_[reach, -reach[::-1]], "muted", 0.16),
        horizontal(across, 0, Stroke("ink", "dashed", thin=True)),
        Dots(p[~is_outside], residual[~is_outside], Symbol("model"), name=say("group_of_rows")),
        Dots(
            p[is_outside],
            residual[is_outside],
            Symbol("wrong", 1.3, "hollow"),
            name=say("group_of_rows"),
        ),
    ]
    up = Axis(say("residual"), around(np.r_[residual, reach, -reach]))
    return Plot("residuals", Axis(say("predicted"), across), up, marks, inspected=True)


def _influence(checks: Checks, say: Words) -> Plot:
    leverage, distance = checks.influence
    details = [Detail(say("row"), checks.rows)]
    dots = Dots(leverage, distance, Symbol("ink", 0.8), name=say("influence"), details=details)
    across = Axis(say("leverage"), around(np.r_[0, leverage]))
    up = Axis(say("cooks_distance"), around(np.r_[0, distance]))
    return Plot("influence", across, up, [dots], inspected=True)
