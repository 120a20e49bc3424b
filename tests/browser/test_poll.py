"""A lecturer polls a hall of phones."""

import csv
import json
import time

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from tests.harness import ROOT, Server
from tests.relay import Relay

PHONE = {"size": (390, 844), "has_touch": True, "is_mobile": True}
RESULTS = "[data-sheet=results]"


@pytest.fixture
def join(new_tab):
    def phone(url, code):
        tab = new_tab(url, **PHONE)
        tab.page.goto(f"{url}/join?room={code}")
        return tab

    return phone


def open_poll(wall):
    """Returns the room's code."""
    wall.button("Poll").dblclick()
    return wall.page.locator("[data-room]").inner_text()


def vote(phones, *choices):
    for phone, choice in zip(phones, choices, strict=True):
        phone.button(choice).tap()
        expect(phone.page.get_by_text(f"Your vote: {choice}")).to_be_visible()


def bars(wall):
    wall.page.wait_for_selector(RESULTS)
    return wall.page.locator(".le-meter span").all_inner_texts()


def test_three_phones_vote_twice_and_follow_the_next_question(server, new_tab, join):
    with Relay(server, round_trip_ms=100) as relay:
        wall = new_tab(relay.url).open("/odds?v=2&step=2&present=1")
        code = open_poll(wall)
        typist, heard = new_tab(relay.url, **PHONE), []
        typist.page.on("websocket", lambda s: s.on("framereceived", lambda t: heard.append(t)))
        typist.page.goto(f"{relay.url}/join")
        typist.page.get_by_label("The code on the wall").fill("hello")
        typist.button("Join").tap()
        expect(typist.page.get_by_role("alert")).to_contain_text("not a room's code")
        typist.page.get_by_label("The code on the wall").fill(f"{code[:3]} {code[3:]}".lower())
        typist.button("Join").tap()
        phones = [typist, join(relay.url, code), join(relay.url, code)]
        expect(wall.readout("joined")).to_have_text("3")

        vote(phones, "B. 4", "A. 0.75", "C. 3")
        vote(phones[:1], "A. 0.75")
        typist.page.reload()
        relay.disconnect()  # As when the phones sleep.
        expect(typist.page.get_by_text("Your vote: A. 0.75")).to_be_visible()
        expect(wall.readout("votes")).to_have_text("3")
        wall.button("Close and discuss").dblclick()
        expect(typist.page.get_by_text("Voting is closed")).to_be_visible()
        wall.button("Vote again").click()
        vote(phones, "A. 0.75", "C. 3", "C. 3")
        expect(wall.page.locator(".le-meter")).to_have_count(0)
        assert "the odds are 3" not in "".join(heard) + typist.page.content()

        wall.page.keyboard.press("PageDown")
        assert bars(wall) == [
            *("Round 1: 2 (67%)", "Round 2: 1 (33%)"),
            *("Round 1: 0 (0%)", "Round 2: 0 (0%)"),
            *("Round 1: 1 (33%)", "Round 2: 2 (67%)"),
        ]
        expect(wall.page.locator(RESULTS)).to_contain_text("Odds are a probability")
        expect(typist.page.get_by_text("“Odds are a probability”")).to_be_visible()
        assert "the odds are 3" in "".join(heard)
        with wall.page.expect_download() as download:
            wall.button("Tallies as CSV").click()
        rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
        assert [row["Votes"] for row in rows] == list("201102")

        wall.button("Go on").click()
        expect(wall.readout("logit")).to_contain_text("1.0986")
        wall.page.keyboard.press("PageDown")
        expect(wall.page.locator(".le-place")).to_have_text("3 / 8")
        assert open_poll(wall) == code
        for phone in phones:
            expect(phone.page.get_by_text("What is it at 25%?").first).to_be_visible()
        wall.page.keyboard.press("Escape")
        expect(typist.page.get_by_text("Voting is closed")).to_be_visible()
        expect(wall.button("Leave projector")).to_be_visible()


def test_a_slides_own_question_keeps_both_rounds_through_a_restart(new_tab, join, tmp_path):
    slide = {"link": "/outliers?v=2", "question": "<b>Does it move?</b>", "right": "a"}
    lecture = {"format": "logit-explorer-lecture", "version": 1}
    lecture["slides"] = [slide | {"choices": ["Yes", "No"], "answer": "It does."}]
    (tmp_path / "lecture.json").write_text(json.dumps(lecture))
    with Server() as server:
        wall = new_tab(server.url).open("/lecture")
        with wall.page.expect_file_chooser() as chooser:
            wall.button("Open a file").click()
        chooser.value.set_files(tmp_path / "lecture.json")
        wall.page.wait_for_selector("[data-sheet=slide-list] button")
        wall.settle()
        wall.button("Projector").click()
        code = open_poll(wall)
        phones = [join(server.url, code) for _ in range(3)]
        vote(phones, "B. No", "B. No", "A. Yes")
        expect(phones[0].page.locator(".question")).to_have_text(slide["question"])
        wall.button("Close and discuss").click()
        wall.button("Vote again").click()
        vote(phones[:2], "A. Yes", "A. Yes")

        server.stop()
        expect(wall.page.locator(".le-wall .le-offline")).to_be_visible()
        server.start()
        for side in (wall, *phones):
            expect(side.page.locator("[data-stage=poll] .le-offline")).to_be_hidden()
        vote(phones[2:], "A. Yes")
        wall.open("/lecture?v=2&present=1")
        assert open_poll(wall) == code
        wall.page.locator(".le-wall").get_by_text("Reveal").click()
        assert bars(wall)[:2] == ["Round 1: 1 (33%)", "Round 2: 3 (100%)"]

        wall.page.get_by_text("End the room").click()
        wall.button("End it, and erase its tallies").click()
        expect(phones[0].page.get_by_text(f"Room {code} is not open").first).to_be_visible()
        expect(wall.page.locator(".le-wall")).to_have_count(0)
        assert open_poll(wall) != code


def test_a_dragged_guess_is_drawn_on_the_wall(server, tab, join):
    tab.open("/quiz?v=2&mode=class&seed=3&kinds=saturate&present=1")
    phone = join(server.url, open_poll(tab))
    expect(phone.readout("p")).to_contain_text("0.5")
    phone.hold(phone.handle("x"), 110)
    phone.page.mouse.up()
    phone.button("Send my guess").tap()
    expect(phone.page.get_by_text("Counted.")).to_be_visible()
    guessed = phone.readout("p").inner_text()
    assert float(guessed) > 0.95
    phone.page.reload()
    expect(phone.readout("p")).to_have_text(guessed)
    tab.page.keyboard.press("PageDown")
    assert sorted(bars(tab)) == ["0 (0%)", "1 (100%)"]
    expect(tab.page.locator(f"{RESULTS} .le-dots.slope")).to_be_visible()


def test_an_expired_room_gives_way_to_a_new_one(tab):
    stored = (ROOT / "tests/kept/room-1.json").read_text("utf-8")
    tab.open("/odds?v=2&step=2")
    tab.page.evaluate("text => localStorage.setItem('logit-explorer.room', text)", stored)
    tab.button("Poll").click()
    expect(tab.button("Tallies as CSV")).to_be_enabled()
    tab.button("Open a new room").dblclick()
    expect(tab.readout("votes")).to_have_text("0")
    assert tab.page.locator("[data-room]").inner_text() not in stored


def test_a_flood_from_a_phone_is_answered_at_the_stated_rate(server):
    with connect(f"ws://127.0.0.1:{server.port}/stage/phone?room=BCD234", proxy=None) as phone:
        phone.send(f"en BCD234 {'0' * 32}")
        began, frames = time.monotonic(), 0
        for seq in range(1, 301):
            phone.send(json.dumps({"seq": seq, "state": "", "events": []}))
            time.sleep(0.002)
        while '"seq":{"=":300}' not in phone.recv(timeout=15):
            frames += 1
        assert 0 < frames <= 30 * (time.monotonic() - began) + 1


def test_only_a_question_in_the_app_offers_a_poll(server, tab):
    tab.open("/odds")
    expect(tab.button("Poll")).to_be_hidden()
    tab.open("/quiz?v=2&seed=7").button("Projector").click()
    expect(tab.page.get_by_text("This test was given out")).to_be_visible()
    expect(tab.button("Poll")).to_be_hidden()
    tab.page.goto(f"{server.url}/embed/odds?v=2&step=2")
    expect(tab.button("Show me")).to_be_visible()
    expect(tab.button("Poll")).to_have_count(0)


def test_a_vote_made_while_the_server_is_away_waits_for_its_room(new_tab, join):
    with Server() as server, Relay(server) as relay:
        wall = new_tab(relay.url).open("/odds?v=2&step=2&present=1")
        phone = join(server.url, open_poll(wall))
        expect(phone.button("C. 3")).to_be_visible()
        relay.stall()  # So that the phone is back before the wall.
        server.stop()
        expect(phone.page.locator(".le-offline")).to_be_visible()
        phone.button("C. 3").tap()
        server.start()
        expect(phone.page.locator(".le-offline")).to_be_hidden()
        relay.resume()
        expect(phone.page.get_by_text("Your vote: C. 3")).to_be_visible()
