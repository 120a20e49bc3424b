"""Installed outside the checkout, and replicated behind the documented nginx."""

import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from tests.core.test_reading import xlsx
from tests.harness import ROOT, Server, free_port, wait_until_up


def drag_a_point(tab):
    tab.open("/outliers?preset=three-points").hold(tab.handle("point-2"), -200)
    expect(tab.readout("least-squares-boundary")).not_to_have_text("0.909")


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_runs_from_any_folder_on_loopback(new_tab, tmp_path, source):
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        subprocess.run([sys.executable, "-m", "build", "-o", tmp_path, ROOT], check=True)
        [package] = tmp_path.glob("*.whl")
    home = tmp_path / "env"
    venv.create(home, symlinks=True)
    install = ["--python", home / "bin/python", "install", "--no-deps", package]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    # Borrow this environment's libraries. Its .pth files, which name the checkout, are not read.
    [site] = home.glob("lib/*/site-packages")
    assert {path.name for path in site.iterdir() if "-" not in path.name} == {
        "logit_core",
        "logit_explorer",
    }
    Path(site, "libraries.pth").write_text(sysconfig.get_path("purelib"))
    with Server(command=[home / "bin/logit-explorer"], cwd=tmp_path) as server:
        drag_a_point(tab := new_tab(server.url))
        tab.open("/boundary?v=2&preset=plane").settle()
        tab.drag(tab.handle("camera"), 120)
        expect(tab.page).to_have_url(re.compile("turn="))
        tab.open("/data").upload(
            xlsx(marks=[["x", "y"], *([x, x % 2] for x in range(8))]), "a.xlsx"
        )
        expect(tab.page.locator(".lead")).to_contain_text("4 of 8 rows")
        tab.open("/odds?v=2&step=2").button("Poll").click()
        expect(tab.page.locator("[data-room]")).to_be_visible()
        sockets = psutil.Process(server.process.pid).net_connections()
        assert {s.laddr.ip for s in sockets if s.status == "LISTEN"} == {"127.0.0.1"}


@pytest.fixture
def proxied(tmp_path, require):
    """The address of two replicas behind the documented nginx. Both must have been used."""
    require(nginx := shutil.which("nginx"), "nginx")
    [site] = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/deploy.md").read_text("utf-8"), re.S)
    options = {"base": "/logit", "env": {"STREAMLIT_SERVER_BASE_URL_PATH": "logit"}}
    with Server(**options) as first, Server(**options) as second:
        port = free_port()
        for old, new in {
            ":8501": f":{first.port}",
            ":8502": f":{second.port}",
            "listen 80": f"listen 127.0.0.1:{port}",
        }.items():
            site = site.replace(old, new)
        folders = "".join(
            f"{kind}_temp_path {tmp_path};"
            for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        log = f"log_format replica '$upstream_addr'; access_log {tmp_path}/log replica;"
        main = f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}"
        (tmp_path / "conf").write_text(f"{main} http {{ {folders} {log} {site} }}")
        proxy = subprocess.Popen([nginx, "-e", "stderr", "-c", tmp_path / "conf"])
        try:
            url = f"http://127.0.0.1:{port}/logit"
            wait_until_up(f"{url}/_stcore/health")
            yield url
        finally:
            proxy.terminate()
            proxy.wait()
    assert {f"127.0.0.1:{server.port}" for server in (first, second)} <= set(
        (tmp_path / "log").read_text().split()
    )


def test_two_replicas_behind_nginx(new_tab, proxied):
    for visitor in "abcdefghij":
        tab = new_tab(proxied)
        if visitor != "a":
            tab.context.add_cookies(
                [{"name": "logit_replica", "value": visitor, "url": f"{proxied}/"}]
            )
        drag_a_point(tab)
    tab.page.mouse.up()
    tab.go_to("Your data", "data")
    tab.upload(b"x,y\n1,0\n2,1\n3,0\n4,1\n")
    expect(tab.page.locator(".lead")).to_contain_text("2 of 4 rows")


def test_a_rooms_members_reach_one_replica(new_tab, proxied):
    wall = new_tab(proxied).open("/odds?v=2&step=2")
    wall.button("Poll").click()
    code = wall.page.locator("[data-room]").inner_text()
    for visitor in "abcdefghij":  # These cookies lead to both replicas.
        phone = new_tab(proxied)
        phone.context.add_cookies(
            [{"name": "logit_replica", "value": visitor, "url": f"{proxied}/"}]
        )
        phone.page.goto(f"{proxied}/join")
        phone.page.get_by_label("The code on the wall").fill(code.lower())
        phone.button("Join").click()
        phone.button("C. 3").click()
        expect(phone.page.get_by_text("Counted.")).to_be_visible()
        phone.page.close()
    expect(wall.readout("votes")).to_have_text("10")
