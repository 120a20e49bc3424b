"""Labels keep clear of curves and hold still in a drag, and controls keep in view."""

from itertools import pairwise

import pytest

from logit_explorer.scenes.registry import LESSONS, lesson_scene
from logit_explorer.words import LANGUAGES

SIZES = ({"width": 390, "height": 844}, {"width": 1024, "height": 768})
# Walks along each line as the browser drew it. A label's box is that of its letters.
CROSSED = """async () => {
  await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  const crossed = [];
  for (const plot of document.querySelectorAll('[data-stage] .le-plot > svg')) {
    const clip = plot.querySelector('clipPath rect').getBBox();
    const holds = (box, {x, y}) =>
      box.x < x && x < box.x + box.width && box.y < y && y < box.y + box.height;
    const lines = [...plot.querySelectorAll('.le-line:not(.faint)')];
    for (const label of plot.querySelectorAll('.le-label:not(.spare)')) {
      const {x, width} = label.getBBox();
      const height = 0.8 * parseFloat(getComputedStyle(label).fontSize);
      const top = label.y.baseVal[0].value - height / 2;
      const places = [];
      for (let across = x + 1; across < x + width; across += 1.5) {
        for (let y = top; y <= top + height; y += height / 4) places.push({x: across, y});
      }
      const shown = places.filter((place) => holds(clip, place));
      const isOnIt = (line) => shown.some(({x, y}) => line.isPointInStroke(new DOMPoint(x, y)));
      if (lines.some(isOnIt)) crossed.push(label.textContent);
    }
  }
  return crossed;
}"""


@pytest.mark.parametrize("lesson", LESSONS)
def test_no_label_of_any_step_crosses_a_line(tab, lesson):
    tab.open("/" if lesson == "start" else f"/{lesson}")
    crossed = []
    for number, stop in enumerate(lesson_scene(lesson).clicker_stops()):
        if number:
            tab.page.keyboard.press("PageDown")
            tab.page.wait_for_selector("[data-stage][aria-busy]", state="detached")
        # Each step begins at the size at which the last ended, which saves a resize.
        for size in SIZES[:: -1 if number % 2 else 1]:
            tab.page.set_viewport_size(size)
            crossed += [(stop, size["width"], text) for text in tab.page.evaluate(CROSSED)]
    assert not crossed, "\n".join(map(str, crossed))


def test_a_label_does_not_jump_to_and_fro_under_a_trembling_hand(new_tab):
    tab = new_tab(size=(390, 844)).open("/")
    answer = tab.page.locator(".le-label.model")
    x, y = tab.centre(tab.handle("hours"))
    tab.hold(tab.handle("hours"), 0)

    def place_at(offset):
        tab.page.mouse.move(x + offset, y)
        tab.page.wait_for_timeout(60)
        box = answer.bounding_box()
        return complex(box["x"], box["y"])

    for offset in (-90, -45, 30, 70):
        places = [place_at(offset + tremor) for tremor in (0, 4, 0, 4, 0, 4)]
        # It follows the steep curve a little way, but a change of side would be a hundred pixels.
        assert max(abs(one - other) for one, other in pairwise(places[1:])) < 30
    assert places[0] != place_at(-90)


@pytest.mark.parametrize("link", ["/boundary?v=2&step=6b", "/training?v=2&step=4"])
def test_every_control_is_in_view_on_a_laptop(tab, link):
    panel = tab.open(link).page.locator(".le-side").bounding_box()
    assert panel["y"] + panel["height"] <= 720


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "link", ["/odds?v=2&step=2", "/quiz?v=2&kinds=probability_from_odds&seed=1&count=1"]
)
def test_each_scale_keeps_its_title_on_a_phone(new_tab, link, language):
    tab = new_tab(size=(390, 844)).open(f"{link}&lang={language}", "[data-plot=scales] text")
    scales = tab.page.locator("[data-plot=scales]")
    for colour in ("model", "ink", "linear"):
        title = scales.locator(f".le-label.{colour}").bounding_box()
        line = scales.locator(f".le-line.{colour}.solid:not(.thin)").bounding_box()
        assert 0 < line["y"] - title["y"] < 2 * title["height"]
