"""Typing, pointing and keys: each does one thing, and nothing typed is lost."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_access import PHONE
from tests.relay import Relay

THREE_POINTS = "/outliers?preset=three-points"


@pytest.mark.parametrize("round_trip", [0, 150])
def test_an_arriving_frame_leaves_the_next_box_ready_to_be_typed_over(new_tab, server, round_trip):
    with Relay(server, round_trip) as relay:
        tab = new_tab(relay.url).open("/odds?preset=paper")
        tab.page.focus("input[name=probability]")
        tab.page.keyboard.type("0.5")
        tab.page.keyboard.press("Tab")
        expect(tab.readout("odds")).to_have_text("1")
        tab.settle()
        tab.page.keyboard.type("3:1")
        tab.page.keyboard.press("Enter")
        expect(tab.readout("odds")).to_have_text("3")


def test_a_sliders_value_can_be_typed_and_refused_text_stays(tab):
    box = tab.open("/boundary?dims=1").page.locator("[data-typed=threshold]")
    box.fill("80%")
    box.press("Enter")
    expect(tab.slider("threshold")).to_have_value("0.8")
    box.fill("high")
    box.press("Enter")
    expect(tab.page.locator(".le-notice")).to_contain_text("high")
    tab.settle()
    expect(box).to_have_value("high")
    expect(tab.slider("threshold")).to_have_value("0.8")


def test_a_double_click_on_empty_space_adds_one_point(tab):
    x, y = tab.open(THREE_POINTS).centre(tab.handle("point-0"))
    tab.page.mouse.dblclick(x + 400, y, delay=60)
    expect(tab.page.locator("[data-summary]")).to_contain_text("4 points")
    tab.page.wait_for_timeout(500)
    tab.settle()
    expect(tab.page.locator("[data-handle^=point]")).to_have_count(4)


def test_a_point_and_a_curve_tell_their_values(tab):
    tip = tab.open(THREE_POINTS).page.locator("[role=tooltip]:visible")
    tab.page.mouse.move(*tab.centre(tab.handle("point-2")))
    for part in ("10", "class 1", "Predicted p", "Row: 3"):
        expect(tip).to_contain_text(part)
    tab.open("/sigmoid?preset=standard")
    left, top, width, height = tab.page.locator(".le-line.model").first.bounding_box().values()
    tab.page.mouse.move(left + width / 2, top + height / 2)
    expect(tip).to_contain_text("0.50")


def test_a_tap_on_a_point_tells_its_values_and_adds_none(new_tab):
    tab = new_tab(**PHONE).open(THREE_POINTS)
    tab.page.touchscreen.tap(*tab.centre(tab.handle("point-2")))
    expect(tab.page.locator("[role=tooltip]:visible")).to_contain_text("Row: 3")
    tab.settle()
    expect(tab.page.locator("[data-handle^=point]")).to_have_count(3)


def test_the_next_tap_only_closes_a_tip(new_tab):
    tab = new_tab(**PHONE).open(THREE_POINTS)
    x, y = tab.centre(tab.handle("point-2"))
    tab.page.touchscreen.tap(x, y)
    expect(tab.page.locator("[role=tooltip]:visible")).to_have_count(1)
    tab.page.touchscreen.tap(x - 30, y + 70)
    expect(tab.page.locator("[role=tooltip]:visible")).to_have_count(0)
    tab.page.wait_for_timeout(500)
    tab.settle()
    expect(tab.page.locator("[data-handle^=point]")).to_have_count(3)
    tab.page.touchscreen.tap(x - 30, y + 70)
    expect(tab.page.locator("[data-handle^=point]")).to_have_count(4)


def test_a_phone_shows_one_tip_at_a_time(new_tab):
    tab = new_tab(**PHONE).open("/odds?v=2")
    for scale in ("probability", "odds", "logit"):
        tab.page.touchscreen.tap(*tab.centre(tab.handle(f"on-{scale}")))
        expect(tab.page.locator("[role=tooltip]:visible")).to_have_count(1)


def test_on_a_phone_the_prior_is_seen_with_its_bells(new_tab):
    tab = new_tab(**PHONE).open("/bayes?v=2&step=1&lang=zh")
    bells = tab.page.locator("[data-plot=densities]").bounding_box()
    assert tab.slider("prior").bounding_box()["y"] - bells["y"] < 740


@pytest.mark.parametrize(
    "link", ["/boundary?dims=2", "/boundary?v=2&step=3", "/data?view=threshold"]
)
def test_on_a_phone_the_threshold_and_its_counts_are_seen_together(new_tab, link):
    tab = new_tab(**PHONE).open(link)
    tab.settle()
    slider, count = tab.slider("threshold").bounding_box(), tab.readout("tp").bounding_box()
    assert abs(slider["y"] - count["y"]) < 380


@pytest.mark.parametrize("interruption", ["Reset", "PageDown"])
def test_play_stops_when_something_else_is_chosen(tab, interruption):
    tab.open("/training?preset=downhill").button("Play").click()
    expect(tab.button("Pause")).to_be_visible()
    if interruption == "Reset":
        tab.button("Reset").click()
    else:
        tab.page.keyboard.press("PageDown")
    tab.page.wait_for_timeout(400)
    tab.settle()
    numbers = tab.numbers()
    tab.page.wait_for_timeout(600)
    assert tab.numbers() == numbers
    expect(tab.button("Pause")).to_have_count(0)


def test_only_its_own_keys_leave_projector_mode(tab):
    header = tab.open("/odds?v=1").page.get_by_test_id("stHeader")
    tab.button("Projector").click()
    expect(header).to_be_hidden()
    tab.page.keyboard.press("Space")
    tab.page.locator(".le-save summary").click()
    tab.page.keyboard.press("Escape")
    expect(tab.button("PNG")).to_be_hidden()
    tab.page.wait_for_timeout(500)
    expect(header).to_be_hidden()
    tab.page.keyboard.press("Escape")
    expect(header).to_be_visible()


def test_a_double_click_on_next_leaves_the_next_question_open(tab):
    tab.open("/outliers?v=2&step=1").button("Next").dblclick(delay=80)
    tab.settle()
    assert tab.page.url.endswith("step=2")


def test_the_save_menu_closes_at_a_click_elsewhere(tab):
    tab.open("/sigmoid").page.locator(".le-save summary").click()
    expect(tab.button("PNG")).to_be_visible()
    tab.page.locator(".le-paragraph").click()
    expect(tab.button("PNG")).to_be_hidden()


def test_a_crowds_points_can_be_taken_where_they_are_seen_after_its_axis_has_grown(tab):
    points = "".join(f"{place / 10}{'ab'[place % 3 == 0]}" for place in range(120))
    tab.open(f"/outliers?v=2&preset=overlap&points=20b{points}&left=-1&right=21")
    before, _ = tab.centre(tab.handle("point-1"))
    tab.hold(tab.handle("point-0"), 80, steps=20)
    tab.page.mouse.up()
    tab.settle()
    x, y = tab.centre(tab.handle("point-1"))
    assert x < before - 1
    leftmost_seen = tab.page.locator(".le-dots.one").last.bounding_box()
    assert leftmost_seen["x"] < x < leftmost_seen["x"] + 10
    tab.page.mouse.dblclick(x - 2, y, delay=60)
    expect(tab.page.locator("[data-summary]")).to_contain_text("120 points")
