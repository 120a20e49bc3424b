"""Bayes' rule, training and scikit-learn."""

import itertools
import warnings

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import optimize, stats
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier

from logit_core import datasets, fit_logistic, scikit, sigmoid
from logit_core.bayes import Gaussians
from logit_core.scikit import Experiment, Parameters
from logit_core.training import Problem, ending, gradient_step, newton_step, run

X = datasets.overlap().X[:, 0] - 4
Y = datasets.overlap().y
START = np.array([3.5, -1.0])


@pytest.mark.parametrize("seed", range(20))
def test_equal_spreads_give_exactly_a_sigmoid(seed):
    rng = np.random.default_rng(seed)
    means, spread, prior = rng.uniform(-3, 3, 2), rng.uniform(0.5, 2.5), rng.uniform(0.05, 0.95)
    classes = Gaussians(tuple(means), (spread, spread), prior)
    x = np.linspace(-6, 6, 50)
    zero, one = (stats.norm.pdf(x, mean, spread) for mean in means)
    expected = prior * one / (prior * one + (1 - prior) * zero)
    np.testing.assert_allclose(classes.posterior(x), expected, atol=1e-12, rtol=0)
    np.testing.assert_allclose(sigmoid(classes.logistic().score(x)), expected, atol=1e-12, rtol=0)


def test_unequal_spreads_bend_the_log_odds():
    classes = Gaussians((-0.5, 1), (0.7, 2), 0.4)
    x = np.linspace(-3, 3, 9)
    np.testing.assert_allclose(sigmoid(classes.log_odds(x)), classes.posterior(x))
    assert np.polyfit(x, classes.log_odds(x), 2)[0] == pytest.approx(1 / 0.98 - 1 / 8)
    quantiles = stats.norm.ppf((np.arange(20_000) + 0.5) / 20_000)
    many = np.r_[np.tile(-0.5 + 0.7 * quantiles, 3), np.tile(1 + 2 * quantiles, 2)]
    expected = sm.Logit(np.repeat([0, 1], [60_000, 40_000]), sm.add_constant(many)).fit(disp=0)
    np.testing.assert_allclose(classes.logistic().parameters, expected.params, atol=1e-3)


@pytest.mark.parametrize("squared", [False, True])
@pytest.mark.parametrize("l2", [0, 0.7])
def test_derivatives_match_finite_differences(squared, l2):
    problem = Problem(X, Y, l2, squared)
    for place in np.random.default_rng(0).normal(size=(10, 2)):
        point = problem.at(place)
        slope = optimize.approx_fprime(place, lambda p: problem.losses(p[None])[0], 1e-7)
        curve = optimize.approx_fprime(place, lambda p: problem.at(p).gradient, 1e-7)
        np.testing.assert_allclose(point.gradient, slope, atol=1e-4)
        np.testing.assert_allclose(point.hessian, curve, atol=1e-4)
        assert point.loss == pytest.approx(problem.losses(place[None])[0])


@pytest.mark.parametrize("scale", [1, 10])
@pytest.mark.parametrize(("y", "l2"), [(Y, 0), (Y, 5), ((X > 0) * 1.0, 0.05)])
def test_the_least_loss_is_that_of_scikit_learns_fit(scale, y, l2):
    x = scale * X
    model = LogisticRegression(alpha=l2, solver="newton-cholesky", tol=1e-12).fit(x[:, None], y)
    own = model.predict_proba(x[:, None])[np.arange(len(y)), y.astype(int)]
    expected = -np.log(own).sum() + l2 * model.coef_.item() ** 2 / 2
    assert Problem(x, y, l2).least_loss == pytest.approx(expected)


def test_the_least_loss_of_classes_that_only_touch_is_that_of_the_tied_rows():
    touching = Problem(np.array([-2.0, 1, 1, 3]), np.array([0.0, 0, 1, 1]))
    assert touching.least_loss == pytest.approx(2 * np.log(2), abs=1e-6)


@pytest.mark.parametrize("step", [gradient_step(0.1), newton_step])
def test_both_optimisers_reach_statsmodels_optimum(step):
    path = run(Problem(X, Y), START, step, 2000)
    expected = sm.Logit(Y, sm.add_constant(X)).fit(disp=0)
    np.testing.assert_allclose(path[-1].parameters, expected.params, atol=1e-8)
    assert Problem(X, Y).own_probabilities(expected.params).prod() == pytest.approx(
        np.exp(expected.llf)
    )
    assert ending(Problem(X, Y), path) == "arrived"


def test_only_the_squared_error_curves_downwards_somewhere():
    places = np.random.default_rng(0).uniform(-4, 4, (200, 2))
    least = {
        squared: min(np.linalg.eigvalsh(Problem(X, Y, 0, squared).at(p).hessian)[0] for p in places)
        for squared in (False, True)
    }
    assert least[True] < 0 < least[False]


def test_an_exploding_run_stays_finite():
    path = run(Problem(X, Y, l2=5), START, gradient_step(10), 500)
    assert ending(Problem(X, Y, l2=5), path) == "diverged"
    assert np.isfinite([point.loss for point in path]).all()


def test_the_default_penalty_shrinks_16_to_2_5():
    ten = scikit.rows("ten", False)
    assert np.exp(fit_logistic(ten.X, ten.y).coef[0]) == pytest.approx(16)
    assert round(np.exp(scikit.fit(Experiment("ten", Parameters())).coef[0, 0]), 1) == 2.5


@pytest.mark.parametrize("C", [0.01, 0.3, 40])
@pytest.mark.parametrize("solver", ["lbfgs", "newton-cd-gram"])
def test_c_is_the_inverse_of_the_ridge(solver, C):
    data = scikit.rows("cancer", True)
    result = scikit.fit(Experiment("cancer", Parameters(C=C, solver=solver, tol=1e-8), True))
    assert result.coef[0] == pytest.approx(fit_logistic(data.X, data.y, l2=1 / C).coef, rel=1e-5)


def test_we_refuse_exactly_what_scikit_learn_refuses():
    choices = itertools.product(("ten", "iris"), scikit.SOLVERS, (0, 0.5, 1), (False, True))
    for name, solver, l1_ratio, dual in choices:
        parameters = Parameters(solver=solver, l1_ratio=l1_ratio, dual=dual)
        data = scikit.rows(name, True)
        try:
            LogisticRegression(solver=solver, l1_ratio=l1_ratio, dual=dual).fit(data.X, data.y)
            refused = False
        except ValueError:
            refused = True
        assert bool(scikit.refusal(Experiment(name, parameters))) == refused, parameters


@pytest.mark.parametrize("solver", scikit.SOLVERS)
@pytest.mark.parametrize("max_iter", [3, 300])
def test_not_converging_is_what_scikit_learn_warns_of(solver, max_iter):
    parameters = Parameters(solver=solver, max_iter=max_iter, random_state=0)
    data = scikit.rows("cancer", True)
    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        LogisticRegression(solver=solver, max_iter=max_iter, random_state=0).fit(data.X, data.y)
        complained = any(w.category.__name__ == "ConvergenceWarning" for w in warned)
        assert scikit.fit(Experiment("cancer", parameters, True)).converged != complained


@pytest.mark.parametrize("one_vs_rest", [False, True])
def test_three_classes_have_scikit_learns_own_probabilities(one_vs_rest):
    data, model = scikit.rows("iris", False), LogisticRegression()
    expected = (OneVsRestClassifier(model) if one_vs_rest else model).fit(data.X, data.y)
    result = scikit.fit(Experiment("iris", Parameters(), False, one_vs_rest))
    found = result.probabilities(data.X, one_vs_rest)
    assert pytest.approx(expected.predict_proba(data.X), abs=1e-9) == found.T
