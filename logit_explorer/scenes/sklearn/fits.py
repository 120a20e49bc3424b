"""scikit-learn's fits. All are of bundled data, so visitors share them."""

import math
import threading
from dataclasses import replace
from functools import cache, lru_cache

from logit_core import scikit
from logit_core.scikit import Experiment, Result
from logit_explorer.scenes.sklearn.state import SCHEMES, STRENGTH, Sklearn

THREE_CLASSES = Sklearn(preset="classes")


@lru_cache(maxsize=2000)
def fit(experiment: Experiment) -> Result:
    """As `scikit.fit`, from memory where it can be."""
    return scikit.fit(experiment)


@cache
def fit_three_classes_ahead() -> threading.Thread:
    """Start on every C that the slider offers, since four fits take longer than a frame."""
    thread = threading.Thread(target=_fit_three_classes, daemon=True)
    thread.start()
    return thread


def _fit_three_classes() -> None:
    lowest, highest = map(math.log10, STRENGTH.span)
    count = round((highest - lowest) / STRENGTH.step) + 1
    positions = [lowest + stop * STRENGTH.step for stop in range(count)]
    first = math.log10(THREE_CLASSES.C)
    for position in sorted(positions, key=lambda position: abs(position - first)):
        strength = STRENGTH.nearest(10**position)
        for scheme in SCHEMES:
            fit(replace(THREE_CLASSES, C=strength, scheme=scheme).experiment)
