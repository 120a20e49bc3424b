"""fit_logistic against the fastest rival at equal accuracy; its memory; deciding separation."""

import contextlib
import time
import tracemalloc
import warnings
from functools import partial

import numpy as np
import statsmodels.api as sm
from glum import GeneralizedLinearRegressor
from sklearn.linear_model import LogisticRegression

from benchmarks.inputs import SEED, correlated
from logit_core import SeparationError, fit_logistic

SIZES = {(30, 1): 9, (1000, 3): 9, (100_000, 10): 5, (1_000_000, 20): 1}  # With how many draws.
TOLERANCES = (1e-4, 1e-6, 1e-8, 1e-10, 1e-12)


def scikit_learn(solver, X, y, tol):
    model = LogisticRegression(alpha=0, solver=solver, tol=tol, max_iter=300).fit(X, y)
    return np.r_[model.intercept_, model.coef_[0]]


def statsmodels(X, y, tol):
    return sm.Logit(y, np.c_[np.ones(len(y)), X], check_rank=False).fit(disp=0, tol=tol).params


def glum(X, y, tol):
    model = GeneralizedLinearRegressor(family="binomial", alpha=0, gradient_tol=tol).fit(X, y)
    return np.r_[model.intercept_, model.coef_]


RIVALS = {
    "lbfgs": partial(scikit_learn, "lbfgs"),
    "newton-cholesky": partial(scikit_learn, "newton-cholesky"),
    "statsmodels": statsmodels,
    "glum": glum,
}


def seconds(job):
    """The best of several runs."""
    time.sleep(0.2)  # Lets the last library's threads stop spinning.
    times = []
    while len(times) < 3 or sum(times) < 0.1:
        began = time.perf_counter()
        job()
        times.append(time.perf_counter() - began)
    return min(times)


def agrees(found, exact):
    return np.abs(found - exact).max() <= 1e-8 * np.abs(exact).max()


def race(X, y):
    """Our time, and that of each rival at the loosest tolerance that reaches 1e-8."""
    exact = statsmodels(X, y, 1e-12)
    assert agrees(fit_logistic(X, y).parameters, exact)
    times = {"ours": seconds(lambda: fit_logistic(X, y).std_errors)}
    for name, rival in RIVALS.items():
        # lbfgs takes minutes on the largest input, so it gets its best chance only.
        tried = TOLERANCES[-1:] if name == "lbfgs" and X.size > 10**6 else TOLERANCES
        tol = next((tol for tol in tried if agrees(rival(X, y, tol), exact)), None)
        if tol:
            times[name] = seconds(partial(rival, X, y, tol))
    return times


def separation():
    X, y = correlated(100_000, 10)
    score = (X / X.std(axis=0)).sum(axis=1)
    rare = np.zeros(len(y))
    rare[np.flatnonzero(y)[:50]] = 1
    for kind, features, labels in [
        ("complete", X, score > np.median(score)),
        ("quasi", np.c_[X[:, 1:], rare], y),
    ]:
        began = time.perf_counter()
        try:
            fit_logistic(features, labels)
        except SeparationError as error:
            print(f"{kind} separation found as {error.kind} in {time.perf_counter() - began:.2f} s")


def main():
    warnings.simplefilter("ignore")
    print(f"seed {SEED}")
    for shape, draws in SIZES.items():
        races = []
        for draw in range(draws):
            with contextlib.suppress(SeparationError):
                X, y = correlated(*shape, draw)
                fit_logistic(X, y)
                races.append(race(X, y))
        ratios = [
            min(t for name, t in times.items() if name != "ours") / times["ours"] for times in races
        ]
        middle = races[np.argsort(ratios)[len(ratios) // 2]]
        detail = ", ".join(f"{name} {1000 * t:.3g} ms" for name, t in middle.items())
        print(f"{shape}: {np.median(ratios):.1f} times as fast (least {min(ratios):.1f}); {detail}")
    tracemalloc.start()
    fit_logistic(X, y)
    print(f"memory beyond X: {tracemalloc.get_traced_memory()[1] / X.nbytes:.2f} copies of X")
    tracemalloc.stop()
    separation()


if __name__ == "__main__":
    main()
