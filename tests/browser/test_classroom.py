"""Projector mode, steps, links, languages and downloads."""

import csv
import re
from urllib.parse import parse_qs, urlsplit
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from logit_explorer.hosts.streamlit.launcher import SHARED_AT
from logit_explorer.scenes.registry import LESSONS, lesson_scene
from tests.harness import Server

# What would spoil a slide: scrolling, small type, or text that leaves the screen.
FLAWS = """() => {
  const flaws = [];
  for (const node of document.querySelectorAll('[data-testid=stMain], .le-controls, .le-panels')) {
    if (node.scrollHeight > node.clientHeight + 2 || node.scrollWidth > node.clientWidth + 2)
      flaws.push(`${node.className} overflows`);
  }
  const walker = document.createTreeWalker(document.querySelector('.stMain'), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const {parentElement: node, data} = walker.currentNode;
    if (!data.trim() || !node.checkVisibility() || node.closest('.le-unseen')) continue;
    const {right, bottom} = node.getBoundingClientRect();
    if (parseFloat(getComputedStyle(node).fontSize) < (innerHeight > 1000 ? 22 : 18))
      flaws.push(`small: ${data}`);
    if (right > innerWidth || bottom > innerHeight) flaws.push(`outside: ${data}`);
  }
  return flaws;
}"""


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("size", [(1024, 768), (1280, 720), (1920, 1080)])
def test_a_clicker_goes_through_every_lesson_and_each_step_fits_the_wall(new_tab, size, language):
    tab = new_tab(size=size).open(f"/?present=1&lang={language}", ".le-present [data-stage] text")
    flaws = []
    for lesson in LESSONS:
        stage = tab.page.locator(f"[data-stage={lesson}][data-seq]")
        for step, reveal in lesson_scene(lesson).clicker_stops()[0 if lesson == "start" else 1 :]:
            expect(stage.locator(".le-place")).to_have_text(
                re.compile(f"^{step} /" if step else "^$")
            )
            expect(stage).not_to_have_attribute("aria-busy", "true")
            tab.page.evaluate("() => new Promise(requestAnimationFrame)")
            flaws += [(lesson, step, reveal, flaw) for flaw in tab.page.evaluate(FLAWS)]
            tab.page.keyboard.press("PageDown")
    assert not flaws, str(flaws)


def test_a_step_asks_then_reveals_and_stays_draggable(new_tab):
    tab = new_tab(reduced_motion="no-preference").open("/outliers?v=2&step=2")
    expect(tab.page.locator(".le-caption")).to_contain_text("?")
    tab.page.keyboard.press("PageDown")
    expect(tab.readout("least-squares-boundary")).to_have_text("6.015")
    tab.page.wait_for_timeout(700)
    tab.hold(tab.handle("cluster"), -100)
    expect(tab.readout("least-squares-boundary")).not_to_have_text("6.015")


def test_page_up_returns_to_the_end_of_the_lesson_before(tab):
    tab.open("/sigmoid").page.keyboard.press("PageUp")
    expect(tab.page.locator("[data-stage=odds] .le-place")).to_have_text("8 / 8")


def test_the_way_in_and_out_of_projector_mode(tab):
    tab.open("/odds?v=1").button("Projector").click()
    expect(tab.page).to_have_url(re.compile("present=1"))
    expect(tab.page.get_by_test_id("stHeader")).to_be_hidden()
    tab.button("Full screen").click()
    tab.page.wait_for_function("() => document.fullscreenElement")
    tab.button("Leave projector").click()
    expect(tab.page.get_by_test_id("stHeader")).to_be_visible()
    expect(tab.page).not_to_have_url(re.compile("present"))


def test_a_link_shows_the_same_numbers_elsewhere(tab, new_tab):
    tab.open("/outliers?v=2&step=1&lang=zh").drag(tab.handle("point-3"), 333)
    expect(tab.page).to_have_url(re.compile("v=2.*points="))
    other = new_tab().open(tab.page.url.removeprefix(tab.url))
    assert other.numbers() == tab.numbers()
    expect(other.page.locator(".le-place")).to_have_text("1 / 5")
    expect(other.page.locator("h1")).to_have_text("为什么不用直线？")


def test_back_leaves_the_page_and_does_not_replay_drags(tab):
    tab.open("/odds?v=2&preset=coin").go_to("Sigmoid", "sigmoid")
    for _ in range(3):
        tab.drag(tab.handle("x"), 40)
    tab.page.go_back()
    expect(tab.page.locator("[data-stage=odds]")).to_be_visible()
    tab.page.go_forward()
    tab.page.get_by_text("Test yourself on this lesson").click()
    expect(tab.page).to_have_url(re.compile("quiz"))
    entries = tab.context.new_cdp_session(tab.page).send("Page.getNavigationHistory")["entries"]
    kept = [list(parse_qs(urlsplit(entry["url"]).query)) for entry in entries[1:3]]
    assert kept == [["v", "preset"], ["v", "x"]]


def test_a_damaged_link_says_what_it_could_not_read(tab):
    tab.open("/sigmoid?w=heavy&b=2&[x](y)=1")
    expect(tab.page.locator(".le-message")).to_contain_text("(w)")
    assert tab.number("z") == 3


def test_the_browsers_language_is_the_default_and_switching_keeps_the_scene(new_tab):
    tab = new_tab(locale="zh-CN").open("/sigmoid?v=1")
    expect(tab.page.locator("[data-stage]")).to_contain_text("饱和区")
    tab.drag(tab.handle("x"), 70)
    numbers = tab.numbers()
    tab.button("English").click()
    expect(tab.page.locator("[data-stage]")).to_contain_text("saturated")
    assert tab.numbers() == numbers
    tab.go_to("Odds", "odds")
    expect(tab.page).to_have_url(re.compile("lang=en"))


def test_copying_needs_no_secure_clipboard(new_tab):
    tab = new_tab()
    tab.page.add_init_script("delete Navigator.prototype.clipboard")
    tab.open("/odds?v=1&preset=coin").button("Share").click()
    expect(tab.page.locator("dialog")).to_contain_text("this computer only")
    tab.page.wait_for_function("() => document.querySelector('dialog img').naturalWidth > 0")
    assert tab.page.locator("dialog img").bounding_box()["height"] > 500
    tab.button("Copy link").click()
    tab.button("Close").click()
    tab.page.focus("input[name=odds]")
    tab.page.keyboard.press("ControlOrMeta+v")
    expect(tab.page.locator("input[name=odds]")).to_have_value(tab.page.url)


def test_a_shared_link_names_the_network_address(new_tab):
    with Server(env={SHARED_AT: "lectern.example"}) as shared:
        tab = new_tab(shared.url).open("/odds?v=1&preset=coin&present=1")
        tab.button("Share").click()
        link = urlsplit(tab.page.locator("dialog input").input_value())
        assert link.netloc == f"lectern.example:{shared.port}"
        assert parse_qs(link.query) == {"v": ["2"], "preset": ["coin"]}


def test_the_picture_and_its_points_can_be_saved(tab):
    tab.open("/outliers?preset=three-points")
    saved = {kind: tab.save(kind) for kind in ("PNG", "SVG", "CSV")}
    with Image.open(saved["PNG"]) as image:
        assert (0, 115, 90) in {colour for _, colour in image.convert("RGB").getcolors(1 << 24)}
    assert "Least-squares boundary" in ElementTree.parse(saved["SVG"]).getroot().itertext()
    rows = csv.reader(saved["CSV"].read_text(encoding="utf-8-sig").splitlines())
    points = [(float(x), float(y)) for name, x, y, *_ in rows if name.startswith("class")]
    assert points == [(0, 0), (1, 1), (10, 1)]
