"""A slider under a mouse, which the stage follows, and under a finger, which the browser does."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_beat import STAGE


@pytest.fixture
def threshold(tab):
    return tab.open("/boundary?dims=1").slider("threshold")


def test_a_press_on_the_thumb_changes_nothing_and_hands_it_the_keyboard(tab, threshold):
    x, y = tab.centre(threshold)
    tab.page.mouse.click(x + 7, y)
    expect(threshold).to_have_value("0.5")
    tab.page.keyboard.press("ArrowRight")
    expect(tab.readout("threshold")).to_have_text("0.51")


def test_a_click_on_the_track_is_one_change(tab, threshold):
    box = threshold.bounding_box()
    tab.page.mouse.click(box["x"] + box["width"] - 2, box["y"] + box["height"] / 2)
    expect(tab.readout("threshold")).to_have_text("0.99")
    tab.settle()
    assert "threshold=0.99" in tab.page.url
    tab.button("Undo").click()
    expect(threshold).to_have_value("0.5")


def test_a_drag_may_leave_the_slider_and_ends_when_it_is_let_go(tab, threshold):
    tab.drag(threshold, -600, 200)
    expect(tab.readout("threshold")).to_have_text("0.01")
    assert "threshold=0.01" in tab.page.url
    threshold.hover()
    expect(threshold).to_have_value("0.01")
    assert tab.page.evaluate("getSelection().toString()") == ""


def test_the_right_button_moves_nothing(tab, threshold):
    x, y = tab.centre(threshold)
    tab.page.mouse.click(x + 60, y, button="right")
    expect(threshold).to_have_value("0.5")


@pytest.mark.parametrize(
    ("link", "name", "size"),
    [
        ("/boundary", "threshold", (1280, 720)),
        ("/boundary?present=1", "threshold", (1920, 1080)),
        ("/sklearn?preset=default", "C", (390, 844)),
    ],
)
def test_a_finger_sends_no_value_that_the_thumb_does_not_reach(new_tab, link, name, size):
    tab = new_tab(size=size, has_touch=True).open(link)
    slider, devtools = tab.slider(name), tab.context.new_cdp_session(tab.page)
    start, y = tab.centre(slider)
    box = slider.bounding_box()
    tab.page.evaluate("addEventListener('pointermove', (event) => (window.finger = event))")

    def touch(kind, *xs):
        points = [{"x": x, "y": y} for x in xs]
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        tab.page.evaluate("new Promise(requestAnimationFrame)")

    touch("touchStart", start)
    touch("touchMove", start + 30)
    for x in range(round(box["x"]) - 10, round(box["x"] + box["width"]) + 10, 7):
        touch("touchMove", x)
        foreseen = tab.page.evaluate(f"{STAGE}.moveFor(finger)[2]")
        position = float(slider.input_value())
        assert foreseen == pytest.approx(10**position if name == "C" else position), x
    touch("touchEnd")
    tab.settle()
    assert not tab.page.evaluate(f"{STAGE}.held")
