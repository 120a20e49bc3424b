"""When two texts name one class, and which of two classes is the event."""

import re
import unicodedata
from collections.abc import Iterable

import numpy as np

FULL_STOPS = ".。"
# Each pair's second word is the event.
NO_AND_YES = (
    ("0", "1"),
    ("no", "yes"),
    ("false", "true"),
    ("-1", "1"),
    ("×", "√"),
    ("fail", "pass"),
    ("failed", "passed"),
    ("negative", "positive"),
    ("-", "+"),
    ("否", "是"),
    ("无", "有"),
    ("阴性", "阳性"),
)
WORD_OF_INITIAL = {"y": "yes", "n": "no", "t": "true", "f": "false"}
_PLAIN_ANSWERS = ({"yes", "no"}, {"true", "false"})
_NEGATION = re.compile(r"(?:not|non|no|un)[ _-]?|[未不无非没]")


def label_key(label: object) -> str:
    """Return a text that is the same for two ways of writing one label.

    >>> label_key(" Yes. "), label_key(1.0)
    ('yes', '1')
    """
    if isinstance(label, float | np.floating):
        return f"{label:.15g}"
    words = unicodedata.normalize("NFKC", str(label)).lower().split()
    return " ".join(words).rstrip(FULL_STOPS)


def spelt_out(keys: Iterable[str]) -> list[str]:
    """Return label keys with each initial as its word, if that leaves only yes and no, or the like.

    >>> spelt_out(["yes", "n", "y"]), spelt_out(["x", "y"])
    (['yes', 'no', 'yes'], ['x', 'y'])
    """
    keys = list(keys)
    words = [WORD_OF_INITIAL.get(key, key) for key in keys]
    return words if any(set(words) <= answers for answers in _PLAIN_ANSWERS) else keys


def event_of(levels: list[str]) -> str | None:
    """Return which of two labels says yes, if it is plain that the other says no."""
    if len(levels) != 2:
        return None
    for no, yes in (levels, levels[::-1]):
        no_key, yes_key = spelt_out([label_key(no), label_key(yes)])
        denies = no_key.endswith(yes_key) and _NEGATION.fullmatch(no_key.removesuffix(yes_key))
        if (no_key, yes_key) in NO_AND_YES or denies:
            return yes
    return None
