import math

import mpmath
import numpy as np
import pytest

from logit_core import InputError, logit, odds, sigmoid, sigmoid_derivative
from logit_core.functions import log_loss, shift_odds


@pytest.mark.parametrize("z", [-700, -40, -5, -1e-9, 0, 1, 37, 40, 700])
def test_both_tails_match_high_precision(z):
    with mpmath.workdps(400):
        p = 1 / (1 + mpmath.exp(-z))
        assert sigmoid(z) == pytest.approx(float(p), rel=1e-14, abs=0)
        assert sigmoid_derivative(z) == pytest.approx(float(p * (1 - p)), rel=1e-14, abs=0)


@pytest.mark.parametrize("p", [1e-300, 1e-9, 0.25, 0.5 + 1e-12, 0.75, 1 - 1e-15])
def test_logit_and_odds_match_high_precision(p):
    with mpmath.workdps(60):
        exact = mpmath.mpf(p) / (1 - mpmath.mpf(p))
        assert odds(p) == pytest.approx(float(exact), rel=1e-14, abs=0)
        assert logit(p) == pytest.approx(float(mpmath.log(exact)), rel=1e-13, abs=0)


def test_zero_and_one_are_limits():
    assert odds([0, 1]).tolist() == [0, math.inf]
    assert logit([0, 1]).tolist() == [-math.inf, math.inf]


@pytest.mark.parametrize("p", [-0.1, 1.1, math.nan])
@pytest.mark.parametrize("function", [odds, logit])
def test_what_is_no_probability_is_refused(function, p):
    with pytest.raises(ValueError, match="from 0 to 1"):
        function(p)


def test_doubling_the_odds():
    assert shift_odds([0.2, 0.5, 0.8], math.log(2)) == pytest.approx([1 / 3, 2 / 3, 8 / 9])


def test_loss_does_not_overflow():
    assert log_loss([-800, 900], [1, 0]).sum() == 1700


def test_logit_undoes_the_sigmoid():
    z = np.random.default_rng(0).uniform(-30, 10, 1000)
    assert logit(sigmoid(z)) == pytest.approx(z, abs=1e-10)


@pytest.mark.parametrize("function", [odds, logit])
@pytest.mark.parametrize("value", ["a", None, {}, [[0.5], 0.5]])
def test_what_is_no_number_is_no_probability(function, value):
    with pytest.raises(InputError, match="from 0 to 1"):
        function(value)
