import numpy as np
import pandas as pd
import pytest

from logit_core import datasets
from logit_core.tables import fit_table, read_table
from logit_core.tables.suggestion import Columns, Model, example_model


def columns(rows=40, **patterns):
    """A table in which each column repeats its pattern."""
    return Columns(pd.DataFrame({name: np.resize(cycle, rows) for name, cycle in patterns.items()}))


@pytest.mark.parametrize("name", datasets.BUNDLED)
def test_every_example_has_an_ordinary_fit(name):
    model = example_model(name)
    frame = read_table(datasets.bundled_file(name), name)
    report = fit_table(frame, model.target, model.positive, model.features, model.reference)
    assert (report.separation, report.positive) == ("none", model.positive)


def test_a_usual_name_is_the_target():
    assert columns(Outcome=[0, 1, 2], sex=["f", "m"]).suggest().target == "Outcome"


def test_otherwise_the_last_column_of_two_values_is():
    table = columns(sex=["f", "m"], sick=["yes", "no"], dose=[1, 2, 4], note=[1, 0, *[np.nan] * 3])
    assert table.suggest() == Model("sick", "yes", ("sex", "dose"))


def test_otherwise_the_last_column_is():
    assert columns(dose=[1, 2, 4], size=[3, 5, 7, 9]).suggest().target == "size"


def test_a_chosen_target_is_kept():
    assert columns(sex=["f", "m"], y=[0, 1, 1]).suggest("sex") == Model("sex", "m", ("y",))


@pytest.mark.parametrize(
    ("classes", "positive"),
    [
        ([0, 1], "1"),
        (["Pass", "Retake"], "Pass"),
        (["alive", "dead"], "dead"),
        (["alive", "dead"] * 10 + ["yes", "zombie"], "dead"),
    ],
)
def test_the_positive_class(classes, positive):
    assert columns(x=[1, 2, 4], y=classes).suggest().positive == positive


def test_flawed_columns_are_not_suggested():
    table = columns(
        count=range(40),
        same=[7],
        gaps=[1, 2, *[np.nan] * 3],
        empty=[np.nan],
        half=[1, 2, np.nan, np.nan],
        y=[0, 1],
    )
    flaws = {"count": "identifier", "same": "constant", "gaps": "sparse", "empty": "constant"}
    assert table.flaws == flaws
    assert table.suggest().features == ("half",)


def test_at_most_thirty_features_are_suggested():
    table = columns(y=[0, 1], **{f"x{number}": [1, 2, 4] for number in range(35)})
    assert table.suggest().features == tuple(f"x{number}" for number in range(30))


def test_a_column_with_a_typo_is_still_a_number():
    table = Columns(read_table(b"dose,sick\n1,no\n2,yes\n8o,no\n", ""))
    assert {name: error.code for name, error in table.broken.items()} == {"dose": "typo"}
    assert [table.is_number(name) for name in table.names] == [True, False]


def test_levels_are_sorted_unless_they_are_too_many():
    table = columns(6000, rank=[10, 2, 1], most=range(201), late=[0] * 5000 + list(range(202)))
    assert table.levels("rank") == ["1", "2", "10"]
    assert len(table.levels("most")) == 201
    assert table.levels("late") == []
    assert table.suggest("late").positive == ""


def test_a_table_without_columns():
    table = Columns(pd.DataFrame())
    assert (table.names, table.flaws, table.broken) == ([], {}, {})
