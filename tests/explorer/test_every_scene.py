"""Push every control and handle of every scene about, at random and to its ends."""

import dataclasses
import json
import random
import re

import numpy as np
import pytest

from logit_core import datasets
from logit_core.tables import fit_table, read_table
from logit_explorer.engine.links import Links, parse
from logit_explorer.engine.scene import AT_REST, Motion
from logit_explorer.render.frame import frame_of
from logit_explorer.render.svg import GRID
from logit_explorer.scenes.boundary import BoundaryScene
from logit_explorer.scenes.outliers import OutliersScene
from logit_explorer.scenes.quiz import QuizScene
from logit_explorer.scenes.registry import LESSONS, lesson_scene
from logit_explorer.scenes.report import ReportScene
from logit_explorer.words import LANGUAGES, words
from tests.explorer.driver import Driver

TYPED = ["0", "1", "1e-300", "-700", "∞", "3:1", "many", "1e99", "0.555", "50/50", ""]


def own_data(columns, scale=1.0, offset=0.0):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(3000, 3))
    y = (X.sum(axis=1) + rng.normal(size=3000) > 0) * 1.0
    X[:, 1] = X[:, 1] > 0
    whole = datasets.Dataset(X * scale + offset, y, ("{a}", "<b>", "$c$"), ("no", "yes"))
    return whole.first(columns)


def report(name, features):
    table = read_table(datasets.bundled_file(name), name)
    return ReportScene(fit_table(table, *datasets.BUNDLED[name], features or list(table)[:-1]))


SCENES = {lesson: lambda lesson=lesson: (lesson_scene(lesson), "") for lesson in LESSONS} | {
    "timestamps on boundary": lambda: (BoundaryScene(own_data(3, 1e5, 1.7e12)), "preset=own"),
    "tiny units on boundary": lambda: (BoundaryScene(own_data(2, 1e-9)), "preset=own"),
    "timestamps on outliers": lambda: (OutliersScene(own_data(1, 1e5, 1.7e12)), "preset=own"),
    "tiny units on outliers": lambda: (OutliersScene(own_data(1, 1e-9)), "preset=own"),
    "report": lambda: (report("penguins", ["species", "body_mass_g"]), ""),
    "separated report": lambda: (report("wdbc", None), ""),
    "quiz": lambda: (QuizScene(), "count=3"),
}


def assert_sound(driver):
    frame = driver.frame
    said = json.dumps([frame["note"], frame["summary"], driver.numbers, driver.labels])
    assert not re.search(r"\b(nan|inf|None)\b", said), frame["state"]
    assert frame["summary"] or not driver.frame["settings"]  # Both wait for the end of a drag.
    for plot in driver.parts("plot"):
        assert plot["x"]["span"][0] < plot["x"]["span"][1]
        withheld = [label["text"] for label in plot["labels"]] == ["?"]
        assert withheld or any(
            0 <= x <= GRID for mark in plot["marks"] for x in np.cumsum(mark["x"])
        )
        for handle in plot["handles"]:
            assert np.isfinite([handle["x"], handle["y"]]).all()
    for chart in driver.parts("chart"):
        axes = chart["layout"].get("scene", chart["layout"])
        assert np.isfinite([axes["xaxis"]["range"], axes["yaxis"]["range"]]).all()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", SCENES)
def test_no_gesture_breaks_the_picture_or_its_link(name, seed):
    rng = random.Random(seed)
    scene, link = SCENES[name]()
    driver = Driver(scene, link, LANGUAGES[seed % len(LANGUAGES)])
    for _ in range(40 if name == "sklearn" else 200):
        command = rng.choice([("stage", "next"), ("stage", "previous"), ("save", "csv")])
        events = [*driver.gestures(rng, TYPED), (*command, "")]
        events += [("stage", "reset", "")] if driver.frame["grid"] else []
        event = rng.choice(events)
        driver.do(*event, dragged=event[1] if rng.random() < 0.2 else None)
        assert_sound(driver)
        reopened = scene.meet(Links(scene).read(driver.frame["state"]), driver.live.browser)
        assert reopened == driver.live.state


@pytest.mark.parametrize("lesson", LESSONS)
def test_any_link_opens_and_names_only_its_own_damaged_parameters(lesson):
    rng, scene = random.Random(0), lesson_scene(lesson)
    values = [
        "",
        "0",
        "1",
        "2",
        "3",
        "-1",
        "nan",
        "inf",
        "1e99",
        "-1e99",
        "1e-99",
        "hand",
        "1a",
        "own",
    ]
    for _ in range(150):
        names = rng.choices([*scene.kinds, "preset", "step", "reveal"], k=rng.randint(1, 4))
        link = "&".join(f"{name}={rng.choice(values)}" for name in names)
        driver = Driver(scene, f"v={rng.choice([1, 2])}&{link}&igsh=abc")
        assert set(driver.damaged) <= set(names)
        assert_sound(driver)


def test_what_can_be_read_of_a_link_is_kept():
    driver = Driver("sigmoid", "w=heavy&b=2&x=0&igsh=abc")
    assert (driver.damaged, driver.numbers["z"]) == (["w"], "2")
    driver = Driver("sklearn", "C=0.5&solver=lbfgs")  # That solver refuses the preset's L1.
    assert (driver.damaged, driver.live.link()) == (["solver"], {"C": "0.5"})


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("lesson", LESSONS)
def test_every_step_and_preset_draws(lesson, language):
    driver = Driver(lesson, "", language)
    scene = driver.live.scene
    assert 3 <= len(scene.steps) <= 12
    while not driver.do("stage", "next", "").effect("leave"):
        assert_sound(driver)
    for preset in scene.presets:
        assert_sound(driver.do("set", "preset", preset))


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_picture_depends_on_its_arguments_alone(lesson):
    used, say = lesson_scene(lesson), words("en", lesson)
    states = [Links(used).start(preset) for preset in used.presets]
    for state in states:
        used.draw(state, say, Motion("w1", used.draw(states[0], say, AT_REST)))
    for state in reversed(states):
        fresh, again = (scene.draw(state, say, AT_REST) for scene in (lesson_scene(lesson), used))
        assert frame_of(fresh, True) == frame_of(again, True)


def test_a_picture_cannot_be_changed():
    scene = lesson_scene("sigmoid")
    picture = scene.draw(
        Links(scene).open(parse("preset=standard")).value, words("en", "sigmoid"), AT_REST
    )
    plot = picture.panels[0]
    curve = next(mark for mark in plot.marks if getattr(mark, "name", "") == "p = σ(z)")
    assert (type(picture.panels), type(plot.marks)) == (tuple, tuple)
    assert (curve.x[0], curve.x[-1]) == (-8, 8)  # In the data's units.
    with pytest.raises(dataclasses.FrozenInstanceError):
        plot.name = "other"
    with pytest.raises(ValueError, match="read-only"):
        curve.y[0] = 1
