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
