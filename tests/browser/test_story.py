"""A beginner's way in: the first drag, a question, the path, and a phone's navigation."""

import pytest
from playwright.sync_api import expect

from logit_explorer.scenes.registry import LESSONS
from tests.browser.test_access import PHONE, path


def test_the_first_drag_changes_the_plain_answer(tab):
    plot = tab.open("/").page.locator("[data-plot=class]")
    expect(plot).to_contain_text("5 hours: 73% likely to pass")
    tab.hold(tab.handle("hours"), -87)
    expect(plot).to_contain_text("4 hours: 27% likely to pass")


def test_one_drag_takes_the_line_from_two_errors_to_six_and_the_axis_grows(tab):
    line, curve = (
        tab.open("/outliers").readout("least-squares-wrong"),
        tab.readout("logistic-wrong"),
    )
    expect(line).to_have_text("2")
    tab.hold(tab.handle("cluster"), 380)
    expect(line).to_have_text("6")
    expect(curve).to_have_text("2")
    x, y = tab.centre(tab.handle("cluster"))
    tab.page.mouse.move(x + 100, y, steps=40)
    tab.page.mouse.up()
    tab.settle()
    assert float(tab.handle("cluster").get_attribute("aria-valuemax")) > 18


def test_a_choice_reveals_the_answer_beside_its_question(tab):
    question = tab.open("/outliers?v=2&step=2").page.locator(".le-caption")
    asked = question.inner_text()
    tab.button("Neither").dblclick(delay=80)
    expect(tab.page.locator("[data-verdict=wrong]")).to_contain_text("Neither")
    expect(tab.page.locator("[data-verdict=right]")).to_contain_text("The line's")
    expect(tab.page.locator(".le-answer")).to_contain_text("six who passed")
    expect(question).to_have_text(asked)


def test_the_path_leads_to_a_lesson_and_marks_it_once_it_is_done(tab):
    stops = tab.open("/").page.locator(".le-path li")
    expect(stops.locator("svg")).to_have_count(len(LESSONS))
    expect(stops.filter(has_text="done")).to_have_count(0)
    stops.nth(1).click()
    tab.page.wait_for_selector("[data-stage=outliers] svg text")
    tab.open("/outliers?v=2&step=last").open("/")
    expect(stops.filter(has_text="done")).to_contain_text("Why not a straight line?")


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_paragraph_is_in_view_beside_the_picture(new_tab, lesson):
    tab = new_tab(size=(1440, 900)).open(f"{path(lesson)}?v=2&step=last")
    words, figure = (
        tab.page.locator(part).bounding_box() for part in (".le-paragraph", ".le-figure")
    )
    assert words["y"] + words["height"] < 900
    assert words["x"] + words["width"] < figure["x"]


def test_a_phone_has_a_named_way_to_the_other_lessons(new_tab):
    button = new_tab(**PHONE).open("/").page.get_by_test_id("stExpandSidebarButton")
    assert "Lessons" in button.evaluate("node => getComputedStyle(node, '::after').content")
    button.tap()
    button.page.get_by_test_id("stSidebarNavLink").get_by_text("Odds").tap()
    expect(button.page.locator("[data-stage=odds]")).to_be_visible()
