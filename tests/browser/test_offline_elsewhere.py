"""The offline file's tour in Firefox and WebKit, from disk and with every request refused."""

import pytest
from selenium.webdriver.common.by import By

from logit_explorer.hosts.offline.site import PAGES
from logit_explorer.scenes.registry import LESSONS
from tests.harness import offline_file
from tests.other_browsers import BROWSERS, TOOLS, FileVisitor, listening_file


@pytest.mark.parametrize("name", BROWSERS)
def test_the_tour(name, tmp_path, require):
    for tool, found in TOOLS[name].items():
        require(found, tool)
    path = listening_file(offline_file(), tmp_path)
    (home := tmp_path / "home").mkdir()
    with BROWSERS[name](home) as driver:
        visitor = FileVisitor(driver, f"{path.as_uri()}#", home)
        for page in PAGES:
            visitor.open(f"/{page}")
            if page in LESSONS:
                drag_a_handle(visitor)
        skip_a_question_and_reload(visitor)
        visitor.open("/boundary?dims=3&lang=zh")
        visitor.find(".le-chart[data-drawn] canvas, .le-chart-status button:not([hidden])")
        visitor.open("/sigmoid")
        assert driver.find_element(By.CSS_SELECTOR, "h1 + div math").size["width"] > 50
        assert visitor.save("CSV").stat().st_size > 100
        assert visitor.new_errors() == []


def drag_a_handle(visitor):
    before = visitor.numbers()
    with visitor.holding(visitor.find("[data-handle] .le-knob"), 80, -40):
        visitor.until(lambda: visitor.numbers() != before, "no frame came")
    visitor.until(lambda: "?v=2" in visitor.driver.current_url, "the address did not follow")


def skip_a_question_and_reload(visitor):
    def question():
        """The button's name says which question it would skip."""
        return visitor.find("[data-stage] button[name^=move-on]").get_attribute("name")

    visitor.open("/quiz")
    first = question()
    visitor.find(f"button[name='{first}']").click()
    second = visitor.until(lambda: question() != first and question())
    assert visitor.new_errors() == []
    visitor.driver.refresh()
    visitor.until(lambda: question() == second, "the progress was lost")
