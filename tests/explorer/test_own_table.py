"""A table that is typed into a lesson: what it shows, where it goes, and what is refused."""

import base64
import random

import numpy as np
import pytest
import statsmodels.api as sm

from logit_core import InputError
from logit_core.datasets.typed import read_typed
from logit_explorer.engine.links import marked, unparse
from tests.explorer.driver import Driver
from tests.explorer.test_every_scene import TYPED, assert_sound

LESSONS = ("outliers", "boundary", "training")
DOSES, LIVED = [10, 20, 30, 40, 50, 60], [0, 0, 1, 0, 1, 1]
TABLE = "<b>dose</b>, result\n10, died\n20, died\n30, lived\n40, died\n50, lived\n60, lived"
FIT = sm.Logit(LIVED, sm.add_constant(DOSES)).fit(disp=0)


def sent(text):
    return base64.b64encode(text.encode()).decode()


def with_table(lesson, text=TABLE):
    return Driver(lesson).do("open", "table", sent(text))


def axis_names(driver):
    return " ".join(plot["x"]["label"] for plot in driver.parts("plot"))


@pytest.mark.parametrize(
    ("text", "headings", "classes"),
    [
        ("1.5 1\n\n2 0", ("x", "y"), ("0", "1")),
        ("hours\tok\r\n1,5\tYes\r\n2\tno", ("hours", "ok"), ("no", "Yes")),
        ("a;b\n1,5;cat\n2;dog", ("a", "b"), ("cat", "dog")),
        ('"mass, kg", b\n1.5, cat\n2, dog', ("mass, kg", "b"), ("cat", "dog")),
        ("时长，结果\n1.5，及格\n2，不及格", ("时长", "结果"), ("不及格", "及格")),
    ],
)
def test_a_table_is_read_as_people_write_it(text, headings, classes):
    table = read_typed(text)
    assert (table.headings, table.classes, table.values) == (headings, classes, ((1.5,), (2,)))
    assert read_typed(table.text()) == table


def test_each_lesson_fits_the_table():
    boundary = -FIT.params[0] / FIT.params[1]
    assert float(with_table("outliers").numbers["logistic-boundary"]) == pytest.approx(boundary)
    assert float(with_table("boundary").numbers["boundary"]) == pytest.approx(boundary)
    trained = with_table("training").do("set", "method", "newton").do("slide", "t", 60)
    assert float(trained.numbers["loss"]) == pytest.approx(-FIT.llf, abs=0.001)


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_table_is_in_the_link_only_when_its_owner_chooses(lesson):
    driver = with_table(lesson)
    assert "<b>dose</b>" in axis_names(driver)
    assert driver.live.link() == {"preset": "own"}
    reopened = Driver(lesson, unparse(marked(driver.do("set", "share", "1").live.link())))
    assert (reopened.damaged, reopened.numbers) == ([], driver.numbers)
    assert "<b>dose</b>" in axis_names(reopened)
    assert driver.do("open", "table", sent("1 0\n2 1")).live.link() == {"preset": "own"}


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_table_lasts_through_the_guided_steps_and_other_links(lesson):
    driver = with_table(lesson)
    numbers = driver.numbers
    assert driver.do("stage", "next", "").live.link() == {"step": "1"}
    assert driver.do("stage", "previous", "").numbers == numbers
    driver.live.open({"step": "2"})
    driver.frame["state"] = driver.live.current()["state"]
    assert driver.do("set", "preset", "own").numbers == numbers


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "columns of numbers"),
        ("1,2,3,4,a\n2,3,4,5,b", "columns of numbers"),
        ("x,y", "holds 0"),
        ("1,a\n2,a", "holds 1"),
        ("1,a\n2,b\n3,c", "holds 3"),
        ("1,a\n\n2", "Line 3 needs 2"),
        ("x,y\n1,a\nsome,b", "line 3, “some”"),
        ("x,y\n1,a\n∞,b", "line 3"),
        ("1,a\n1,b", "same in every row"),
        ("1e50,a\n1,b", "million million"),
        (f"{'x' * 41},y\n1,a\n2,b", "40 characters"),
        ("1,2,a\n2,4,b\n3,6,a\n4,8,b", "follows exactly"),
        ("1,a\n2,b\n" * 100 + "3,a", "200 rows"),
        ("1,a\n2,b\n" * 20_000, "200 rows"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_table_is_refused_by_its_cause_and_the_last_stays(text, cause):
    driver = with_table("boundary")
    state = driver.frame["state"]
    assert cause in driver.do("open", "table", sent(text)).effect("refusal")["text"]
    assert driver.frame["state"] == state


@pytest.mark.parametrize("table", ["", "1a2b", "1a2a~x\ty\tp\tq", "1_2a3b~x\ty\tp\tq", "~\t\t\t"])
def test_a_damaged_table_in_a_link_is_named(table):
    driver = Driver("training", unparse({"v": "2", "preset": "own", "table": table}))
    assert set(driver.damaged) == {"preset", "table"}


@pytest.mark.parametrize("lesson", LESSONS)
@pytest.mark.parametrize(("rows", "scale"), [(5, 1e-6), (200, 1e10)])
def test_no_gesture_breaks_a_lesson_that_has_a_table(lesson, rows, scale):
    X, rng = np.random.default_rng(0).normal(size=(rows, 3)) * scale, random.Random(0)
    text = "\n".join(f"{a} {b} {c} {row % 2}" for row, (a, b, c) in enumerate(X))
    driver = with_table(lesson, text)
    assert not driver.effect("refusal")
    for _ in range(60):
        events = [*driver.gestures(rng, TYPED), ("set", "preset", "own"), ("stage", "reset", "")]
        assert_sound(driver.do(*rng.choice(events)))
        assert driver.live.links.read(driver.frame["state"]) == driver.live.state


def test_other_points_in_a_link_have_no_ghosts_of_the_presets():
    def ghosts(link):
        [plot] = Driver("outliers", link).parts("plot")
        return [mark for mark in plot["marks"] if mark.get("faint")]

    assert len(ghosts("v=2&far=12")) == 2
    assert ghosts("v=2&points=0a1a2b3a4b&cluster=0") == []


@pytest.mark.parametrize(
    ("text", "classes", "first"),
    [
        ("1 positive\n2 negative", ("negative", "positive"), 1),
        ("1, Fraud\n2, Not Fraud", ("Not Fraud", "Fraud"), 1),
        ("1,5 0\n2,5 1\n3,5 1", ("0", "1"), 1.5),
        ("1 No\n2 no\n3 Yes", ("No", "Yes"), 1),
        ("1 Yes\n2 N\n3 y\n4 No", ("N", "Yes"), 1),
        ("x y\n1 yes\n2 no", ("no", "yes"), 1),
        ("1 0\n2 1\n3 1.0", ("0", "1"), 1),
    ],
)
def test_a_typed_table_is_read_as_the_data_page_would_read_it(text, classes, first):
    table = read_typed(text)
    assert (table.classes, table.values[0]) == (classes, (first,))


def test_a_typo_in_the_first_line_does_not_make_it_a_header():
    with pytest.raises(InputError, match="line 1, 1O"):
        read_typed("1O,0\n2,1\n3,0")
