"""Without SciPy, as in the offline file, the core gives the same results."""

import pickle
import subprocess
import sys

import numpy as np
import pytest

from logit_core.routines import routines, with_numpy, with_scipy
from tests.core.small_tables import outcomes
from tests.harness import ROOT

SCORES = np.r_[-np.inf, -800, -40, np.linspace(-8, 8, 33), 1e-12, 40, 800, np.inf, np.nan]
CHANCES = np.r_[np.linspace(0, 1, 41), 1e-300, 0.5 + 1e-12, 1 - 1e-16]
WITHOUT_SCIPY = """
import pickle, sys
sys.modules["scipy"] = None
from tests.core.small_tables import outcomes
sys.stdout.buffer.write(pickle.dumps(outcomes()))
"""


def test_scipy_is_used_where_it_is_installed():
    assert routines is with_scipy


@pytest.mark.parametrize(
    ("name", "values"),
    [("expit", SCORES), ("log_expit", SCORES), ("normal_share_below", SCORES), ("logit", CHANCES)],
)
def test_a_function_agrees_with_scipys(name, values):
    ours, theirs = getattr(with_numpy, name), getattr(with_scipy, name)
    np.testing.assert_allclose(ours(values), theirs(values), rtol=1e-13, atol=1e-305)
    assert isinstance(ours(np.asarray(0.25)), float)


def test_fits_and_separations_are_the_same():
    output = subprocess.check_output([sys.executable, "-c", WITHOUT_SCIPY], cwd=ROOT)
    expected = outcomes()
    assert {verdict for verdict, _ in expected} >= {"fitted", "complete", "quasi", "collinear"}
    for (verdict, numbers), wanted in zip(pickle.loads(output), expected, strict=True):
        assert verdict == wanted[0]
        np.testing.assert_allclose(numbers, wanted[1], rtol=1e-5, atol=1e-7)
