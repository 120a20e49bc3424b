"""A short tour in Firefox and in WebKit. The other browser tests use Chromium."""

import csv
import io

import pytest
from PIL import Image
from selenium.webdriver import ActionChains

from logit_explorer.scenes.registry import LESSONS, PAGES
from tests.other_browsers import BROWSERS, TOOLS, Visitor, listening_server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with listening_server(tmp_path_factory.mktemp("static")) as started:
        yield started


@pytest.fixture(scope="module", params=BROWSERS)
def name(request):
    return request.param


@pytest.fixture(scope="module")
def running(name, server, tmp_path_factory):
    """One browser for the whole tour, or None for want of a tool."""
    if not all(TOOLS[name].values()):
        yield None
        return
    home = tmp_path_factory.mktemp(name)
    with BROWSERS[name](home) as driver:
        yield Visitor(driver, server.url, home)


@pytest.fixture
def visitor(name, running, require):
    """Fails the test if the browser met a script error."""
    for tool, found in TOOLS[name].items():
        require(found, tool)
    yield running
    assert running.new_errors() == []


def address(page):
    return "/" if page == PAGES[0] else f"/{page}"


@pytest.mark.parametrize("page", [page for page in PAGES if page not in LESSONS])
def test_a_page_opens(visitor, page):
    visitor.open(address(page))
    assert visitor.find(f"[data-stage={page}]").is_displayed()


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_follows_a_handle_that_is_still_held(visitor, lesson):
    visitor.open(address(lesson))
    before = visitor.numbers()
    # Streamlit is told only on release, so until then a change has come by the stage's socket.
    with visitor.holding(visitor.find("[data-handle] .le-knob"), 80, -40):
        assert visitor.until(lambda: visitor.numbers() != before, "no frame came")


def test_the_threshold_follows_a_slider_that_is_still_held(visitor):
    visitor.open("/data?view=threshold")
    visitor.find(".le-chart[data-drawn]")
    before = visitor.numbers()
    with visitor.holding(visitor.find("input[type=range][name=threshold]"), 60, 0):
        assert visitor.until(lambda: visitor.numbers() != before, "no frame came")


def test_a_slider_that_has_been_let_go_stays_where_it_is(visitor):
    visitor.open("/boundary?dims=1")
    slider = visitor.find("input[type=range][name=threshold]")
    with visitor.holding(slider, 40, 0):
        assert visitor.until(lambda: slider.get_property("valueAsNumber") > 0.6)
    value = slider.get_property("value")
    assert visitor.until(lambda: f"threshold={value}" in visitor.driver.current_url)
    ActionChains(visitor.driver).move_to_element(slider).move_by_offset(-30, 0).perform()
    assert slider.get_property("value") == value


def test_the_quiz_takes_a_skip(visitor):
    visitor.open("/quiz")
    skip = "[data-stage] button[name^=move-on]"
    # The button's name says which question it would skip.
    first = visitor.find(skip).get_attribute("name")
    visitor.find(skip).click()
    assert visitor.until(lambda: visitor.find(skip).get_attribute("name") != first)


def test_the_3d_view_draws_or_offers_the_flat_one(visitor):
    visitor.open("/boundary?dims=3")
    canvas, offer = ".le-chart[data-drawn] canvas", ".le-chart-status button:not([hidden])"
    visitor.until(lambda: visitor.all(canvas) or any(button.text for button in visitor.all(offer)))
    if visitor.all(canvas):
        assert is_a_picture(io.BytesIO(visitor.find(".le-chart").screenshot_as_png))
    else:
        assert "WebGL" in visitor.find(".le-chart-status").text
        visitor.find(offer).click()
        assert visitor.until(lambda: not visitor.all(".le-chart[data-solid]"))


def test_the_controls_stay_inside_their_panel(visitor):
    visitor.open("/sigmoid?w=-1.1")
    panel = visitor.find(".le-controls")
    assert panel.get_property("scrollWidth") <= panel.get_property("clientWidth")


def test_a_script_error_would_be_noticed(visitor):
    visitor.open("/")
    visitor.driver.execute_script(
        """const script = document.createElement("script");
        script.textContent = "Promise.reject(new Error('one')); throw new Error('other')";
        document.head.append(script);"""
    )
    errors = []

    def both_are_logged():
        errors.extend(visitor.new_errors())
        return len(errors) == 2

    assert visitor.until(both_are_logged)


# Last, since WebKit's window keeps a bar of downloads from here on.
def test_a_picture_and_its_numbers_are_saved(visitor):
    visitor.open("/sigmoid")
    assert is_a_picture(visitor.save("PNG"))
    _, *rows = csv.reader(visitor.save("CSV").read_text("utf-8-sig").splitlines())
    assert len(rows) > 10


def is_a_picture(file):
    """Whether it has coloured marks, and not just a background and grey axes."""
    with Image.open(file) as image:
        saturation = image.convert("RGB").convert("HSV").getchannel("S")
    return sum(saturation.histogram()[100:]) > 500
