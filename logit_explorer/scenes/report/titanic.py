"""The first example's lesson: where main effects mislead, an interaction mends the fit."""

from dataclasses import replace

import numpy as np

from logit_core.tables.suggestion import example_model
from logit_explorer.picture import Button, Paragraph, Part, Sheet
from logit_explorer.picture.formats import fixed
from logit_explorer.scenes.report.state import ReportView
from logit_explorer.scenes.report.table import OpenTable
from logit_explorer.words import Words

MAIN_EFFECTS = example_model("titanic")
CROSSED = replace(MAIN_EFFECTS, interactions=(("class", "sex"),))
WOMEN_IN_THIRD = {"class": "3rd", "sex": "Female", "age": "Adult"}


def lesson(table: OpenTable, say: Words) -> list[Part]:
    """Nothing, unless the table shows one of the lesson's two models."""
    if not (table.source.example and table.scene and table.model in (MAIN_EFFECTS, CROSSED)):
        return []
    report, case = table.scene.report, _case(table)
    are_women = np.all([report.values[place] == level for place, level in case.items()], axis=0)
    p = fixed(table.scene.cases.predict(case).probability)
    observed = fixed(float(report.y[are_women].mean()), 2)
    is_crossed = table.model == CROSSED
    text = say("titanic_crossed" if is_crossed else "titanic_main", p=p, observed=observed)
    parts: list[Part] = [Paragraph("titanic", text)]
    if not is_crossed:
        parts.append(Button("cross", say("titanic_cross"), primary=True, once=True))
    return [Sheet("titanic", parts, "row")]


def cross(table: OpenTable) -> ReportView | None:
    """Keep the main effects to compare with, add the interaction, and return the view of it."""
    if not (table.scene and table.model == MAIN_EFFECTS):
        return None
    along, split = (list(WOMEN_IN_THIRD).index(name) for name in CROSSED.interactions[0])
    view = ReportView(view="what-if", case=tuple(_case(table).items()), along=along, split=split)
    table.keep(MAIN_EFFECTS)
    table.model = CROSSED
    return view


def _case(table: OpenTable) -> dict[int, float]:
    assert table.scene
    return {
        place: feature.levels.index(WOMEN_IN_THIRD[feature.name])
        for place, feature in enumerate(table.scene.cases.features)
    }
