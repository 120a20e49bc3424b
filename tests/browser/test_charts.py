"""What Plotly draws: the 3D views, the data page's charts, and the saved page."""

import math
import re
import shutil
from itertools import pairwise

import pytest
from playwright.sync_api import expect

EYE = "document.querySelector('.le-plotly')._fullLayout.scene._scene.getCamera().eye"


def angles(tab):
    return tab.handle("camera").get_attribute("aria-valuetext")


def eye(tab):
    tab.page.wait_for_timeout(300)
    return pytest.approx(tab.page.evaluate(EYE), abs=0.03)


@pytest.fixture
def solid(tab):
    tab.open("/boundary?dims=3").settle()
    return tab


def test_the_camera_survives_every_change_and_is_in_the_link(solid, new_tab):
    first = angles(solid)
    solid.drag(solid.handle("camera"), 100, 30)
    expect(solid.page).to_have_url(re.compile("turn="))
    turned, place = angles(solid), eye(solid)
    assert turned != first
    solid.drag(solid.slider("threshold"), 60)
    solid.choose("preset", "surface")
    solid.button("中文").click()
    solid.go_to("几率", "odds")
    solid.go_to("决策边界", "boundary")
    solid.settle()
    assert (angles(solid), eye(solid).expected) == (turned, place)
    shared = new_tab().open(solid.page.url.removeprefix(solid.url))
    assert angles(shared) == turned


def test_the_camera_works_by_keyboard_past_a_whole_turn_and_is_reset(solid):
    first, place = angles(solid), eye(solid)
    solid.handle("camera").focus()
    for _ in range(19):
        solid.page.keyboard.press("Shift+ArrowRight")
    assert int(angles(solid).split("°")[0]) == int(first.split("°")[0]) + 20
    solid.page.keyboard.press("+")
    expect(solid.page).to_have_url(re.compile("zoom=1.2"))
    assert eye(solid).expected != place
    solid.button("Reset view").click()
    expect(solid.page).not_to_have_url(re.compile("turn|zoom"))
    assert (angles(solid), eye(solid).expected) == (first, place)


def test_the_camera_turns_and_zooms_with_no_server(solid):
    place = eye(solid)
    solid.context.set_offline(True)
    solid.page.evaluate("document.querySelector('[data-stage]').parentElement.view.socket.close()")
    solid.hold(solid.handle("camera"), 120)
    solid.page.mouse.up()
    turned = eye(solid)
    assert turned.expected != place
    for _ in range(4):
        solid.page.wait_for_timeout(200)
        solid.page.mouse.wheel(0, -100)
    solid.page.wait_for_function(f"was => {EYE}.z < was - 0.1", arg=turned.expected["z"])


DISTANCE = """() => {
  const {eye, center} = document.querySelector('.le-plotly')._fullLayout.scene._scene.getCamera();
  return Math.hypot(eye.x - center.x, eye.y - center.y, eye.z - center.z);
}"""


def wait_for_distance(tab, distance):
    """Of Plotly's own eye from what it looks at."""
    tab.page.wait_for_function(
        f"wanted => Math.abs(({DISTANCE})() / wanted - 1) < 0.02", arg=distance
    )


@pytest.mark.parametrize(("zoom", "way"), [(0.5, 1), (4, -1)])
def test_the_wheel_does_not_take_the_camera_past_its_limit(tab, zoom, way):
    tab.open(f"/boundary?v=2&dims=3&turn=30&zoom={zoom}").settle()
    at_limit = tab.page.evaluate(DISTANCE)
    tab.page.mouse.move(*tab.centre(tab.handle("camera")))
    for _ in range(4):
        tab.page.wait_for_timeout(200)
        tab.page.mouse.wheel(0, 400 * way)
    tab.page.wait_for_timeout(500)
    wait_for_distance(tab, at_limit)


def test_a_pinch_zooms_and_does_not_turn(new_tab):
    tab = new_tab(size=(390, 844), has_touch=True, is_mobile=True).open("/boundary?dims=3")
    tab.settle()
    first, distance = angles(tab), tab.page.evaluate(DISTANCE)
    x, y = tab.centre(tab.handle("camera"))
    devtools = tab.context.new_cdp_session(tab.page)

    def touch(kind, *offsets):
        fingers = [{"x": x + offset, "y": y, "id": place} for place, offset in enumerate(offsets)]
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    touch("touchStart", -40)
    touch("touchStart", -40, 40)
    for reach in (60, 70, 80):
        touch("touchMove", -reach, reach)
    wait_for_distance(tab, distance / 2)
    touch("touchEnd")
    expect(tab.page).to_have_url(re.compile(r"zoom=2\b"))
    assert angles(tab) == first

    touch("touchStart", 0)
    for offset in (20, 40, 60):
        touch("touchMove", offset)
    touch("touchEnd")
    expect(tab.handle("camera")).not_to_have_attribute("aria-valuetext", first)
    wait_for_distance(tab, distance / 2)


def test_a_point_beneath_the_surface_can_be_hovered_and_so_can_the_surface(tab):
    tab.open("/boundary?view=probability&turn=20&tilt=85").settle()
    x, y = tab.centre(tab.handle("camera"))
    tip, heard = tab.page.locator(".le-plotly .hovertext"), set()
    for step in range(150):
        tab.page.mouse.move(x + 0.6 * step * math.cos(step), y + 0.6 * step * math.sin(step))
        tab.page.wait_for_timeout(120)
        heard.update("row" if "Row" in text else "surface" for text in tip.all_text_contents())
        if len(heard) == 2:
            break
    assert heard == {"row", "surface"}


def test_the_plane_moves_while_the_threshold_is_held(solid):
    picture = solid.handle("camera")
    solid.hold(solid.slider("threshold"), 10)
    solid.page.wait_for_timeout(400)
    before, (x, y) = picture.screenshot(), solid.centre(solid.slider("threshold"))
    solid.page.mouse.move(x + 80, y, steps=4)
    solid.page.wait_for_timeout(400)
    assert picture.screenshot() != before


def test_a_point_in_3d_can_be_hovered_after_a_drag(solid):
    solid.drag(solid.slider("threshold"), 40)
    x, y = solid.centre(solid.handle("camera"))
    tip = solid.page.locator(".le-plotly .hovertext")
    for offset in range(-90, 90, 6):
        solid.page.mouse.move(x + offset, y - 20)
        solid.page.wait_for_timeout(120)
        if tip.count():
            break
    expect(tip).to_contain_text(re.compile(r"class \d.*x₃.*Predicted p: 0\.\d+.*Row: \d+"))


def test_a_chart_follows_the_theme_and_the_projector(solid):
    font = "document.querySelector('.le-plotly')._fullLayout.font"
    assert solid.page.evaluate(f"[{font}.color, {font}.size]") == ["rgb(27, 34, 39)", 15]
    solid.page.emulate_media(color_scheme="dark")
    solid.page.wait_for_function(f"{font}.color === 'rgb(238, 241, 242)'")
    solid.button("Projector").click()
    solid.page.wait_for_function(f"{font}.size >= 18")


def test_going_in_and_out_of_3d_uses_up_no_webgl_contexts(solid):
    warnings = []
    solid.page.on(
        "console", lambda message: "Too many" in message.text and warnings.append(message)
    )
    for dims in "23" * 18:
        solid.choose("dims", dims)
        solid.page.wait_for_selector(
            ".le-chart[data-drawn]", state="attached" if dims == "3" else "detached"
        )
    assert warnings == []


def test_without_webgl_the_flat_view_is_offered(tab):
    tab.page.add_init_script(
        """const getContext = HTMLCanvasElement.prototype.getContext;
           HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
             return kind.includes("webgl") ? null : getContext.call(this, kind, ...rest);
           };"""
    )
    expect(tab.open("/boundary?dims=3").page.get_by_text("no WebGL")).to_be_visible()
    expect(tab.page.get_by_text("to turn")).to_have_count(0)
    tab.button("Show the flat view").click()
    expect(tab.handle("move")).to_be_visible()


def test_the_dot_on_the_data_pages_curve_follows_the_threshold(tab):
    tab.open("/data?example=wdbc&view=threshold").settle()
    dot = tab.page.locator("[data-plot=roc] .point")
    before = dot.get_attribute("transform")
    tab.hold(tab.slider("threshold"), 110)
    expect(tab.page.locator("[data-typed=threshold]")).to_have_value(re.compile(r"0\.9"))
    tab.page.wait_for_timeout(300)
    assert dot.get_attribute("transform") != before
    held = dot.bounding_box()
    tab.page.mouse.up()
    tab.settle()
    assert dot.bounding_box() == pytest.approx(held, abs=0.5)


@pytest.mark.parametrize("link", ["/data?example=wdbc&view=threshold", "/boundary?dims=3"])
def test_a_drag_of_the_threshold_replots_no_chart(tab, link):
    tab.open(link).settle()
    tab.page.wait_for_function(
        "[...document.querySelectorAll('.le-chart')].every((node) => node.chart.drawn)"
    )
    tab.page.evaluate("window.replots = 0; Plotly.react = () => replots++; 0")
    tab.hold(tab.slider("threshold"), 40)
    expect(tab.page.locator("[data-typed=threshold]")).to_have_value(re.compile(r"0\.[67]"))
    tab.page.wait_for_timeout(200)
    assert tab.page.evaluate("replots") == 0


def test_the_data_pages_charts_zoom_and_offer_no_cloud(tab):
    chart = tab.open("/data").page.locator("[data-plot=forest] .le-plotly")
    tab.settle()
    span = "node => node._fullLayout.xaxis.range[1] - node._fullLayout.xaxis.range[0]"
    whole = chart.evaluate(span)
    tab.hold(chart, 150, 80)
    tab.page.mouse.up()
    assert chart.evaluate(span) < whole / 2
    assert not re.search("cloud|studio|share", chart.locator(".modebar").inner_html(), re.I)
    expect(chart.locator(".xtick").nth(2)).to_be_attached()
    tab.button("Reset").click()
    tab.page.wait_for_function(
        f"([node, whole]) => ({span})(node) === whole", arg=[chart.element_handle(), whole]
    )


def test_a_charts_buttons_follow_the_language_and_a_zoom_brings_its_own_ticks(tab):
    chart = tab.open("/data?example=penguins&view=threshold&lang=zh").page.locator(
        "[data-plot=roc]"
    )
    tab.settle()
    ticks = chart.locator(".xtick")
    expect(ticks).to_have_text(["0", "0.5", "1"])
    chart.hover()
    chart.locator("[data-title=放大]").click()
    expect(ticks.first).not_to_have_text(re.compile(r"^0(\.5)?$"))
    chart.locator("[data-title=显示全图]").click()
    expect(ticks).to_have_text(["0", "0.5", "1"])


def test_a_swipe_over_a_flat_chart_scrolls_the_page(new_tab):
    tab = new_tab(size=(390, 844), has_touch=True, is_mobile=True).open("/data")
    tab.settle()
    chart = tab.page.locator("[data-plot=forest] .le-plotly")
    (x, y), devtools = tab.centre(chart), tab.context.new_cdp_session(tab.page)
    top = chart.bounding_box()["y"]
    for kind, rise in [("Start", 0), *(("Move", 20 * step) for step in range(1, 8))]:
        finger = {"x": x + 60, "y": y - rise}
        devtools.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": [finger]})
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    tab.page.wait_for_function(
        "([node, top]) => node.getBoundingClientRect().y < top - 80",
        arg=[chart.element_handle(), top],
    )
    expect(chart.locator(".ytick")).to_have_count(5)


@pytest.mark.parametrize(
    ("link", "drawn"), [("/boundary?dims=3", "canvas"), ("/sigmoid", ".js-line")]
)
def test_the_saved_page_opens_offline(tab, new_tab, tmp_path, link, drawn):
    saved = shutil.copy(tab.open(link).save("Interactive HTML"), tmp_path / "saved.html")
    reader, asked = new_tab(offline=True), []
    reader.page.on("request", lambda request: asked.append(request.url))
    reader.page.goto(saved.as_uri())
    expect(reader.page.locator(f".js-plotly-plot {drawn}").first).to_be_attached()
    expect(reader.page.locator("body")).to_contain_text(tab.numbers()[0])
    assert asked == [saved.as_uri()]


def test_a_saved_pages_panels_are_stacked_on_a_phone(tab, new_tab, tmp_path):
    saved = shutil.copy(tab.open("/training").save("Interactive HTML"), tmp_path / "saved.html")
    phone = new_tab(size=(390, 844), is_mobile=True)
    phone.page.goto(saved.as_uri())
    figures = phone.page.locator(".js-plotly-plot")
    expect(figures).to_have_count(3)
    boxes = [figure.bounding_box() for figure in figures.all()]
    assert all(box["width"] > 340 for box in boxes)
    assert all(one["y"] + one["height"] <= below["y"] for one, below in pairwise(boxes))


def test_a_saved_pages_buttons_are_in_its_language(tab, tmp_path):
    tab.open("/boundary?v=2&dims=3&lang=zh").settle()
    tab.page.locator(".le-save summary").click()
    with tab.page.expect_download() as download:
        tab.page.locator(".le-save button", has_text="HTML").click()
    download.value.save_as(tmp_path / "saved.html")
    tab.page.goto((tmp_path / "saved.html").as_uri())
    buttons = tab.page.locator(".modebar-btn")
    expect(buttons).to_have_count(8)
    titles = buttons.evaluate_all("all => all.map(button => button.dataset.title)")
    assert "复位视角" in titles
    assert not any(title.isascii() for title in titles)


def test_a_step_moves_a_plane_smoothly_to_its_answer(new_tab):
    tab = new_tab(reduced_motion="no-preference").open("/boundary?v=2&step=11b")
    tab.page.wait_for_selector(".le-chart[data-drawn]")
    tab.settle()
    tab.page.evaluate(
        """() => {
          const canvas = document.querySelector('.le-plotly');
          window.places = new Set();
          // In slow motion, so that a busy machine still draws some frames on the way.
          const [now, began] = [performance.now.bind(performance), performance.now()];
          performance.now = () => began + (now() - began) / 6;
          const watch = () => {
            const {x} = canvas._fullData.find(({type}) => type === 'mesh3d');
            places.add(Math.max(...x));
            requestAnimationFrame(watch);
          };
          watch();
        }"""
    )
    tab.page.keyboard.press("PageDown")
    expect(tab.readout("threshold")).to_have_text("0.95")
    tab.page.wait_for_function("places.size > 1")
    tab.page.wait_for_function("() => !document.querySelector('.le-chart').chart.drawn.towards")
    places = tab.page.evaluate("[...places]")
    assert len(places) > 2
    assert places == sorted(places)
