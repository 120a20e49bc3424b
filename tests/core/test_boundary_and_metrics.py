import math

import numpy as np
import pytest
from scipy.spatial import ConvexHull
from sklearn import metrics
from sklearn.calibration import calibration_curve

from logit_core import LinearModel, datasets, logit
from logit_core.boundary import boundary, through
from logit_core.metrics import Ranking, calibration, predict


def model(b, *w):
    return LinearModel(b, np.array(w, dtype=float))


@pytest.mark.parametrize(
    ("b", "w", "threshold", "x"),
    [(-1, 2, 0.5, 0.5), (-1, 2, 0.8, 1.19315), (0, math.log(2), 0.5, 0), (0, math.log(2), 0.8, 2)],
)
def test_one_feature(b, w, threshold, x):
    assert boundary(model(b, w), threshold, [(-5, 5)])[0, 0] == pytest.approx(x, abs=5e-6)


def test_no_boundary_when_flat_or_out_of_view():
    square = [(-1, 1), (-1, 1)]
    assert not len(boundary(model(0, 0, 0), 0.5, square))
    assert not len(boundary(model(9, 1, 1), 0.5, square))
    assert not len(boundary(model(0, 1, 1), 1.0, square))


def test_a_line_through_corners():
    assert boundary(model(0, 1, -1), 0.5, [(-1, 1), (-1, 1)]).tolist() == [[-1, -1], [1, 1]]


def test_planes_are_level_inside_the_view_and_in_order():
    rng = np.random.default_rng(0)
    for _ in range(200):
        plane = through(model(0, *rng.normal(size=3)), 0.7, rng.uniform(-1, 1, 3))
        corners = boundary(plane, 0.7, [(-1, 1)] * 3)
        assert plane.score(corners) == pytest.approx(logit(0.7))
        assert np.abs(corners).max(axis=1) == pytest.approx(1)
        x, y = corners[:, :2].T
        area = abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2
        assert area == pytest.approx(ConvexHull(corners[:, :2]).volume)


@pytest.mark.parametrize("seed", range(10))
def test_metrics_with_ties_agree_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    y = rng.integers(0, 2, 50)
    scores = rng.integers(0, 5, 50) + y
    ranking = Ranking.of(y, scores)
    false, true, _ = metrics.roc_curve(y, scores, drop_intermediate=False)
    np.testing.assert_allclose(ranking.roc, [false, true], atol=1e-15)
    assert ranking.auc == pytest.approx(metrics.roc_auc_score(y, scores))
    counts = ranking.confusion(3)
    assert [counts.tn, counts.fp, counts.fn, counts.tp] == [
        *metrics.confusion_matrix(y, scores >= 3).flat
    ]
    assert counts.precision == pytest.approx(metrics.precision_score(y, scores >= 3))
    assert counts.recall == pytest.approx(metrics.recall_score(y, scores >= 3))
    assert counts.accuracy == pytest.approx(metrics.accuracy_score(y, scores >= 3))


def test_a_tie_goes_to_class_one_despite_rounding():
    assert predict(2 * math.log(2), logit(0.8))


def test_precision_of_no_predictions_is_undefined():
    assert Ranking.of([0, 1], [0, 1]).confusion(2).precision is None


def test_calibration_agrees_with_scikit_learn():
    rng = np.random.default_rng(0)
    p = rng.random(300)
    y = (rng.random(300) < p).astype(float)
    observed, predicted = calibration_curve(y, p, n_bins=10, strategy="uniform")
    np.testing.assert_allclose(calibration(y, p)[:2], [predicted, observed])


def test_data_sets_have_their_published_sizes():
    sets = [datasets.challenger(), datasets.penguins(), datasets.iris(), datasets.cancer()]
    assert [(len(d.y), d.y.sum()) for d in sets] == [(23, 7), (333, 168), (100, 50), (569, 212)]


def test_a_sample_keeps_a_rare_class():
    data = datasets.Dataset(np.zeros((5000, 1)), np.r_[1.0, np.zeros(4999)], ("x",))
    assert (len(data.sample(200).y), data.sample(200).y.sum()) == (200, 1)
