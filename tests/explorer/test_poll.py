"""A wall and its phones, without a browser."""

import base64
import contextlib
import csv
import json
import time

import pytest

from logit_core import InputError
from logit_core.quiz import TEMPLATES
from logit_explorer.classroom import room_record
from logit_explorer.classroom.lecture import built_in
from logit_explorer.classroom.poll import MOST_ROUNDS, Subject, Vote
from logit_explorer.classroom.room import (
    IDLE_HOURS,
    MOST_MEMBERS,
    MOST_POLLS,
    code_of,
    new_record,
    turn_of,
    typed_code,
)
from logit_explorer.classroom.rooms import MOST_ROOMS, MOST_TABS, Rooms
from logit_explorer.scenes.lecture import LectureScene
from logit_explorer.scenes.poll.from_lessons import POINTED_STEPS
from logit_explorer.scenes.poll.phone import PhoneScene
from logit_explorer.scenes.poll.step_mistakes import STEP_MISTAKES
from logit_explorer.scenes.poll.subjects import question_of
from logit_explorer.scenes.poll.wall import WallScene
from logit_explorer.scenes.registry import LESSONS, lesson_scene
from logit_explorer.words import words
from tests.explorer.driver import Driver
from tests.harness import ROOT

ODDS = Subject("odds", "step=2")
SAY = words("en", "poll")
STEPS = {
    f"{lesson}_{number}": Subject(lesson, f"step={scene.step_names[number]}")
    for lesson in LESSONS
    for scene in [lesson_scene(lesson)]
    for number, step in enumerate(scene.steps, 1)
    if step.reveals
}


def quiz(kind, draw=1):
    return Subject("quiz", f"kind={kind}&draw={draw}")


class Side(Driver):
    def look(self):
        return self.do()

    def control(self, verb):
        names = [part["name"] for part in self.look().parts("button", "field")]
        return next((name for name in names if name.split()[0] == verb), None)

    def press(self, verb, value=""):
        return self.do("act", self.control(verb), value)

    @property
    def text(self):
        return "\n".join(part["text"] for part in self.look().parts("paragraph"))

    @property
    def bars(self):
        return [part["label"] for part in self.look().parts("meter")]


class Hall:
    def __init__(self, subject=None, stored=None, language="en", rooms=None):
        self.rooms, self.language = rooms or Rooms(), language
        scene = WallScene(self.rooms, stored or room_record.dumps(new_record()))
        self.wall, self.code, self.room = Side(scene, language=language), scene.code, scene.room
        if subject:
            self.ask(subject)

    def ask(self, subject):
        return self.wall.do("act", "ask", json.dumps(subject._asdict()))

    def phone(self, member="a"):
        return Side(PhoneScene(self.rooms, self.code, member), language=self.language)

    def vote(self, *answers):
        for member, answer in enumerate(answers):
            self.phone(str(member)).press("vote", answer)

    def rows(self):
        file = self.wall.do("download", "tallies", "").effect("download")
        return list(csv.reader(base64.b64decode(file["base64"]).decode("utf-8-sig").splitlines()))


def test_votes_are_counted_but_hidden_until_both_rounds_are_revealed():
    hall = Hall(ODDS)
    before = hall.wall.text
    hall.vote("A", "A", "B", "C")
    assert (hall.wall.text, hall.wall.bars, hall.wall.numbers["votes"]) == (before, [], "4")
    assert hall.wall.press("close").bars == []
    hall.wall.press("again")
    hall.vote("C", "A", "C", "C")
    assert hall.wall.press("reveal").bars == [
        *("Round 1: 2 (50%)", "Round 2: 1 (25%)"),
        *("Round 1: 1 (25%)", "Round 2: 0 (0%)"),
        *("Round 1: 1 (25%)", "Round 2: 3 (75%)"),
    ]
    assert "Odds are a probability\nA. 0.75" in hall.wall.text
    assert "“Odds are a probability”" in hall.phone("1").text
    assert [row[2:] for row in hall.rows()[1:4]] == [
        ["1", "A. 0.75", "0", "Odds are a probability", "2"],
        ["1", "B. 4", "0", "Odds count all the cases", "1"],
        ["1", "C. 3", "1", "", "1"],
    ]


def test_a_phone_has_one_vote_which_it_can_change_until_the_round_closes():
    hall = Hall(ODDS)
    phone = hall.phone().press("vote", "A")
    hall.phone().press("vote", "B")
    ballot = phone.control("vote")
    assert "Your vote: B. 4" in phone.text
    hall.wall.press("close")
    assert "not counted" in phone.do("act", ballot, "C").effect("refusal")["text"]
    hall.wall.press("again")
    assert phone.do("act", ballot, "C").effect("refusal")
    assert (hall.room.polls[-1].tallies, hall.room.polls[-1].votes) == (({"B": 1},), {})


def test_a_repeated_click_steers_once():
    hall = Hall(ODDS)
    hall.vote("A")
    close = hall.wall.control("close")
    hall.wall.do("act", close, "").press("again")
    hall.vote("C")
    hall.wall.do("act", close, "")
    hall.ask(ODDS)
    assert (hall.room.polls[-1].phase, len(hall.room.polls[-1].votes)) == ("open", 1)


def test_phones_follow_the_question_and_an_earlier_one_comes_back_with_its_rounds():
    hall = Hall(ODDS)
    phone = hall.phone().press("vote", "A")
    hall.ask(STEPS["odds_3"])
    assert "What is it at 25%?" in phone.text
    hall.ask(ODDS)
    assert hall.wall.press("reveal").bars == ["1 (100%)", "0 (0%)", "0 (0%)"]


def test_what_a_phone_is_sent_does_not_depend_on_the_key_until_the_reveal():
    seen = []
    for right in "ab":
        hall = Hall(Subject("outliers", "far=9", "Which?", ("This", "That"), right))
        phone = hall.phone()
        frames = [phone.look().frame, phone.press("vote", "A").frame]
        hall.wall.press("close")
        frames.append(phone.look().frame)
        hall.wall.press("reveal")
        seen.append((frames, phone.text))
    assert seen[0][0] == seen[1][0]
    assert seen[0][1] != seen[1][1]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("kind", TEMPLATES)
def test_each_kind_is_polled_with_its_mistakes_named_and_no_key_sent_early(kind, language):
    hall, asked = Hall(quiz(kind, 12345), language=language), TEMPLATES[kind].draw(12345)
    question, say = question_of(quiz(kind, 12345)), words(language, "poll")
    if asked.solves:
        answers = [""]
    elif asked.choices:
        answers = list(question.choices(say))
    else:
        answers = [f"{number:.4f}" for number in (asked.answer, *asked.mistakes.values())]
    hall.vote(*answers)
    sent = json.dumps(hall.phone("0").look().frame, ensure_ascii=False)
    secrets = [question.solution(say).splitlines()[-1], "draw=", kind + '"', *asked.choices]
    assert [each for each in secrets if len(each) > 12 and each in sent] == []
    assert {part["value"] for part in hall.phone().parts("button")} <= {"", *"ABCDEF"}
    hall.wall.press("reveal")
    names = say.within("mistake_names")
    assert all(names(mistake) in hall.wall.text for mistake in asked.mistakes)
    if asked.mistakes and not asked.choices:
        assert say.within("mistakes")(next(iter(asked.mistakes))) in hall.phone("1").text
    assert [bar[0] for bar in hall.wall.bars].count("1") == len(answers)


@pytest.mark.parametrize("name", STEPS)
def test_each_guided_question_is_polled(name):
    hall = Hall(STEPS[name])
    question = question_of(STEPS[name])
    [right] = [bar for bar in question.bars(SAY) if bar.right]
    assert set(STEP_MISTAKES.get(name, {})) <= set(question.choices(SAY)) - {right.key}
    hall.vote(right.key)
    assert question.solution(SAY) not in hall.phone("0").text + hall.wall.text
    assert f"✓ {right.answer}" in hall.wall.press("reveal").text
    assert "Right." in hall.phone("0").text


def test_only_real_steps_have_named_mistakes_or_a_guess_on_the_picture():
    assert {*STEP_MISTAKES, *POINTED_STEPS} <= set(STEPS)


def guess_dots(question, tallies):
    figure = question.with_guesses([question.guesses(tally) for tally in tallies], SAY)
    marks = [mark for sheet in figure.parts for plot in sheet.parts for mark in plot.marks]
    return {mark.name: sorted(mark.x) for mark in marks if "Round" in getattr(mark, "name", "")}


@pytest.mark.parametrize("name", POINTED_STEPS)
def test_a_step_can_be_guessed_on_its_picture(name):
    hall = Hall(STEPS[name])
    hall.wall.press("switch")
    question = question_of(hall.room.polls[-1].subject)
    near = round(question.truth, 1)
    hall.phone("a").do("drag", "guess", [near, 0]).press("vote")
    hall.phone("b").press("vote")
    assert hall.wall.press("reveal").bars == ["1 (50%)", "1 (50%)"]
    assert guess_dots(question, hall.room.polls[-1].tallies) == {
        "Round 1": sorted([near, question.start[0]])
    }
    assert hall.ask(STEPS[name]).bars  # The wall comes back to the guesses.


@pytest.mark.parametrize("kind", [name for name, kind in TEMPLATES.items() if kind.is_task])
def test_every_guess_at_a_task_is_drawn(kind):
    hall, question = Hall(quiz(kind)), question_of(quiz(kind))
    answer = [float(value) for value in question.answer]
    if question.slider:
        move = ("slide", question.slider.name, answer[0])
    else:
        move = ("drag", "any", [answer[0], answer[-1]])
    hall.vote("", "")
    hall.wall.press("close").press("again")
    hall.phone().do(*move).press("vote")
    assert "Counted" in hall.phone().text  # As after a reload.
    assert hall.wall.press("reveal").bars[:2] == ["Round 1: 0 (0%)", "Round 2: 1 (100%)"]
    assert guess_dots(question, hall.room.polls[-1].tallies) == {
        "Round 1": [question.start[0]] * 2,
        "Round 2": [pytest.approx(answer[0], abs=0.03)],
    }


@pytest.mark.parametrize("subject", [ODDS, quiz("saturate"), quiz("reach_recall")])
def test_a_slide_that_outlasts_its_question_moves_nothing(subject):
    assert Hall(subject).phone().do("slide", "b", 3).frame["state"] == ""


def test_an_unreadable_number_is_asked_for_again_and_the_vote_before_it_stays():
    hall = Hall(quiz("odds_from_probability"))
    phone = hall.phone().press("vote", "3/4")
    assert "not a number" in phone.press("vote", "many").effect("refusal")["text"]
    assert "Your vote: 3/4" in phone.text


def test_a_lecturers_words_stay_text_in_the_tallies():
    hall = Hall(Subject("odds", "", "=1+1", ("Yes", "No")))
    hall.vote("A")
    hall.wall.press("close")
    assert hall.rows()[1] == ["1", "'=1+1", "1", "A. Yes", "0", "", "1"]


def test_a_slide_without_choices_is_refused_by_cause():
    refusal = Hall().ask(Subject("odds", "", "Why?")).effect("refusal")
    assert "two or three choices" in refusal["text"]


@pytest.mark.parametrize("verb", ["reveal", "close", "again", "ask", "end"])
def test_a_phone_cannot_steer(verb):
    hall = Hall(ODDS)
    record = hall.room.record
    with pytest.raises(ValueError, match=verb):
        hall.phone().do("act", f"{verb} {turn_of(hall.room.polls)}", "")
    assert hall.rooms.find(hall.code).record is record


def test_a_code_without_its_secret_steers_another_room():
    hall = Hall(ODDS)
    forged = json.loads(hall.wall.frame["store"]) | {"secret": new_record().secret}
    other = Hall(stored=json.dumps(forged), rooms=hall.rooms)
    other.wall.press("reveal").do("act", "end", "")
    assert hall.rooms.find(hall.code).polls[-1].phase == "open"
    assert hall.room.record.secret not in json.dumps(hall.phone().frame)


def test_a_restart_keeps_closed_rounds_and_no_member():
    hall = Hall(ODDS)
    hall.phone("someone").press("vote", "A")
    stored = hall.wall.press("close").press("again").frame["store"]
    restarted = Hall(stored=stored)
    restarted.vote("C")
    assert restarted.code == hall.code
    assert restarted.wall.press("reveal").bars[::5] == ["Round 1: 1 (100%)", "Round 2: 1 (100%)"]
    assert "someone" not in stored


def rejoined(phone, hall):
    """The same phone, with the state that its browser holds, at another server."""
    again = hall.phone(phone.live.scene.member)
    again.frame = phone.frame
    return again.look()


def test_phones_bring_an_open_rounds_votes_back_after_a_restart():
    hall = Hall(ODDS)
    changed = hall.phone("changed").press("vote", "A").press("vote", "C")
    hall.phone("reloaded").press("vote", "A")
    phones = [changed, hall.phone("reloaded").look(), hall.phone("silent").look()]
    restarted = Hall(stored=hall.wall.look().frame["store"])
    for phone in phones * 2:
        rejoined(phone, restarted)
    assert restarted.room.polls[-1].closed().tallies == ({"C": 1, "A": 1},)


def test_a_guess_comes_back_as_it_was_sent_and_not_as_it_was_moved_since():
    hall = Hall(quiz("saturate"))
    phone = hall.phone().do("drag", "x", [2, 0]).press("vote").do("drag", "x", [-1, 0])
    restarted = Hall(stored=hall.wall.look().frame["store"])
    rejoined(phone, restarted)
    assert restarted.room.polls[-1].closed().tallies == ({"2": 1},)


def test_a_vote_is_not_brought_back_to_a_later_round():
    hall = Hall(ODDS)
    phone = hall.phone().press("vote", "A")
    restarted = Hall(stored=hall.wall.press("close").press("again").frame["store"])
    rejoined(phone, restarted)
    assert restarted.room.polls[-1].votes == {}


def test_a_released_room_expires_but_its_tallies_still_download():
    stored = (ROOT / "tests/kept/room-1.json").read_text("utf-8")
    hall = Hall(stored=stored)
    assert hall.code == json.loads(stored)["code"]
    assert "expired" in hall.wall.text
    assert "not open" in hall.phone().text
    assert [(row[0], row[3], row[6]) for row in hall.rows()[1:] if row[6] != "0"] == [
        *[("1", "A. 0.75", "2"), ("1", "C. 3", "1"), ("1", "C. 3", "3")],
        *[("2", "-2.0", "1"), ("2", "1.2", "1"), ("3", "B. No", "1"), ("4", "Another number", "1")],
    ]


def test_a_room_expires_when_it_is_left_alone(monkeypatch):
    hall = Hall(ODDS)
    later = time.time() + IDLE_HOURS * 3600 + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert "not open" in hall.phone().text
    assert "expired" in hall.wall.text


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"version":1', '"version":2'),
        ('"polls"', "polls"),
        ("step=2", "step=99"),
        ('"A":2', '"A":-2'),
        ('"A":2', f'"A":{MOST_MEMBERS + 1}'),
        ('"1.2"', '"nan"'),
    ],
)
def test_a_damaged_room_is_reported_and_not_overwritten(old, new):
    stored = (ROOT / "tests/kept/room-1.json").read_text("utf-8")
    assert old in stored
    wall = Hall(ODDS, stored=stored.replace(old, new)).wall
    assert "cannot be read" in wall.text
    assert wall.frame["store"] is None
    assert wall.press("end").frame["store"] == ""


def test_the_limits_of_rounds_and_polls():
    hall = Hall(ODDS)
    for _ in range(MOST_ROUNDS - 1):
        hall.vote("A")
        hall.wall.press("close").press("again")
    hall.vote("A")
    assert hall.wall.press("close").control("again") is None
    for draw in range(MOST_POLLS - 1):
        hall.ask(quiz("score", draw))
        hall.vote("1")
    assert f"{MOST_POLLS} polls" in hall.ask(STEPS["odds_3"]).effect("refusal")["text"]


def test_the_limits_of_members():
    hall = Hall(ODDS)
    turn = turn_of(hall.room.polls)
    with contextlib.ExitStack() as stack:

        def join(member):
            stack.enter_context(hall.rooms.phone(hall.code, member, lambda: None))

        for member in map(str, range(MOST_MEMBERS)):
            join(member)
            hall.room.vote(turn, member, Vote("A", "A"))
        for _ in range(MOST_TABS - 1):
            join("0")
        assert hall.rooms.members(hall.code) == MOST_MEMBERS
        with pytest.raises(InputError, match="phones"):
            join("one more")
        with pytest.raises(InputError, match="tabs"):
            join("0")
    assert hall.rooms.members(hall.code) == 0
    assert "full" in hall.phone("one more").press("vote", "A").effect("refusal")["text"]


def test_a_full_server_lets_go_only_of_a_room_that_nobody_watches():
    rooms, records = Rooms(), [new_record() for _ in range(MOST_ROOMS)]
    first, *others = [code_of(record.secret) for record in records]
    with contextlib.ExitStack() as stack:
        for record in records:
            rooms.open(record)
        for code in others:
            stack.enter_context(rooms.wall(code, lambda: None))
        with rooms.wall(first, lambda: None):
            assert f"{MOST_ROOMS} rooms" in Hall(rooms=rooms).wall.text
        assert Hall(rooms=rooms).room
    assert rooms.find(first) is None
    assert all(map(rooms.find, others))


def test_a_code_is_read_as_people_type_it():
    assert typed_code(" bcd-234 ") == "BCD234"
    with pytest.raises(InputError):
        typed_code("BCD23O")


def test_each_question_of_the_built_in_lecture_is_polled():
    hall, polled = Hall(), set()
    for slide in range(1, len(built_in().slides) + 1):
        shown = Driver(LectureScene(), f"v=2&lecture=built-in&slide={slide}")
        if question := shown.frame["question"]:
            hall.wall.do("act", "ask", json.dumps(question["subject"]))
            assert hall.wall.effect("refusal") is None
            assert hall.phone().control("vote")
            polled.add(hall.room.polls[-1].subject.page)
    assert {"quiz", "odds"} <= polled
