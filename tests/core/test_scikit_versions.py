"""What scikit-learn 1.10 deprecates stays out of the log, and nothing else does."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
PROGRAM = """
import warnings
from logit_core.scikit import Experiment, Parameters, fit

fit(Experiment("ten", Parameters(C=2, solver="liblinear", dual=True, intercept_scaling=2)))
news = "The parameter 'tol' was deprecated in version 1.10 and will be removed."
warnings.warn_explicit(news, FutureWarning, "fit", 1, "sklearn.linear_model._logistic")
"""


def test_only_the_known_deprecations_are_silenced():
    # In a process of its own, since pytest resets the filters around each test.
    run = subprocess.run([sys.executable, "-c", PROGRAM], cwd=ROOT, capture_output=True, text=True)
    [line] = run.stderr.splitlines()
    assert "FutureWarning: The parameter 'tol'" in line
