"""/embed/<lesson>, in frames of the least sizes."""

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosedError
from websockets.sync.client import connect

from logit_explorer.hosts import bare
from logit_explorer.scenes.registry import LESSONS, lesson_scene
from tests.browser.test_prefix import proxy  # noqa: F401
from tests.harness import BareTab, Server

CUT_OFF = """async () => {
  for (const _ of "123") await new Promise(requestAnimationFrame); // Plots follow a new size.
  const flaws = [];
  const page = document.documentElement;
  if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) flaws.push("it scrolls");
  for (const node of document.querySelectorAll("[data-plot], [data-readout], .le-side")) {
    const { left, top, right, bottom, height } = node.getBoundingClientRect();
    const outside = left < 0 || top < 0 || right > innerWidth + 1 || bottom > innerHeight + 1;
    if (outside || (node.dataset.plot && height < 50)) flaws.push(node.outerHTML.slice(0, 80));
  }
  return flaws;
}"""


@pytest.fixture
def embed(browser, server):
    tab = BareTab(browser, server.url, size=(760, 480), reduced_motion="reduce")
    yield tab
    tab.context.close()
    assert tab.errors == []


def follows_a_drag(tab):
    before = tab.numbers()
    tab.hold(tab.page.locator("[data-handle]").last, 40, -20)
    expect(tab.page.locator("[data-readout]")).not_to_have_text(before)
    tab.page.mouse.up()


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_is_light_can_be_dragged_and_fits(embed, lesson):
    follows_a_drag(embed.open(f"/embed/{lesson}"))
    sizes = embed.page.evaluate("performance.getEntries().map(entry => entry.transferSize ?? 0)")
    assert 0 < sum(sizes) < 200_000
    for preset in lesson_scene(lesson).presets:
        embed.page.select_option("select[name=preset]", preset)
        embed.page.wait_for_selector("[aria-busy]", state="detached")
        for width in (360, 760):
            embed.page.set_viewport_size({"width": width, "height": 480})
            assert embed.page.evaluate(CUT_OFF) == [], (preset, width)


def test_share_gives_a_frame_that_shows_the_same_picture(tab, embed):
    tab.open("/outliers?v=2&far=14&lang=zh").settle()
    tab.button("分享").click()
    embed.page.goto(f"{tab.url}/_stcore/health")
    embed.page.evaluate(
        "code => document.body.innerHTML = code", tab.page.locator("[name=embed]").input_value()
    )
    frame = embed.page.frame_locator("iframe")
    expect(frame.locator("[data-readout]")).to_have_text(tab.numbers())
    expect(frame.get_by_role("button", name="重置")).to_be_visible()


def test_it_works_under_a_stripped_prefix(embed, proxy):  # noqa: F811
    embed.url = proxy
    follows_a_drag(embed.open("/embed/sigmoid"))
    embed.open("/embed/boundary?dims=3", ".le-chart[data-drawn] canvas")


def test_it_carries_on_after_the_server_restarts(embed):
    with Server() as server:
        embed.url = server.url
        follows_a_drag(embed.open("/embed/sigmoid?v=2&w=1.5"))
        server.stop()
        expect(embed.page.locator(".le-offline")).to_be_visible()
        server.start()
        follows_a_drag(embed)
        expect(embed.slider("w")).to_have_value("1.5")


def test_a_bad_link_says_what_is_wrong(embed, server):
    embed.open("/embed/sigmoid?v=2&w=</script>")
    expect(embed.page.locator(".le-message")).to_contain_text("could not be read (w)")
    response = embed.page.goto(f"{server.url}/embed/quiz")
    assert response.status == 404
    assert "start, outliers" in response.text()


def test_the_socket_refuses_what_is_no_lesson(server):
    with connect(server.url.replace("http", "ws") + "/stage/embedded", proxy=None) as socket:
        socket.send("quiz en")
        with pytest.raises(ConnectionClosedError, match="1008"):
            socket.recv(timeout=10)


def test_no_text_can_break_out_of_the_bare_page():
    page = bare.page("web/dom.js", "</script><i>", title="<i>", language="en")
    assert "<i>" not in page
