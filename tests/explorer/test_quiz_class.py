"""A lecturer sets a test of chosen kinds, and its link keeps its key from the class."""

import json

import pytest

from logit_core.quiz import TEMPLATES
from logit_core.quiz.paper import LATEST_EDITION, Paper
from logit_core.quiz.question import kind
from logit_explorer.engine.links import unparse
from logit_explorer.scenes.quiz import QuizScene
from logit_explorer.words import LANGUAGES, catalogue
from tests.explorer.driver import Driver
from tests.explorer.test_quiz_files import downloaded
from tests.explorer.test_quiz_scene import papers, press, quiz, said
from tests.harness import ROOT


def projected(driver):
    driver.live.browser = driver.live.browser._replace(projecting=True)
    return driver.do()


def test_chosen_kinds_travel_in_the_link_and_in_stored_progress():
    lecturer = quiz("mode=class&seed=7&count=3")
    chosen = {"rows_needed", "odds_ratio", "baseline_odds"}
    for name in chosen:
        lecturer.do("set", "kind", name)
    student = quiz(unparse(press(lecturer, "test").live.link()))
    paper = student.live.state.paper
    assert {template.name for template in paper.templates} == chosen
    assert paper == lecturer.live.state.paper
    assert list(map(Paper.from_key, papers(press(student, "move-on")))) == [paper]
    resumed = quiz("mode=test", student.stored).do("act", "open-test", paper.key)
    assert "Question 2 of 3" in said(resumed)


def test_a_released_test_of_chosen_kinds_keeps_its_questions():
    for key, questions in json.loads(
        (ROOT / "tests/kept/papers-of-kinds.json").read_text()
    ).items():
        for index, (name, values) in enumerate(questions):
            question = Paper.from_key(key).question(index)
            assert (question.kind, question.values) == (name, pytest.approx(values))


def test_choosing_a_topic_lets_go_of_the_kinds():
    driver = quiz("mode=class&seed=7&kinds=score").do("set", "topic", "odds")
    assert driver.live.state.paper == Paper(7, ("start", "odds"))


def test_a_tests_link_offers_no_way_to_its_key():
    student = quiz("seed=7")
    assert "worksheet" not in [part["name"] for part in student.parts("button")]
    press(student.do("set", "mode", "class"), "worksheet")
    assert "Key to worksheet" in said(student)
    assert student.live.state.seed != 7

    wall = projected(quiz("seed=7")).do("stage", "next", "")
    assert "Question 2 of 10" in said(wall)
    assert "Answer:" not in said(wall) + said(wall.do("stage", "previous", ""))


@pytest.mark.parametrize("link", ["mode=class&seed=7", "mode=worksheet&seed=7"])
def test_whoever_set_a_test_keeps_its_key(link):
    lecturer = quiz(link).do("set", "mode", "test").do("set", "mode", "class")
    assert "Key to worksheet 7" in said(press(lecturer, "worksheet"))
    assert "Answer:" in said(projected(lecturer).do("stage", "next", ""))


def test_a_saved_test_holds_what_was_answered_and_what_is_right():
    driver = press(quiz("seed=7&kinds=odds_ratio&count=1"), "answer", "123")
    name, page = downloaded(driver, "save-test")
    assert name == "logit-explorer-test-7.html"
    for paragraph in driver.parts("paragraph"):
        assert paragraph["text"].replace("\n", "<br>") in page.decode()
    assert "You answered: 123" in page.decode()


def test_homework_of_tasks_alone_is_refused():
    driver = quiz("mode=class&kinds=saturate").do("download", "moodle", "")
    assert "needs dragging" in driver.effect("refusal")["text"]


def test_a_kind_must_name_an_edition_that_there_is():
    with pytest.raises(TypeError, match="edition"):
        kind(1)
    assert {one.edition for one in TEMPLATES.values()} == set(range(1, LATEST_EDITION + 1))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_kind_has_a_title_of_its_own(language):
    titles = catalogue(language)["kinds"]
    assert set(titles) == set(TEMPLATES)
    assert len(set(titles.values())) == len(titles)


def test_a_reload_in_projector_mode_gives_a_student_no_key():
    link = unparse(projected(quiz("seed=7&count=3")).live.link())
    reloaded = Driver(QuizScene(), link, projecting=True)
    assert reloaded.damaged == []
    assert "Answer:" not in said(reloaded.do("stage", "next", ""))
    lecturer = Driver(QuizScene(), "seed=7&count=3", projecting=True)
    assert "Answer:" in said(lecturer.do("stage", "next", ""))
