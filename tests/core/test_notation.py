import math
import random
import subprocess
import sys

import pytest

from logit_core import InputError
from logit_core.notation import read_logit, read_number, refuse_split
from logit_core.tables import read_table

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
    pieces = [*"0123459.,/:%-+()^e ∞", "ln", "exp", "in", "分之", "$", ",000"]
    for _ in range(5000):
        try:
            value = read_number("".join(rng.choices(pieces, k=rng.randint(1, 7)))).value
        except InputError:
            continue
        assert not math.isnan(value)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 in 4", 0.25),
        ("1 Out Of 4", 0.25),
        ("4分之1", 0.25),
        ("2.5 in 10", 0.25),
        ("1 in 1,000,000", 1e-6),
        ("75 percent", 0.75),
        ("75 per cent", 0.75),
        ("百分之75", 0.75),
    ],
)
def test_shares_in_words_are_probabilities(text, value):
    assert read_number(text) == (value, "probability")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1,000,000", 1e6),
        ("-1,000,000.5", -1_000_000.5),
        ("1.000.000", 1e6),
        ("1,250.5", 1250.5),
        ("1.250,5", 1250.5),
        ("1.250", 1.25),
        ("1/1,000,000", 1e-6),
    ],
)
def test_thousands_marks_are_read_where_they_are_clear(text, value):
    assert read_number(text) == (value, None)


@pytest.mark.parametrize("text", ["1,000", "$52,000", "1 in 1,000"])
def test_a_lone_comma_before_three_digits_is_asked_about(text):
    with pytest.raises(InputError) as refusal:
        read_number(text)
    assert refusal.value.code == "ambiguous_comma"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("$52000", 52000),
        ("$ 1,250.50", 1250.5),
        ("12,5 €", 12.5),
        ("−£3", -3),
        ("$-3", -3),
        ("($3)", -3),
        ("￥８０", 80),
        ("80元", 80),
    ],
)
def test_money_is_read_as_in_a_table(text, value):
    table = read_table(f"price\tsold\n1\tno\n{text}\tyes\n".encode(), "")
    assert table["price"].iloc[-1] == value
    assert read_number(text) == (value, None)


@pytest.mark.parametrize(
    "text",
    ["1 in 0", "in 4", "-1 in 4", "1 in 2 in 3", "percent", "1,00,0", "$", "$e", "-$-3", "$5%"],
)
def test_near_misses_are_refused(text):
    with pytest.raises(InputError, match="Cannot read"):
        read_number(text)


@pytest.mark.parametrize("scale", ["probability", "logit", None])
@pytest.mark.parametrize(
    ("text", "ratio", "quotient"),
    [("50/50", "50:50", "1"), ("60 / 40", "60:40", "1.5"), ("３０／７０", "30:70", "0.4286")],
)
def test_a_split_is_asked_about(text, ratio, quotient, scale):
    with pytest.raises(InputError) as refusal:
        refuse_split(text, scale)
    assert refusal.value.code == "ambiguous_split"
    assert refusal.value.details == {"text": text, "ratio": ratio, "quotient": quotient}


@pytest.mark.parametrize(
    "text", ["3/4", "50/100", "49.5/50.5", "50:50", "100/0", "abc", "50/50/50"]
)
def test_other_texts_are_no_split(text):
    assert refuse_split(text, "probability") is None


def test_only_a_logit_that_depends_on_the_reading_refuses_a_split():
    assert read_number("60/40") == (1.5, None)
    assert read_logit("60/40", "odds") == math.log(1.5)
    with pytest.raises(InputError, match="split 60:40"):
        read_logit("60/40", "probability")


def test_typed_numbers_need_no_table_libraries():
    script = "import sys, logit_core.notation; print({'pandas', 'pyarrow'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
