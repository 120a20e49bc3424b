import io
import re
import zipfile

from playwright.sync_api import expect

from logit_core.quiz.progress import Progress
from tests.browser.test_quiz import alerts, stored


def choose_file(tab, content):
    with tab.page.expect_file_chooser() as chooser:
        tab.button("Import progress").click()
    chooser.value.set_files({"name": "p.json", "mimeType": "application/json", "buffer": content})


def downloaded(tab, button):
    with tab.page.expect_download() as download:
        tab.button(button).dblclick()
    return download.value.path().read_bytes()


def test_progress_moves_to_another_browser_as_a_file(new_tab):
    first = new_tab().open("/quiz?seed=7&count=3")
    first.button("Skip").click()
    first.choose("mode", "progress")
    exported = downloaded(first, "Export progress")

    second = new_tab().open("/quiz?mode=progress")
    choose_file(second, b" " * 5_000_000)
    expect(alerts(second.page)).to_contain_text("larger than 200 kB")
    choose_file(second, exported)
    expect(second.page.get_by_text("has been added")).to_be_visible()
    second.page.reload()
    second.choose("mode", "test")
    expect(second.page.get_by_text("1 of 3 answered")).to_be_visible()
    assert Progress.loads(stored(second)).papers == Progress.loads(exported.decode()).papers


def test_a_lecturer_picks_kinds_exports_them_and_gives_out_a_test(new_tab):
    tab = new_tab().open("/quiz?mode=class&count=2")
    tab.page.get_by_text("Kinds: every kind").click()
    tab.button("Odds from a picture").click()
    tab.button("Slide the curve").click()
    expect(tab.page.get_by_text("need dragging: Slide the curve.")).to_be_visible()
    tab.page.get_by_label("Variants of each kind").fill("3")
    package = zipfile.ZipFile(io.BytesIO(downloaded(tab, "Export for Canvas")))
    assert package.read("quiz.xml").count(b"<item ") == 3
    tab.button("Open the test").click()
    expect(tab.page).not_to_have_url(re.compile("mode="))

    student = new_tab().open(tab.page.url.removeprefix(tab.url))
    for question in ("100 equally likely cases", "Set the intercept"):
        expect(student.page.get_by_text(question)).to_be_visible()
        student.button("Skip").click()
    student.page.set_content(downloaded(student, "Save with answers").decode())
    expect(student.page.get_by_text("0 of 2 right")).to_be_visible()
    drawn = "images => images.map(image => image.naturalWidth > 0)"
    assert student.page.locator("img").evaluate_all(drawn) == [True, True]
