"""A lecture: composing, playing, saving and sharing it, and what is refused."""

import base64
import json
import random
import sys
import zlib

import pytest

from logit_core.quiz import TEMPLATES
from logit_explorer.classroom import lecture as forms
from logit_explorer.engine.links import marked, unparse
from logit_explorer.engine.scene import Asked
from logit_explorer.engine.slides import MOST_SLIDES
from logit_explorer.scenes.lecture.state import IN_LINKS
from logit_explorer.scenes.registry import ACTIVITIES, LESSONS
from logit_explorer.words import LANGUAGES
from tests.explorer.driver import Driver
from tests.explorer.test_own_table import sent, with_table
from tests.harness import ROOT
from tests.test_architecture import loaded_by
from tests.test_docs import blocks, listed_for

KEPT = (ROOT / "tests/kept/lecture-1.json").read_text("utf-8")
ODDS, PULLED = "/odds?v=2&step=2", "/outliers?v=2&far=14"


def stored(*links):
    """As "Add to lecture" leaves it."""
    return "".join("\n" + json.dumps({"id": f"s{n}", "link": link}) for n, link in enumerate(links))


def lecture(text=None, link="", **options):
    return Driver(ACTIVITIES["lecture"](), link, stored=text, **options)


def opened(text, driver=None):
    return (driver or lecture()).do("open", "open-lecture", sent(text))


def file_of(*slides, **heading):
    return json.dumps({"format": forms.FORMAT, "version": 1, "slides": slides, **heading})


def saved(driver):
    file = driver.do("download", "save-lecture", "").effect("download")
    return base64.b64decode(file["base64"]).decode()


def links_in(driver):
    return [slide["link"] for slide in json.loads(saved(driver))["slides"]]


def click(driver, way="next"):
    return driver.do("stage", way, "")


def said(driver):
    return " ".join(part["text"] for part in driver.parts("paragraph"))


def asked(driver):
    return driver.live.scene.question(driver.live.state)


def test_a_released_file_opens_whole_and_shows_its_numbers():
    driver = opened(KEPT)
    assert json.loads(saved(driver)) == json.loads(KEPT)
    assert click(driver).frame["guide"]["caption"].startswith("A <b>straight</b> line *fails*\n")
    assert driver.numbers["least-squares-boundary"] == "4.405"
    assert click(driver).numbers["least-squares-boundary"] == "6.015"
    assert click(driver).numbers["boundary"] == "35"
    assert [verdict for *_, verdict in driver.frame["guide"]["choices"]] == ["open", "open"]
    assert driver.do("stage", "guess", "a").numbers["boundary"] == "46.42"
    assert driver.frame["guide"]["choices"] == [["a", "Lower", "wrong"], ["c", "Higher", "right"]]
    assert click(driver).parts("chart")[0]["camera"]["viewpoint"]["turn"] == 40
    assert "Answer" not in said(click(driver))
    assert "Answer" in said(click(driver))
    assert asked(click(driver)).settings["draw"] == "7"
    assert click(click(driver)).numbers["plain-odds-ratio"] == "16"


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_clicker_plays_the_built_in_lecture_to_its_end_and_back(language):
    driver = lecture(link="lecture=built-in", language=language, projecting=True)
    driver.live.scene.slides.check(forms.built_in())
    onwards = [click(driver).frame["guide"]["place"] for _ in range(60)]
    back = [click(driver, "previous").frame["guide"]["place"] for _ in range(60)]
    places = [f"{number} / 23" for number in range(2, 24)]
    assert list(dict.fromkeys(onwards)) == places
    assert list(dict.fromkeys(back)) == [*places[::-1], "1 / 23"]
    assert driver.stored is None


def test_a_step_is_added_from_its_start_and_a_changed_picture_as_it_is():
    assert Driver("odds", "v=2&step=2&reveal=1&guess=a").frame["slide"]["link"] == ODDS
    assert Driver("outliers", "v=2&far=14").frame["slide"]["link"] == PULLED
    assert Driver("start").frame["slide"]["link"] == "/?v=2"
    assert lecture(stored(ODDS), "slide=1").frame["slide"] is None


def test_a_table_goes_into_a_slide_only_with_its_owners_leave():
    driver = with_table("training")
    assert driver.frame["slide"]["link"] == ""
    link = driver.do("set", "share", "1").frame["slide"]["link"]
    assert click(lecture(stored(link))).numbers == driver.numbers
    assert "table" not in driver.do("set", "preset", "ridge").frame["slide"]["link"]


@pytest.mark.parametrize("projecting", [False, True])
def test_a_quiz_question_is_the_same_on_its_slide(projecting):
    quiz = Driver(ACTIVITIES["quiz"](), projecting=projecting)
    [question] = [part["text"] for part in quiz.parts("paragraph") if part["name"] == "question"]
    assert question in said(click(lecture(stored(quiz.frame["slide"]["link"]))))


def test_a_tests_question_makes_no_slide():
    assert Driver(ACTIVITIES["quiz"](), "v=2&seed=3").frame["slide"] is None


def test_every_kind_of_question_plays_and_a_task_can_be_moved():
    driver, rng = lecture(stored(*(f"/quiz?kind={kind}" for kind in TEMPLATES))), random.Random(0)
    tasks = 0
    for _ in TEMPLATES:
        before = click(driver).frame["panels"]
        moves = [event for event in driver.gestures(rng) if event[0] in ("drag", "slide")]
        tasks += any(driver.do(*event).frame["panels"] != before for event in moves)
        assert "solution" in [part["name"] for part in click(driver).parts("paragraph")]
    assert tasks >= 3


def test_slides_are_reordered_captioned_removed_and_brought_back():
    driver = lecture(stored("/?v=2", ODDS, PULLED))
    assert links_in(driver.do("act", "move s2", "0")) == [PULLED, "/?v=2", ODDS]
    assert links_in(driver.do("act", "drop s0", "").do("act", "drop s0", "")) == [PULLED, ODDS]
    assert links_in(driver.do("act", "restore", "")) == [PULLED, "/?v=2", ODDS]
    driver.do("act", "caption s2", " {Look}\n$here$ ")
    assert click(driver).frame["guide"]["caption"] == "{Look} $here$"


def test_an_edit_finds_its_slide_after_another_tab_has_moved_or_removed_it():
    one = lecture(stored(ODDS, PULLED))
    one.stored = lecture(one.stored).do("act", "move s1", "0").stored
    one.do("act", "caption s1", "Mine")
    assert json.loads(saved(one))["slides"][0] == {"link": PULLED, "caption": "Mine"}
    click(one).stored = lecture(one.stored).do("act", "drop s1", "").stored
    assert one.do("drag", "cluster", [9, 1]).frame["guide"]["place"] == "1 / 1"
    assert links_in(one.do("act", "caption s1", "Gone")) == [ODDS]


def test_a_slide_is_dragged_without_being_changed_until_that_is_kept():
    driver = click(lecture(stored("/outliers?v=2")))
    assert driver.do("drag", "cluster", [14, 1]).numbers["least-squares-wrong"] == "6"
    assert links_in(driver) == ["/outliers?v=2"]
    moved = driver.frame["state"]
    assert driver.do("stage", "reset", "").numbers["least-squares-wrong"] == "2"
    driver.do("stage", "undo", moved).do("act", "keep-reveal", "")
    assert json.loads(saved(driver))["slides"] == [{"link": "/outliers?v=2", "reveal": PULLED}]
    assert click(driver, "previous").numbers["least-squares-wrong"] == "2"


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_slide_answers_its_controls_as_its_lesson_does(lesson):
    alone, rng = Driver(lesson), random.Random(1)
    driver = click(lecture(stored(alone.frame["slide"]["link"])))
    text = driver.stored
    for _ in range(10 if lesson == "sklearn" else 40):
        event = rng.choice([one for one in alone.gestures(rng, ["0.3"]) if one[1] != "preset"])
        assert driver.do(*event).numbers == alone.do(*event).numbers, event
        assert driver.stored == text


def test_a_scene_says_which_question_is_being_asked():
    assert asked(Driver("odds")) is None
    assert asked(Driver("odds", "v=2&step=1")) is None
    assert asked(Driver("boundary", "v=2&step=6b")) == Asked("boundary", {"step": "6b"}, False)
    driver = opened(KEPT)
    assert asked(driver) is None
    assert asked(click(click(driver))) == Asked("outliers", {"step": "2"}, True)
    own = asked(click(driver))
    assert (own.page, own.choices, own.right) == ("boundary", ("Lower", "", "Higher"), "c")
    assert asked(click(click(driver))) is None
    assert asked(click(driver)).settings == {"seed": "1", "count": "3", "question": "2"}


def test_a_lecture_is_in_a_link_only_when_asked_and_a_link_leaves_ones_own_alone():
    author = opened(KEPT)
    assert author.live.link() == {}
    link = unparse(marked(author.do("act", "as-link", "").live.link()))
    reader = lecture(stored(ODDS), link)
    assert (saved(reader), reader.stored) == (saved(author), stored(ODDS))
    assert len(links_in(reader.do("act", "copy", ""))) == 6
    assert links_in(reader.do("act", "restore", "")) == [ODDS]
    assert lecture(link=link[:-20]).damaged == ["lecture"]


def test_a_link_cannot_hold_a_long_lecture_or_unpack_to_a_huge_one():
    rng = random.Random(0)
    slides = [{"link": ODDS, "caption": rng.randbytes(150).hex()} for _ in range(50)]
    refusal = opened(file_of(*slides)).do("act", "as-link", "").effect("refusal")
    assert "too long for a link" in refusal["text"]
    huge = base64.urlsafe_b64encode(zlib.compress(b" " * 4_000_000 + file_of().encode())).decode()
    assert lecture(link=unparse({"lecture": huge})).damaged == ["lecture"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        (KEPT[:200], "JSON at line 10"),
        ("[" * 100_000, "JSON"),
        ("[1]", "not a Logit Explorer lecture"),
        (file_of(version=2), "later version"),
        (file_of(title=3), "title"),
        (file_of({"link": ODDS}, {"caption": "No link"}), "Slide 2 cannot be read: its “link”"),
        (file_of({"link": ODDS, "captoin": "A slip"}), "“captoin”"),
        (file_of({"link": ODDS, "choices": "ab"}), "“choices”"),
        (file_of({"link": ODDS, "right": "z"}), "“right”"),
        (file_of({"link": ODDS, "caption": "\ud83d"}), "“caption”"),
        (file_of({"link": ODDS, "caption": "Long " * 61}), "room for 300"),
        (file_of({"link": "/join?room=ABC"}), "neither a lesson"),
        (file_of({"link": ODDS, "reveal": "/odds?v=2&w=heavy"}), "(w)"),
        (file_of({"link": "/quiz?seed=1&count=2&question=3"}), "slide 1's link"),
        (file_of(*[{"link": ODDS}] * (MOST_SLIDES + 1)), "100 slides"),
        (file_of(*[{"link": f"{ODDS}&{'x' * 19_000}"}] * 5), "90 kB"),
        (KEPT + " " * 200_000, "200 kB"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_file_is_refused_by_its_cause_and_the_lecture_stays(text, cause):
    driver = opened(text, lecture(stored(PULLED)))
    assert cause in driver.effect("refusal")["text"]
    assert driver.stored == stored(PULLED)


def test_stored_text_that_cannot_be_read_is_kept_until_its_owner_starts_afresh():
    driver = lecture("{broken")
    assert "cannot be read" in said(driver)
    assert opened(KEPT, driver).stored == "{broken"
    assert "No slides" in said(driver.do("act", "start-afresh", ""))


def test_the_handout_keeps_the_answers_for_its_last_page():
    driver = opened(KEPT).do("act", "handout", "")
    *cards, key = [
        sheet for sheet in driver.parts("sheet") if sheet["arrangement"] in ("card", "page")
    ]
    assert len(cards) == 6
    assert all('"kind": "plot"' in json.dumps(card) for card in cards)
    assert "At a higher dose" not in json.dumps(cards)
    assert "2. (C) At a higher dose." in json.dumps(key)
    assert (driver.handles, driver.parts("chart")) == ([], [])


def test_without_scikit_learn_its_slide_says_so_and_the_rest_play(monkeypatch):
    monkeypatch.setitem(sys.modules, "logit_explorer.scenes.sklearn", None)
    driver = opened(KEPT).do("act", "go", "6")
    assert "the full app" in said(driver)
    assert click(driver, "previous").frame["guide"]["place"] == "5 / 6"


def test_the_lecture_loads_no_heavy_library():
    program = """
from logit_explorer.scenes.registry import live_scene
live = live_scene("lecture", "en")
live.open({"lecture": "built-in", "handout": "1"})
assert live.current()["panels"][0]["name"] == "handout"
"""
    assert loaded_by(program) == set()


def test_the_docs_example_opens_and_the_links_parameters_are_listed():
    [example] = blocks("teaching.md", "json")
    assert json.loads(saved(opened(example))) == json.loads(example)
    assert set(IN_LINKS) <= listed_for("/lecture")
