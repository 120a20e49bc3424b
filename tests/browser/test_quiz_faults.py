"""However the clicks and the network fall, each answer counts once."""

import json

from playwright.sync_api import expect

from logit_core.quiz.paper import Paper
from logit_explorer.scenes.quiz.wording import Wording
from tests.browser.test_quiz import QUESTION, posing, stored, type_answer
from tests.harness import Server
from tests.relay import Relay

PAPER = Paper(4, ("sklearn",), 12)
LINK = "/quiz?seed=4&topics=sklearn&count=12"


def at_question(tab, number):
    expect(tab.page.get_by_text(f"Question {number} of")).to_be_visible(timeout=40_000)


def answers(tab):
    return json.loads(stored(tab))["papers"].get(PAPER.key, [])


def right_button(tab):
    return tab.button(Wording(PAPER.question(0), "en").answer)


def test_a_double_click_answers_one_question(tab):
    tab.open(LINK, QUESTION).settle()
    right_button(tab).dblclick(delay=120)
    at_question(tab, 2)
    tab.page.wait_for_timeout(600)
    assert answers(tab) == [PAPER.question(0).answer]


def test_a_double_click_spends_one_try(tab):
    posing(tab, "odds_from_probability", p=0.75).page.get_by_label("Your answer").fill("7")
    tab.button("Answer").dblclick(delay=120)
    expect(tab.page.get_by_text("You have one more try")).to_be_visible()
    tab.page.wait_for_timeout(600)
    type_answer(tab, "3")
    expect(tab.page.locator(".le-message.right")).to_be_visible()


def test_an_answer_given_while_the_server_is_down_counts(new_tab):
    with Server() as server:
        tab = new_tab(server.url).open(LINK, QUESTION)
        tab.settle()
        button = right_button(tab)
        server.stop()
        button.click()
        server.start()
        at_question(tab, 2)
        assert answers(tab) == [PAPER.question(0).answer]


def test_an_answer_counts_after_the_server_has_forgotten_the_visitor(new_tab):
    with Server("--server.disconnectedSessionTTL=1") as server, Relay(server) as relay:
        tab = new_tab(relay.url).open(LINK, QUESTION)
        tab.settle()
        relay.stall()
        relay.disconnect()
        tab.page.wait_for_timeout(3000)
        right_button(tab).click()
        relay.resume()
        at_question(tab, 2)
        assert answers(tab) == [PAPER.question(0).answer]


def test_answers_in_two_tabs_at_once_both_count(new_tab, server):
    with Relay(server, 150) as relay:
        tab = new_tab(relay.url).open(LINK, QUESTION)
        other = tab.context.new_page()
        other.goto(f"{relay.url}/quiz?seed=5&count=3")
        other.wait_for_selector(QUESTION)
        other.wait_for_timeout(800)
        now = other.evaluate("Date.now()")
        for page in (tab.page, other):
            page.locator("button[name^=move-on]").evaluate(
                "(button, when) => setTimeout(() => button.click(), when - Date.now())", now + 500
            )
        at_question(tab, 2)
        expect(other.get_by_text("Question 2 of")).to_be_visible()
        tab.page.wait_for_timeout(1000)
        assert list(json.loads(stored(tab))["papers"].values()) == [[""], [""]]


def test_an_unfinished_test_is_listed_and_resumes(tab):
    tab.open(LINK, QUESTION)
    for number in (2, 3, 4, 5):
        tab.button("Skip").click()
        at_question(tab, number)
        tab.page.wait_for_timeout(500)
    tab.open("/quiz", QUESTION).choose("mode", "test")
    expect(tab.page.get_by_text("4 of 12 answered")).to_be_visible()
    tab.button("Resume").click()
    at_question(tab, 5)


def test_the_projector_returns_to_the_practice_that_it_covered(tab):
    question = tab.open("/quiz", QUESTION).page.locator(QUESTION).first
    tab.settle()
    asked = question.inner_text()
    tab.button("Projector").click()
    at_question(tab, 1)
    tab.button("Leave projector").click()
    expect(tab.page.locator("[value=practice]")).to_have_attribute("aria-pressed", "true")
    expect(question).to_have_text(asked)
    assert json.loads(stored(tab))["papers"] == {}
