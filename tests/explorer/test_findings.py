"""What leaves the data page: sentences, files and links."""

import csv
import gc
import re
import runpy
import weakref
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from statsmodels.api import Logit

from logit_core.tables import fit_table
from logit_core.tables.contents import Columns
from logit_core.tables.rivals import compare
from logit_core.tables.steps import step_for
from logit_explorer.scenes.boundary import BoundaryScene
from logit_explorer.scenes.outliers import OutliersScene
from logit_explorer.scenes.report import ReportScene, actions, files, findings, folds
from logit_explorer.scenes.report.document import document
from logit_explorer.scenes.report.source import Source
from logit_explorer.scenes.report.table import OpenTable
from logit_explorer.scenes.report.workspace import Workspace
from logit_explorer.words import words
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


def made_up(x, separated=False):
    rng = np.random.default_rng(1)
    z = rng.normal(size=120)
    y = z > 0.3 if separated else rng.random(120) < 1 / (1 + np.exp(-z))
    columns = {"x": x(z), "site": rng.choice(list("abc"), 120), "n": rng.integers(1, 9, 120)}
    return pd.DataFrame(columns | {"y": y})


MODELS = {
    "dates": (made_up(lambda z: 20240615 + np.round(4 * z)), {}),
    "timestamps": (made_up(lambda z: 1.7e9 + 3600 * z), {"shapes": {"x": "square"}}),
    "tiny": (made_up(lambda z: 5e-6 * z), {"interactions": [("x", "site")]}),
    "counts": (made_up(np.exp), {"weights": "n", "shapes": {"x": "spline"}}),
    "Firth": (made_up(lambda z: 1.7e9 + 3600 * z, separated=True), {"weights": "n"}),
}


@pytest.mark.parametrize("name", MODELS)
def test_the_script_reproduces_the_fit_in_a_notebook_cell(name, tmp_path, monkeypatch, capsys):
    frame, choices = MODELS[name]
    report = fit_table(frame, "y", True, ["x", "site"], **choices)
    (tmp_path / "predictions.csv").write_bytes(files.predictions_csv(report))
    monkeypatch.chdir(tmp_path)
    exec(files.script(report), cell := {})
    np.testing.assert_allclose(cell["table"].coefficient, report.fit.parameters, rtol=1e-6)
    np.testing.assert_allclose(cell["table"].std_error, report.fit.std_errors, rtol=1e-6)
    assert f"{report.fit.coef[0]:.6g}"[:5] in capsys.readouterr().out


def test_the_script_runs_as_a_file_whatever_the_columns_are_named(report, tmp_path):
    (tmp_path / "predictions.csv").write_bytes(files.predictions_csv(report))
    (tmp_path / "fit.py").write_text(files.script(report), "utf-8")
    table = runpy.run_path(str(tmp_path / "fit.py"))["table"]
    np.testing.assert_allclose(table.coefficient, report.fit.parameters, rtol=1e-7)


def test_downloads_hold_no_formula(report):
    for text in (files.coefficients_csv(report), files.predictions_csv(report).decode()):
        cells = [cell for row in csv.reader(text.splitlines(keepends=True)) for cell in row]
        assert "'=1+1" in cells
        assert not [cell for cell in cells if cell.startswith(("=", "@", "+"))]
    assert "'=1+1" in Driver(ReportScene(report)).saved("csv")
    assert "'=1+1" in Driver(ReportScene(report), "view=what-if").saved("csv")


def test_sentences_and_what_if_for_a_table_with_an_odds_ratio_of_16():
    frame = pd.DataFrame({"group": list("aaaaabbbbb"), "won": [1, 0, 0, 0, 0, 1, 1, 1, 1, 0]})
    report = fit_table(frame, "won", 1, ["group"])
    # The statistic is 2 (8 ln 1.6 + 2 ln 0.4) = 3.855, just past 3.841. Wald's p is 0.08.
    [sentence] = findings.sentences(report, words("en", "data"))
    assert sentence.startswith(
        "The data show that group matters (likelihood-ratio p = 0.050)."
        " Where group is b, the odds of won = 1 are 16.0 times those for a (1.00"
    )
    numbers = Driver(ReportScene(report), "view=what-if").do("set", "feature-0", "1").numbers
    # Where 4 ln p + ln(1 − p) has fallen by 1.921.
    assert [numbers[name] for name in ("low", "p", "high")] == ["0.372", "0.800", "0.987"]


def test_a_strong_effect_is_not_called_doubtful_for_its_wide_wald_interval():
    hours = [*np.linspace(0, 4.9, 19), 5.1, 5.0, *np.linspace(5.2, 10, 19)]
    report = fit_table(pd.DataFrame({"hours": hours, "passed": [0] * 20 + [1] * 20}))
    assert report.fit.p_values[1] > 0.1
    [sentence] = findings.sentences(report, words("en", "data"))
    assert sentence.startswith("The data show that hours matters (likelihood-ratio p = ")
    assert report.intervals[1, 0] > 0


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
    assert space.table.scene.report.terms == [
        "year = 2007",
        "year = 2009",
        "island = Dream",
        "island = Torgersen",
    ]
    assert space.link() == link
    space.origin = "upload"
    space.load(Source(b"id,secret,y\n1,5,0\n2,3,1\n3,4,1\n4,1,0\n", "mine.csv"))
    space.fit()
    assert (space.table.scene.report.terms, space.link()) == (["secret"], {})


def test_a_replaced_fit_is_freed_without_the_collector():
    space = Workspace()
    space.fit().current()
    old = weakref.ref(space.table.scene.report)
    gc.disable()
    try:
        space.table.model = replace(space.table.model, features=("sex",))
        space.fit()
        assert old() is None
    finally:
        gc.enable()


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


def test_moving_a_large_tables_fitted_line_sorts_nothing_and_counts_exactly(monkeypatch):
    def moved(driver):
        return driver.do("drag", "move", [0.3, 0.1], dragged="move").numbers

    expected = moved(Driver(BoundaryScene(own_data(2)), "preset=own"))
    monkeypatch.setattr("logit_explorer.scenes.boundary.scene.SORTED_LIVE", 100)
    driver = Driver(BoundaryScene(own_data(2)), "preset=own")
    monkeypatch.setattr("logit_explorer.scenes.boundary.scene.Ranking", None)
    assert moved(driver) == expected


def test_what_can_be_read_of_an_examples_link_is_kept():
    space = Workspace()
    link = {"example": "penguins", "features": "year,wings", "view": "threshold", "igsh": "abc"}
    assert space.open(link) == ["features"]
    assert space.link() == {"example": "penguins", "features": "year", "view": "threshold"}


def test_an_odds_ratio_too_large_to_draw_is_given_for_a_smaller_step():
    table = pd.DataFrame({"dose": np.arange(1, 9) * 1e-9, "y": [0, 0, 1, 0, 1, 0, 1, 1]})
    summary = Driver(ReportScene(fit_table(table, "y", 1, ["dose"])), "view=effects").frame[
        "summary"
    ]
    assert summary == "dose, per 1e−9: 1.81"  # e^0.594


def crossed_table():
    rng = np.random.default_rng(1)
    frame = pd.DataFrame({"pay": rng.normal(5000, 900, 300), "site": rng.choice(["a", "b"], 300)})
    frame["y"] = (rng.logistic(size=300) < (frame.pay - 5000) / 900).astype(int)
    return frame


@pytest.mark.parametrize(("units", "step"), [({}, 1000), ({"pay": 50}, 50)])
def test_an_interaction_is_told_in_its_features_unit(units, step):
    report = fit_table(crossed_table(), interactions=[("pay", "site")], units=units)
    assert [step_for(report, place) for place in range(3)] == [step, 1, step]
    _, rows = findings.coefficients(report, words("en", "data"))
    assert [row[4].partition(" per ")[2] for row in rows] == ["", str(step), "", str(step)]


def test_the_unit_in_its_box_is_that_of_the_plot_table_and_sentences():
    table = OpenTable(Source(crossed_table().to_csv(index=False).encode(), "t.csv"))
    say = words("en", "data")

    def told():
        for job in table.first_jobs():
            job.run()
        report = table.scene.report
        own = folds.shaping(table, table.columns, say).parts[0].parts
        box = next(part.text for part in own if part.name == "unit")
        ratio = findings.coefficients(report, say).rows[1][4]
        plotted = Driver(table.scene, "view=effects").frame["summary"]
        return box, ratio, plotted.split(", site")[0], findings.sentences(report, say)[0]

    frame = crossed_table()
    design = np.column_stack([np.ones(300), frame.pay, frame.site == "b"])
    weight = Logit(frame.y.to_numpy(), design).fit(disp=False).params[1]
    box, ratio, plotted, sentence = told()
    expected = f"{np.exp(1000 * weight):.2f}"
    assert (box, ratio, plotted) == ("1000", f"{expected}, per 1000", f"pay, per 1000: {expected}")
    assert "higher by 1000," in sentence
    actions.act(table, "unit", "1")
    box, ratio, plotted, sentence = told()
    assert (box, plotted) == ("1", f"pay: {ratio}")
    assert "higher by 1," in sentence


def test_a_splines_sentence_and_report_let_it_be_written_up():
    frame = crossed_table().assign(age=np.arange(300) % 100 + 1.0)
    report = fit_table(frame, "y", 1, ["pay", "age"], shapes={"age": "spline"})
    scene, say = ReportScene(report), words("en", "data")
    assert report.terms == ["pay", "age", "age′", "age′′"]
    assert "knots at 5, 35, 65, 95;" in findings.sentences(report, say)[1]
    page = document("t.csv", scene, scene.defaults, None, [], say)
    assert re.findall(r"Along: (\w+)", page) == ["pay", "age"]


def test_the_report_draws_each_interaction():
    frame = crossed_table().assign(age=np.arange(300) % 100 + 1.0)
    pairs = [("pay", "site"), ("age", "site")]
    scene = ReportScene(fit_table(frame, "y", 1, ["pay", "site", "age"], interactions=pairs))
    page = document("t.csv", scene, scene.defaults, None, [], words("en", "data"))
    drawn = re.findall(r"Along: (\w+) · Split by: (\w+)", page)
    assert sorted(drawn) == sorted(pairs)


def test_a_page_of_terms_says_that_there_are_more():
    frame = crossed_table().assign(site=[f"s{row % 12}" for row in range(300)])
    scene = ReportScene(fit_table(frame, "y", 1, ["pay", "site"]))
    assert Driver(scene, "view=effects").note.startswith("These are terms 1 to 10 of 12.")
    assert Driver(scene, "view=effects&page=2").note.startswith("These are terms 11 to 12 of 12.")


def test_a_row_with_two_gaps_is_counted_once():
    frame = crossed_table()
    frame.loc[:4, "pay"], frame.loc[3:6, "site"] = np.nan, None
    said = findings.headline(fit_table(frame, "y", 1, ["pay", "site"]), words("en", "data"))
    assert said.endswith("7 (5 in pay, 2 more in site).")


def test_a_comparison_says_what_the_kept_model_is():
    frame = crossed_table()
    kept = fit_table(frame, interactions=[("pay", "site")]).model
    rivals = compare(Columns(frame), kept, fit_table(frame))
    assert "uses: pay, site, pay × site." in findings.comparison(rivals, words("en", "data"))[1]
