"""Tests, intervals and checks, against statsmodels and a search of our own."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import optimize, stats
from sklearn.metrics import roc_auc_score
from statsmodels.stats.outliers_influence import variance_inflation_factor

from logit_core import InputError, datasets, profile, progress
from logit_core.tables import diagnostics, fit_table, read_table
from logit_core.tables.cases import Cases
from logit_core.tables.contents import Columns
from logit_core.tables.rivals import compare
from logit_core.tables.validation import assess

HALF_CHI_SQUARED = stats.chi2.ppf(0.95, 1) / 2
TITANIC = read_table(datasets.bundled_file("titanic"), "")


def made_up(seed, rows=150):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame({"a": rng.normal(size=rows), "site": rng.choice(list("pqr"), rows)})
    frame["b"] = np.exp(frame.a / 2 + rng.normal(size=rows) / 2)
    return frame.assign(y=(rng.random(rows) < 1 / (1 + np.exp(-frame.a))) * 1)


def glm(formula, frame):
    return smf.glm(formula, frame, family=sm.families.Binomial()).fit(tol=1e-13)


def loss(report, parameters):
    """Minus the log-likelihood, with Firth's penalty under separation."""
    X = sm.add_constant(report.X)
    z = X @ parameters
    value = np.sum(np.logaddexp(0, z) - report.y * z)
    if report.method == "Firth":
        variance = stats.logistic.pdf(z)
        value -= np.linalg.slogdet((X.T * variance) @ X)[1] / 2
    return value


def rise(report, place, value):
    """How far the least loss rises when one parameter is held at a value."""
    start = np.delete(report.fit.parameters, place) / 4
    found = optimize.minimize(
        lambda rest: loss(report, np.insert(rest, place, value)), start, jac="3-point", tol=1e-10
    )
    return found.fun - loss(report, report.fit.parameters)


SMALL = {
    "plain": made_up(0, 40)[["a", "b", "y"]],
    "nearly separated": pd.DataFrame(
        {"x": [*range(20), 21, 20, *range(22, 40)], "y": [0] * 21 + [1] * 19}
    ),
    "separated": pd.DataFrame({"x": [1, 2, 3, 4, 5, 6, 7.0], "y": [0, 0, 0, 1, 1, 1, 1]}),
    "quasi": made_up(1, 40).assign(b=lambda rows: rows.y * (rows.a > 0.8))[["a", "b", "y"]],
}


@pytest.mark.parametrize("name", SMALL)
def test_profile_intervals_end_where_an_independent_search_does(name):
    frame = SMALL[name]
    report = fit_table(frame, "y", 1, list(frame)[:-1])
    for place, ends in enumerate(report.intervals):
        estimate = report.fit.parameters[place]
        for end in ends:
            found = optimize.brentq(
                lambda value, place=place: rise(report, place, value) - HALF_CHI_SQUARED,
                estimate + 0.8 * (end - estimate),
                estimate + 1.2 * (end - estimate),
                xtol=1e-8,
            )
            assert end == pytest.approx(found, rel=1e-5, abs=1e-6)
    for place, test in enumerate(report.tests.values(), 1):
        assert test.statistic == pytest.approx(2 * rise(report, place, 0), abs=1e-6)


def test_a_test_and_an_interval_agree_on_whether_0_is_likely():
    for seed in range(30):
        report = fit_table(made_up(seed, 14), "y", 1, ["a", "b"])
        for test, (low, high) in zip(report.tests.values(), report.intervals[1:], strict=True):
            assert (test.p_value > 0.05) == (low < 0 < high), seed


def test_a_large_table_has_walds_intervals(monkeypatch):
    monkeypatch.setattr(profile, "MOST_WORK", 1000)
    report = fit_table(made_up(0))
    assert report.interval_method == "Wald"
    np.testing.assert_allclose(report.intervals, report.fit.intervals)


@pytest.mark.parametrize(
    ("choices", "formula"),
    [
        ({}, "a + site + b"),
        ({"interactions": [("a", "site"), ("a", "b")]}, "a * site + a * b"),
        ({"shapes": {"a": "square", "b": "log"}}, "a + I(a**2) + site + np.log(b)"),
        (
            {"shapes": {"a": "spline"}},
            "cr(a, knots=KNOTS[1:3], lower_bound=KNOTS[0], upper_bound=KNOTS[3],"
            " constraints='center') + site + b",
        ),
    ],
)
def test_models_equal_statsmodels(choices, formula):
    frame = made_up(2)
    KNOTS = np.quantile(frame.a, [0.05, 0.35, 0.65, 0.95], method="inverted_cdf")
    report = fit_table(frame, **choices)
    expected = glm("y ~ " + formula.replace("KNOTS", f"({KNOTS.tolist()})"), frame)
    np.testing.assert_allclose(report.fit.predict_proba(report.X), expected.fittedvalues, rtol=1e-7)
    figures = [
        report.deviance,
        report.null_deviance,
        report.aic,
        report.bic,
        report.pseudo_r_squared,
    ]
    wanted = [expected.deviance, expected.null_deviance, expected.aic, expected.bic_llf]
    assert figures == pytest.approx([*wanted, expected.pseudo_rsquared("mcf")])


def test_each_feature_is_tested_with_its_interactions():
    frame = made_up(3)
    tests = fit_table(frame, interactions=[("a", "site")]).tests
    full = glm("y ~ a * site + b", frame)
    without = {
        ("a",): "site + b",
        ("site",): "a + b",
        ("b",): "a * site",
        ("a", "site"): "a + site + b",
    }
    assert list(tests) == list(without)
    for names, formula in without.items():
        reduced = glm(f"y ~ {formula}", frame)
        statistic, degrees = reduced.deviance - full.deviance, full.df_model - reduced.df_model
        assert tests[names] == pytest.approx((statistic, degrees))
        assert tests[names].p_value == pytest.approx(stats.chi2.sf(statistic, degrees))


def test_checks_equal_statsmodels():
    frame = made_up(4)
    report = fit_table(frame)
    expected = glm("y ~ a + site + b", frame).get_influence()
    found = diagnostics.influence(report)
    np.testing.assert_allclose(found.leverage, expected.hat_matrix_diag, rtol=1e-6)
    np.testing.assert_allclose(found.cooks_distance, expected.cooks_distance[0], rtol=1e-6)
    X = sm.add_constant(report.X)
    factors = [variance_inflation_factor(X, place) for place in range(1, X.shape[1])]
    np.testing.assert_allclose(diagnostics.variance_inflation(report), factors)


def test_binned_residuals_by_hand():
    frame = pd.DataFrame(
        {"x": [0] * 4 + [1] * 4 + [2] * 4, "y": [0, 0, 0, 1, 1, 1, 1, 1, 0, 0, 0, 1]}
    )
    # The fit is level at 1/2, so there is one group, whose reach is 1.96 √(1/4 / 12).
    bins = diagnostics.binned_residuals(fit_table(frame, "y", 1, ["x"]))
    assert np.average(bins.residual, weights=bins.reach**-2) == pytest.approx(0, abs=1e-9)
    assert (bins.reach**-2).sum() ** -0.5 == pytest.approx(0.282897, rel=1e-5)


@pytest.mark.parametrize("interactions", [[], [("class", "age")]])
def test_counts_give_every_figure_that_the_rows_do(interactions):
    counts = TITANIC.value_counts().rename("n").reset_index()
    rows = fit_table(TITANIC, "survived", interactions=interactions)
    cells = fit_table(counts, "survived", weights="n", interactions=interactions)
    assert cells.method == ("Firth" if interactions else "maximum likelihood")

    def figures(report):
        seen = assess(report).in_sample
        return [
            report.fit.std_errors,
            report.intervals,
            list(report.tests.values()),
            [report.aic, report.bic, report.pseudo_r_squared, seen.ranking.auc],
            seen.ranking.confusion(0),
            seen.calibration,
            diagnostics.binned_residuals(report),
            diagnostics.variance_inflation(report),
            diagnostics.observed_shares(report, 0),
            diagnostics.influence(report).cooks_distance.max(),
        ]

    for of_cells, of_rows in zip(figures(cells), figures(rows), strict=True):
        np.testing.assert_allclose(of_cells, of_rows, rtol=1e-5, atol=1e-7)
    held_out = [assess(report).cross_validated.ranking for report in (cells, rows)]
    assert held_out[0].auc == pytest.approx(held_out[1].auc, abs=0.01)
    assert sum(held_out[0].confusion(0)) == 2201


def test_weights_need_not_be_whole():
    frame = made_up(5).assign(w=np.linspace(0.2, 3, 150))
    report = fit_table(frame, "y", features=["a", "b"], weights="w")
    X = sm.add_constant(report.X)
    expected = sm.GLM(frame.y, X, sm.families.Binomial(), freq_weights=frame.w).fit()
    assert report.fit.std_errors == pytest.approx(expected.bse.to_numpy(), rel=1e-5)
    auc = roc_auc_score(frame.y, expected.fittedvalues, sample_weight=frame.w)
    assert assess(report).in_sample.ranking.auc == pytest.approx(auc)


def test_titanic_needs_an_interaction():
    main = fit_table(TITANIC, "survived")
    crossed = fit_table(TITANIC, "survived", interactions=[("class", "sex")])
    assert [round(main.aic, 3), round(crossed.aic, 3)] == [2222.061, 2161.394]
    assert round(Cases(main).predict({0: 2}).probability, 3) == 0.566
    test = compare(Columns(TITANIC), main.model, crossed).test
    assert test == pytest.approx((2222.061 - 2161.394 + 6, 3), abs=1e-3)


def test_models_are_compared_on_the_rows_that_both_can_use():
    frame = made_up(6)
    frame.loc[:19, "b"] = np.nan
    small, large = (fit_table(frame, "y", 1, names) for names in (["a"], ["a", "b"]))
    rivals = compare(Columns(frame), large.model, small)
    deviances = [glm(formula, frame[20:]).deviance for formula in ("y ~ a", "y ~ a + b")]
    assert (rivals.rows, rivals.test.statistic) == pytest.approx((130, -np.diff(deviances)[0]))
    assert compare(Columns(frame), fit_table(frame, "y", 1, ["site"]).model, small).test is None
    with pytest.raises(InputError, match="something else"):
        compare(Columns(frame), fit_table(frame, "y", 0, ["a"]).model, small)


def test_the_summary_and_the_notebooks_display():
    frame = made_up(7).rename(columns={"a": "<b>$a$"})
    report = fit_table(frame, units={"b": 10})
    assert f"{report.aic:.3f}" in report.summary()
    assert f"{np.exp(10 * report.fit.coef[-1]):.5g}" in report.summary()
    assert "&lt;b&gt;$a$" in report._repr_html_()
    assert "<b>" not in report._repr_html_()


def test_a_penalised_interval_far_out_takes_few_steps():
    report = fit_table(
        read_table(datasets.bundled_file("penguins"), ""),
        target="species",
        positive="Gentoo",
        interactions=[("bill_depth_mm", "body_mass_g")],
        shapes={"bill_depth_mm": "square"},
    )
    steps = []
    with progress.watched(steps.append):
        low, high = report.intervals.T
    assert ((low < report.fit.parameters) & (report.fit.parameters < high)).all()
    assert len(steps) < 2500  # Each descent that stalls on rounding adds 200.


def test_the_summary_gives_a_feature_in_small_units_a_ratio_that_can_be_read():
    frame = made_up(7)
    report = fit_table(frame.assign(a=frame.a * 1e5))
    assert "a (ratio per 100000)" in report.summary()
    assert f"{np.exp(1e5 * report.fit.coef[0]):.5g}" in report.summary()
