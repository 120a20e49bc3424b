import math
import random

import pytest

from logit_core import InputError
from logit_core.notation import read_logit, read_number

READINGS = {
    0.75: [
        "0.75",
        ".75",
        "0,75",
        "0,750",
        "75%",
        "75 %",
        "3/4",
        "¾",
        "０．７５",
        "0。75",
        "7.5e-1",
    ],
    3: ["3:1", "3 : 1", "３：１", "3 to 1", "3比1", "+3", "3.", "6/2", "(3)"],
    math.log(3): ["ln 3", "ln(3)", "LN3", "-ln(1/3)", "ｌｎ（３）"],
    math.log(3) / 2: ["(ln 3) / 2", "ln(3)/2"],
    -0.5: ["-0.5", "−0.5", "－1/2", "- .5"],
    math.exp(-2): ["e^-2", "exp(-2)", "e^(-2)"],
    math.inf: ["∞", "inf", "1:0"],
}
NONSENSE = ["", "abc", "1/0", "0:0", "nan", "1e999", "1 1/2", "1½", "3²", "1,000", "1.2.3", "ln 0"]


@pytest.mark.parametrize(("text", "value"), [(t, v) for v, ts in READINGS.items() for t in ts])
def test_reads(text, value):
    assert read_number(text).value == pytest.approx(value)


@pytest.mark.parametrize(
    "text", [*NONSENSE, "1:2:3", "ln 1/3", "__import__('os')", "1" * 100, "2**3"]
)
def test_refuses(text):
    with pytest.raises(InputError):
        read_number(text)


@pytest.mark.parametrize("scale", ["probability", "odds", "logit"])
def test_notation_names_the_scale(scale):
    assert read_logit("3:1", scale) == read_logit("75%", scale) == pytest.approx(math.log(3))


def test_any_text_is_read_or_refused():
    rng = random.Random(0)
    pieces = [*"0123459.,/:%-+()^e ∞", "ln", "exp"]
    for _ in range(5000):
        try:
            value = read_number("".join(rng.choices(pieces, k=rng.randint(1, 7)))).value
        except InputError:
            continue
        assert not math.isnan(value)
