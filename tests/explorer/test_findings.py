"""What leaves the data page: sentences, files and links."""

import csv
import gc
import runpy
import weakref
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from logit_core.tables import fit_table
from logit_explorer.scenes.boundary import BoundaryScene
from logit_explorer.scenes.outliers import OutliersScene
from logit_explorer.scenes.report import ReportScene, findings
from logit_explorer.scenes.report.source import OpenTable, Source
from logit_explorer.scenes.report.workspace import Workspace
from logit_explorer.words import words
from tests.core.test_reading import xlsx
from tests.explorer.driver import Driver
from tests.explorer.test_every_scene import own_data

NAMES = ["=1+1", '"""\nraise SystemExit # {x}']


@pytest.fixture
def report():
    rng = np.random.default_rng(0)
    columns = [
        rng.normal(size=200) * 1e4,
        rng.choice(["@a", "-b", "男"], 200),
        rng.choice(["+", "-"], 200),
    ]
    return fit_table(
        pd.DataFrame(dict(zip([*NAMES, "@y"], columns, strict=True))), "@y", "+", NAMES
    )


def test_the_script_reproduces_the_fit(report, tmp_path):
    (tmp_path / "predictions.csv").write_bytes(findings.predictions_csv(report))
    (tmp_path / "fit.py").write_text(findings.script(report), "utf-8")
    result = runpy.run_path(str(tmp_path / "fit.py"))["result"]
    np.testing.assert_allclose(result.params, report.fit.parameters, rtol=1e-8)


def test_downloads_hold_no_formula(report):
    for text in (findings.coefficients_csv(report), findings.predictions_csv(report).decode()):
        cells = [cell for row in csv.reader(text.splitlines(keepends=True)) for cell in row]
        assert "'=1+1" in cells
        assert not [cell for cell in cells if cell.startswith(("=", "@", "+"))]
    assert "'=1+1" in Driver(ReportScene(report)).saved("csv")


def test_sentences_and_what_if_for_a_table_with_an_odds_ratio_of_16():
    frame = pd.DataFrame({"group": list("aaaaabbbbb"), "won": [1, 0, 0, 0, 0, 1, 1, 1, 1, 0]})
    report = fit_table(frame, "won", 1, ["group"])
    # The standard error is √(1 + 1/4 + 1 + 1/4).
    assert findings.sentences(report, words("en", "data")) == [
        "Where group is b, the odds of won = 1 are 16.0 times those for a (0.722 to 355)."
        " The interval includes 1, so there may be no difference."
    ]
    numbers = Driver(ReportScene(report), "view=what-if").do("set", "feature-0", "1").numbers
    assert [numbers[name] for name in ("low", "p", "high")] == ["0.309", "0.800", "0.973"]


@pytest.mark.parametrize(("scene", "handle"), [(BoundaryScene, "move"), (OutliersScene, "point-0")])
def test_own_data_never_enter_a_link(scene, handle):
    driver = Driver(scene(own_data(1)), "preset=own").do("drag", handle, [0.123, 1])
    assert "3,000 rows" in driver.frame["note"]
    assert driver.live.link() == {"preset": "own"}


def test_the_boundary_counts_all_rows_though_it_draws_a_sample():
    numbers = Driver(BoundaryScene(own_data(2)), "preset=own").numbers
    assert sum(int(numbers[cell]) for cell in ("tp", "fp", "fn", "tn")) == 3000


def test_an_example_has_a_link_and_an_upload_has_none():
    link = {
        "example": "penguins",
        "features": "year,island",
        "reference": "year:2008",
        "view": "threshold",
    }
    space = Workspace()
    assert not space.open(link)
    assert space.result.terms == [
        "year = 2007",
        "year = 2009",
        "island = Dream",
        "island = Torgersen",
    ]
    assert space.link() == link
    space.origin = "upload"
    space.load(Source(b"id,secret,y\n1,5,0\n2,3,1\n3,4,1\n4,1,0\n", "mine.csv"))
    space.fit()
    assert (space.result.terms, space.link()) == (["secret"], {})


def test_a_replaced_fit_is_freed_without_the_collector():
    space = Workspace()
    space.fit().current()
    old = weakref.ref(space.result)
    gc.disable()
    try:
        space.table.model = replace(space.table.model, features=("sex",))
        space.fit()
        assert old() is None
    finally:
        gc.enable()


def test_a_stray_label_is_not_taken_for_the_event():
    rows = b"".join(b"%d,%s\n" % pair for pair in enumerate([b"no", b"yes"] * 6 + [b"Y"]))
    assert OpenTable(Source(b"dose,sick\n" + rows, "")).suggest().positive == "yes"


def test_a_column_of_occasional_notes_is_neither_outcome_nor_feature():
    rows = [
        f"{x % 7},{'yes' if x % 3 else 'no'},{['late', 'ill', *[''] * 6][x % 8]}" for x in range(40)
    ]
    model = OpenTable(Source("\n".join(["x,passed,notes", *rows]).encode(), "")).suggest()
    assert (model.target, model.features) == ("passed", ("x",))


def test_another_sheet_may_lack_the_reference_level():
    first, second = (
        [["g", "y"], *([g, y] for g in groups for y in (0, 1))] for groups in ("abc", "ab")
    )
    source = Source(xlsx(first=first, second=second), "book.xlsx")
    space = Workspace()
    space.origin = "upload"
    space.load(source)
    space.table.model = replace(space.table.model, reference={"g": "c"})
    space.load(replace(source, sheet="second"))
    space.fit()
    assert space.result.terms == ["g = b"]


def test_what_if_values_for_an_upload_stay_out_of_an_examples_link():
    space = Workspace()
    space.origin = "upload"
    space.load(Source(b"pay,y\n5,0\n3,1\n4,1\n1,0\n", "mine.csv"))
    live = space.fit()
    live.open({"case": "0:73500"})
    space.origin = "example"
    space.table.model = replace(space.table.model, features=())
    space.fit()
    assert "case" not in space.link()


def test_leaving_own_data_gives_a_link_that_others_can_open():
    driver = Driver(BoundaryScene(own_data(2)), "preset=own").do("set", "data", "iris")
    assert Driver("boundary", driver.frame["state"]).numbers == driver.numbers


def test_counts_are_exact_while_a_large_tables_roc_curve_waits(monkeypatch):
    monkeypatch.setattr("logit_explorer.scenes.boundary.scene.SORTED_LIVE", 100)
    driver = Driver(BoundaryScene(own_data(2)), "preset=own").do("slide", "w1", 0.3, dragged="w1")
    moving = driver.numbers
    assert not any(label.startswith("AUC") for label in driver.labels)
    assert driver.do().numbers["tp"] == moving["tp"]
    assert any(label.startswith("AUC") for label in driver.labels)


def test_what_can_be_read_of_an_examples_link_is_kept():
    space = Workspace()
    link = {"example": "penguins", "features": "year,wings", "view": "threshold", "igsh": "abc"}
    assert space.open(link) == ["features"]
    assert space.link() == {"example": "penguins", "features": "year", "view": "threshold"}


def test_an_odds_ratio_too_large_to_draw_is_given_for_a_smaller_step():
    table = pd.DataFrame({"dose": np.arange(1, 9) * 1e-9, "y": [0, 0, 1, 0, 1, 0, 1, 1]})
    summary = Driver(ReportScene(fit_table(table, "y", 1, ["dose"]))).frame["summary"]
    assert summary == "dose, per 1e−9: 1.81"  # e^0.594
