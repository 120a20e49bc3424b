"""A visitor's data go when they do, and neither server nor page talks to anyone else."""

import asyncio
import itertools
import socket
import sys
import tomllib
import weakref
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from streamlit.runtime import Runtime, RuntimeConfig
from streamlit.runtime.caching.ttl_cache import TTLCache
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
from streamlit.runtime.memory_session_storage import MemorySessionStorage
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.uploaded_file_manager import UploadedFileRec

from logit_explorer.hosts.streamlit.internals import AbandonedSessions
from logit_explorer.scenes.registry import PAGES
from tests.harness import ROOT, Server


class Table:
    """Stands for what a page keeps in a visitor's session."""


class Site:
    """Streamlit's own runtime and storage, on a clock that the test moves."""

    def __init__(self):
        self.now = 0
        storage = MemorySessionStorage()
        self.room, self.patience = storage._cache.maxsize, storage._cache.ttl
        storage._cache = TTLCache(self.room, self.patience, lambda: self.now)
        self.uploads = MemoryUploadedFileManager("/upload")
        config = RuntimeConfig(
            script_path=str(ROOT / "app.py"),
            media_file_storage=MemoryMediaFileStorage("/media"),
            uploaded_file_manager=self.uploads,
            session_storage=storage,
        )
        self.runtime = Runtime(config)
        self.abandoned = AbandonedSessions()
        self.tables = {}
        # Held, as a reference cycle might hold them, so that only the sweep can free their data.
        self.sessions = []

    def arrive_and_upload(self):
        visitor = self.runtime.connect_session(Mock(), {})
        self.uploads.add_file(visitor, UploadedFileRec("file", "table.csv", "text/csv", b"x,y"))
        session = self.runtime._session_mgr.get_session_info(visitor).session
        self.sessions.append(session)
        session.session_state["table"] = table = Table()
        self.tables[visitor] = weakref.ref(table)
        return visitor

    def come_and_go(self):
        visitor = self.arrive_and_upload()
        self.runtime.disconnect_session(visitor)
        return visitor

    def kept_after_a_sweep(self):
        """Whose uploads are still in memory, and whose session state."""
        self.abandoned.end("table")
        uploads = {visitor for visitor in self.tables if self.uploads.get_files(visitor, ["file"])}
        return uploads, {visitor for visitor, table in self.tables.items() if table()}


@pytest.fixture
def on_site(monkeypatch):
    monkeypatch.setattr(Runtime, "_instance", None)

    async def run(story):
        site = Site()
        await site.runtime.start()
        try:
            return story(site)
        finally:
            site.runtime.stop()
            await site.runtime.stopped

    # Playwright may be running an event loop in this thread.
    with ThreadPoolExecutor(1) as thread:
        yield lambda story: thread.submit(asyncio.run, run(story)).result()


def test_data_outlast_a_short_absence_and_no_more(on_site):
    def story(site):
        stays, leaves = site.arrive_and_upload(), site.come_and_go()
        site.now += site.patience - 1
        assert site.kept_after_a_sweep() == ({stays, leaves}, {stays, leaves})
        site.now += 2
        assert site.kept_after_a_sweep() == ({stays}, {stays})

    on_site(story)


def test_data_are_freed_when_storing_another_session_expires_theirs(on_site):
    def story(site):
        site.come_and_go()
        site.now += site.patience + 1
        later = site.come_and_go()
        assert site.kept_after_a_sweep() == ({later}, {later})

    on_site(story)


def test_data_are_freed_when_a_crowd_pushes_their_session_out(on_site):
    def story(site):
        site.come_and_go()
        crowd = {site.come_and_go() for _ in range(site.room)}
        assert site.kept_after_a_sweep() == (crowd, crowd)

    on_site(story)


def test_a_visitor_who_comes_back_in_time_keeps_their_data(on_site):
    def story(site):
        visitor = site.come_and_go()
        site.runtime.connect_session(Mock(), {}, existing_session_id=visitor)
        site.now += site.patience + 1
        assert site.kept_after_a_sweep() == ({visitor}, {visitor})

    on_site(story)


# Runs a module, but notes and stops every connection and name lookup before anything is sent.
WATCHED = """
import contextlib, runpy, socket, sys

_, log, *sys.argv = sys.argv
OUTWARD = ("connect", "sendto", "getaddrinfo", "gethostbyname", "gethostbyaddr", "getnameinfo")

def watch(event, arguments):
    if event.startswith("socket.") and event.removeprefix("socket.") in OUTWARD:
        with open(log, "a") as file:
            print(event, file=file)
        raise OSError("stopped by the test")

sys.addaudithook(watch)
with contextlib.suppress(OSError):
    socket.getaddrinfo("127.0.0.1", 0)
runpy.run_module(sys.argv[0], run_name="__main__")
"""
ONLY_THE_WATCHS_OWN_TRIAL = ["socket.getaddrinfo"]
HANDSHAKE = (
    "Upgrade: websocket",
    "Connection: Upgrade",
    "Sec-WebSocket-Version: 13",
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==",
)
ACCEPTED, REFUSED = 101, 403


def handshake(server, path, host, origin):
    """The status with which our server answers. The names are only the text of headers."""
    lines = [f"GET {path} HTTP/1.1", f"Host: {host}", *HANDSHAKE]
    if origin is not None:
        lines.append(f"Origin: {origin}")
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall("\r\n".join([*lines, "", ""]).encode())
        with connection.makefile("rb") as reply:
            return int(reply.readline().split()[1])


@pytest.mark.parametrize(
    ("flags", "unlisted_host", "friend"),
    [
        ([], ACCEPTED, REFUSED),
        (
            ["--server.allowedHosts=127.0.0.1", "--server.allowedHosts=hall.example"],
            REFUSED,
            REFUSED,
        ),
        (["--server.corsAllowedOrigins=http://friend.example"], ACCEPTED, ACCEPTED),
    ],
    ids=["default", "allowedHosts", "corsAllowedOrigins"],
)
def test_both_sockets_refuse_the_same_and_ask_nobody(tmp_path, flags, unlisted_host, friend):
    log = tmp_path / "attempts"
    server = Server(*flags)
    server.command[1:2] = ["-c", WATCHED, log]  # In place of -m.
    own = f"127.0.0.1:{server.port}"
    hosts = [own, "hall.example", "foreign.example"]
    origins = [f"http://{name}" for name in [*hosts, "friend.example", "localhost:1"]]
    cases = list(itertools.product(hosts, [*origins, "null", "", None]))
    with server:
        streamlits = {case: handshake(server, "/_stcore/stream", *case) for case in cases}
        stages = {case: handshake(server, "/stage/socket", *case) for case in cases}
    assert stages == streamlits
    assert stages[own, f"http://{own}"] == ACCEPTED
    assert stages["hall.example", "http://hall.example"] == ACCEPTED
    assert stages[own, "http://foreign.example"] == REFUSED
    assert stages[own, "http://friend.example"] == friend
    assert stages["foreign.example", "http://foreign.example"] == unlisted_host
    assert log.read_text().split() == ONLY_THE_WATCHS_OWN_TRIAL


def test_uvicorn_in_another_folder_keeps_our_settings(new_tab, tmp_path):
    log = tmp_path / "attempts"
    uvicorn = ["uvicorn", "app:app", "--app-dir", ROOT, "--host", "127.0.0.1"]
    theme = tomllib.loads((ROOT / ".streamlit/config.toml").read_text("utf-8"))["theme"]["dark"]
    red, green, blue = bytes.fromhex(theme["backgroundColor"].removeprefix("#"))
    with Server(command=[sys.executable, "-c", WATCHED, log, *uvicorn], cwd=tmp_path) as server:
        tab = new_tab(server.url, color_scheme="dark")
        elsewhere, sockets = [], []

        def is_elsewhere(url):
            return urlsplit(url).netloc != f"127.0.0.1:{server.port}"

        def stop(route):
            elsewhere.append(route.request.url)
            route.abort()

        # With usage statistics on, Streamlit's page would ask another host where to send them.
        tab.context.route(is_elsewhere, stop)
        tab.page.on("websocket", lambda opened: sockets.append(opened.url))
        for page in PAGES[1:]:
            tab.open(f"/{page}").settle()
        tab.open("/boundary?dims=3", ".le-chart[data-drawn]")
        before = tab.open("/").numbers()
        tab.hold(tab.page.locator("[data-handle]").first, 60, -30)
        expect(tab.page.locator("[data-readout]")).not_to_have_text(before)
        paper = f"rgb({red}, {green}, {blue})"
        expect(tab.page.get_by_test_id("stApp")).to_have_css("background-color", paper)
    assert elsewhere == []
    assert [url for url in sockets if is_elsewhere(url)] == []
    assert log.read_text().split() == ONLY_THE_WATCHS_OWN_TRIAL
