"""The offline file, from disk in Chromium with every request refused, against the app."""

import functools
import http.server
import json
import re
import threading
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from logit_explorer.hosts.offline.site import PAGES
from logit_explorer.scenes.registry import LESSONS, live_scene
from logit_explorer.words import words
from tests.browser.test_access import AXE
from tests.browser.test_quiz import QUESTION, stored
from tests.browser.test_quiz_files import choose_file, downloaded
from tests.harness import READY, STARTING, BareTab, offline_file

ITS_LESSONS = [page for page in PAGES if page in LESSONS]
PAPER = "/quiz?v=2&seed=3&edition=2&count=30&present=1"


@pytest.fixture(scope="module")
def path():
    return offline_file()


@pytest.fixture(scope="module")
def opened(browser, path):
    """One tab for all the tests, since Python takes seconds to start."""
    tab = BareTab(browser, f"{path.as_uri()}#", reduced_motion="reduce", offline=True)
    tab.requests = []
    tab.page.on("request", lambda request: tab.requests.append(request.url))
    yield tab.open("/")
    tab.context.close()


@pytest.fixture
def file(opened):
    yield opened.open("/?lang=en&present=0")
    errors, opened.errors[:] = list(opened.errors), []
    assert errors == []
    assert [url for url in opened.requests if not url.startswith((opened.url[:-1], "blob:"))] == []


def go(tab, page, query):
    tab.open(f"/{page}?v=2&{query}", f"[data-stage={page}] >> visible=true").settle()
    return tab


def said(tab):
    return tab.page.locator("[data-readout], .le-note").all_text_contents()


def test_it_is_small_and_holds_its_licences(path):
    assert path.stat().st_size <= 16_000_000
    licences = path.read_text("utf-8").rpartition("<pre")[2]
    for name in ("Mozilla Public", "PYTHON SOFTWARE", "NumPy Developers", "ContourPy", "plotly.js"):
        assert name in licences


@pytest.mark.parametrize("lesson", ITS_LESSONS)
def test_the_same_gestures_give_the_same_numbers_as_in_the_app(file, tab, lesson):
    first_preset = f"preset={next(iter(live_scene(lesson, 'en').scene.presets))}"
    both = [go(file, lesson, first_preset), tab.open("/" if lesson == "start" else f"/{lesson}")]
    seen = [said(file)]
    # Keys, since they mean the same wherever the plot lies on the page.
    for control, key in (("[data-handle]", "ArrowRight"), ("[type=range]", "ArrowLeft")):
        for host in both:
            for target in host.page.locator(f"[data-stage] {control}").all()[-2:]:
                for pressed in (key, "ArrowUp", key):
                    target.press(pressed)
                    # A slider's steps may depend on the frame that the last key brings.
                    host.page.wait_for_selector("[data-stage][aria-busy]", state="detached")
            host.settle()
        assert said(file) == said(tab)
        seen.append(said(file))
    assert seen[0] != seen[-1]

    file.hold(file.page.locator("[data-handle]").last, 60, -30)
    assert said(file) != seen[-1]
    file.page.mouse.up()
    file.settle()
    tab.open(file.page.url.partition("#")[2])
    assert file.numbers() == tab.numbers()


@pytest.mark.parametrize("lesson", ITS_LESSONS)
def test_every_preset_and_step_says_what_the_server_would(file, lesson):
    live = live_scene(lesson, "en")
    links = [{"preset": preset} for preset in live.scene.presets]
    links += [
        live.links.write(live.links.start(None, *stop)) for stop in live.scene.clicker_stops()[1:]
    ]
    for settings in links:
        live.open(settings)
        frame = live.current()
        file.page.goto(f"{file.url}/{lesson}?v=2&{urlencode(settings)}")
        expect(file.page.locator(".le-note")).to_have_text(frame["note"])
        # A descent that diverges is chaotic, and blows up each machine's own rounding.
        if "diverges" not in frame["summary"]:
            expect(file.page.locator("[data-summary]")).to_have_text(frame["summary"])


@pytest.mark.parametrize(
    ("lesson", "rows"),
    [
        ("outliers", "1 0;2 0;2 1;3 1"),
        ("boundary", "0 0 0;1 0 0;1 1 0;1 1 1;2 2 1;0 3 1"),
        ("boundary", "0 0 1 0;1 0 0 0;0 1 0 0;2 2 1 1;3 1 2 1;1 3 3 1"),
    ],
)
def test_a_typed_table_that_is_separated_is_treated_as_in_the_app(file, tab, lesson, rows):
    for host in (go(file, lesson, "step=0"), tab.open(f"/{lesson}")):
        host.page.get_by_text("Type or paste a table").click()
        host.page.fill("textarea[name=table]", rows.replace(";", "\n"))
        host.button("Use this table").click()
        expect(host.page).to_have_url(re.compile("preset=own$|preset=own&lang=en$"))
        host.settle()
    assert said(file) == said(tab)


def test_a_seeded_paper_has_the_same_questions_and_answers(file, tab):
    both = [host.open(PAPER, QUESTION) for host in (file, tab)]
    tab.settle()
    questions = set()
    for click in range(60):
        text = file.page.locator(".le-text.question, [data-stage] .le-message").all_text_contents()
        expect(tab.page.locator(".le-text.question, [data-stage] .le-message")).to_have_text(text)
        questions.add(text[0])
        if click < 59:
            for host in both:
                host.page.keyboard.press("PageDown")
    assert len(questions) > 25


def test_progress_moves_between_the_file_and_the_app(file, tab):
    file.open("/quiz?seed=7&count=3", QUESTION).button("Skip").click()
    file.choose("mode", "progress")
    choose_file(tab.open("/quiz?mode=progress"), downloaded(file, "Export progress"))
    expect(tab.page.get_by_text("has been added")).to_be_visible()
    tab.open("/quiz?seed=8&count=3", QUESTION).button("Skip").click()
    tab.choose("mode", "progress")
    choose_file(file, downloaded(tab, "Export progress"))
    expect(file.page.get_by_text("has been added")).to_be_visible()
    papers = json.loads(stored(tab))["papers"]
    assert len(papers) == 2
    assert all(paper in json.loads(stored(file))["papers"] for paper in papers)


def test_a_link_is_followed_although_the_last_change_is_only_now_written_down(file):
    go(file, "sigmoid", "preset=standard")
    # The browser tells of a new address in a task of its own, and a timer may come before that.
    file.page.evaluate(
        """() => {
          const real = window.setTimeout, timers = [];
          window.setTimeout = (action) => timers.push(action);
          const key = new KeyboardEvent('keydown', {key: 'ArrowRight', bubbles: true});
          document.querySelector('[data-handle=x]').dispatchEvent(key);
          window.setTimeout = real;
          location.hash = '#/odds';
          for (const action of timers) action();
        }"""
    )
    expect(file.page.locator("[data-stage=odds]")).to_be_visible()
    expect(file.page).to_have_url(re.compile("#/odds"))


def test_the_clicker_passes_over_the_lesson_that_is_left_out(file):
    go(file, ITS_LESSONS[-1], "step=last&present=1")
    expect(file.page.locator("header, .le-reading >> visible=true")).to_have_count(0)
    file.page.keyboard.press("PageDown")
    expect(file.page.locator("[data-stage=quiz]")).to_be_visible()
    file.page.go_back()
    expect(file.page.locator(f"[data-stage={ITS_LESSONS[-1]}] .le-place")).to_be_visible()


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("/sklearn", "need the full app"),
        ("/<b>x", "does not have"),
        ("/sigmoid?v=2&w=<b>", "could not be read (w)"),
    ],
)
def test_a_link_that_cannot_be_followed_says_why(file, link, message):
    expect(file.open(link).page.locator("main > .le-message")).to_contain_text(message)


@pytest.mark.parametrize("page", PAGES)
def test_every_page_is_in_chinese_and_fits_a_phone(file, page):
    file.page.get_by_role("button", name="中文").click()
    file.page.locator("header a").nth(PAGES.index(page)).click()
    expect(file.page.locator("h1")).to_have_text(words("zh", page)("title"))
    expect(file.page).to_have_url(re.compile("lang=zh"))
    assert not re.search(r"[$\\]|\*\*", file.page.locator(".le-reading").text_content())
    assert bool(file.page.locator(".le-reading math").count()) == (page in LESSONS)
    file.page.set_viewport_size({"width": 360, "height": 700})
    try:
        file.page.wait_for_function("document.documentElement.scrollWidth <= 360", timeout=5000)
    finally:
        file.page.set_viewport_size({"width": 1280, "height": 720})


@pytest.mark.parametrize("scheme", ["dark", "light"])
def test_axe_finds_nothing_serious(file, require, scheme):
    require(AXE.exists(), "axe-core")
    file.page.emulate_media(color_scheme=scheme)
    file.page.add_script_tag(path=AXE)
    found = file.page.evaluate("axe.run()")["violations"]
    assert [flaw["id"] for flaw in found if flaw["impact"] in ("serious", "critical")] == []


def test_3d_is_drawn_and_saved(file, browser, tmp_path):
    go(file, "boundary", "dims=3").page.wait_for_selector(".le-chart[data-drawn] canvas")
    assert file.save("PNG").read_bytes().startswith(b"\x89PNG")
    assert len(file.save("CSV").read_text("utf-8").splitlines()) > 20
    saved = file.save("Interactive HTML").rename(tmp_path / "saved.html")
    reader = BareTab(browser, "", offline=True)
    reader.page.goto(saved.as_uri())
    expect(reader.page.locator(".gl-container canvas").first).to_be_visible()
    reader.context.close()


def test_on_a_static_host_a_picture_comes_before_python_and_a_link_is_shared(browser, path):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=path.parent)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{host.server_port}/{path.name}#"
        tab = BareTab(browser, url, locale="zh-CN")
        tab.page.goto(f"{url}/sigmoid?v=2&w=-2", wait_until="commit")
        tab.page.wait_for_selector(f"body:has({STARTING}) :is({READY})")
        tab.wait_for_host()
        expect(tab.slider("w")).to_have_value("-2")
        tab.button("分享").click()
        expect(tab.page.locator("dialog input")).to_have_value(f"{url}/sigmoid?v=2&w=-2&lang=zh")
        tab.page.wait_for_function("document.querySelector('dialog img').naturalWidth")
        assert tab.errors == []
        tab.context.close()
        host.shutdown()


def test_a_download_that_was_cut_short_says_so(browser, path, tmp_path):
    (half := tmp_path / path.name).write_bytes(path.read_bytes()[:8_000_000])
    tab = BareTab(browser, f"{half.as_uri()}#").open("/")
    expect(tab.page.locator("main > .le-message")).to_contain_text("download the file again")
    tab.context.close()
