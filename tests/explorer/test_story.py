"""The class's numbers, the guided questions, and the drag that the first lessons turn on."""

import re

import numpy as np
import pytest
import statsmodels.api as sm
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import roc_auc_score

from logit_core.bayes import Gaussians
from logit_core.datasets import students, students_with_habits
from logit_explorer.scenes.registry import LESSONS, lesson_scene
from logit_explorer.words import LANGUAGES, catalogue
from tests.explorer.driver import Driver

CLASS = students()
OUTLIERS = ("least-squares-boundary", "least-squares-wrong", "logistic-boundary", "logistic-wrong")
QUESTIONS = [
    (lesson, number)
    for lesson in LESSONS
    for number, step in enumerate(lesson_scene(lesson).steps, 1)
    if step.reveals
]
# What a step's words quote or claim, before its first click and after its last.
QUOTED = [
    ("start", 1, "p", "0.73", None),
    ("start", 2, "p", "0.27", None),
    ("start", 4, "z", "1.00", "4.97"),
    ("start", 4, "p", "0.73", "0.99"),
    ("start", 5, "label", "0", None),
    ("start", 6, "p", "0.80", None),
    ("outliers", 2, "least-squares-boundary", "4.405", "6.015"),
    ("outliers", 3, "least-squares-boundary", "0.5", "0.909"),
    ("odds", 2, "odds", "1", "3"),
    ("odds", 3, "logit", "1.0986", "-1.0986"),
    ("odds", 4, "odds", "2.7183", None),
    ("sigmoid", 1, "p", "0.7303", None),
    ("sigmoid", 6, "dp-dz", "0.25", "0.0099"),
    ("boundary", 1, "boundary", "4.498", "5.196"),
    ("boundary", 2, "recall", "0.900", "1.000"),
    ("boundary", 2, "specificity", "0.917", "0.667"),
    ("boundary", 8, "product", "(1, 2, 1) · (-2, 2, 1)", None),
    ("training", 1, "loss", "0.315", "2.996"),
    ("training", 2, "likelihood", "0.584", None),
]


def at_step(lesson, number, reveal=0):
    return Driver(lesson, f"v=2&step={lesson_scene(lesson).step_names[number]}&reveal={reveal}")


def answered(lesson, number):
    return at_step(lesson, number, len(lesson_scene(lesson).steps[number - 1].reveals))


def test_the_start_page_opens_on_the_plain_answer():
    driver = Driver("start")
    assert "5 hours: 73% likely to pass" in driver.labels
    assert len(driver.handles) == 1
    assert driver.do("set", "links", "1").parts("plot")[1]["y"]["label"] == "z = 1.987x − 8.939"


@pytest.mark.parametrize("hours", [0, 9])
def test_the_plain_answer_is_never_certain(hours):
    labels = Driver("start").do("drag", "hours", [hours, 0]).labels
    assert re.search("under 1%|over 99%", " ".join(labels))


@pytest.mark.parametrize(
    ("hours", "expected"),
    [
        (7, ["4.405", "2", "4.498", "2"]),
        (10, ["5.073", "4", "4.515", "2"]),
        (14, ["6.015", "6", "4.515", "2"]),
        (20, ["7.470", "6", "4.515", "2"]),
    ],
)
def test_the_keen_students_pull_only_the_line(hours, expected):
    driver = Driver("outliers", "v=2&right=24").do("drag", "cluster", [hours, 1])
    assert [driver.numbers[name] for name in OUTLIERS] == expected


def test_one_drag_fails_six_who_passed_and_says_so():
    driver = Driver("outliers").do("drag", "cluster", [14.5, 1])
    assert "6 passed, but the line says fail" in driver.labels
    assert "The line gets 6 of 22 students wrong, 6 of whom passed" in driver.note


def test_a_far_fail_flattens_both_fits():
    for name in ("least-squares-boundary", "logistic-boundary"):
        before, after = at_step("outliers", 4), answered("outliers", 4)
        assert float(after.numbers[name]) > float(before.numbers[name]) + 0.3


@pytest.mark.parametrize(("handle", "end"), [("cluster", 1), ("point-0", 1), ("point-0", 0)])
def test_the_axis_grows_when_something_is_pushed_to_its_end(handle, end):
    driver = Driver("outliers")
    for _ in range(40):
        [plot] = driver.parts("plot")
        driver.do("drag", handle, [plot["x"]["span"][end], 1], dragged=handle)
    left, right = plot["x"]["span"]
    assert right - left > 30
    assert np.diff(driver.live.state.arrays()[0][-4:]) == pytest.approx(0.5)


def test_three_points_show_their_slope_being_worked_out():
    note = Driver("outliers", "v=2&preset=three-points").note
    assert "3.667 / 60.667 = 0.0604" in note  # (11/3) / (182/3) = 11/182
    assert "ridge" not in note


@pytest.mark.parametrize(("lesson", "number", "name", "before", "after"), QUOTED)
def test_a_step_shows_the_numbers_that_it_quotes(lesson, number, name, before, after):
    shown = at_step(lesson, number).numbers[name], answered(lesson, number).numbers[name]
    assert shown == (before, after or before)


def test_the_auc_that_is_taught():
    assert f"{roc_auc_score(CLASS.y, CLASS.X[:, 0]):.3f}" == "0.958"
    assert "AUC 0.958" in at_step("boundary", 3).labels


def test_seven_of_newtons_steps_reach_the_classs_best_fit():
    best = sm.Logit(CLASS.y, sm.add_constant(CLASS.X)).fit(disp=0)
    assert float(answered("training", 5).numbers["loss"]) == pytest.approx(-best.llf, abs=1e-3)
    assert float(answered("training", 4).numbers["loss"]) == pytest.approx(-best.llf, abs=0.01)


def test_bells_fitted_to_the_class_give_discriminant_analysis():
    ours = Gaussians.fitted(CLASS.X[:, 0], CLASS.y).logistic()
    theirs = LinearDiscriminantAnalysis(solver="lsqr").fit(CLASS.X, CLASS.y)
    assert ours.parameters == pytest.approx([theirs.intercept_[0], theirs.coef_[0, 0]])


@pytest.mark.parametrize(("lesson", "number"), QUESTIONS)
def test_a_question_takes_a_choice_and_stays_beside_its_answer(lesson, number):
    right, driver = lesson_scene(lesson).steps[number - 1].right, at_step(lesson, number)
    asked = driver.frame["guide"]
    assert (asked["answer"], driver.note) == ("", "")
    assert {verdict for _, _, verdict in asked["choices"]} == {"open"}
    wrong = next(letter for letter, _, _ in asked["choices"] if letter != right)
    driver.do("stage", "guess", wrong).do("stage", "guess", right)
    assert driver.live.state.reveal == 1
    while driver.live.scene.asks(driver.live.state):
        driver.do("stage", "next", "")
    told = Driver(lesson, f"v=2&{driver.frame['state']}").frame["guide"]
    verdicts = {letter: verdict for letter, _, verdict in told["choices"]}
    assert (verdicts[right], verdicts[wrong]) == ("right", "wrong")
    assert (told["caption"], bool(told["answer"])) == (asked["caption"], True)


@pytest.mark.parametrize(
    ("lesson", "number", "plot"),
    [("sigmoid", 5, "slopes"), ("sklearn", 2, "path"), ("sklearn", 5, "race")],
)
def test_a_plot_that_holds_the_answer_is_empty_until_it_is_given(lesson, number, plot):
    def marks(driver):
        return next(part["marks"] for part in driver.parts("plot") if part["name"] == plot)

    assert not marks(at_step(lesson, number))
    assert marks(answered(lesson, number))


def test_the_sigmoid_begins_without_derivatives():
    assert list(Driver("sigmoid").numbers) == ["x", "z", "p"]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("lesson", LESSONS)
def test_the_catalogue_has_a_paragraph_for_each_step_and_no_more(lesson, language):
    keys = [key for key in catalogue(language)[lesson] if re.fullmatch(r"step_\d+_text", key)]
    assert len(keys) == len(lesson_scene(lesson).steps)


def test_round_numbers_are_bare_at_rest_and_keep_their_width_in_a_drag():
    driver = Driver("sigmoid", "v=2&preset=standard")
    assert driver.do("drag", "x", [0, 0], dragged="x").numbers["p"] == "0.5000"
    assert driver.do().numbers["p"] == "0.5"
    assert Driver("start", "v=2&step=3").numbers == {"x": "5", "z": "1.00"}  # It is 0.996.


def test_the_dot_stays_on_the_curve_of_odds_that_have_no_ceiling():
    driver = Driver("odds", "v=2&hours=9")
    plot = next(plot for plot in driver.parts("plot") if plot["name"] == "odds")
    [dot] = plot["handles"]
    assert dot["y"] == pytest.approx(np.exp(1.987 * 9 - 8.939), rel=1e-5)
    assert dot["y"] < plot["y"]["span"][1]


@pytest.mark.parametrize(("step", "features"), [(6, 2), (9, 2), (11, 3)])
def test_the_boundary_in_two_and_three_features_is_fitted_to_the_class(step, features):
    habits = students_with_habits()
    assert (habits.X[:, :1] == CLASS.X).all()
    expected = sm.Logit(CLASS.y, sm.add_constant(habits.X[:, :features])).fit(disp=0).params
    sliders = at_step("boundary", step).sliders
    shown = [float(sliders[name]) for name in ("b", "w1", "w2", "w3")[: features + 1]]
    assert shown == pytest.approx(expected, abs=0.005)


def test_a_replaced_step_has_a_new_name_and_its_old_one_opens_the_old_picture():
    assert at_step("boundary", 5, 1).do("stage", "next", "").live.link() == {"step": "6b"}
    old = Driver("boundary", "v=2&step=6&reveal=1&guess=b")
    assert (old.damaged, old.live.link()) == ([], {"preset": "clouds", "threshold": "0.9"})
