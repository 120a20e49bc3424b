"""The quiz on the stage: answers count once, tests resume, and pictures show their answers."""

import json
import math
from dataclasses import replace

import pytest

from logit_core.quiz import TEMPLATES, TOPICS
from logit_core.quiz.paper import LATEST_EDITION, Paper
from logit_core.quiz.progress import Attempt, Progress
from logit_explorer.engine.links import unparse
from logit_explorer.scenes.quiz import QuizScene
from logit_explorer.scenes.quiz.illustrations import illustrate
from logit_explorer.scenes.quiz.wording import Wording
from logit_explorer.words import LANGUAGES
from tests.explorer.driver import Driver, numbers_in
from tests.explorer.test_every_scene import assert_sound

TASKS = [name for name, template in TEMPLATES.items() if template.form == "stage"]


def quiz(link="", stored=None, **options):
    return Driver(QuizScene(), link, stored=stored, **options)


def posing(kind, seed=0, **values):
    seed = next(
        n for n in range(seed, 999) if values.items() <= TEMPLATES[kind].draw(n).values.items()
    )
    return quiz(stored=Progress(1, attempts={" ".join(TOPICS): Attempt(kind, seed)}).dumps())


def control(driver, verb):
    return next(part for part in driver.parts("button", "field") if part["name"].startswith(verb))


def press(driver, verb, text=None):
    part = control(driver, verb)
    return driver.do("act", part["name"], part.get("value", "") if text is None else text)


def said(driver):
    return "\n".join(part["text"] for part in driver.parts("paragraph"))


def papers(driver):
    return json.loads(driver.stored)["papers"]


def test_a_second_click_answers_no_other_question():
    driver = quiz("seed=4&topics=sklearn&count=12")
    choice = control(driver, "answer")
    for _ in range(2):
        driver.do("act", choice["name"], choice["value"])
    assert "Question 2 of 12" in said(driver)


def test_a_second_click_spends_no_second_try():
    driver = posing("odds_from_probability", p=0.75)
    box = control(driver, "answer")
    for _ in range(2):
        driver.do("act", box["name"], "0.75")
    assert "one more try" in said(driver)


def test_an_answer_counts_on_a_server_that_has_never_seen_the_learner():
    before = posing("odds_from_probability", p=0.75)
    request = before.request("act", control(before, "answer")["name"], "3")
    after = quiz().send(request)
    assert "Right." in said(after)
    assert json.loads(after.stored)["records"]["odds_from_probability"]["streak"] == 1


@pytest.mark.parametrize("text", ["80%", "4 in 5", "", "many", "1,386"])
def test_an_answer_that_is_asked_for_again_costs_no_try(text):
    driver = posing("odds_from_probability", p=0.8)
    stored = driver.stored
    assert press(driver, "answer", text).effect("refusal")
    assert driver.stored == stored


def test_an_answer_that_was_once_accepted_still_opens():
    attempt = Attempt("odds_from_probability", 0, ["80%", "50/50"])
    assert Progress.loads(Progress(1, attempts={"odds": attempt}).dumps()).attempts["odds"].over


def test_unfinished_and_finished_tests_are_listed_and_resume():
    driver = quiz("mode=test")
    for _ in range(4):
        press(driver, "move-on")
    first = driver.live.state.paper
    driver = quiz("seed=5&count=1", driver.stored)
    press(driver, "move-on")

    reopened = quiz("", driver.stored).do("set", "mode", "test")
    assert "4 of 10 answered" in said(reopened)
    assert "0 of 1 right" in said(reopened)
    assert "Question 5 of 10" in said(reopened.do("act", "open-test", first.key))
    assert reopened.live.link() == {"seed": str(first.seed), "edition": str(LATEST_EDITION)}


def test_the_projector_leaves_practice_as_it_was():
    driver = posing("score")
    before = said(driver)
    for projecting in (True, False):
        driver.live.browser = driver.live.browser._replace(projecting=projecting)
        assert ("Question 1 of 10" in said(driver.do())) == projecting
    assert (said(driver), driver.live.link(), papers(driver)) == (before, {}, {})


def test_the_wall_reveals_then_moves_on_and_goes_back_the_same_way():
    driver, seen = quiz("seed=3&count=2", projecting=True), []
    for way in ["next"] * 4 + ["previous"] * 4:
        state = driver.do("stage", way, "").live.state
        seen.append(2 * state.question + state.revealed)
    assert seen == [3, 4, 5, 5, 4, 3, 2, 2]


def test_damaged_progress_is_never_overwritten_but_practice_goes_on():
    driver = quiz(stored='{"version": 99}')
    first = control(driver, "move-on")["name"]
    assert control(press(driver, "move-on"), "move-on")["name"] != first
    assert (driver.stored, driver.live.link()) == ('{"version": 99}', {})
    assert json.loads(press(driver, "start-afresh").stored)["turn"] == 0


def test_the_review_shows_a_task_as_the_learner_left_it():
    paper = next(
        paper
        for paper in (Paper(seed, ("boundary",), 1) for seed in range(99))
        if paper.question(0).kind == "reach_recall"
    )
    question = paper.question(0)
    driver = quiz(f"seed={paper.seed}&topics=boundary&count=1")
    recall = driver.do("slide", "threshold", question.answer[0]).numbers["recall"]
    assert "Right." in said(press(driver, "answer"))
    assert driver.numbers["recall"] == recall
    assert float(recall) >= question.values["goal"]


def test_a_new_kind_changes_no_stored_paper(monkeypatch):
    earlier = [Paper(seed, count=20, edition=edition) for seed in range(25) for edition in (1, 2)]
    questions = [[paper.question(index) for index in range(20)] for paper in earlier]
    added = replace(TEMPLATES["score"], name="added", edition=LATEST_EDITION + 1)
    monkeypatch.setitem(TEMPLATES, "added", added)
    reopened = [Paper.from_key(paper.key) for paper in earlier]
    assert [[paper.question(index) for index in range(20)] for paper in reopened] == questions


@pytest.mark.parametrize("seed", range(5))
def test_a_new_paper_repeats_no_kind_before_it_has_had_them_all(seed):
    paper = Paper(seed, TOPICS, min(len(TEMPLATES), 50), LATEST_EDITION)
    assert len({template.name for template in paper.templates}) == paper.count


@pytest.mark.parametrize("kind", TEMPLATES)
def test_questions_have_their_words_and_pictures(kind):
    for seed in range(100):
        question = TEMPLATES[kind].draw(seed)
        for language in LANGUAGES:
            text = Wording(question, language)
            keys = ("ask", "hint", "solution", *question.choices)
            assert len({text(key) for key in keys}) == len(keys)
            assert all(text.say.within("mistakes")(mistake) for mistake in question.mistakes)
    for seed in range(3):
        driver = posing(kind, seed)
        assert driver.parts("plot")
        assert_sound(driver)
        if not question.solves:  # Nothing in an open question's picture can be read out.
            assert not any(mark["tips"] for plot in driver.parts("plot") for mark in plot["marks"])


@pytest.mark.parametrize("kind", TASKS)
def test_a_task_starts_unsolved_and_is_solved_with_its_one_control(kind):
    for seed in range(30):
        question, driver = TEMPLATES[kind].draw(seed), posing(kind, seed)
        assert not question.mark(question.start).right
        [moved] = driver.handles + driver.parts("slider")
        if "key" in moved:
            driver.do("drag", moved["key"], [*question.answer, 0][:2])
        else:
            driver.do(
                "slide", moved["name"], round(question.answer[0] / moved["step"]) * moved["step"]
            )
        assert "Right." in said(press(driver, "answer"))


def readout(name):
    return lambda lesson, question: (lesson.numbers[name], question.answer)


def slider(name):
    return lambda lesson, question: (lesson.sliders[name], question.answer)


def value(name, given):
    return lambda lesson, question: (lesson.numbers[name], question.values[given])


def holds(claim):
    return lambda lesson, question: (int(bool(claim(lesson, question.values))), 1)


def between(name, low, high):
    return holds(
        lambda lesson, n: (
            n.get(low, -math.inf) <= float(lesson.numbers[name]) <= n.get(high, math.inf)
        )
    )


# Where the lesson shows each kind's answer, or for a choice the number that settles it.
SHOWN_AT = {
    "score": readout("z"),
    "probability": readout("p"),
    "label": lambda lesson, question: (lesson.numbers["label"], int(question.answer)),
    "output_meaning": value("p", "p"),
    "odds_from_probability": readout("odds"),
    "probability_from_odds": readout("probability"),
    "read_icons": readout("odds"),
    "logit_from_probability": readout("logit"),
    "odds_ratio": readout("odds-ratio-1"),
    "weight_from_ratio": slider("w"),
    "baseline_odds": readout("odds"),
    "shifted_probability": readout("after-1"),
    "interpretation": value("odds-ratio-1", "ratio"),
    "sigmoid_value": readout("p"),
    "slope_against_score": readout("dp-dz"),
    "slope_against_feature": readout("dp-dx"),
    "read_intercept": slider("b"),
    "saturate": between("dp-dz", "low", "high"),
    "slide_curve": holds(lambda lesson, n: float(lesson.numbers["p"]) == 0.5),
    "squared_error": holds(
        lambda lesson, n: f"squared error of {(n['x'] - 1) ** 2:g}." in lesson.note
    ),
    "line_crossing": readout("least-squares-boundary"),
    "wrong_side": holds(lambda lesson, n: float(lesson.numbers["logistic-boundary"]) > 5.5),
    "separable": holds(lambda lesson, n: "no best logistic fit exists" in lesson.note),
    "pull_the_line": value("least-squares-boundary", "reached"),
    "boundary_point": readout("boundary"),
    "inequality": holds(
        lambda lesson, n: numbers_in(lesson.note.split("x ≤")[1])[0] == f"{n['x']:g}"
    ),
    "boundary_shape": holds(lambda lesson, n: abs(float(lesson.numbers["cut"]) - n["cut"]) < 1e-3),
    "raise_threshold": holds(lambda lesson, n: float(lesson.numbers["recall"]) < 0.867),
    "even_chance": value("boundary", "x"),
    "precision": readout("precision"),
    "read_boundary": readout("boundary"),
    "reach_recall": between("recall", "goal", None),
    "posterior": readout("posterior"),
    "gaussian_weight": readout("w"),
    "prior_effect": holds(
        lambda lesson, n: abs(float(lesson.numbers["b"]) + 0.625 - n["shift"]) < 1e-3
    ),
    "move_the_prior": holds(
        lambda lesson, n: abs(float(lesson.numbers["boundary"]) - n["goal"]) <= 0.05
    ),
    "likelihood": readout("likelihood"),
    "row_loss": readout("loss"),
    "descent_step": readout("w"),
    "find_the_bottom": value("loss", "least"),
    "better_model": holds(
        lambda lesson, n: (
            float(lesson.numbers["held-out-loss"]) == n["simple_held_out"] < n["flexible_held_out"]
        )
    ),
    "large_p_value": holds(
        lambda lesson, n: (
            [*map(float, numbers_in(lesson.numbers["interval"]))] == [n["low"], n["high"]]
            and n["low"] < 0 < n["high"]
        )
    ),
    "interval_end": lambda lesson, question: (
        numbers_in(lesson.numbers["interval"])[1],
        question.answer,
    ),
    "rows_needed": value("standard-error", "goal"),
    "price_of_penalty": holds(
        lambda lesson, n: (
            float(lesson.numbers["training-loss"]) == n["training_after"] > n["training_before"]
        )
    ),
    "tame_the_boundary": between("held-out-loss", None, "goal"),
    "default_penalty": holds(
        lambda lesson, n: abs(float(lesson.numbers["odds-ratio"]) - n["shrunk"]) < 0.06
    ),
    "stronger_penalty": holds(
        lambda lesson, n: float(lesson.sliders["C"]) == pytest.approx(n["lower"])
    ),
    "zero_weights": holds(lambda lesson, n: float(lesson.numbers["coef-0-1"]) == 0),
}


@pytest.mark.parametrize("kind", TEMPLATES)
def test_show_me_opens_the_lesson_at_the_answer(kind):
    for seed in range(12):
        question = TEMPLATES[kind].draw(seed)
        illustration = illustrate(question)
        view = illustration.in_lesson or illustration.answered
        lesson = Driver(view.lesson, unparse(view.query))
        shown, answer = SHOWN_AT[kind](lesson, question)
        assert not lesson.damaged
        assert float(shown) == pytest.approx(answer, abs=0.006), question.values
        for inline in filter(None, [illustration.answered, illustration.asked]):
            assert not Driver(inline.lesson, unparse(inline.query)).damaged


def test_a_question_is_worded_whole_and_its_picture_can_be_heard():
    label = next(q for q in map(TEMPLATES["label"].draw, range(99)) if q.values["z"] == -1)
    assert Wording(label, "en")("solution") == "p = σ(−1) = 0.269 < 0.5, so the label is 0."
    assert posing("read_icons", wins=60).frame["summary"] == "happens: 60; does not: 40"
