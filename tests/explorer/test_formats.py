import math

import pytest

from logit_explorer.picture.axes import round_ticks
from logit_explorer.picture.formats import fixed, odds_ratio, short, visible
from logit_explorer.picture.printed import decimals, inputs_for, legible, linear, tidy


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (fixed(-1e-9), "0.000"),
        (fixed(-math.inf), "−∞"),
        (visible(-0.00531, 2), "−0.0053"),
        (visible(4.2e-18), "4.2e−18"),
        (short(3980.4, 3), "3980"),
        (short(0.25), "0.25"),
        (
            linear([decimals(2, 2), decimals(-0.5, 2)], ["x₁", "x₂"], decimals(-1, 2)),
            "2.00x₁ − 0.50x₂ − 1.00",
        ),
        (odds_ratio(0.00124), "1.0012"),
        (str(tidy(3.0)), "3"),
        (str(tidy(math.log(3))), "1.0986"),
        (str(legible(-0.00531, 2)), "−0.0053"),
        (odds_ratio(1e9), "e^1e9"),
    ],
)
def test_numbers_as_written(text, expected):
    assert text == expected


@pytest.mark.parametrize("span", [(-8, 8), (1e-9, 3e-9), (1.7e12, 1.7e12 + 4e5), (0, 1e-3)])
def test_ticks_can_be_told_apart(span):
    labels = [text for _, text in round_ticks(span)]
    assert len(set(labels)) == len(labels) >= 2


def test_only_the_input_that_spoils_a_sum_gains_digits():
    w, x = inputs_for(
        decimals(20.98, 2), lambda w, x: w * x, [legible(0.005272, 2), decimals(3980, 0)]
    )
    assert (str(w), str(x)) == ("0.005272", "3980")
