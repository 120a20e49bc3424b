"""Figures and widgets, as Python sees them."""

import doctest
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest

from logit_core import InputError
from logit_explorer import notebook
from logit_explorer.scenes.registry import LESSONS
from tests.test_docs import blocks

HOURS = pd.Series([1.0, 2, 3, 4, 5, 6], name="<b>hours</b>")
PASSED = [0, 0, 1, 0, 1, 1]


def test_the_examples_run():
    assert doctest.testmod(notebook).failed == 0
    names = {}
    for example in blocks("notebooks.md", "python"):
        exec(example, names)
    assert names["stage"].state.far == 14


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_lesson_is_a_figure_and_a_widget(lesson):
    figure = notebook.figure(lesson, lang="zh")
    assert isinstance(figure, go.Figure)
    assert figure.data
    assert notebook.show(lesson, step=1).state.step == 1


@pytest.mark.parametrize("lesson", ["outliers", "boundary"])
def test_own_data_are_drawn_under_their_name_which_stays_text(lesson):
    figure = notebook.figure(lesson, HOURS, PASSED)
    dots = [trace for trace in figure.data if trace.type == "scatter" and trace.mode == "markers"]
    assert set(HOURS) <= {x for trace in dots for x in trace.x}
    assert "&lt;b&gt;hours" in figure.layout.xaxis.title.text


def test_training_takes_own_data_and_keeps_them_through_other_presets():
    stage = notebook.show("training", np.array(HOURS) / 3, PASSED, t=5)
    assert (stage.state.data, stage.state.t) == ("own", 5)
    stage.update(preset="downhill")
    stage.update(preset="own")
    assert stage.state.table.labels == tuple(PASSED)


def test_three_features_are_drawn_in_space():
    random = np.random.default_rng(0)
    figure = notebook.figure("boundary", random.normal(size=(50, 3)), random.random(50) < 0.5)
    assert "x3" in figure.layout.scene.zaxis.title.text


@pytest.mark.parametrize(
    ("lesson", "arguments", "message"),
    [
        ("quiz", {}, "no lesson 'quiz'. Choose from: start, outliers"),
        ("boundary", {"dim": 3}, "no setting 'dim'.*dims"),
        ("boundary", {"dims": 4}, "dims cannot be 4. Choose from: 1, 2, 3"),
        ("boundary", {"data": "{x}"}, "data cannot be '{x}'. Choose from"),
        ("sigmoid", {"w": None}, "w cannot be None"),
        ("sigmoid", {"lang": "fr"}, "no language 'fr'"),
        ("sigmoid", {"X": HOURS, "y": PASSED}, "take X and y: outliers, boundary"),
        ("outliers", {"X": HOURS}, "both X and y"),
        ("outliers", {"X": np.eye(6), "y": PASSED}, "6 columns"),
        ("outliers", {"X": HOURS, "y": [1] * 6}, "only one class"),
        ("outliers", {"X": HOURS * np.nan, "y": PASSED}, "NaN"),
        ("outliers", {"X": HOURS * 1e300, "y": PASSED}, "too large"),
        ("boundary", {"X": HOURS, "y": PASSED, "dims": 2}, "dims=2 cannot go with"),
    ],
)
def test_a_mistake_is_named(lesson, arguments, message):
    with pytest.raises(InputError, match=message):
        notebook.figure(lesson, **arguments)


def test_the_state_is_set_and_observed():
    stage, seen = notebook.show("outliers", residuals=True), []
    stage.observe(lambda change: seen.append(change.new.far), "state")
    stage.update(far=12)
    stage.state = replace(stage.state, far=13)
    assert seen == [12, 13]
    assert stage.state.residuals
    with pytest.raises(InputError, match="far_class cannot be"):
        stage.state = replace(stage.state, far_class=5)
    assert stage.state.far == 13


def test_without_anywidget_show_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "anywidget", None)
    monkeypatch.delitem(sys.modules, "logit_explorer.hosts.notebook.widget", raising=False)
    with pytest.raises(ModuleNotFoundError, match="pip install anywidget"):
        notebook.show("outliers")


def test_a_spaces_titles_read_as_they_were_typed_and_hold_no_tag():
    names = ["cost ($), R&D", "<b>x</b>", "How many times did you visit a dentist?"]
    X = pd.DataFrame(np.random.default_rng(0).normal(size=(20, 3)), columns=names)
    scene = notebook.figure("boundary", X, [0, 1] * 10).layout.scene
    assert scene.xaxis.title.text == "x₁: cost ($), R&D"
    assert scene.yaxis.title.text == "x₂: <\u200bb>x<\u200b/b>"
    assert scene.zaxis.title.text == "x₃: How many t…isit a dentist?"
