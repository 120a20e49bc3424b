import math

import pytest

from logit_explorer.kit.formats import fixed, linear, odds_ratio, short, visible
from logit_explorer.kit.plot import ticks


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (fixed(-1e-9), "0.000"),
        (fixed(-math.inf), "−∞"),
        (visible(-0.00531, 2), "−0.0053"),
        (visible(4.2e-18), "4.2e−18"),
        (short(3980.4, 3), "3980"),
        (short(0.25), "0.25"),
        (linear([2, -0.5], ["x₁", "x₂"], -1), "2.00x₁ − 0.50x₂ − 1.00"),
        (odds_ratio(0.00124), "1.0012"),
        (odds_ratio(1e9), "e^1e9"),
    ],
)
def test_numbers_as_written(text, expected):
    assert text == expected


@pytest.mark.parametrize("span", [(-8, 8), (1e-9, 3e-9), (1.7e12, 1.7e12 + 4e5), (0, 1e-3)])
def test_ticks_can_be_told_apart(span):
    labels = list(ticks(span).values())
    assert len(set(labels)) == len(labels) >= 2
