"""Samples and held-out rows, against statsmodels, scikit-learn and what theory promises."""

import numpy as np
import pytest
import statsmodels.api as sm
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.preprocessing import PolynomialFeatures

from logit_core.overfitting import HELD_OUT, HIGHEST_DEGREE, TRAINING, fit_polynomial
from logit_core.sampling import MOST_SAMPLES, SIZES, SOURCES, Scatter, draw_sample, middle_band


def scatter_of(source, size, count):
    return Scatter.of([draw_sample(SOURCES[source], size, n) for n in range(1, count + 1)])


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("source", SOURCES)
def test_a_sample_is_fitted_as_statsmodels_fits_it(source, size):
    sample = draw_sample(SOURCES[source], size, 1)
    reference = sm.Logit(sample.passed, sm.add_constant(sample.hours)).fit(disp=0)
    ours = [sample.weight, sample.standard_error, sample.p_value, *sample.interval]
    theirs = [reference.params[1], reference.bse[1], reference.pvalues[1], *reference.conf_int()[1]]
    assert ours == pytest.approx(theirs, rel=1e-5)
    [curve] = Scatter.of([sample]).probabilities(sample.hours)
    assert curve == pytest.approx(reference.predict())


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("source", SOURCES)
def test_every_sample_has_a_fit_and_says_whether_it_is_separated(source, size):
    for number in range(1, MOST_SAMPLES + 1):
        sample = draw_sample(SOURCES[source], size, number)
        failed, passed = (sample.hours[sample.passed == label] for label in (0, 1))
        assert sample.separated == (failed.max() < passed.min())
        assert np.isfinite(sample.interval).all()


def test_the_band_of_a_bell_curve_gives_its_standard_deviation():
    estimates = np.random.default_rng(0).normal(5, 3, 100_000)
    assert middle_band(estimates) == pytest.approx((2, 8), abs=0.05)
    assert middle_band(estimates).standard_error == pytest.approx(3, abs=0.03)


def test_an_interval_holds_what_lies_between_its_ends():
    intervals = np.array([[0.0, 1.9], [1.0, 3.0], [2.1, 4.0]])
    scatter = Scatter(np.zeros(3), intervals.mean(axis=1), intervals, np.zeros(3, dtype=bool))
    assert scatter.holds(2).tolist() == [False, True, False]


@pytest.mark.parametrize("source", SOURCES)
def test_the_lessons_claims_hold_beyond_the_samples_that_it_shows(source):
    scatters = [scatter_of(source, size, 1000) for size in SIZES]
    errors = np.array([middle_band(scatter.weights).standard_error for scatter in scatters])
    assert errors[1:] / errors[:-1] == pytest.approx(0.5, abs=0.12)
    smallest, *larger = (scatter.holds(SOURCES[source].coef[0]).mean() for scatter in scatters)
    assert smallest > 0.93  # Wald's intervals are somewhat too wide for so few rows.
    assert larger == pytest.approx([0.95, 0.95], abs=0.02)


@pytest.mark.parametrize("l2", [0, 0.01, 1])
@pytest.mark.parametrize("degree", range(1, HIGHEST_DEGREE + 1))
def test_a_polynomial_is_fitted_as_scikit_learn_fits_it(degree, l2):
    def terms(rows):
        rescaled = (rows.X - [4, 7]) / [4, 3]
        return PolynomialFeatures(degree, include_bias=False).fit_transform(rescaled)

    reference = LogisticRegression(alpha=l2, solver="newton-cholesky", tol=1e-12)
    reference.fit(terms(TRAINING), TRAINING.y)
    fit = fit_polynomial(degree, l2)
    assert fit.score(HELD_OUT.X) == pytest.approx(
        reference.decision_function(terms(HELD_OUT)), rel=1e-4, abs=1e-4
    )
    assert fit.training_loss == pytest.approx(
        log_loss(TRAINING.y, reference.predict_proba(terms(TRAINING))), abs=1e-6
    )
    # scikit-learn's own loss clips the probabilities, which an overfitted model takes to 0.
    scores = reference.decision_function(terms(HELD_OUT))
    held_out_loss = np.mean(np.logaddexp(0, scores) - HELD_OUT.y * scores)
    assert fit.held_out_loss == pytest.approx(held_out_loss, abs=1e-4)


def test_the_training_loss_only_falls_while_the_held_out_loss_turns_up():
    fits = [fit_polynomial(degree) for degree in range(1, HIGHEST_DEGREE + 1)]
    assert (np.diff([fit.training_loss for fit in fits]) < 0).all()
    assert np.sign(np.diff([fit.held_out_loss for fit in fits])).tolist() == [-1, 1, 1, 1, 1]
