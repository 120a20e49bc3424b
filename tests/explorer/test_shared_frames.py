"""A drag's frames are shared between visitors only where they are the same, and public."""

import random

import pytest

from logit_core import scikit
from logit_explorer.engine import live
from logit_explorer.engine.shared_frames import SharedFrames
from logit_explorer.scenes.boundary import BoundaryScene
from logit_explorer.scenes.registry import LESSONS
from logit_explorer.scenes.sklearn import fits
from logit_explorer.words import LANGUAGES
from tests.explorer.driver import Driver
from tests.explorer.test_every_scene import own_data


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_shared_frame_is_the_one_that_would_be_drawn(lesson, monkeypatch):
    def frames(store):
        monkeypatch.setattr(live, "SHARED_FRAMES", store)
        seen = []
        for language in [*LANGUAGES, *LANGUAGES]:
            rng, driver = random.Random(0), Driver(lesson, language=language)
            for _ in range(12):
                event = rng.choice(list(driver.gestures(rng)))
                seen += [driver.do(*event, dragged=event[1]).frame, driver.do().frame]
        return seen

    assert frames(SharedFrames()) == frames(SharedFrames(most_bytes=0))


def test_a_frame_of_ones_own_data_is_never_shared(monkeypatch):
    monkeypatch.setattr(live, "SHARED_FRAMES", None)
    driver = Driver(BoundaryScene(own_data(2)), "preset=own")
    assert driver.do("slide", "threshold", 0.7, dragged="threshold").sliders["threshold"] == "0.70"


def test_the_frames_used_longest_ago_make_room():
    store, drawn = SharedFrames(most_bytes=2500), []
    for key in "abacab":
        store.frame(key, lambda key=key: drawn.append(key) or {"note": key * 1000})
    assert drawn == list("abcb")


def test_three_classes_are_fitted_ahead_for_every_stop_of_the_slider(monkeypatch):
    fits.fit.cache_clear()
    fits.fit_three_classes_ahead.cache_clear()
    fits.fit_three_classes_ahead().join()
    monkeypatch.setattr(scikit, "fit", lambda _: pytest.fail("A drag waited for a fit."))
    driver = Driver("sklearn", "v=2&preset=classes")
    [slider] = driver.parts("slider")
    assert (slider["low"], slider["high"], slider["step"]) == (-3, 2, 0.05)
    for hundredths in range(-300, 201, 5):
        driver.do("slide", "C", 10 ** (hundredths / 100), dragged="C")
    assert float(driver.sliders["C"]) == 100
