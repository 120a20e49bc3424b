import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from logit_core import InputError, datasets
from logit_core.tables import fit_table, read_table
from logit_core.tables.validation import assess, folds, held_out_scores


def bundled(name):
    return read_table(datasets.bundled_file(name), name)


def test_titanic_agrees_with_r():
    reference = {"sex": "male", "age": "Child"}
    report = fit_table(bundled("titanic"), "survived", "yes", ["class", "sex", "age"], reference)
    assert report.terms == [
        "class = 2nd",
        "class = 3rd",
        "class = Crew",
        "sex = Female",
        "age = Adult",
    ]
    expected = [0.68531945, -1.01809495, -1.77776222, -0.85767616, 2.42006035, -1.06154238]
    np.testing.assert_allclose(report.fit.parameters, expected, rtol=1e-7)
    assert (report.rows_used, report.separation, report.positive) == (2201, "none", "Yes")


def test_setosa_against_the_rest_is_firths_fit():
    report = fit_table(bundled("iris"), "species", "setosa", ["petal_length"])
    assert (report.separation, report.method) == ("complete", "Firth")
    assert report.others == {"versicolor": 50, "virginica": 50}
    np.testing.assert_allclose(report.fit.parameters, [10.5481241963731, -3.97970791267321])


@pytest.fixture
def frame():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(300, 4)), columns=list("abcd"))
    table["y"] = rng.random(300) < 0.4
    return table.assign(
        rank=rng.choice([1, 2, 10], 300), same=7, name=[f"n{i}" for i in range(300)]
    )


def test_numbers_as_categories_sort_as_numbers(frame):
    report = fit_table(frame, "y", 1, ["a", "rank", "b"], {"rank": 2})
    assert report.terms == ["a", "rank = 1", "rank = 10", "b"]


def test_levels_that_differ_by_rounding_are_one(frame):
    dosed = frame.assign(dose=np.resize([0.3, 0.1 + 0.2, 1], 300))
    assert fit_table(dosed, "y", 1, ["dose"], {"dose": 1}).terms == ["dose = 0.3"]


def test_the_features_that_separate_are_named(frame):
    together = fit_table(frame.assign(y=frame.b > frame.d), "y", True, list("abcd"))
    assert (together.separation, together.separated_by) == ("complete", ["b", "d"])
    rare = frame.assign(site=np.where(frame.y & (frame.a > 1.5), "west", "east"))
    alone = fit_table(rare, "y", True, ["a", "site"])
    assert (alone.separation, alone.separated_by) == ("quasi", ["site"])


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"features": ["a", "same"]}, "'same' is constant"),
        ({"features": ["name"]}, "'name' looks like an ID"),
        ({"features": ["a", "b", "sum"]}, "sum is redundant"),
        ({"features": ["z"]}, "no column 'z'"),
        ({"features": ["y"]}, "not the outcome"),
        ({"features": ["a"], "reference": {"a": None}}, "limit of 200"),
        ({"features": ["rank"], "reference": {"rank": 3}}, "no value 3"),
        ({"target": "same"}, "only one class"),
        ({"target": "b"}, "300 different values"),
        ({"positive": "maybe"}, "no value 'maybe'"),
    ],
)
def test_refusals_name_the_column(frame, choices, cause):
    usual = {"target": "y", "positive": True, "features": ["a"]}
    with pytest.raises(InputError, match=cause):
        fit_table(frame.assign(sum=frame.a + frame.b), **usual | choices)


def test_cross_validation_agrees_with_scikit_learn():
    data = datasets.penguins()
    model = LogisticRegression(alpha=0, solver="newton-cholesky", tol=1e-12)
    split = PredefinedSplit(folds(data.y))
    expected = cross_val_predict(model, data.X, data.y, cv=split, method="decision_function")
    np.testing.assert_allclose(held_out_scores(data.X, data.y), expected, atol=1e-6)


def test_cross_validation_with_a_lone_level_or_a_lone_event(frame):
    lone = np.arange(300) == 5
    assert np.isfinite(held_out_scores(np.c_[frame.a, lone], frame.y.to_numpy(float))).all()
    assert held_out_scores(np.c_[frame.a], lone * 1.0) is None


def test_a_fit_is_assessed_in_sample_and_held_out():
    report = fit_table(bundled("penguins"), "sex", "male", ["bill_depth_mm", "body_mass_g"])
    model = LogisticRegression(alpha=0, solver="newton-cholesky", tol=1e-12)
    split = PredefinedSplit(folds(report.y))
    seen = model.fit(report.X, report.y).predict_proba(report.X)[:, 1]
    unseen = cross_val_predict(model, report.X, report.y, cv=split, method="predict_proba")[:, 1]
    both = assess(report)
    for assessment, p in [(both.in_sample, seen), (both.cross_validated, unseen)]:
        assert {"roc", "auc"} <= set(vars(assessment.ranking))
        assert assessment.ranking.auc == pytest.approx(roc_auc_score(report.y, p))
        assert assessment.calibration.predicted[0] == pytest.approx(p[p < 0.1].mean())
        assert assessment.calibration.observed[0] == pytest.approx(report.y[p < 0.1].mean())


def test_a_lone_event_is_assessed_in_sample_only():
    lone = pd.DataFrame({"x": [1, 2, 3, 4, 5, 6], "y": [0, 0, 0, 1, 0, 0]})
    both = assess(fit_table(lone, "y", 1, ["x"]))
    assert both.in_sample.ranking.auc == 3 / 5
    assert both.cross_validated is None
