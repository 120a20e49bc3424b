"""What a page says of its state is true of that state."""

import random
import re

import numpy as np
import pytest
from scipy import optimize, stats
from scipy.special import expit, log_expit

from logit_core import scikit
from logit_explorer.scenes.registry import LESSONS
from logit_explorer.words import words
from tests.explorer.driver import Driver, plain, rounds_to


def training_loss(state):
    """The loss of (b, w), worked without the product's own code."""
    problem = state.problem()

    def loss(parameters):
        z = parameters[0] + parameters[1] * problem.x
        rows = (
            (expit(z) - problem.y) ** 2
            if state.loss == "squared"
            else -log_expit(z * (2 * problem.y - 1))
        )
        return rows.sum() + state.ridge * parameters[1] ** 2 / 2

    return loss


def lowest(loss, unit):
    starts = ([0, 0.1 / unit], [-1, 1.5 / unit], [0, 6 / unit])
    return min(optimize.minimize(loss, start, method="Nelder-Mead").fun for start in starts)


@pytest.mark.parametrize("seed", range(80))
def test_how_a_training_run_ends(seed):
    rng = random.Random(seed)
    data = rng.choice(["overlap", "scaled", "separable"])
    settings = {
        "data": data,
        "loss": rng.choice(["log", "squared"]),
        "method": rng.choice(["descent", "newton"]),
        "ridge": rng.choice([0, 0, 0.5, 5]),
        "rate": rng.choice([0.001, 0.01, 0.1, 1, 10]),
        "w": round(rng.uniform(-3, 7) / (10 if data == "scaled" else 1), 2),
        "b": round(rng.uniform(-6, 6), 1),
    }
    driver = Driver("training", "&".join(f"{name}={value}" for name, value in settings.items()))
    note, state = driver.note, driver.live.state
    method = words("en", "training")(f"method_{state.method}")
    rows = [line.split(",") for line in driver.saved("csv").splitlines()]
    head = rows[0]
    columns = [head.index(name) for name in ("Intercept b", "Weight w")]
    path = np.array(
        [[float(row[c]) for c in columns] for row in rows if row[0] == method and row[columns[0]]]
    )
    loss = training_loss(state)
    losses = np.array([loss(place) for place in path])
    excess = losses[-1] - lowest(loss, state.unit)

    if "reaches the bottom" in note:
        assert excess < 0.01
    elif "keeps growing" in note:
        assert (data, state.ridge) == ("separable", 0)
        assert len(path) > 1
        assert (np.diff(path[-10:, 1]) > 0).all()
    elif "diverges" in note:
        assert (np.diff(losses[-10:]) > 0).any()
    elif halted := re.search(r"stops at step (\d+)", note):
        assert int(halted[1]) == len(path) - 1
    else:
        slope = np.linalg.norm(optimize.approx_fprime(path[-1], loss, 1e-7))
        said = float(plain(re.search(r"(?:only|still) (\S+?)[,.](?: |$)", note)[1]))
        assert slope == pytest.approx(said, rel=0.06, abs=1e-4)
        assert excess > 0.001 or data == "separable"
        assert ("plateau" in note) <= (slope < 0.06 * losses[-1])


def test_a_slope_is_not_called_a_plateau():
    assert "still 1.6" in Driver("training", "loss=squared&rate=0.001&t=60").note


def test_a_weight_that_never_moves_is_not_said_to_grow():
    assert "stops at step 0" in Driver("training", "data=separable&loss=squared&method=newton").note


def test_a_diverged_run_shows_the_step_that_it_says():
    driver = Driver("training", "ridge=5&rate=10&t=59")
    before = float(driver.numbers["w"])
    # So far out, each step multiplies w by 1 − rate × ridge.
    assert float(driver.do("slide", "t", 60).numbers["w"]) / before == pytest.approx(-49, rel=0.01)


@pytest.mark.parametrize(
    ("link", "parts"),
    [
        ("t=1", [r"\ln(1 + e"]),
        ("loss=squared", ["]^2"]),
        ("loss=squared&ridge=1", ["]^2", "lambda"]),
    ],
)
def test_the_headings_formula_is_the_chosen_loss(link, parts):
    live = Driver("training", link).live
    formula = live.say(live.scene.formula(live.state))
    assert [part for part in (r"\ln(1 + e", "]^2", "lambda") if part in formula] == parts


@pytest.mark.parametrize("seed", range(40))
def test_bayes_says_miscalibrated_only_of_a_model_that_is(seed):
    rng = random.Random(seed)
    means = [rng.choice([-1, 0, 0, 1.5]) for _ in "01"]
    spreads, prior = [rng.choice([0.7, 1, 2]) for _ in "01"], rng.choice([0.2, 0.5])
    link = "equal=0&mean0={}&mean1={}&spread0={}&spread1={}".format(*means, *spreads)
    driver = Driver("bayes", f"{link}&prior={prior}")
    x = np.linspace(-15, 15, 3001)
    zeros, ones = (
        stats.norm.pdf(x, m, s) * share
        for m, s, share in zip(means, spreads, (1 - prior, prior), strict=True)
    )
    p = expit(float(driver.numbers["w"]) * x + float(driver.numbers["b"]))
    bins = np.minimum((p * 20).astype(int), 19)
    surplus = np.bincount(bins, ones - p * (zeros + ones))  # Real ones, less predicted ones.
    error = np.abs(surplus).sum() / (zeros + ones).sum()
    assert ("miscalibrated" in driver.note) == (error > 0.002)


@pytest.mark.parametrize("seed", range(60))
def test_the_stand_in_for_separable_points_has_its_boundary_in_the_gap(seed):
    rng = random.Random(seed)
    edge, gap = rng.uniform(2, 15), 10 ** rng.uniform(-3, 0.5)
    lower = [edge, *(edge - rng.uniform(0, 3) ** 2 / 3 for _ in range(rng.randint(0, 40)))]
    upper = [edge + gap, *(edge + gap + rng.uniform(0, 4) for _ in range(rng.randint(0, 3)))]
    first, second = rng.choice(["ab", "ba"])
    points = "".join([*(f"{x:.4f}{first}" for x in lower), *(f"{x:.4f}{second}" for x in upper)])
    numbers = Driver("outliers", f"preset=overlap&points={points}").numbers
    assert numbers["logistic-wrong"] == "0"
    assert edge - 6e-4 < float(numbers["logistic-boundary"]) < edge + gap + 6e-4


def test_the_stand_in_beside_a_crowded_edge():
    driver = Driver("outliers", "preset=overlap&points=1a1.5a2a2.5a3a3.5a4.5a4.6a4.7a4.8a5b")
    assert 4.8 < float(driver.numbers["logistic-boundary"]) < 5


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_steps_caption_goes_when_its_picture_is_changed(lesson):
    rng, driver = random.Random(0), Driver(lesson, "v=2&step=last")
    said, state = driver.frame["guide"], driver.frame["state"]
    while driver.frame["state"] == state:
        driver.do(
            *rng.choice([e for e in driver.gestures(rng) if e[0] != "camera" and e[1] != "preset"])
        )
    shared = Driver(lesson, f"v=2&{driver.frame['state']}")
    assert shared.frame["guide"] == driver.frame["guide"]
    told = "answer" if said["answer"] else "caption"
    assert shared.frame["guide"][told].startswith("Now showing your own")
    assert driver.do("stage", "reset", "").frame["guide"] == said


@pytest.mark.parametrize(
    ("lesson", "link", "thing"),
    [
        ("outliers", "v=2", "keen students"),
        ("outliers", "v=2&preset=challenger", "a point"),
        ("outliers", "v=2&cluster=0", "a point"),
        ("outliers", "points=1a2b3a4b", "a point"),
        ("odds", "v=2&preset=doubling", "the weight"),
        ("training", "v=2&view=map", "the map"),
        ("training", "v=2&view=cost", "its curve"),
        ("training", "v=2&view=surface", "surface"),
    ],
)
def test_a_caption_asks_to_move_what_is_there(lesson, link, thing):
    assert thing in Driver(lesson, link).frame["guide"]["caption"]


def test_saga_is_not_believed_when_it_stops_before_the_intercept_is_right():
    driver = Driver("sklearn", "C=0.001")
    assert not rounds_to(np.log(212 / 357), driver.numbers["intercept-0"])  # The share of 1s.
    assert "intercept is not the optimum" in driver.note


@pytest.mark.parametrize("seed", range(40))
def test_scikit_learn_is_called_short_only_when_it_is(seed):
    rng = random.Random(seed)
    link = f"preset=solvers&standardise={rng.randint(0, 1)}"
    link += f"&tol={rng.choice(['0.1', '0.01', '0.0001'])}"
    solvers = ["lbfgs", "newton-cg", "newton-cd-gram", "liblinear", "sag"]
    link += f"&solver={rng.choice(solvers)}&max_iter=300"
    driver = Driver(
        "sklearn", link + rng.choice(["", "&class_weight=balanced", "&fit_intercept=0"])
    )
    trial = driver.live.state.experiment
    solver = "liblinear" if trial.parameters.solver == "liblinear" else "newton-cholesky"
    best = scikit.fit(trial.using(solver=solver, tol=1e-10, max_iter=1000))
    exact = np.append(best.coef, best.intercept)
    shown = np.array(
        [float(driver.numbers[name]) for name in ("coef-0-0", "coef-0-1", "intercept-0")]
    )
    error = (np.abs(shown - exact) / (1 + np.abs(exact))).max()
    assert error > 0.007 if "optimum" in driver.note else error < 0.013
