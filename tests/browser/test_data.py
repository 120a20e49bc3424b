import csv
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from benchmarks.inputs import spreadsheet
from tests.core.test_reading import xlsx
from tests.explorer.test_data_choices import MESSY
from tests.harness import Server

NAME = "**a** <img src=x> $b$"
ROWS = [(x, "通过" if y else "未通过") for x, y in enumerate([0, 0, 1, 0, 1, 0, 1, 1], 1)]
TABLE = f"成绩单\n\n{NAME};结果\n" + "".join(f"{x},0;{y}\n" for x, y in ROWS)


def unfold(tab, title):
    tab.page.locator("summary", has_text=title).click()


def long_named_table():
    """Ten terms, each with a name of two lines."""
    rows = [f"district number {row % 11},{row % 3 % 2}" for row in range(330)]
    return "\n".join(["place of residence,y", *rows]).encode()


@pytest.mark.parametrize("size", [(1280, 720), (390, 844)])
def test_terms_names_do_not_overlap(new_tab, size):
    tab = new_tab(size=size).open("/data")
    tab.upload(long_named_table())
    names = tab.page.locator("[data-plot=forest] .ytick text", has_text="residence")
    expect(names).to_have_count(10)
    tab.settle()
    spans = names.evaluate_all("all => all.map(name => name.getBoundingClientRect())")
    spans.sort(key=lambda box: box["top"])
    assert all(above["bottom"] <= below["top"] + 2 for above, below in pairwise(spans))


def test_a_line_shows_while_a_page_is_on_its_way(new_tab):
    line = """() => document.getAnimations().some(({animationName, effect}) =>
      animationName === 'le-waiting' && effect.target.matches('.le-toolbar'))"""
    with Server() as fresh:  # Which has yet to import the data page's libraries.
        tab = new_tab(fresh.url).open("/odds")
        tab.settle()
        assert not tab.page.evaluate(line)
        tab.go_to("Your data")
        tab.page.wait_for_function(line)
        tab.page.wait_for_selector(".equation")
        tab.settle()
        assert not tab.page.evaluate(line)


def test_a_refusal_goes_with_its_table(tab):
    page = tab.open("/data").page
    tab.upload(TABLE.encode())
    expect(page.locator(".lead")).to_contain_text("结果 = 通过")
    unfold(tab, "Interactions, curves and levels")
    page.get_by_label("Treat as missing").fill("77")
    tab.button("Apply").click()
    expect(page.locator(".le-refusal:visible")).to_contain_text("77")
    tab.upload(long_named_table())
    expect(page.locator(".lead")).to_contain_text("330 rows")
    expect(page.locator(".le-refusal:visible")).to_have_count(0)


def test_from_upload_to_download(tab, new_tab):
    page = tab.open("/data").page
    tab.upload(TABLE.encode("utf-16"))
    expect(page.locator(".lead")).to_contain_text("结果 = 通过")
    expect(page.locator(".equation")).to_contain_text(f"−2.67338 + 0.594084 × {NAME}")
    expect(page.locator("[data-plot=case]")).to_contain_text(NAME)
    expect(page.locator(".stMain img")).to_have_count(1)  # The QR code's, and none from the name.
    tab.choose("view", "threshold")
    tab.hold(tab.slider("threshold"), 100)
    expect(tab.readout("recall")).to_have_text("0.000")
    page.mouse.up()

    tab.button("中文").click()
    tab.go_to("几率", "odds")
    tab.go_to("你的数据", "data")
    with page.expect_download() as download:
        tab.button("系数（CSV）").click()
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert (rows[1]["term"], float(rows[1]["coefficient"])) == (NAME, pytest.approx(0.59408436))
    assert page.url.endswith("/data?v=2&lang=zh")

    tab.button("在“异常值”中打开第一个").click()
    expect(tab.readout("logistic-boundary")).to_contain_text("4.5")
    tab.drag(tab.handle("point-0"), 90)
    assert page.url.endswith("/outliers?v=2&preset=own&lang=zh")
    page.go_back()
    expect(page.locator(".equation")).to_contain_text("0.594084")
    expect(page.locator(".le-message")).to_have_count(0)
    stranger = new_tab().open("/outliers?v=1&preset=own")
    expect(stranger.page.locator(".le-message")).to_contain_text("someone's own data")


def test_a_table_typed_in_a_lesson_outlasts_those_sent_there(tab):
    typed = "dose, result\n1, died\n2, lived\n3, died\n4, lived"
    box = tab.open("/outliers").page.locator("textarea[name=table]")
    unfold(tab, "Type or paste a table")
    box.fill(typed)
    tab.button("Use this table").click()
    expect(tab.page.locator("[data-handle^=point]")).to_have_count(4)
    tab.go_to("Your data", "data")
    tab.upload(TABLE.encode())
    for _ in range(2):
        expect(tab.page.locator(".equation")).to_contain_text("0.594084")
        tab.button("Open the first on Outliers").click()
        expect(tab.page.locator("[data-handle^=point]")).to_have_count(8)
        tab.go_to("Your data", "data")
    tab.go_to("Outliers", "outliers")
    unfold(tab, "Type or paste a table")
    tab.button("Use this table").click()
    expect(tab.page.locator("[data-handle^=point]")).to_have_count(4)
    expect(tab.page.locator("[data-stage]")).to_contain_text("dose")


def test_a_pasted_table_is_asked_about_before_any_number_is_shown(tab):
    tab.open("/data").button("Paste").click()
    tab.page.locator("textarea:visible").fill(MESSY.to_csv(index=False, sep="\t"))
    tab.button("Read").click()
    for asked, answer in [
        ("Which column", "grade"),
        ("Which event", "Above 0"),
        ("999", "It is missing"),
        ("“NA”", "A value"),
    ]:
        expect(tab.page.locator(".question")).to_contain_text(asked)
        expect(tab.page.locator("[data-stage], .equation")).to_have_count(0)
        tab.button(answer).dblclick()
    expect(tab.page.locator(".equation")).to_contain_text("[region = NA]")
    # Two clicks, with no wait between them.
    for name in ("region", "kids"):
        tab.choose("features", name)
    expect(tab.page.locator(".equation")).not_to_contain_text("kids")
    expect(tab.page.locator(".equation")).not_to_contain_text("region")


def test_a_choice_of_sheet_and_of_event(tab):
    split = [["x", "y"], *([x, int(x > 3)] for x in range(1, 7))]
    tab.open("/data").upload(xlsx(first=[["x", "y"], *ROWS], second=split), "book.xlsx")
    expect(tab.page.locator(".equation")).to_contain_text("−2.67338")
    expect(tab.page.locator(".decided")).to_contain_text("The sheet is “first”")
    tab.choose("positive", "未通过")
    expect(tab.page.locator(".equation")).to_contain_text("= 2.67338 − 0.594084")
    unfold(tab, "How the table was read")
    tab.choose("sheet", "second")
    expect(tab.page.get_by_text("sorted perfectly by x")).to_be_visible()
    expect(tab.page.get_by_role("heading", name="Firth's fit")).to_be_visible()


def test_titanics_lesson_leads_to_a_report_that_opens_offline(tab, tmp_path):
    page = tab.open("/data").page
    tab.button("Let that differ by class: add class × sex").click()
    expect(page.locator(".comparison")).to_contain_text("AIC falls from 2222.061 to 2161.394")
    expect(page.locator("[data-plot=case]")).to_contain_text("Female")
    with page.expect_download() as download:
        tab.button("Report (HTML)").click()
    download.value.save_as(tmp_path / "report.html")
    tab.context.set_offline(True)
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.locator(".js-plotly-plot")).to_have_count(6)
    expect(page.locator("body")).to_contain_text("2161.394")


def test_a_million_rows_can_be_stopped_and_do_not_hold_up_another_visitor(tab, new_tab):
    other = new_tab().open("/sigmoid?v=1")
    tab.open("/data").upload(spreadsheet(1_000_000))
    tab.button("Stop").click(timeout=60_000)
    tab.button("Go on").click()
    tab.page.get_by_role("progressbar").wait_for()
    other.hold(other.handle("x"), 170)
    expect(other.readout("x")).to_contain_text("4.")
    expect(tab.page.locator(".lead")).to_contain_text("of 1,000,000 rows", timeout=120_000)
    tab.button("Open on Boundary").click(timeout=120_000)
    expect(tab.page.locator(".le-note")).to_contain_text("600 of 1,000,000 rows", timeout=60_000)
    assert sum(map(tab.number, ("tp", "fp", "fn", "tn"))) == 1_000_000


def test_a_table_lost_in_a_restart_is_said_to_be_lost(new_tab):
    with Server() as server:
        tab = new_tab(server.url).open("/data")
        tab.upload(TABLE.encode())
        expect(tab.page.locator(".equation")).to_contain_text("0.594084")
        server.stop()
        server.start()
        expect(tab.page.locator(".le-message")).to_contain_text("no longer on the server")
        tab.upload(TABLE.encode())
        expect(tab.page.locator(".equation")).to_contain_text("0.594084")
        expect(tab.page.locator(".le-message")).to_have_count(0)


def test_control_characters_in_a_table_do_not_break_saved_pictures(tab):
    rows = [f"{level},{y}\n" for level in ("a\x01b", "c") for y in (0, 1, 1)] * 30
    padded = "".join(f"{number % 7}.{'0' * 60},{row}" for number, row in enumerate(rows))
    tab.open("/data").upload(f"x,k\x02ind,y\n{padded}".encode())
    expect(tab.page.locator("[data-plot=forest]")).to_contain_text("k ind")
    for view in ("effects", "what-if"):
        tab.choose("view", view)
        assert ElementTree.parse(tab.save("SVG")).getroot().tag.endswith("svg")
        assert tab.save("PNG").stat().st_size > 10_000


def test_an_examples_picture_becomes_a_slide_and_ones_own_does_not(tab):
    tab.open("/data?v=2&interactions=class:sex&view=threshold").button("Add to lecture").click()
    tab.upload(TABLE.encode())
    expect(tab.page.locator(".equation")).to_contain_text("0.594084")
    expect(tab.button("Add to lecture")).to_be_hidden()
    tab.open("/lecture").button("Show this slide").click()
    # Only with the interaction are third-class women and girls predicted to be lost.
    expect(tab.readout("tp")).to_have_text("273")
    tab.drag(tab.slider("threshold"), -60)
    expect(tab.readout("tp")).not_to_have_text("273")
