import json
import re

import pytest
from playwright.sync_api import expect

from logit_core.quiz import TEMPLATES, TOPICS
from logit_core.quiz.paper import Paper
from logit_core.quiz.progress import Attempt, Progress
from logit_explorer.scenes.quiz.wording import Wording
from tests.browser.test_classroom import FLAWS
from tests.harness import Server

KEY = "logit-explorer.progress"
QUESTION = ".le-text.question"


def stored(tab):
    return tab.page.evaluate(f"localStorage.getItem('{KEY}')")


def open_with(tab, text):
    tab.page.goto(f"{tab.url}/_stcore/health")
    tab.page.evaluate(f"text => localStorage.setItem('{KEY}', text)", text)
    return tab.open("/quiz", QUESTION)


def posing(tab, kind, **values):
    """Open the quiz at a question of this kind that has these numbers."""
    seed = next(n for n in range(999) if values.items() <= TEMPLATES[kind].draw(n).values.items())
    return open_with(tab, Progress(1, attempts={" ".join(TOPICS): Attempt(kind, seed)}).dumps())


def alerts(page):
    return page.get_by_role("alert").filter(has_text=re.compile("."))


def type_answer(tab, text):
    box = tab.page.get_by_label("Your answer")
    box.fill(text)
    box.press("Enter")


def test_a_mistake_is_named_then_shown_and_the_place_survives_a_reload(tab):
    page = posing(tab, "odds_from_probability", p=0.75).page
    type_answer(tab, "three")
    expect(alerts(page)).to_contain_text("not a number")
    type_answer(tab, "0,75")
    expect(alerts(page)).to_contain_text("That is the probability, not the odds")
    tab.button("Hint").click()
    expect(page.get_by_text("Compare the chance")).to_be_visible()
    page.reload()
    expect(alerts(page)).to_contain_text("You answered: 0,75")
    type_answer(tab, "３：１")
    expect(page.get_by_text("0.75 / 0.25 = 3.")).to_be_visible()
    page.get_by_text("Show me in the lesson").click()
    expect(page.locator("[data-stage=odds] [data-readout=odds]")).to_have_text("3")
    page.go_back()
    page.get_by_text("Show me in the lesson").click()
    expect(page.locator("[data-stage=odds] [data-readout=odds]")).to_have_text("3")
    page.get_by_text("Back to your question").click()
    expect(page.get_by_text("could not be read")).to_have_count(0)
    expect(page.get_by_text("0.75 / 0.25 = 3.")).to_be_visible()
    tab.button("Next question").click()
    expect(page.locator(QUESTION).first).not_to_contain_text("probability 0.75")
    assert json.loads(stored(tab))["records"]["odds_from_probability"]["streak"] == 0


def test_a_stage_task_is_solved_by_dragging(tab):
    posing(tab, "pull_the_line", goal=6).button("Answer").click()
    expect(tab.page.get_by_text("does not meet the goal")).to_be_visible()
    tab.settle()
    tab.drag(tab.handle("point"), 220, 130)
    assert tab.number("least-squares-boundary") > 6
    tab.button("Answer").click()
    expect(tab.page.locator(".le-message.right")).to_be_visible()


def test_a_test_outlives_the_server_and_ends_in_a_review(new_tab):
    paper = Paper(12, ("start",), 4)

    def answer(index):
        question = paper.question(index)
        expect(tab.page.get_by_text(f"Question {index + 1} of 4")).to_be_visible()
        tab.settle()
        if question.choices:
            tab.button(Wording(question, "en").answer).click()
        else:
            type_answer(tab, f"{question.answer:.3f}")

    with Server() as server:
        tab = new_tab(server.url).open("/quiz?seed=12&topics=start&count=4", QUESTION)
        answer(0)
        answer(1)
        tab.page.wait_for_function(f"JSON.parse(localStorage.getItem('{KEY}')).turn === 2")
        server.stop()
        server.start()
        tab.page.reload()
        answer(2)
        expect(tab.page.get_by_text("Question 4 of 4")).to_be_visible()
        tab.settle()
        tab.button("Skip").click()
        expect(tab.page.get_by_text("3 of 4 right")).to_be_visible()
        expect(tab.page.get_by_text("Show me in the lesson")).to_have_count(4)


def test_unreadable_progress_is_reported_and_left_until_a_fresh_start(tab):
    open_with(tab, '{"version": 99}').button("Skip").click()
    expect(alerts(tab.page).first).to_contain_text("cannot be read")
    tab.settle()
    assert stored(tab) == '{"version": 99}'
    tab.button("Start afresh").click()
    tab.page.wait_for_function(f"JSON.parse(localStorage.getItem('{KEY}')).version === 1")


def test_two_tabs_share_one_progress_and_it_can_be_reset(tab):
    tab.open("/quiz?mode=progress", QUESTION)
    other = tab.context.new_page()
    other.goto(f"{tab.url}/quiz")
    other.get_by_role("button", name="Skip", exact=True).click()
    expect(tab.page.locator(QUESTION)).to_contain_text("Questions so far: 1.")
    tab.page.get_by_text("Reset progress").click()
    tab.button("Erase it all").click()
    expect(tab.page.locator(QUESTION)).to_contain_text("Questions so far: 0.")


def test_a_lesson_leads_to_its_own_questions(tab):
    tab.open("/bayes").page.get_by_text("Test yourself on this lesson").click()
    expect(tab.page.locator(".le-text.small").first).to_contain_text("Bayes")


@pytest.mark.parametrize(
    ("size", "language"), [((1280, 720), "en"), ((1024, 768), "en"), ((1280, 720), "zh")]
)
def test_on_the_wall_a_click_reveals_and_every_question_fits(new_tab, size, language):
    paper = Paper(3, count=50)
    tab = new_tab(size=size).open(f"/quiz?seed=3&count=50&present=1&lang={language}", QUESTION)
    tab.page.wait_for_timeout(500)
    flaws = []
    for index in range(paper.count):
        text = Wording(paper.question(index), language)
        expect(tab.page.locator(QUESTION).first).to_contain_text(text("ask"))
        expect(tab.page.locator(".le-message")).to_have_count(0)
        tab.page.keyboard.press("PageDown")
        expect(tab.page.locator(".le-message")).to_contain_text(text("solution"))
        tab.settle()
        flaws += [(text.question.kind, flaw) for flaw in tab.page.evaluate(FLAWS)]
        tab.page.keyboard.press("PageDown")
    assert not flaws, str(flaws)
    expect(tab.page).to_have_url(re.compile("question=50"))


def test_a_worksheet_prints_with_its_key_on_a_page_of_its_own(tab):
    tab.open("/quiz?seed=3&count=2&topics=start&mode=worksheet", "[data-sheet=key]")
    tab.page.evaluate("() => { window.print = () => (window.printed = true); }")
    tab.button("Print").click()
    assert tab.page.evaluate("window.printed")
    assert len(re.findall(rb"/Type /Page\b", tab.page.pdf())) == 2
