import pickle
import tracemalloc

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.optimize import linprog, minimize
from sklearn.linear_model import LogisticRegression

from logit_core import (
    CollinearityError,
    SeparationError,
    datasets,
    fit_firth,
    fit_least_squares,
    fit_logistic,
    sigmoid,
)

X8 = np.arange(1.0, 9.0)
Y8 = np.array([0, 0, 1, 0, 1, 0, 1, 1])


def simulate(rows, columns, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, columns)) + rng.normal(size=(rows, 1))
    y = rng.random(rows) < sigmoid(X @ rng.normal(size=columns) / columns**0.5 + 0.3)
    return X * 10.0 ** rng.uniform(-2, 2, columns), y.astype(float)


def close(actual, expected, rtol=1e-8):
    np.testing.assert_allclose(actual, expected, rtol=rtol)


@pytest.mark.parametrize("shape", [(30, 1), (200, 3), (1000, 10), (70_000, 4), (20_000, 14)])
@pytest.mark.parametrize("seed", range(3))
def test_agrees_with_statsmodels(shape, seed):
    X, y = simulate(*shape, seed)
    expected = sm.Logit(y, sm.add_constant(X)).fit(disp=0, tol=1e-12)
    fit = fit_logistic(X, y)
    close(fit.parameters, expected.params)
    close(fit.std_errors, expected.bse)
    close(fit.log_likelihood, expected.llf)
    close(fit.predict_proba(X), expected.predict())
    close(fit.intervals, expected.conf_int(), 1e-6)
    close(fit.p_values, expected.pvalues, 1e-5)
    close(fit.predict_interval(X[:5]), expected.get_prediction().conf_int()[:5])


def test_a_large_table_with_scores_beyond_single_precision_agrees_with_statsmodels():
    X, y = simulate(20_000, 2)
    expected = sm.Logit(y, sm.add_constant(X)).fit(disp=0, tol=1e-12)
    far = np.outer([-200, 200], expected.params[1:]) / (expected.params[1:] ** 2).sum()
    fit = fit_logistic(np.r_[X, far], np.r_[y, 0, 1])
    close(fit.parameters, expected.params)
    close(fit.std_errors, expected.bse)


def test_challenger_agrees_with_r():
    data = datasets.challenger()
    fit = fit_logistic(data.X, data.y)
    close(fit.parameters, [15.0429016477025, -0.232162744218597])
    close(fit.std_errors, [7.37863638491657, 0.108236521649285])


@pytest.mark.parametrize(
    ("scale", "offset"), [(1e-9, 0), (1e-200, 0), (1e200, 0), (86400, 1.7e9), (1, 1.7e12)]
)
@pytest.mark.parametrize("fitter", [fit_logistic, fit_firth, fit_least_squares])
def test_units_do_not_matter(fitter, scale, offset):
    plain, scaled = fitter(X8, Y8), fitter(X8 * scale + offset, Y8)
    close(scaled.coef * scale, plain.coef)
    if fitter is not fit_least_squares:
        close(scaled.std_errors[1] * scale, plain.std_errors[1])


@pytest.mark.parametrize("far", [[1e4], [1e12], [1e9 + k for k in range(20)]])
def test_far_rows_on_their_own_side_change_nothing(far):
    fit = fit_logistic(np.r_[X8, far], np.r_[Y8, np.ones(len(far))])
    close(fit.parameters, fit_logistic(X8, Y8).parameters, 1e-7)


def test_nearly_collinear_powers_of_a_year():
    rng = np.random.default_rng(1)
    t = rng.uniform(-5, 5, 400)
    y = rng.random(400) < sigmoid(1 - t**2 / 8)
    raw, centred = (fit_logistic(np.c_[u, u**2], y) for u in (t + 2020, t))
    close(raw.coef[1], centred.coef[1])
    close(raw.std_errors[2], centred.std_errors[2])


def test_a_weight_counts_as_repeated_rows():
    X, y = simulate(60, 2)
    counts = np.random.default_rng(0).integers(0, 4, 60)
    weighted = fit_logistic(X, y, sample_weight=counts)
    repeated = fit_logistic(X.repeat(counts, axis=0), y.repeat(counts))
    close(weighted.parameters, repeated.parameters)
    close(weighted.std_errors, repeated.std_errors)
    close(weighted.log_likelihood, repeated.log_likelihood)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("l2", [0, 0.01, 5])
def test_ridge_agrees_with_scikit_learn(l2, intercept):
    X, y = simulate(80, 3)
    expected = LogisticRegression(
        alpha=l2, fit_intercept=intercept, solver="newton-cholesky", tol=1e-12
    ).fit(X, y)
    fit = fit_logistic(X, y, l2=l2, fit_intercept=intercept)
    close(fit.parameters, np.r_[expected.intercept_, expected.coef_[0]], 1e-7)
    close(fit.log_likelihood, np.log(expected.predict_proba(X)[range(80), y.astype(int)]).sum())


def test_an_intercept_held_at_zero_has_no_test():
    X, y = simulate(80, 3)
    p_values = fit_logistic(X, y, fit_intercept=False).p_values
    assert np.isnan(p_values[0])
    close(p_values[1:], sm.Logit(y, X).fit(disp=0).pvalues, 1e-7)


def test_ridge_shares_a_weight_between_equal_columns():
    fit = fit_logistic(np.c_[X8, X8] * 1e6, Y8, l2=1)
    close(fit.coef * 2e6, fit_logistic(X8, Y8).coef.repeat(2), 1e-3)


def separation_by_full_program(X, y):
    rows = np.c_[np.ones(len(y)), X] * (2 * y - 1)[:, None]
    free = (None, None)
    if linprog(np.zeros(rows.shape[1]), -rows, -np.ones(len(y)), bounds=free).status == 0:
        return "complete"
    best = linprog(-rows.sum(axis=0), -rows, np.zeros(len(y)), bounds=(-1, 1))
    return "quasi" if best.fun < -1e-7 else "none"


def test_separation_agrees_with_a_linear_program():
    rng = np.random.default_rng(0)
    seen = set()
    for _ in range(400):
        rows, columns = rng.integers(4, 16), rng.integers(1, 4)
        X = rng.integers(-2, 3, (rows, columns)).astype(float)
        y = (X.sum(axis=1) + rng.normal(size=rows) > 0).astype(float)
        if len(set(y)) < 2 or np.linalg.matrix_rank(np.c_[np.ones(rows), X]) <= columns:
            continue
        try:
            fit_logistic(X * 10.0 ** rng.integers(-6, 6, columns), y)
            kind = "none"
        except SeparationError as error:
            kind = error.kind
        assert kind == separation_by_full_program(X, y)
        seen.add(kind)
    assert seen == {"none", "quasi", "complete"}


@pytest.mark.parametrize("seed", range(12))
def test_a_rare_level_of_one_class_never_passes_for_an_estimate(seed):
    X, y = simulate(70_000, 2, seed)
    # The events that the other features explain worst, so that the first step is a leap.
    odd = np.argsort(np.where(y, fit_logistic(X, y).score(X), np.inf))[: 3 ** (seed % 6 + 1)]
    with pytest.raises(SeparationError, match="quasi"):
        fit_logistic(np.c_[X, np.isin(np.arange(len(y)), odd)], y)


def test_a_row_far_on_the_wrong_side_does_not_overflow():
    X, y = simulate(60_000, 1)
    X, y = np.r_[X[:, 0] / X.std(), 3000], np.r_[y, fit_logistic(X, y).coef[0] < 0]
    fit = fit_logistic(X, y)
    assert abs(fit.score([3000])[0]) > 800
    close(np.c_[np.ones(len(y)), X].T @ (y - fit.predict_proba(X)) + 1, [1, 1], 1e-6)


def test_separation_is_found_among_many_rows():
    X, y = simulate(20_000, 5)
    rare = np.zeros(len(y))
    rare[np.flatnonzero(y)[:3]] = 1
    for features, labels, kind in [
        (np.c_[X, rare], y, "quasi"),
        (X, X[:, 0] > X[:, 1], "complete"),
    ]:
        with pytest.raises(SeparationError) as caught:
            fit_logistic(features, labels)
        assert caught.value.kind == kind
        assert pickle.loads(pickle.dumps(caught.value)).kind == kind


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        ([1, np.nan, 3], [0, 1, 0], "NaN or infinity in row 1"),
        ([1, 2, np.inf], [0, 1, 0], "NaN or infinity in row 2"),
        ([1, 2, 3], [0, np.nan, 1], "y has NaN"),
        ([1, 2, 3], [0, 1], "3 rows"),
        ([1, 2, 3], [1, 1, 1], "one class"),
        ([1, 2, 3], [1, 2, 1], "labels 0 and 1"),
        (["a", "b"], [0, 1], "numbers only"),
        ([], [], "no rows"),
        (np.ones((2, 2, 2)), [0, 1], "shape"),
    ],
)
@pytest.mark.parametrize("fitter", [fit_logistic, fit_firth])
def test_bad_input_names_its_cause(fitter, X, y, cause):
    with pytest.raises(ValueError, match=cause):
        fitter(X, y)


@pytest.mark.parametrize(
    "X",
    [np.c_[X8, 1.8 * X8 + 32], np.c_[X8, np.full(8, 0.1)], np.c_[X8 + 1.7e9, (X8 + 1.7e9) / 86400]],
)
@pytest.mark.parametrize("fitter", [fit_logistic, fit_firth, fit_least_squares])
def test_the_redundant_column_is_named(fitter, X):
    with pytest.raises(CollinearityError, match="Column 1"):
        fitter(X, Y8)


def test_least_squares():
    line = fit_least_squares([0, 1, 10], [0, 1, 1])
    close(line.parameters, [81 / 182, 11 / 182], 1e-14)
    X, y = simulate(30_000, 4)
    close(fit_least_squares(X, y).parameters, sm.OLS(y, sm.add_constant(X)).fit().params)


def test_firth_adds_a_half_to_each_cell_of_a_table():
    fit = fit_firth([0] * 6 + [1] * 4, [1, 1, 0, 0, 0, 0, 1, 1, 1, 1])
    close(fit.parameters, [np.log(2.5 / 4.5), np.log(4.5 / 0.5 * 4.5 / 2.5)])


def test_firth_agrees_with_direct_maximisation():
    x, y = np.arange(1.0, 7.0), np.array([0, 0, 0, 1, 1, 1])
    model = sm.Logit(y, sm.add_constant(x))

    def loss(beta):
        return -model.loglike(beta) - np.linalg.slogdet(-model.hessian(beta))[1] / 2

    best = minimize(loss, [0, 0], method="Nelder-Mead", options={"xatol": 1e-10}).x
    fit = fit_firth(x, y)
    close(fit.parameters, best, 1e-6)
    close(fit.std_errors, np.sqrt(np.diag(np.linalg.inv(-model.hessian(best)))), 1e-6)


def test_a_fit_needs_less_than_one_copy_of_x():
    X, y = simulate(200_000, 10)
    tracemalloc.start()
    fit_logistic(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < X.nbytes
