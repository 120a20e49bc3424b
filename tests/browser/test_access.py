"""Keyboard, screen reader, touch and small screens."""

import pytest
from playwright.sync_api import expect

from logit_explorer.scenes.registry import LESSONS, PAGES
from tests.harness import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"
PHONE = {"size": (390, 844), "has_touch": True, "is_mobile": True}


def path(page):
    return "/" if page == "start" else f"/{page}"


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("page", PAGES)
def test_axe_finds_nothing_serious(new_tab, require, page, scheme):
    require(AXE.exists(), "axe-core")
    tab = new_tab(color_scheme=scheme).open(path(page))
    tab.settle()
    tab.page.add_script_tag(path=AXE)
    report = tab.page.evaluate("() => axe.run('[data-testid=stMainBlockContainer]')")
    serious = [v for v in report["violations"] if v["impact"] in ("serious", "critical")]
    assert [(v["id"], v["nodes"][0]["html"]) for v in serious] == []


@pytest.mark.parametrize("page", LESSONS)
def test_every_handle_and_slider_works_by_keyboard(tab, page):
    tab.open(path(page))
    movable = tab.page.locator("[data-handle]:not(.member), [data-stage] input[type=range]")
    assert movable.count()
    for target in movable.all():
        before = target.get_attribute("aria-valuetext")
        expect(target).not_to_have_accessible_name("")
        target.focus()
        for _ in range(3):
            tab.page.keyboard.press("ArrowRight")
        expect(target).not_to_have_attribute("aria-valuetext", before)
        expect(target).to_be_focused()
        tab.settle()


def test_points_are_added_flipped_and_deleted_by_keyboard(tab):
    tab.open("/outliers?preset=three-points").button("Add class 0").press("Enter")
    added = tab.handle("point-3")
    added.press("ArrowUp")
    expect(added).to_have_attribute("aria-valuetext", "8.4, class 1")
    expect(added.locator(".le-halo")).not_to_have_css("stroke", "none")
    expect(tab.page.locator("[data-summary]")).to_contain_text("4 points")
    added.press("Delete")
    expect(tab.page.locator("[data-summary]")).to_contain_text("3 points")
    expect(tab.handle("point-2")).to_be_focused()


def test_the_summary_waits_for_the_end_of_a_drag(tab):
    summary = tab.open("/sigmoid?v=1").page.locator("[data-summary]")
    tab.hold(tab.handle("x"), 100)
    expect(tab.readout("x")).not_to_have_text("1")
    expect(summary).to_contain_text("x = 1 ")
    tab.page.mouse.up()
    expect(summary).not_to_contain_text("x = 1 ")


@pytest.mark.parametrize(("motion", "glides"), [("reduce", False), ("no-preference", True)])
def test_reduced_motion_is_honoured(new_tab, motion, glides):
    tab = new_tab(reduced_motion=motion).open("/sigmoid?v=1")
    tab.handle("x").evaluate(
        """node => new MutationObserver(() => (window.moves = (window.moves ?? 0) + 1))
                     .observe(node, {attributeFilter: ['transform']})"""
    )
    tab.choose("preset", "saturated")
    tab.page.wait_for_timeout(900)
    assert (tab.page.evaluate("window.moves") > 1) == glides


@pytest.mark.parametrize("page", PAGES)
def test_nothing_is_wider_than_a_phone(new_tab, page):
    tab = new_tab(**PHONE).open(path(page))
    tab.settle()
    assert tab.page.get_by_test_id("stMain").evaluate("node => node.scrollWidth") <= 390


def test_a_finger_drags_a_handle_and_scrolls_the_rest(new_tab):
    tab = new_tab(**PHONE).open("/sigmoid?v=1")
    devtools = tab.context.new_cdp_session(tab.page)

    def swipe(x, y, dx, dy):
        for step in range(11):
            point = {"x": x + dx * step / 10, "y": y + dy * step / 10}
            kind = "touchMove" if step else "touchStart"
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})

    def lift():
        devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    x, y = tab.centre(tab.handle("x"))
    swipe(x, y, -70, -60)
    expect(tab.readout("z")).to_contain_text("−")
    lift()
    scrolled = "() => document.querySelector('[data-testid=stMain]').scrollTop"
    assert tab.page.evaluate(scrolled) == 0
    swipe(x + 80, y + 80, 0, -200)
    lift()
    tab.page.wait_for_function(scrolled)
