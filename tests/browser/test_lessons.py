"""Each page under a real pointer. Numbers are read before the button is released."""

import math

import pytest
from playwright.sync_api import expect

from logit_explorer.scenes.registry import PAGES
from tests.harness import Server


@pytest.mark.parametrize("name", PAGES)
def test_each_page_can_be_a_cold_servers_first_visit(new_tab, name):
    with Server() as cold:
        tab = new_tab(cold.url)
        asked = []
        tab.page.on("request", lambda request: asked.append(request.url))
        tab.open("/" if name == "start" else f"/{name}")
        expect(tab.page.get_by_test_id("stTopNavLink").first).to_be_visible()
        expect(tab.page.locator(".le-message.warning")).to_have_count(0)
        tab.settle()
        assert any("/plotly/" in url for url in asked) == (name == "data")
        assert all(url.removeprefix("blob:").startswith(cold.url) for url in asked)


def test_the_chain_follows_the_pointer(tab):
    tab.open("/?v=1").hold(tab.handle("x"), -110)
    expect(tab.readout("label")).to_have_text("0")
    x, z, p = map(tab.number, "xzp")
    assert z == pytest.approx(2 * x - 1, abs=0.016)
    assert p == pytest.approx(1 / (1 + math.exp(-z)), abs=0.002)


def test_the_slope_follows_the_point_and_the_weight(tab):
    tab.open("/sigmoid?v=1").hold(tab.handle("x"), -100)
    expect(tab.readout("p")).to_contain_text("0.2")
    tab.page.mouse.up()
    tab.hold(tab.slider("w"), 35)
    expect(tab.readout("p")).to_contain_text("0.0")
    tab.page.mouse.up()
    tab.settle()
    p, w = tab.number("p"), float(tab.slider("w").input_value())
    assert tab.number("dp-dx") == pytest.approx(w * p * (1 - p), abs=1e-3)


def test_axes_hold_still_until_the_drag_ends(tab):
    labels = tab.open("/sigmoid?v=1").page.locator("[data-plot=slopes]")
    tab.hold(tab.slider("w"), 90)
    expect(tab.readout("p")).to_contain_text("0.99")
    expect(labels).to_contain_text("0.1")
    tab.page.mouse.up()
    expect(labels).to_contain_text("1.5")


def test_odds_by_dragging_and_typing(tab):
    tab.open("/odds?v=1").hold(tab.handle("logit"), -200)
    expect(tab.readout("logit")).to_contain_text("−")
    tab.page.mouse.up()
    for name, text, odds in [("odds", "1/3", "0.33333"), ("probability", "0,75", "3")]:
        tab.page.fill(f"input[name={name}]", text)
        tab.page.keyboard.press("Enter")
        expect(tab.readout("odds")).to_have_text(odds)
    tab.page.fill("input[name=odds]", "<b>many</b>")
    tab.page.keyboard.press("Enter")
    expect(tab.page.locator(".le-refusal:visible")).to_contain_text("<b>many</b>")
    expect(tab.page.locator("input[name=odds]")).to_have_value("<b>many</b>")
    expect(tab.readout("odds")).to_have_text("3")


def test_a_far_cluster_pulls_only_the_line(tab):
    tab.open("/outliers?v=1").hold(tab.handle("cluster"), -150)
    expect(tab.readout("least-squares-boundary")).not_to_have_text("5.246")
    assert tab.number("logistic-boundary") == 4.504


def test_add_flip_delete_undo_and_reset(tab):
    tab.open("/outliers?preset=three-points")
    line = tab.readout("least-squares-boundary")
    expect(line).to_have_text("0.909")
    tab.page.mouse.dblclick(*tab.centre(tab.handle("point-2")))
    expect(line).to_have_text("0.5")
    tab.drag(tab.handle("point-1"), 0, 160)
    expect(tab.page.locator(".le-note")).to_contain_text("one class")
    x, y = tab.centre(tab.handle("point-0"))
    tab.page.mouse.click(x + 400, y - 180)
    expect(tab.page.locator("[data-handle]")).to_have_count(3)
    for expected in ("–", "0.5", "0.909"):
        tab.settle()
        tab.button("Undo").click()
        expect(line).to_have_text(expected)
    tab.button("Clear").click()
    expect(tab.page.locator(".le-note")).to_contain_text("no points")
    tab.button("Reset").click()
    expect(line).to_have_text("0.909")


@pytest.mark.parametrize("dims", [1, 2, 3])
def test_the_threshold_trades_recall_away(tab, dims):
    before = tab.open(f"/boundary?dims={dims}").number("recall")
    tab.hold(tab.slider("threshold"), 90)
    expect(tab.readout("recall")).not_to_have_text(f"{before:.3f}")
    assert tab.number("recall") < before


@pytest.mark.parametrize("handle", ["move", "turn"])
def test_the_line_can_be_grabbed(tab, handle):
    before = tab.open("/boundary?v=1").number("accuracy")
    tab.hold(tab.handle(handle), 170)
    expect(tab.page.locator("[value=hand]")).to_have_attribute("aria-pressed", "true")
    expect(tab.readout("accuracy")).not_to_have_text(f"{before:.3f}")


def test_pages_leak_no_socket_or_listener_and_keep_their_work(tab):
    sockets = []
    tab.page.on("websocket", lambda socket: "stage" in socket.url and sockets.append(socket))
    tab.open("/sigmoid?v=1").drag(tab.handle("x"), 80)
    numbers = tab.numbers()
    devtools = tab.context.new_cdp_session(tab.page)
    window = devtools.send("Runtime.evaluate", {"expression": "window"})["result"]["objectId"]
    listeners = []
    for _ in range(4):
        tab.go_to("Boundary", "boundary")
        tab.go_to("Sigmoid", "sigmoid")
        tab.settle()
        found = devtools.send("DOMDebugger.getEventListeners", {"objectId": window})
        listeners.append(len(found["listeners"]))
    assert tab.numbers() == numbers
    assert listeners[-1] == listeners[0]
    assert sum(not socket.is_closed() for socket in sockets) == 1


def test_a_theme_from_the_menu_outlasts_a_reload_on_another_page(tab):
    tab.open("/odds").page.get_by_test_id("stMainMenu").click()
    tab.page.get_by_role("menuitemradio", name="Dark").click()
    tab.page.keyboard.press("Escape")
    tab.go_to("Sigmoid", "sigmoid")
    tab.page.reload()
    curve = tab.page.locator("[data-stage=sigmoid] .le-line.model").first
    expect(curve).to_have_css("stroke", "rgb(69, 214, 171)")
    curve = tab.open("/").page.locator("[data-stage=start] .le-line.model").first
    expect(curve).to_have_css("stroke", "rgb(69, 214, 171)")


def test_the_stage_follows_the_theme_and_the_window(tab):
    curve = tab.open("/sigmoid?v=1").page.locator(".le-line.model")
    expect(curve).to_have_css("stroke", "rgb(0, 115, 90)")
    wide = curve.bounding_box()["width"]
    tab.page.emulate_media(color_scheme="dark")
    tab.page.set_viewport_size({"width": 1000, "height": 720})
    expect(curve).to_have_css("stroke", "rgb(69, 214, 171)")
    assert curve.bounding_box()["width"] < wide - 200
