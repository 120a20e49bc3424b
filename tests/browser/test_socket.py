"""The socket's guards, tried on our own server while another visitor drags."""

import contextlib
import json
import threading
import time
from socket import SHUT_RDWR

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.harness import Server


def request(state="preset=own-side", events=()):
    return json.dumps({"seq": 1, "state": state, "events": list(events)})


@pytest.fixture
def token(new_tab):
    return token_of(new_tab())


def token_of(tab):
    with tab.page.expect_websocket(lambda socket: "stage" in socket.url) as opened:
        tab.page.goto(f"{tab.url}/outliers?v=1")
    return opened.value.wait_for_event("framesent")


@pytest.fixture
def socket(server):
    with connect(
        f"ws://127.0.0.1:{server.port}/stage/socket", proxy=None, close_timeout=1
    ) as connection:
        yield connection


def test_an_unknown_token_is_refused(socket):
    socket.send("guess")
    with pytest.raises(ConnectionClosed, match="1008"):
        socket.recv(10)


@pytest.mark.parametrize(
    "message",
    [
        "{",
        b"\x00",
        "[]",
        request("far=nan"),
        request("points=" + "1a" * 201),
        request("far=" + "0" * 40_000),
        request(events=[[1, "drag", "point-99", [0, 0]]]),
        request(events=[7]),
    ],
    ids=range(8),
)
def test_a_bad_request_closes_that_socket_alone(token, socket, tab, message):
    socket.send(token)
    socket.send(request())
    assert "5.246" in socket.recv(10)
    socket.send(message)
    with pytest.raises(ConnectionClosed, match="1008"):
        socket.recv(10)
    tab.open("/sigmoid?v=1").hold(tab.handle("x"), 80)
    expect(tab.readout("x")).not_to_have_text("1")


def test_a_flood_does_not_stop_another_visitors_drag(token, socket, tab):
    tab.open("/sigmoid?v=1")
    socket.send(token)
    answered = []

    def flood():
        with contextlib.suppress(ConnectionClosed):
            for _ in range(3000):
                socket.send(request(events=[[1, "act", "add_0", ""]] * 100))

    def drain():
        with contextlib.suppress(ConnectionClosed):
            answered.extend(len(frame) for frame in socket)

    threads = [threading.Thread(target=job, daemon=True) for job in (flood, drain)]
    for thread in threads:
        thread.start()
    tab.hold(tab.handle("x"), 170, steps=30)
    expect(tab.readout("x")).to_contain_text("4.")
    assert 0 < len(answered) < 3000
    socket.socket.shutdown(SHUT_RDWR)


def test_a_token_dies_with_its_session(new_tab):
    with Server("--server.disconnectedSessionTTL=1") as server:
        tab = new_tab(server.url)
        token = token_of(tab)
        tab.page.close()
        deadline = time.monotonic() + 30
        with connect(f"ws://127.0.0.1:{server.port}/stage/socket", proxy=None) as socket:
            socket.send(token)

            def keep_asking():
                while time.monotonic() < deadline:
                    socket.send(request())
                    socket.recv(10)
                    time.sleep(0.3)

            with pytest.raises(ConnectionClosed, match="1008"):
                keep_asking()
