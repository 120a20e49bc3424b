import math

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from logit_core import InputError
from logit_core.tables import fit_table
from logit_core.tables.cases import Cases


@pytest.fixture(scope="module")
def frame():
    rng = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "site": rng.choice(["east", "north", "west"], 201),
            "dose": rng.permutation(201),
            "y": rng.integers(2, size=201),
        }
    )


@pytest.fixture(scope="module")
def cases(frame):
    return Cases(fit_table(frame, "y", 1, ["site", "dose"], {"site": "north"}))


def test_features_keep_their_order_with_the_reference_first(cases):
    site, dose = cases.features
    assert (site.name, site.levels, site.typical) == ("site", ("north", "east", "west"), 0)
    assert (dose.name, dose.levels, dose.typical) == ("dose", (), 100)


@pytest.mark.parametrize(
    ("changes", "site", "dose"),
    [({}, "north", 100), ({0: 1}, "east", 100), ({0: 2.0, 1: 7.5}, "west", 7.5)],
)
def test_predictions_agree_with_statsmodels(frame, cases, changes, site, dose):
    fit = smf.logit("y ~ site + dose", frame).fit(disp=False)
    expected = fit.get_prediction(pd.DataFrame({"site": [site], "dose": [dose]}))
    p = expected.predicted[0]
    prediction = cases.predict(changes)
    assert prediction.probability == pytest.approx(p)
    assert prediction.score == pytest.approx(math.log(p / (1 - p)))
    # A profile interval, which among so many rows is near Wald's.
    assert [prediction.low, prediction.high] == pytest.approx(expected.conf_int()[0], abs=0.005)


@pytest.mark.parametrize(("dose", "outside"), [(-1, True), (0, False), (200, False), (201, True)])
def test_a_value_beyond_the_rows_is_extrapolated(cases, dose, outside):
    assert cases.predict({1: dose}).extrapolated is outside


@pytest.mark.parametrize(
    "changes", [{2: 0}, {-1: 0}, {0: 3}, {0: -1}, {0: 0.5}, {1: math.nan}, {1: math.inf}]
)
def test_an_impossible_case_is_refused(cases, changes):
    assert not cases.accepts(changes)
    with pytest.raises(InputError, match="no such"):
        cases.predict(changes)


def test_a_curve_and_its_band_pass_through_each_cases_prediction(cases):
    curve = cases.curve({0: 2}, 1)
    for place in (0, 15, 37):
        one = cases.predict({0: 2, 1: curve.x[place]})
        assert curve.probability[place] == pytest.approx(one.probability)
        assert [curve.low[place], curve.high[place]] == pytest.approx([one.low, one.high], abs=2e-4)
