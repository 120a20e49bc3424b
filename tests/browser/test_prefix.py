"""Behind a proxy that strips a path prefix, of which the server knows nothing."""

import shutil
import subprocess
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from logit_explorer.scenes.registry import LESSONS, PAGES
from tests.harness import READY, free_port, wait_until_up

PREFIX = "/a/b"
START, SECOND = PAGES[:2]
CONFIG = """
daemon off; master_process off; pid {folder}/pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path {folder}; proxy_temp_path {folder}; fastcgi_temp_path {folder};
    uwsgi_temp_path {folder}; scgi_temp_path {folder};
    map $http_upgrade $connection_upgrade {{ "" close; default upgrade; }}
    server {{
        listen 127.0.0.1:{port};
        location / {{ return 404; }}
        location {prefix}/ {{
            proxy_pass {target}/;
            proxy_http_version 1.1;
            proxy_set_header Host $http_host;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection $connection_upgrade;
        }}
    }}
}}
"""


@pytest.fixture
def proxy(server, tmp_path, require):
    require(nginx := shutil.which("nginx"), "nginx")
    port = free_port()
    config = tmp_path / "nginx.conf"
    config.write_text(CONFIG.format(folder=tmp_path, port=port, prefix=PREFIX, target=server.url))
    process = subprocess.Popen([nginx, "-e", "stderr", "-c", config])
    try:
        url = f"http://127.0.0.1:{port}{PREFIX}"
        wait_until_up(f"{url}/_stcore/health")
        yield url
    finally:
        process.terminate()
        process.wait()


@pytest.fixture
def tab(proxy, new_tab):
    """Fails the test if the page asked for anything outside the prefix, or in vain."""
    tab = new_tab(proxy)
    responses = []
    tab.page.on("response", lambda response: responses.append(response))
    yield tab
    # From a deep link, Streamlit tries two places for its own routes, so one of them fails.
    ours = [response for response in responses if "/_stcore/" not in response.url]
    assert [response.url for response in ours if response.status >= 400] == []


def assert_a_drag_is_live(tab):
    before = tab.numbers()
    handle = tab.page.locator("[data-handle]").first
    x, y = tab.centre(handle)
    tab.hold(handle, 60, -30)
    expect(tab.page.locator("[data-readout]")).not_to_have_text(before)
    # Most of the way back, or repeated drags would leave the handle at the end of its range.
    tab.page.mouse.move(x + 10, y - 5)
    tab.page.mouse.up()
    tab.settle()


def navigate(tab, page):
    ending = f"{PREFIX}/" if page == START else f"{PREFIX}/{page}"
    tab.page.locator(f'[data-testid=stTopNavLink][href$="{ending}"]').first.click()
    tab.page.wait_for_selector(f"[data-stage={page}] [data-handle]")
    assert urlsplit(tab.page.url).path.rstrip("/") == ending.rstrip("/")


def test_a_deep_link_opens_every_page(tab):
    for page in PAGES:
        tab.open("/" if page == START else f"/{page}")
        expect(tab.page.locator(f"[data-stage={page}]")).to_be_visible()


@pytest.mark.parametrize("path", ["/", f"/{SECOND}"])
def test_drags_stay_live_from_page_to_page(tab, path):
    assert_a_drag_is_live(tab.open(path))
    for page in (list(LESSONS)[2], START):
        navigate(tab, page)
        assert_a_drag_is_live(tab)
    tab.page.reload()
    tab.page.wait_for_selector(READY)
    assert_a_drag_is_live(tab)


@pytest.mark.parametrize("path", ["/odds", "/embed/odds"])
def test_a_trailing_slash_keeps_the_prefix_and_the_settings(tab, path):
    tab.open(f"{path}/?v=2&hours=2")
    assert urlsplit(tab.page.url).path == PREFIX + path
    expect(tab.readout("hours")).to_have_text("2")


def test_the_3d_view_gets_plotly_gzipped_and_for_keeps(tab):
    with tab.page.expect_response("**/stage/plotly/*") as script:
        tab.open("/boundary?dims=3", ".le-chart[data-drawn]")
    assert script.value.headers["content-encoding"] == "gzip"
    assert "immutable" in script.value.headers["cache-control"]


def test_the_qr_code_is_shown_and_holds_the_prefix(tab):
    tab.open(f"/{SECOND}").page.locator("button[name=share]").click()
    code = tab.page.locator("dialog img")
    code.evaluate("image => image.decode()")
    [link] = parse_qs(urlsplit(code.get_attribute("src")).query)["text"]
    assert link.startswith(f"{tab.url}/{SECOND}")


def test_the_interactive_file_holds_plotly(tab, tmp_path):
    tab.open(f"/{SECOND}").page.locator(".le-save summary").click()
    with tab.page.expect_download() as download:
        tab.page.locator(".le-save button", has_text="HTML").click()
    saved = tmp_path / "saved.html"
    download.value.save_as(saved)
    tab.context.set_offline(True)
    tab.page.goto(saved.as_uri())
    expect(tab.page.locator(".js-plotly-plot .trace").first).to_be_attached()
