"""What goes wrong in a lecture hall."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.harness import Server

# Lets a test delay, cut or block the stage's socket, as a network would.
NETWORK = """
window.network = {delay: 0, blocked: false};
window.WebSocket = class extends WebSocket {
  constructor(url, ...rest) {
    super(url, ...rest);
    if (!String(url).endsWith('/stage/socket')) return;
    network.socket = this;
    if (network.blocked) this.close();
  }
  send(data) {
    if (network.delay) setTimeout(() => super.send(data), network.delay);
    else super.send(data);
  }
};
"""


@pytest.fixture
def flaky(tab):
    tab.page.add_init_script(NETWORK)
    return tab.open("/sigmoid?v=1")


def x_under(tab, dx):
    """What x should be once the point, from 1, has been dragged this far."""
    width = tab.page.locator("[data-plot=curve] clipPath rect").get_attribute("width")
    return pytest.approx(1 + 16 * dx / (float(width) - 4), abs=0.011)


def test_the_socket_drops_mid_drag_and_returns(flaky):
    start = flaky.centre(flaky.handle("x"))
    flaky.hold(flaky.handle("x"), 50)
    flaky.page.evaluate("network.socket.close()")
    flaky.page.mouse.move(start[0] + 170, start[1], steps=5)
    expect(flaky.readout("x")).to_have_text(re.compile(r"^4\."))
    assert flaky.number("x") == x_under(flaky, 170)


def test_with_no_socket_a_release_still_gives_the_picture(flaky):
    flaky.page.evaluate("network.blocked = true; network.socket.close()")
    flaky.drag(flaky.handle("x"), 170)
    expect(flaky.page).to_have_url(re.compile("x=4"))
    expect(flaky.readout("x")).to_have_text(re.compile(r"^4\."))
    assert flaky.number("x") == x_under(flaky, 170)


def test_under_delay_the_handle_keeps_up_and_the_last_frame_is_right(flaky):
    flaky.page.evaluate("network.delay = 150")
    start = flaky.centre(flaky.handle("x"))
    flaky.drag(flaky.handle("x"), 60)
    flaky.hold(flaky.handle("x"), -230)
    assert flaky.centre(flaky.handle("x"))[0] == pytest.approx(start[0] - 170, abs=1.5)
    flaky.page.mouse.up()
    expect(flaky.page).to_have_url(re.compile("x=-2"))
    assert flaky.number("x") == x_under(flaky, -170)


def test_a_late_rerun_never_snaps_a_newer_drag_back(flaky):
    flaky.page.evaluate("network.delay = 150")
    flaky.hold(flaky.handle("x"), 60)
    flaky.page.mouse.up()
    flaky.page.wait_for_timeout(400)
    flaky.hold(flaky.handle("x"), 140, steps=1)
    held = flaky.centre(flaky.handle("x"))[0]
    until = time.monotonic() + 0.8
    while time.monotonic() < until:
        assert flaky.centre(flaky.handle("x"))[0] == pytest.approx(held, abs=1)


def test_the_server_restarts_mid_lecture(new_tab):
    with Server() as server:
        tab = new_tab(server.url).open("/outliers?step=3&lang=zh&present=1")
        tab.drag(tab.handle("point-0"), 500)
        expect(tab.page).to_have_url(re.compile("points="))
        numbers, link = tab.numbers(), tab.page.url
        server.stop()
        with tab.page.expect_websocket(lambda socket: "_stcore" in socket.url, timeout=60_000):
            server.start()
        tab.page.wait_for_selector("[data-test-connection-state=CONNECTED]")
        tab.page.wait_for_timeout(1500)
        assert (tab.numbers(), tab.page.url) == (numbers, link)
        tab.hold(tab.handle("point-0"), 100)
        expect(tab.readout("logistic-boundary")).not_to_have_text(numbers[1])
