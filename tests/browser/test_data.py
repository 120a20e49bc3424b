import csv

import pytest
from playwright.sync_api import expect

from benchmarks.inputs import spreadsheet
from tests.core.test_reading import xlsx

NAME = "**a** <img src=x> $b$"
ROWS = [(x, "通过" if y else "未通过") for x, y in enumerate([0, 0, 1, 0, 1, 0, 1, 1], 1)]
TABLE = f"成绩单\n\n{NAME};结果\n" + "".join(f"{x},0;{y}\n" for x, y in ROWS)


def pick(tab, label, option):
    box = tab.page.get_by_role("combobox", name=label)
    box.scroll_into_view_if_needed()
    tab.page.wait_for_timeout(300)  # A menu closes if the page is still scrolling.
    box.click()
    tab.page.get_by_role("option", name=option, exact=True).click()


def test_from_upload_to_download(tab, new_tab):
    page = tab.open("/data").page
    tab.upload(TABLE.encode("utf-16"))
    expect(page.locator(".lead")).to_contain_text("结果 = 通过")
    expect(page.locator(".equation")).to_contain_text(f"−2.67338 + 0.594084 × {NAME}")
    expect(page.locator("[data-plot=forest]")).to_contain_text(NAME)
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
    expect(tab.readout("logistic-boundary")).to_have_text("4.500")
    tab.drag(tab.handle("point-0"), 90)
    assert page.url.endswith("/outliers?v=2&preset=own&lang=zh")
    page.go_back()
    expect(page.locator(".equation")).to_contain_text("0.594084")
    expect(page.locator(".le-message")).to_have_count(0)
    stranger = new_tab().open("/outliers?v=1&preset=own")
    expect(stranger.page.locator(".le-message")).to_contain_text("someone's own data")


def test_a_pasted_typo_is_named_and_the_column_can_become_categories(tab):
    tab.open("/data").page.get_by_text("Paste", exact=True).click()
    lines = [f"{kids}\t{won}" for kids in ("0", "1", "2+") for won in ("no", "yes", "yes")]
    tab.page.locator("textarea").fill("\n".join(["kids\twon", *lines]))
    tab.button("Read").click()
    expect(tab.page.get_by_role("alert").last).to_contain_text("row 8 has “2+”")
    pick(tab, "treat as categories", "kids")
    expect(tab.page.locator(".equation")).to_contain_text("[kids = 2+]")


def test_a_choice_of_sheet_and_of_positive_class(tab):
    split = [["x", "y"], *([x, int(x > 3)] for x in range(1, 7))]
    tab.open("/data").upload(xlsx(first=[["x", "y"], *ROWS], second=split), "book.xlsx")
    expect(tab.page.locator(".equation")).to_contain_text("−2.67338")
    pick(tab, "Positive class", "未通过")
    expect(tab.page.locator(".equation")).to_contain_text("= 2.67338 − 0.594084")
    pick(tab, "Sheet", "second")
    expect(tab.page.get_by_text("sorted perfectly by x")).to_be_visible()
    expect(tab.page.get_by_role("heading", name="Firth's fit")).to_be_visible()


def test_a_million_rows_show_progress_while_another_visitor_drags(tab, new_tab):
    other = new_tab().open("/sigmoid?v=1")
    tab.open("/data").upload(spreadsheet(1_000_000))
    tab.page.get_by_test_id("stSpinner").first.wait_for(timeout=60_000)
    other.hold(other.handle("x"), 170)
    expect(other.readout("x")).to_contain_text("4.")
    expect(tab.page.locator(".lead")).to_contain_text("of 1,000,000 rows", timeout=120_000)
    tab.button("Open on Boundary").click()
    expect(tab.page.locator(".le-note")).to_contain_text("600 of 1,000,000 rows", timeout=60_000)
    assert sum(map(tab.number, ("tp", "fp", "fn", "tn"))) == 1_000_000
