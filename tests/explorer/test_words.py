import re

import pytest

from logit_explorer.words import DEFAULT, LANGUAGES, catalogue, language_for
from tests.harness import ROOT

MARKDOWN = ("prose", "why", "formula")


def placeholders(language):
    return {
        (section, key): set() if key.startswith(MARKDOWN) else set(re.findall(r"\{(\w+)", text))
        for section, entries in catalogue(language).items()
        for key, text in entries.items()
    }


@pytest.mark.parametrize("language", LANGUAGES)
def test_keys_and_placeholders_are_equal(language):
    assert placeholders(language) == placeholders(DEFAULT)


def test_every_refusal_that_a_page_can_meet_is_translated():
    sources = [*ROOT.glob("logit_core/tables/*.py"), ROOT / "logit_core/notation.py"]
    sources += ROOT.glob("logit_explorer/**/*.py")
    codes = {
        code
        for path in sources
        for code in re.findall(r'InputError\(\s*"(\w+)"', path.read_text("utf-8"))
    }
    # Only a program can give these arguments.
    misuse = {"no_column", "no_feature", "no_shape", "same_name", "interaction", "two_events"}
    assert codes - set(catalogue(DEFAULT)["errors"]) == misuse | {
        "header_rows",
        "not_a_name",
        "not_a_limit",
        "not_a_mark",
    }


@pytest.mark.parametrize(
    ("locale", "language"), [("zh-CN", "zh"), ("zh", "zh"), ("de-DE", "en"), (None, "en")]
)
def test_the_browsers_language(locale, language):
    assert language_for(locale) == language
