"""The lecture's numbers, as the pages show them."""

import ast
import warnings

import numpy as np
import pytest

from logit_core import scikit
from logit_explorer.scenes.sklearn import SklearnScene
from tests.explorer.driver import Driver

BOUNDARIES = ("least-squares-boundary", "logistic-boundary")
SHOWN = [
    ("start", "x=0", {"z": "-1", "p": "0.2689", "label": "0"}),
    ("start", "preset=tie", {"z": "0", "p": "0.5", "label": "1"}),
    ("start", "v=1", {"z": "1", "p": "0.7311"}),
    ("start", "step=2&reveal=1", {"z": "3", "p": "0.9526"}),
    ("start", "step=4", {"p": "0.8000"}),
    ("odds", "preset=coin", {"probability": "0.5", "odds": "1", "logit": "0"}),
    ("odds", "v=1", {"probability": "0.75", "odds": "3", "logit": "1.0986"}),
    ("odds", "preset=paper", {"probability": "0.25", "odds": "0.33333", "logit": "-1.0986"}),
    ("odds", "preset=certain", {"probability": "1", "odds": "∞", "logit": "∞"}),
    ("odds", "logit=-inf", {"probability": "0", "odds": "0", "logit": "-∞"}),
    ("odds", "preset=doubling", {"after-1": "0.333", "after-2": "0.667", "after-3": "0.889"}),
    ("odds", "preset=doubling", {"change-1": "+0.133", "change-2": "+0.167", "change-3": "+0.089"}),
    ("odds", "preset=doubling", {"odds-ratio-3": "2", "risk-ratio-3": "1.11"}),
    ("sigmoid", "preset=three-quarters", {"p": "0.75"}),
    ("sigmoid", "preset=middle", {"p": "0.5", "dp-dz": "0.25"}),
    ("sigmoid", "preset=saturated", {"p": "0.01", "dp-dz": "0.0099"}),
    ("sigmoid", "step=4&reveal=1", {"dp-dz": "0.25", "dp-dx": "0.5"}),
    ("sigmoid", "w=8&x=5", {"dp-dz": "4.2e-18"}),
    ("outliers", "step=2", dict(zip(BOUNDARIES, ["0.5", "0.5"], strict=True))),
    ("outliers", "preset=three-points", dict(zip(BOUNDARIES, ["0.909", "0.5"], strict=True))),
    ("outliers", "preset=overlap", dict(zip(BOUNDARIES, ["4.438", "4.504"], strict=True))),
    ("outliers", "v=1", dict(zip(BOUNDARIES, ["5.246", "4.504"], strict=True))),
    ("outliers", "preset=wrong-side", dict(zip(BOUNDARIES, ["7.193", "7.093"], strict=True))),
    ("outliers", "preset=challenger", {"logistic-boundary": "64.795"}),
    ("boundary", "preset=running", {"boundary": "0.5"}),
    ("boundary", "preset=running&threshold=0.8", {"cut": "1.3863", "boundary": "1.19315"}),
    ("boundary", "preset=doubling", {"boundary": "0"}),
    ("boundary", "preset=doubling&threshold=0.8", {"boundary": "2"}),
    ("boundary", "preset=origin", {"z": "0", "p": "0.5", "label": "1"}),
    ("bayes", "v=1", {"w": "2.5", "b": "-0.625", "gap": "0"}),
    ("bayes", "preset=rare", {"w": "2.5", "b": "-2.822"}),
    ("training", "step=2&reveal=1", {"loss": "5.260"}),
    ("training", "step=3&reveal=3", {"loss": "5.260"}),
    ("sklearn", "preset=default", {"odds-ratio": "2.53", "plain-odds-ratio": "16"}),
    ("sklearn", "step=3&reveal=1", {"coef-0-1": "0"}),
]
SAID = [
    ("odds", "v=1", "3 : 1. In 100 trials, expect it to happen in about 75"),
    ("odds", "preset=paper", "1 : 3"),
    ("outliers", "preset=three-points", "y = 0.0604x + 0.4451"),
    ("outliers", "step=2&reveal=1", "the old line gives 10, a squared error of 81"),
    ("outliers", "preset=leaves", "weak ridge"),
    ("outliers", "points=1a2a2b3b&cluster=0", "only touch"),
    ("outliers", "points=&cluster=0", "no points"),
    ("outliers", "points=1b2b", "one class"),
    ("outliers", "points=1a1b&cluster=0", "same x"),
    ("outliers", "points=1a2b3a&cluster=0", "no boundary"),
    ("boundary", "preset=running&threshold=0.8", "x ≥ 1.193"),
    ("boundary", "preset=negative", "x ≤ 0.5"),
    ("boundary", "preset=flat", "no boundary, and every label is 1"),
    ("boundary", "preset=running&b=-30", "No boundary is in view: everything here is labelled 0"),
    ("bayes", "preset=unequal", "miscalibrated"),
    ("training", "v=1", "reaches the bottom"),
    ("training", "preset=too-fast", "diverges"),
    ("training", "preset=badly-scaled", "has not reached"),
    ("training", "preset=separable", "without end"),
    ("training", "data=separable&rate=0.001", "no bottom"),
    ("training", "preset=ridge", "reaches the bottom"),
    ("training", "preset=squared", "plateau"),
    ("sklearn", "preset=solvers", "sag did not converge"),
    ("sklearn", "step=6&reveal=1", "marks a solver"),
]


@pytest.mark.parametrize(("lesson", "link", "expected"), SHOWN)
def test_readouts(lesson, link, expected):
    numbers = Driver(lesson, link).numbers
    assert {name: numbers[name] for name in expected} == expected


@pytest.mark.parametrize(("lesson", "link", "phrase"), SAID)
def test_notes(lesson, link, phrase):
    assert phrase in Driver(lesson, link).frame["note"]


def test_a_line_leaves_the_unit_interval():
    assert {"−1 < 0", "3 > 1"} <= set(Driver("outliers", "preset=leaves").labels)


@pytest.mark.parametrize(
    ("route", "values"),
    [
        ("negate", [1.099, -1.099, 0.3333, 0.3333, 1.333, 0.75]),
        ("collect", [1.099, 3, 0.75, 3, 0.75, 0.75]),
    ],
)
def test_each_line_of_a_derivation_has_its_number(route, values):
    [block] = Driver("sigmoid", f"preset=three-quarters&view={route}").parts("derivation")
    assert [float(check[2:].replace("−", "-")) for _, _, check in block["lines"]] == values


def step(lesson, number, name):
    return [
        float(Driver(lesson, f"step={number}&reveal={reveal}").numbers[name]) for reveal in (0, 1)
    ]


def test_what_the_answers_claim_does_happen():
    for lesson, number, name, rises in [
        ("boundary", 3, "precision", True),
        ("boundary", 3, "recall", False),
        ("boundary", 3, "accuracy", False),
        ("boundary", 6, "accuracy", True),
        ("bayes", 3, "w", True),
        ("training", 1, "likelihood", True),
        ("sklearn", 2, "coef-0-0", False),
        ("sklearn", 4, "intercept-0", True),
        ("sklearn", 5, "intercept-0", True),
    ]:
        before, after = step(lesson, number, name)
        assert (after > before) == rises, (lesson, number, name)


def test_a_refused_combination_changes_nothing_and_says_why():
    driver = Driver("sklearn").do("set", "solver", "lbfgs")
    assert (driver.frame["state"], driver.effect("refusal")["text"]) == (
        "",
        "Of these solvers, only newton-cd-gram, liblinear and saga take L1.",
    )


@pytest.mark.parametrize(
    "link",
    [
        *(f"preset={name}" for name in SklearnScene.presets),
        "l1_ratio=0.5&C=0.1",
        "preset=weights&solver=liblinear&intercept_scaling=30&class_weight=balanced",
        "l1_ratio=0.5&solver=newton-cd-gram",
        "preset=weights&fit_intercept=0",
        "preset=weights&intercept_scaling=30",
        "preset=solvers&solver=lbfgs&warm_start=1&max_iter=3&C=0.05",
        "preset=classes&solver=newton-cd-gram",
        "preset=solvers&solver=liblinear&dual=1&random_state=2&tol=0.01",
        "preset=solvers&solver=lbfgs&warm_start=1&max_iter=3",
        "preset=classes&scheme=ovr&solver=liblinear",
        "preset=classes&scheme=ovr",
    ],
)
def test_the_script_gives_the_pages_coefficients(link):
    driver = Driver("sklearn", link)
    script, printed = scikit.script(driver.live.state.experiment), []
    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        program = ast.parse(script)
        exec(compile(program, "experiment.py", "exec"), {"print": lambda *row: printed.append(row)})
    deprecated = any(issubclass(w.category, DeprecationWarning | FutureWarning) for w in warned)
    assert deprecated == ("liblinear" in link) == ("is deprecated" in script)
    shown = [float(text) for name, text in driver.numbers.items() if name.startswith("coef-")]
    assert shown == pytest.approx(np.concatenate([row[0] for row in printed]).ravel(), abs=5.1e-4)
    counts = [int(text) for name, text in driver.numbers.items() if name.startswith("n-iter-")]
    assert counts == [n_iter[0] for coef, _, n_iter in printed for _ in coef]


def test_an_open_question_is_not_answered_by_the_note_or_the_caption():
    asking = Driver("training", "v=2&step=8")
    assert asking.frame["note"] == ""
    assert "ridge" not in asking.do("stage", "next", "").frame["guide"]["answer"]
    assert "ridge" in asking.do("stage", "next", "").frame["guide"]["answer"]


def test_the_menu_says_when_an_example_has_been_changed():
    assert Driver("start", "x=3").frame["controls"][0]["options"][0][1] == "Your own setting"
