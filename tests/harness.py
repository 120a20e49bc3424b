"""A real server and a real Chromium, for the browser tests, the benchmarks and the animation."""

import contextlib
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parent.parent
READY = "[data-stage] svg text, [data-stage] .le-text"
STARTING = ".le-progress:not([hidden])"
UNWANTED_FEATURES = (
    # Each new window would spend seconds of a core on loading its address bar's popups.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup"),
    # Playwright's own list, which ours replaces: what calls out, and what upsets automation.
    *("AimEnabled", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying"),
    *("OptimizationHints", "PreconnectToSearch", "HttpsUpgrades", "PaintHolding"),
    *("HttpsFirstBalancedModeAutoEnable", "ThirdPartyStoragePartitioning"),
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "AvoidCorsURLLoaderRestartOnRedirect"),
    *("DestroyProfileOnBrowserClose", "SuppressFullscreenFromUnfocusedView"),
)
expect.set_options(timeout=15_000)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    def __init__(self, *flags, script="app.py", base="", command=None, cwd=ROOT, env=None):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}{base}"
        self.command = (
            [*command, "--port", str(self.port)]
            if command
            else [sys.executable, "-m", "streamlit", "run", script, f"--server.port={self.port}"]
        ) + list(flags)
        self.cwd = cwd
        self.env = os.environ | {"STREAMLIT_SERVER_HEADLESS": "true"} | (env or {})

    def start(self):
        self.process = subprocess.Popen(
            self.command, cwd=self.cwd, env=self.env, stdout=subprocess.DEVNULL
        )
        wait_until_up(f"{self.url}/_stcore/health")
        return self

    def stop(self):
        self.process.kill()
        self.process.wait()

    __enter__ = start

    def __exit__(self, *_):
        self.stop()


def wait_until_up(url):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(600):
        with contextlib.suppress(OSError), direct.open(url, timeout=5):
            return
        time.sleep(0.1)
    raise TimeoutError(url)


@contextlib.contextmanager
def virtual_display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield f":{process.stdout.readline().strip()}"
        finally:
            process.terminate()


@contextlib.contextmanager
def chromium(*flags, headless=True):
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    quiet = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
    quiet.append(f"--disable-features={','.join(UNWANTED_FEATURES)}")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=path, args=[*quiet, *flags], headless=headless
        )
        yield browser
        browser.close()


class Tab:
    """One visitor, with the gestures that a person has."""

    def __init__(self, browser, url, size=(1280, 720), **options):
        viewport = {"width": size[0], "height": size[1]}
        self.context = browser.new_context(viewport=viewport, **options)
        self.page = self.context.new_page()
        self.url = url
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error))

    def open(self, path, ready=READY):
        self.page.goto(self.url + path)
        self.page.wait_for_selector(ready)
        return self

    def go_to(self, tab, stage=None):
        self.page.get_by_test_id("stTopNavLink").get_by_text(tab, exact=True).first.click()
        if stage:
            self.page.wait_for_selector(f"[data-stage={stage}] svg text")

    def readout(self, name):
        return self.page.locator(f'[data-readout="{name}"]')

    def number(self, name):
        return float(self.readout(name).inner_text().replace("−", "-"))

    def handle(self, key):
        return self.page.locator(f'[data-handle="{key}"]')

    def slider(self, name):
        return self.page.locator(f"input[type=range][name={name}]")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def choose(self, name, value):
        menu, button = f"select[name={name}]", f'[data-control={name}] [value="{value}"]'
        control = self.page.locator(f"{menu}, {button}")
        if control.evaluate("node => node.localName") == "select":
            control.select_option(value)
        else:
            control.click(force=True)

    def centre(self, target):
        """Where one would point: a handle's knob, or a slider's thumb."""
        target.scroll_into_view_if_needed()
        return target.evaluate(
            """node => {
              const knob = node.querySelector('.le-knob[d]');
              const {left, top, width, height} = (knob ?? node).getBoundingClientRect();
              if (node.type !== 'range') return [left + width / 2, top + height / 2];
              const share = (node.value - node.min) / (node.max - node.min);
              return [left + 9 + share * (width - 18), top + height / 2];
            }"""
        )

    def hold(self, target, dx, dy=0, steps=8):
        """Drag without letting go."""
        x, y = self.centre(target)
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + dx, y + dy, steps=steps)

    def drag(self, target, dx, dy=0):
        self.hold(target, dx, dy)
        self.page.mouse.up()
        self.settle()

    def settle(self):
        """Wait until the stage has its last frame, and the page has been told."""
        self.page.wait_for_selector("[data-unsaved], [data-stage][aria-busy]", state="detached")
        self.page.wait_for_selector(
            ".le-chart-status:visible:not(:has(button:visible))", state="detached"
        )
        self.page.wait_for_timeout(50)
        self.wait_for_host()

    def wait_for_host(self):
        self.page.wait_for_selector("[data-test-script-state=notRunning]")

    def upload(self, data, name="table.csv"):
        """Choose a file on the data page. Returns the time at which it was chosen."""
        self.page.get_by_text("Upload", exact=True).first.click()
        chooser = self.page.locator("input[type=file]")
        chooser.wait_for(state="attached")
        self.folder = tempfile.TemporaryDirectory()
        path = Path(self.folder.name, name)
        path.write_bytes(data)
        began = time.perf_counter()
        chooser.set_input_files(path)
        return began

    def save(self, kind):
        """Choose from the Save menu. Returns the path of the downloaded file."""
        self.settle()
        self.page.locator(".le-save summary").click()
        with self.page.expect_download() as download:
            self.button(kind).click()
        return download.value.path()

    def numbers(self):
        return self.page.locator("[data-readout]").all_inner_texts()


class BareTab(Tab):
    """A visitor to an embed, or to the offline file, whose `url` then ends in #."""

    def open(self, path, ready=READY):
        self.page.goto(self.url + path)
        self.page.wait_for_selector("[data-stage]", state="attached")
        self.wait_for_host()
        self.page.wait_for_selector(ready)
        return self

    def wait_for_host(self):
        self.page.wait_for_selector(STARTING, state="detached", timeout=90_000)


def offline_file():
    """Build the offline file, unless it is newer than all that it is made from."""
    path = ROOT / "dist/logit-explorer.html"
    sources = [file for file in ROOT.glob("logit_*/**/*.*") if file.suffix != ".pyc"]
    if not path.exists() or path.stat().st_mtime < max(file.stat().st_mtime for file in sources):
        subprocess.run([sys.executable, "-m", "logit_explorer.hosts.offline"], cwd=ROOT, check=True)
    return path
