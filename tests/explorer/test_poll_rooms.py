"""A poll's room: who steers it, what outlasts a restart, and its limits."""

import contextlib
import json
import time

import pytest

from logit_core import InputError
from logit_explorer.classroom.poll import MOST_ROUNDS, Vote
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
from tests.explorer.hall import ODDS, STEPS, Hall, quiz
from tests.harness import ROOT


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
    assert typed_code("ｂｃｄ２３４") == "BCD234"
    with pytest.raises(InputError):
        typed_code("BCD23O")
