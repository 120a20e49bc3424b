"""A lecturer composes a lecture, and plays it another day."""

import json

import pytest
from playwright.sync_api import expect

from tests.harness import ROOT, BareTab, Server, offline_file
from tests.relay import Relay

TABLE = "<i>dose</i>\tresult\n10\tdied\n20\tdied\n30\tlived\n40\tdied\n50\tlived\n60\tlived"
CAPTION = "<img src=x> **Our** trial"


def add(tab, number):
    tab.button("Add to lecture").dblclick()
    expect(tab.page.locator(".le-keep")).to_contain_text(f"Added as slide {number}.")


def listed(page):
    return page.locator("[data-sheet=slide-list] button")


def write(tab, label, text):
    box = tab.page.get_by_label(label, exact=True)
    box.fill(text)
    box.blur()


def open_file(tab, path):
    with tab.page.expect_file_chooser() as chooser:
        tab.button("Open a file").click()
    chooser.value.set_files(path)


def compose(tab):
    page = tab.open("/odds?v=2&step=2").page
    add(tab, 1)
    tab.open("/outliers")
    tab.drag(tab.handle("cluster"), 60)
    add(tab, 2)

    tab.open("/boundary")
    page.get_by_text("Type or paste a table").click()
    page.get_by_label("Your table").fill(TABLE.replace("40", "forty"))
    tab.button("Use this table").click()
    expect(page.locator(".le-refusal:visible")).to_contain_text("line 5, “forty”")
    expect(page.get_by_label("Your table")).to_have_value(TABLE.replace("40", "forty"))
    page.get_by_label("Your table").fill(TABLE)
    tab.button("Use this table").click()
    expect(tab.readout("boundary")).to_have_text("35")
    tab.button("Add to lecture").click()
    expect(page.locator(".le-keep")).to_contain_text("your own data")
    tab.settle()
    assert "dose" not in page.url
    page.get_by_label("Let it go into links and lectures").check()
    add(tab, 3)

    page.get_by_role("link", name="Open the lecture").click()
    listed(page).nth(2).click()
    tab.button("↑ Earlier").click()
    expect(listed(page).nth(1)).to_contain_text("Boundary")
    write(tab, "Caption", CAPTION)
    page.get_by_text("A question of your own").click()
    write(tab, "Question", "Where does a stricter threshold put it?")
    write(tab, "Choice A", "Lower")
    write(tab, "Choice B", "Higher")
    tab.button("B").click()
    tab.button("Show this slide").click()
    tab.drag(tab.handle("threshold"), 0, -80)
    revealed = tab.readout("boundary").inner_text()
    tab.button("Keep as the reveal").click()
    tab.button("All slides").click()
    return revealed


def test_three_slides_with_own_data_reopen_from_their_file_after_a_restart(new_tab, tmp_path):
    file, broken = tmp_path / "lecture.json", tmp_path / "broken.json"
    with Server() as server:
        tab = new_tab(server.url)
        revealed = compose(tab)
        with tab.page.expect_download() as download:
            tab.button("Save as a file").click()
        download.value.save_as(file)
        assert len(json.loads(file.read_text("utf-8"))["slides"]) == 3
        server.stop()
        server.start()
        listed(tab.page).nth(2).click()  # The page that was left open carries on.
        expect(tab.page.locator("[data-sheet=chosen]")).to_contain_text("Least-squares boundary")

        tab = new_tab(server.url).open("/lecture")  # Another browser, which has stored nothing.
        page = tab.page
        open_file(tab, file)
        expect(listed(page)).to_have_count(3)
        broken.write_bytes(file.read_bytes()[:150])
        open_file(tab, broken)
        expect(page.locator(".le-refusal:visible")).to_contain_text("damaged")
        expect(listed(page)).to_have_count(3)

        tab.button("Projector").click()
        expect(page.locator(".le-place")).to_have_text("1 / 3")
        expect(tab.readout("odds")).to_have_text("1")
        page.keyboard.press("PageDown")
        expect(tab.readout("odds")).to_have_text("3")
        page.keyboard.press("PageDown")
        expect(page.locator(".le-caption")).to_contain_text(CAPTION)
        expect(page.locator("[data-plot=main]")).to_contain_text("x: <i>dose</i>")
        expect(tab.readout("boundary")).to_have_text("35")
        tab.button("Lower").click()
        expect(tab.readout("boundary")).to_have_text(revealed)
        expect(page.locator("[data-verdict=right]")).to_contain_text("Higher")
        page.keyboard.press("PageDown")
        before = tab.number("least-squares-boundary")
        assert before > 4.405
        tab.hold(tab.handle("cluster"), 350)
        expect(tab.readout("least-squares-wrong")).to_have_text("6")


def test_share_on_a_slide_of_ones_own_gives_its_picture(tab, new_tab):
    tab.open("/outliers")
    add(tab, 1)
    tab.open("/lecture?v=2&slide=1").drag(tab.handle("cluster"), 350)
    tab.button("Share").dblclick()
    link = tab.page.locator(".le-share input").input_value()
    student = new_tab().open(link.removeprefix(tab.url))
    assert student.number("least-squares-boundary") == tab.number("least-squares-boundary") > 5


def test_two_tabs_keep_each_others_slides_and_words(tab):
    tab.open("/odds?v=2&step=2")
    add(tab, 1)
    editor = tab.context.new_page()
    editor.goto(f"{tab.url}/lecture")
    caption = editor.get_by_label("Caption", exact=True)
    caption.fill("Half typed")
    tab.button("Show me").click()
    tab.button("Next").click()
    add(tab, 2)
    expect(listed(editor)).to_have_count(2)
    expect(caption).to_have_value("Half typed")
    caption.blur()
    tab.button("Add to lecture").click()
    expect(listed(editor)).to_have_count(3)
    expect(listed(editor).first).to_contain_text("Half typed")
    listed(editor).nth(1).click()
    editor.get_by_role("button", name="Remove").dblclick()
    editor.wait_for_selector("[data-stage][aria-busy]", state="detached")
    editor.reload()
    expect(listed(editor)).to_have_count(2)
    expect(listed(editor).first).to_contain_text("Half typed")


@pytest.mark.parametrize("way", ["link", "reload"])
def test_a_caption_is_kept_while_it_is_typed(new_tab, server, way):
    with Relay(server, 100) as relay:
        tab = new_tab(relay.url).open("/odds?v=2&step=2")
        add(tab, 1)
        tab.page.get_by_role("link", name="Open the lecture").click()
        caption = tab.page.get_by_label("Caption", exact=True)
        caption.press_sequentially("Two  words, and more ", delay=40)
        expect(listed(tab.page).first).to_contain_text("Two words, and more")
        expect(caption).to_have_value("Two  words, and more ")
        tab.settle()
        expect(caption).to_be_focused()
        if way == "link":
            tab.go_to("Odds", "odds")
        tab.open("/lecture")
        expect(caption).to_have_value("Two words, and more")


def test_a_slide_that_is_giving_way_to_another_takes_no_keys_and_no_clicks(new_tab, server):
    with Relay(server) as relay:
        tab = new_tab(relay.url).open("/odds?v=2&step=2")
        add(tab, 1)
        add(tab.open("/outliers"), 2)
        page = tab.open("/lecture").page
        write(tab, "Caption", "First")
        tab.settle()
        caption = page.locator("textarea[name^=caption]")
        remove = page.locator("button[name^=drop]")

        relay.stall()
        listed(page).nth(1).click()
        page.mouse.click(*tab.centre(caption))
        page.keyboard.type("Stray")
        page.mouse.click(*tab.centre(remove))
        relay.resume()
        tab.settle()

        write(tab, "Caption", "Second")
        expect(listed(page)).to_have_text(["1. Odds · First", "2. Outliers · Second"])


def test_a_double_click_presses_nothing_that_comes_under_the_pointer(tab):
    page = tab.open("/outliers").page
    cluster = page.get_by_label("Keen students", exact=True).and_(page.locator("input"))

    def second_click(target):
        x, y = tab.centre(target)
        page.mouse.move(x, y)
        page.mouse.down(click_count=2)
        page.mouse.up(click_count=2)
        tab.settle()

    tab.button("Add class 1").click()
    for target in (cluster, tab.button("Clear"), page.locator(".le-caption")):
        second_click(target)
    expect(cluster).to_be_checked()
    assert page.evaluate("getSelection().toString()") == ""
    second_click(tab.button("Add class 1"))
    expect(page.locator("[data-summary]")).to_contain_text("24 points")


def test_a_lecture_plays_in_the_offline_file(browser):
    tab = BareTab(browser, f"{offline_file().as_uri()}#", reduced_motion="reduce", offline=True)
    page = tab.open("/lecture?v=2&lecture=built-in").page
    expect(listed(page)).to_have_count(23)
    tab.button("My lecture").click()
    open_file(tab, ROOT / "tests/kept/lecture-1.json")
    listed(page).last.click()
    expect(page.locator("[data-sheet=chosen]")).to_contain_text("the full app")
    tab.button("Play").click()
    expect(page.locator(".le-place")).to_have_text("1 / 6")
    tab.hold(tab.handle("cluster"), 300)
    expect(tab.readout("least-squares-wrong")).to_have_text("6")
    page.mouse.up()
    tab.open("/odds", "[data-stage=odds] svg text")
    add(tab, 7)
    assert tab.errors == []
    tab.context.close()
