"""Firefox and WebKit, driven by Selenium."""

import contextlib
import os
import shutil
from pathlib import Path

import psutil
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from streamlit import file_util
from urllib3.exceptions import ReadTimeoutError

from tests.harness import READY, ROOT, STARTING, Server, virtual_display

# Given a driver's path, Selenium fetches and reports nothing. These make sure of it.
os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")

COMMAND_SECONDS = 45  # WebKit's driver would wait for ever on a page that has frozen.
GECKODRIVER = shutil.which("geckodriver") or shutil.which(ROOT / ".tools/bin/geckodriver")
TOOLS = {
    "firefox": {
        "Firefox": shutil.which("firefox-esr") or shutil.which("firefox"),
        "geckodriver": GECKODRIVER,
    },
    "webkit": {
        "WebKitWebDriver": shutil.which("WebKitWebDriver"),
        "MiniBrowser": next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None),
        "Xvfb": shutil.which("Xvfb"),
    },
}
NO_BACKGROUND_NETWORKING = {
    "app.normandy.enabled": False,
    "app.update.auto": False,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    # Whatever is left can find no host.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
}
LISTENER = """<script>
  window.uncaught = [];
  addEventListener("error", ({ message }) => uncaught.push(message));
  addEventListener("unhandledrejection", ({ reason }) => uncaught.push(String(reason)));
</script>"""
# Refuses every request that would leave the page, and counts it as an error.
NO_REQUESTS = """<meta http-equiv="Content-Security-Policy"
  content="default-src blob: data: 'unsafe-inline' 'unsafe-eval'">
<script>
  addEventListener("securitypolicyviolation", ({ blockedURI }) => uncaught.push(blockedURI));
</script>"""
SERVE_WITH_OTHER_FILES = """
import os
from streamlit import file_util
from streamlit.web import cli
file_util.get_static_dir = lambda: os.environ["STATIC_FILES"]
cli.main(prog_name="streamlit")
"""


def listening_server(folder):
    """WebKit's driver reports no script errors, so the page is served with a listener in it."""
    shutil.copytree(file_util.get_static_dir(), folder, dirs_exist_ok=True)
    page = folder / "index.html"
    page.write_text(page.read_text("utf-8").replace("<head>", f"<head>{LISTENER}"), "utf-8")
    server = Server(env={"STATIC_FILES": str(folder)})
    server.command[1:3] = ["-c", SERVE_WITH_OTHER_FILES]  # In place of -m streamlit.
    return server


def listening_file(path, folder):
    """A copy of the offline file that logs its errors, and may ask for nothing."""
    copy = folder / path.name
    page = path.read_text("utf-8").replace("<title>", f"{LISTENER}{NO_REQUESTS}<title>", 1)
    copy.write_text(page, "utf-8")
    return copy


def environment(home):
    """Profiles, caches and downloads all go to a scratch folder."""
    usual = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    return usual | {"HOME": str(home)}


@contextlib.contextmanager
def firefox(home):
    options = webdriver.FirefoxOptions()
    options.binary_location = TOOLS["firefox"]["Firefox"]
    options.add_argument("-headless")
    preferences = NO_BACKGROUND_NETWORKING | {
        "browser.download.dir": str(home),
        "browser.download.folderList": 2,
        "browser.download.alwaysOpenPanel": False,
    }
    for name, value in preferences.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(str(GECKODRIVER), env=environment(home))
    with webdriver.Firefox(options, service) as driver:
        yield driver


class EngineFailureError(Exception):
    """The process that runs WebKit's page has crashed, or no longer answers."""


@contextlib.contextmanager
def webkit(home):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(TOOLS["webkit"]["MiniBrowser"])
    options.add_argument("--automation")
    with virtual_display() as display:
        env = environment(home) | {"DISPLAY": display, "GDK_BACKEND": "x11"}
        path = TOOLS["webkit"]["WebKitWebDriver"]
        service = webdriver.WebKitGTKService(path, env=env)
        with webdriver.WebKitGTK(options, service) as driver:
            driver.command_executor.client_config.timeout = COMMAND_SECONDS
            try:
                yield driver
            except Exception as error:
                if isinstance(error, ReadTimeoutError) or not page_processes(driver):
                    raise EngineFailureError(repr(error)) from error
                raise


def page_processes(driver):
    started = psutil.Process(driver.service.process.pid).children(recursive=True)
    pages = [process for process in started if process.name().startswith("WebKitWebProc")]
    return [process for process in pages if process.status() != psutil.STATUS_ZOMBIE]


BROWSERS = {"firefox": firefox, "webkit": webkit}


class Visitor:
    def __init__(self, driver, url, home):
        self.driver, self.url, self.home = driver, url, home
        driver.set_window_size(1280, 860)

    def until(self, condition, message=""):
        wait = WebDriverWait(self.driver, 30, 0.05, [StaleElementReferenceException])
        return wait.until(lambda _: condition(), message)

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector):
        return self.until(lambda: self.all(selector), f"nothing matches {selector}")[0]

    def open(self, path):
        self.driver.get(self.url + path)
        self.find(READY)
        self.find("[data-test-script-state=notRunning]")
        # Streamlit's widgets are taller than their placeholders, and push the stage down.
        self.until(lambda: not self.all("[data-testid=stSkeleton]"))

    def numbers(self):
        script = "return [...document.querySelectorAll('[data-readout]')].map(n => n.textContent)"
        return self.driver.execute_script(script)

    @contextlib.contextmanager
    def holding(self, target, dx, dy):
        """Drag from an element's middle, and let go only at the end of the block."""
        actions = ActionChains(self.driver, duration=20).click_and_hold(target)
        for _ in range(4):
            actions.move_by_offset(dx // 4, dy // 4)
        actions.perform()
        try:
            yield
        finally:
            ActionChains(self.driver).release().perform()

    def save(self, kind):
        self.find(".le-save summary").click()
        next(button for button in self.all(".le-save button") if button.text == kind).click()

        def finished():
            # Firefox holds the name with an empty file until the download is whole.
            return [path for path in self.home.rglob(f"*.{kind.lower()}") if path.stat().st_size]

        return self.until(finished, f"no {kind} was saved")[0]

    def new_errors(self):
        return self.driver.execute_script("return uncaught.splice(0)")


class FileVisitor(Visitor):
    """Its `url` is the offline file's, and ends in #."""

    def open(self, path):
        self.driver.get(self.url + path)
        self.find(f"[data-stage={path[1:].partition('?')[0] or 'start'}]")
        self.until(lambda: not self.all(STARTING), "Python did not start")
        self.find(READY)
