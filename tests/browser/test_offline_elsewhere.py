"""The offline file's tour in Firefox and WebKit, from disk and with every request refused."""

import warnings

import pytest
from selenium.common.exceptions import NoSuchElementException
from selenium.webdriver.common.by import By

from logit_explorer.hosts.offline.site import PAGES
from logit_explorer.scenes.registry import LESSONS
from tests.harness import offline_file
from tests.other_browsers import (
    BROWSERS,
    TOOLS,
    EngineFailureError,
    FileVisitor,
    listening_file,
    page_processes,
    webkit,
)


@pytest.mark.parametrize("name", BROWSERS)
def test_the_tour(name, tmp_path, require):
    for tool, found in TOOLS[name].items():
        require(found, tool)
    path = listening_file(offline_file(), tmp_path)
    try:
        take_the_tour(name, path, tmp_path / "first")
    except EngineFailureError as failure:
        # WebKit's JavaScriptCore fails at random under Pyodide (docs/deploy.md). A fault of the
        # page's own would come again, and a wrong answer gets no second try.
        warnings.warn(f"WebKit was started again after {failure}", stacklevel=1)
        take_the_tour(name, path, tmp_path / "second")


def test_only_a_failure_of_webkit_itself_earns_a_second_try(tmp_path, require):
    for tool, found in TOOLS["webkit"].items():
        require(found, tool)

    def look_for_what_is_not_there(after_a_crash):
        with webkit(tmp_path) as driver:
            driver.get("data:text/html,<p>")
            if after_a_crash:
                for process in page_processes(driver):
                    process.kill()
                    process.wait()
            driver.find_element(By.CSS_SELECTOR, "h1")

    with pytest.raises(NoSuchElementException):
        look_for_what_is_not_there(after_a_crash=False)
    with pytest.raises(EngineFailureError):
        look_for_what_is_not_there(after_a_crash=True)


def take_the_tour(name, path, home):
    home.mkdir()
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
