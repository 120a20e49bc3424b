"""Push every control and handle of every scene about, at random and to its ends."""

import json
import random
import re

import numpy as np
import pytest

from logit_core import datasets
from logit_core.quiz import TEMPLATES
from logit_core.tables import fit_table, read_table
from logit_explorer.contents import LESSONS
from logit_explorer.kit.scene import Unreadable, parse
from logit_explorer.quiz.wording import Wording
from logit_explorer.scenes.boundary import BoundaryScene
from logit_explorer.scenes.exercise import ExerciseScene, lesson_scene, link_settings
from logit_explorer.scenes.outliers import OutliersScene
from logit_explorer.scenes.report import ReportScene
from logit_explorer.words import LANGUAGES
from tests.explorer.driver import Driver, walk

TYPED = ["0", "1", "1e-300", "-700", "∞", "3:1", "many", "1e99"]


def own_data(columns, scale=1.0, offset=0.0):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(3000, 3))
    y = (X.sum(axis=1) + rng.normal(size=3000) > 0) * 1.0
    X[:, 1] = X[:, 1] > 0
    return datasets.Dataset(X * scale + offset, y, ("{a}", "<b>", "$c$"), ("no", "yes")).first(
        columns
    )


def report(name, features):
    frame = read_table(datasets.bundled_file(name), name)
    return ReportScene(fit_table(frame, *datasets.BUNDLED[name], features or list(frame)[:-1]))


SCENES = {lesson: lambda lesson=lesson: (lesson_scene(lesson), "") for lesson in LESSONS} | {
    "timestamps on boundary": lambda: (BoundaryScene(own_data(3, 1e5, 1.7e12)), "preset=own"),
    "tiny units on boundary": lambda: (BoundaryScene(own_data(2, 1e-9)), "preset=own"),
    "timestamps on outliers": lambda: (OutliersScene(own_data(1, 1e5, 1.7e12)), "preset=own"),
    "tiny units on outliers": lambda: (OutliersScene(own_data(1, 1e-9)), "preset=own"),
    "report": lambda: (report("penguins", ["species", "body_mass_g"]), ""),
    "separated report": lambda: (report("wdbc", None), ""),
}


def gestures(driver, rng):
    def within(low, high):
        return rng.choice([low, high, (low + high) / 2, rng.uniform(low, high)])

    for handle in driver.handles:
        place = [within(*span) for span in handle["within"]]
        if "members" not in handle:
            yield "drag", handle["key"], place
        else:
            yield "act", "add", "{} {}".format(*place)
            if handle["members"]:
                member = f"point-{rng.randrange(len(handle['members']))}"
                yield from [("drag", member, place), ("act", "remove", member)]
    for block in driver.frame["controls"]:
        name = block["name"]
        if block["kind"] == "slider":
            position = within(block["min"], block["max"])
            yield "slide", name, round(position) if block["step"] == 1 else position
        elif "options" in block:
            yield "set", name, rng.choice([value for value, _, _ in block["options"] if value])
        elif block["kind"] == "switch":
            yield "set", name, str(int(not block["value"]))
        elif block["kind"] == "field":
            yield "act", name, rng.choice(TYPED)
        elif block["kind"] == "buttons":
            yield "act", rng.choice(block["buttons"])[1], ""
    yield "stage", rng.choice(["next", "previous", "reset", "export"]), ""


def assert_sound(driver):
    frame = driver.frame
    words = json.dumps([frame["note"], frame["summary"], driver.numbers, driver.labels])
    assert not re.search(r"\b(nan|inf|None)\b", words), frame["state"]
    assert frame["summary"]
    for plot in (panel for panel in frame["panels"] if panel["kind"] == "plot"):
        assert plot["x"][0] < plot["x"][1]
        assert any(0 <= (x or 0) <= 10_000 for mark in plot["marks"] for x in mark["x"])
        for handle in plot["handles"]:
            assert np.isfinite([handle["x"], handle["y"]]).all()
        for label in (mark for mark in walk(plot["marks"]) if mark["kind"] == "text"):
            assert None not in label["x"] + label["y"]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", SCENES)
def test_no_gesture_breaks_the_picture_or_its_link(name, seed):
    rng = random.Random(seed)
    scene, link = SCENES[name]()
    driver = Driver(scene, link, LANGUAGES[seed % len(LANGUAGES)])
    for _ in range(40 if name == "sklearn" else 200):
        driver.do(*rng.choice(list(gestures(driver, rng))))
        assert_sound(driver)
        assert scene.read(parse(driver.frame["state"])) == driver.live.state


@pytest.mark.parametrize("lesson", LESSONS)
def test_any_link_opens_or_is_refused(lesson):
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
    for _ in range(300):
        names = rng.choices([*scene.kinds, "preset", "step", "reveal"], k=rng.randint(1, 4))
        link = "&".join(f"{name}={rng.choice(values)}" for name in names)
        try:
            driver = Driver(scene, link)
        except Unreadable:
            continue
        assert_sound(driver)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("lesson", LESSONS)
def test_every_step_and_preset_draws(lesson, language):
    driver = Driver(lesson, "", language)
    scene = driver.live.scene
    assert 4 <= len(scene.steps) <= 7
    while "leave" not in driver.do("stage", "next", "").frame:
        assert_sound(driver)
    for preset in scene.presets:
        assert_sound(driver.do("set", "preset", preset))


@pytest.mark.parametrize("kind", TEMPLATES)
def test_questions_have_their_words_and_pictures(kind):
    lesson = lesson_scene(TEMPLATES[kind].topic)
    for seed in range(200):
        question = TEMPLATES[kind].draw(seed)
        lesson.read(link_settings(question.show))
        for language in LANGUAGES:
            text = Wording(question, language)
            assert len(
                {text(key) for key in ("ask", "hint", "solution", *question.choices)}
            ) == 3 + len(question.choices)
            assert all(text.say.within("mistakes")(mistake) for mistake in question.mistakes)
        if question.solves:
            for solved in (False, True):
                scene = ExerciseScene(question, solved=solved)
                assert question.mark(scene.answer(scene.read({}))).right == solved
        if question.figure and seed < 5:
            assert_sound(Driver(ExerciseScene(question)))


@pytest.mark.parametrize("kind", [name for name, t in TEMPLATES.items() if t.form == "stage"])
def test_stage_tasks_can_be_solved_with_their_one_control(kind):
    for seed in range(200):
        question = TEMPLATES[kind].draw(seed)
        driver = Driver(ExerciseScene(question))
        [control] = driver.handles + driver.frame["controls"]
        if "key" in control:
            driver.do("drag", control["key"], [*question.answer, 0][:2])
        else:
            driver.do(
                "slide",
                control["name"],
                round(question.answer[0] / control["step"]) * control["step"],
            )
        assert question.mark(driver.live.scene.answer(driver.live.state)).right
