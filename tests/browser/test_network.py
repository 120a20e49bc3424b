"""Through a relay that delays, as a classroom's network does, or goes silent."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from logit_explorer.engine.links import VERSION
from logit_explorer.scenes.registry import LESSONS, lesson_scene
from tests.harness import Server, wait_until_up
from tests.relay import Relay

# Records each place that the clicker has been at.
TRAIL = """() => {
  window.trail = [];
  const look = () => {
    const stage = document.querySelector('[data-stage][data-seq]');
    const place = `${stage?.dataset.stage} ${stage?.querySelector('.le-place').textContent}`;
    if (stage && place !== trail.at(-1)) trail.push(place);
    requestAnimationFrame(look);
  };
  look();
}"""

# The relay acknowledges packets at once, so it cannot show that the server holds some back.
SERVE_AND_LOG_CONNECTIONS = """
import os, socket
from streamlit.web import cli
accept = socket.socket.accept
def logged(listener):
    connection, address = accept(listener)
    with open(os.environ["CONNECTIONS"], "a") as log:
        print(bool(connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)), file=log)
    return connection, address
socket.socket.accept = logged
cli.main(prog_name="streamlit")
"""


def test_the_server_holds_no_packet_back_for_an_acknowledgement(tmp_path):
    log = tmp_path / "connections"
    server = Server(env={"CONNECTIONS": str(log)})
    server.command[1:3] = ["-c", SERVE_AND_LOG_CONNECTIONS]  # In place of -m streamlit.
    with server:
        wait_until_up(server.url)  # The first connection may have come before the app was ready.
    assert log.read_text().split()[-1] == "True"


@pytest.mark.parametrize("round_trip", [20, 50, 150])
def test_the_whole_lecture_by_page_down(new_tab, server, round_trip):
    expected = []
    with Relay(server, round_trip) as relay:
        tab = new_tab(relay.url).open("/?present=1", ".le-present [data-stage] text")
        tab.page.keyboard.press("PageDown")
        expect(tab.page.locator(".le-place")).to_contain_text("1 /")
        tab.page.evaluate(TRAIL)
        for lesson in LESSONS:
            scene, stage = lesson_scene(lesson), tab.page.locator(f"[data-stage={lesson}]")
            expected += [
                f"{lesson} {n} / {len(scene.steps)}" for n in range(1, len(scene.steps) + 1)
            ]
            for step, _ in scene.clicker_stops()[1:]:
                expect(stage.locator(".le-place")).to_contain_text(f"{step} /")
                expect(stage).not_to_have_attribute("aria-busy", "true")
                tab.page.keyboard.press("PageDown")
        expect(tab.page.get_by_text("Question 1 of 10")).to_be_visible()
        tab.settle()
        assert tab.page.evaluate("trail") == [*expected, "quiz "]


def test_clicks_made_while_the_next_lesson_loads_are_not_lost(new_tab, server):
    first, second = list(LESSONS)[:2]
    with Relay(server, 150) as relay:
        tab = new_tab(relay.url).open(f"/{first.replace('start', '')}?v={VERSION}&step=last")
        tab.settle()
        for _ in range(4):
            tab.page.keyboard.press("PageDown")
            tab.page.wait_for_timeout(120)
        step, reveal = lesson_scene(second).clicker_stops()[4]
        expect(tab.page).to_have_url(
            re.compile(f"/{second}.*step={step}" + "&reveal" * bool(reveal))
        )


def test_a_click_on_the_navigation_straight_after_a_drag_leads_there(new_tab, server):
    with Relay(server, 150) as relay:
        tab = new_tab(relay.url).open("/sigmoid?preset=standard")
        box = tab.page.get_by_test_id("stTopNavLink").get_by_text("Odds").first.bounding_box()
        tab.hold(tab.handle("x"), 60)
        tab.page.mouse.up()
        tab.page.mouse.click(box["x"] + 5, box["y"] + 5)
        tab.page.wait_for_timeout(1500)
        expect(tab.page.locator("[data-stage=odds]")).to_be_visible()


def test_several_requests_are_in_flight_but_not_without_bound(new_tab, server):
    with Relay(server) as relay:
        tab, sent = new_tab(relay.url), []
        tab.page.on(
            "websocket",
            lambda socket: "stage" in socket.url and socket.on("framesent", sent.append),
        )
        tab.open("/sigmoid?preset=standard").drag(tab.handle("x"), -20)
        relay.stall()
        sent.clear()
        tab.hold(tab.handle("x"), 190, steps=40)
        assert len([text for text in sent if text != "ping"]) == 16
        relay.resume()
        expect(tab.readout("x")).to_contain_text("4.")


@pytest.mark.parametrize(
    ("link", "handle", "most"),
    [("/bayes?preset=unequal", "mean1", 1000), ("/training?preset=downhill", "start", 6000)],
)
def test_a_frame_is_small_on_the_wire(new_tab, server, link, handle, most):
    with Relay(server) as relay:
        tab = new_tab(relay.url).open(link)
        tab.hold(tab.handle(handle), 10)
        tab.page.wait_for_timeout(300)
        before, (x, y) = relay.stage_bytes, tab.centre(tab.handle(handle))
        tab.page.mouse.move(x + 90, y, steps=30)
        assert 0 < relay.stage_bytes - before < 30 * most


def test_a_silent_network_is_reported_and_the_drag_arrives_when_it_returns(new_tab, server):
    with Relay(server) as relay:
        tab = new_tab(relay.url).open("/sigmoid?preset=standard")
        tab.settle()
        message = tab.page.locator(".le-offline")
        relay.stall()
        expect(message).to_contain_text("No live connection")
        expect(message).to_be_visible()
        tab.hold(tab.handle("x"), 170)
        tab.page.mouse.up()
        relay.resume()
        expect(tab.readout("x")).to_contain_text("4.")
        expect(message).to_be_hidden()


@pytest.mark.parametrize(
    ("link", "slider"), [("/boundary", "threshold"), ("/training", "ridge"), ("/sklearn", "C")]
)
def test_a_drag_that_a_dropped_connection_lost_reaches_the_address(new_tab, server, link, slider):
    with Relay(server) as relay:
        tab = new_tab(relay.url).open(link)
        tab.settle()
        relay.stall()
        tab.hold(tab.slider(slider), 50)
        tab.page.mouse.up()
        tab.page.wait_for_selector("[data-unsaved]", state="detached")
        relay.disconnect()
        relay.resume()
        expect(tab.page).to_have_url(re.compile(f"[?&]{slider}="))


def test_a_server_that_has_stopped_is_reported_in_the_pages_language_alone(new_tab):
    with Server() as server:
        tab = new_tab(server.url).open("/sigmoid?lang=zh")
        tab.page.evaluate(
            """() => new MutationObserver(() => {
              window.hadDialog ||= Boolean(document.querySelector('[data-testid=stDialog]'));
            }).observe(document.body, {childList: true, subtree: true})"""
        )
    expect(tab.page.locator(".le-offline")).to_contain_text("连接")
    expect(tab.page.locator(".le-offline")).to_be_visible()
    tab.page.wait_for_function("window.hadDialog", timeout=60_000)
    expect(tab.page.get_by_text("Connection error")).to_have_count(0)


def test_the_share_dialog_follows_a_last_drag_and_later_steps(new_tab, server):
    with Relay(server, 150) as relay:
        tab = new_tab(relay.url).open("/sigmoid?preset=standard")
        tab.hold(tab.handle("x"), 170)
        tab.page.mouse.up()
        tab.button("Share").click()
        link = tab.page.locator("dialog input")
        expect(link).to_have_value(re.compile("x=4"))
        tab.page.keyboard.press("PageDown")
        expect(link).to_have_value(re.compile("step=1"))
        qr = parse_qs(urlsplit(tab.page.locator("dialog img").get_attribute("src")).query)
        assert qr["text"] == [link.input_value()]


def test_a_drag_reaches_the_address_without_a_run_of_the_page(new_tab, server):
    with Relay(server, 200) as relay:
        tab, runs = new_tab(relay.url), []
        tab.page.on(
            "websocket",
            lambda socket: "_stcore" in socket.url and socket.on("framesent", runs.append),
        )
        tab.open("/sigmoid?v=2&preset=standard&lang=zh").drag(tab.handle("x"), -20)
        runs.clear()
        tab.drag(tab.handle("x"), 190)
        expect(tab.page).to_have_url(re.compile(r"v=2&preset=standard&x=4\.\d+&lang=zh$"))
        assert runs == []
        dragged = tab.page.url
        tab.go_to("几率", "odds")
        tab.page.go_back()
        expect(tab.readout("x")).to_contain_text("4.")
        assert tab.page.url == dragged


def test_the_address_is_right_when_the_socket_fails_after_writing_it(tab):
    tab.open("/sigmoid?v=2&preset=standard").settle()
    opened = tab.page.url
    tab.drag(tab.handle("x"), 170)
    expect(tab.page).to_have_url(re.compile("x=4"))
    tab.page.evaluate("document.querySelector('[data-stage]').parentElement.view.socket.close()")
    tab.button("Undo").click()
    expect(tab.page).to_have_url(opened)


def test_the_heading_follows_a_change_of_the_loss(tab):
    formula = tab.open("/training").page.locator(".st-key-formula")
    expect(formula).to_contain_text("ln")
    tab.choose("loss", "squared")
    expect(formula).not_to_contain_text("ln")


def test_replies_that_often_share_a_redraw_are_spread_out(tab):
    shown = tab.open("/sigmoid").page.evaluate(
        """async () => {
          const {channel} = document.querySelector('[data-stage]').parentElement.view.stage;
          const shown = [], pacer = new channel.pacer.constructor((frame) => shown.push(frame));
          for (const frame of ['first', 'second', 'third', 'overtaken', 'late']) pacer.offer(frame);
          pacer.waiting.came = Infinity;  // However slow this machine is.
          pacer.redrawing();
          const atRedraw = [...shown];
          await new Promise((resolve) => setTimeout(resolve, 100));
          return [atRedraw, shown];
        }"""
    )
    assert shown == [["first", "second", "third"], ["first", "second", "third", "late"]]


def test_the_link_follows_play(tab):
    tab.open("/training?preset=downhill").button("Play").click()
    tab.button("Share").click()
    expect(tab.page.locator("dialog input")).to_have_value(re.compile(r"&t=[1-4]?\d$"))


def test_a_first_picture_comes_after_few_bytes(tab):
    sizes = []
    devtools = tab.context.new_cdp_session(tab.page)
    devtools.send("Network.enable")
    devtools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    tab.open("/", "[data-handle]")
    assert 500_000 < sum(sizes) < 1_350_000
