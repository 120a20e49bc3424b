"""The offline file and an embed: their weight, how soon they can be dragged, and how smoothly."""

from statistics import median

from benchmarks.drags import MOVES
from benchmarks.pointer import Mouse, chromium
from logit_explorer.hosts.offline.site import PAGES
from logit_explorer.scenes.registry import LESSONS
from tests.harness import READY, STARTING, BareTab, Server, offline_file

OPENINGS = 5
# Notes the first display frame with a picture, and the first in which a drag would be answered.
TIMES = f"""{{
  window.times = {{}};
  let connected = location.protocol === "file:";
  window.WebSocket = class extends WebSocket {{
    constructor(url) {{
      super(url);
      this.addEventListener("message", () => (connected = true));
    }}
  }};
  const frame = () => {{
    if (document.querySelector("{READY}")) times.picture ??= performance.now();
    if (times.picture && connected && !document.querySelector("{STARTING}")) {{
      times.draggable = performance.now();
    }} else requestAnimationFrame(frame);
  }};
  requestAnimationFrame(frame);
}}"""
COUNT_REDRAWS = """() => {
  const root = document.querySelector("[data-stage]");
  let shown = root.dataset.seq;
  window.redraws = 0;
  const frame = () => {
    if (root.dataset.seq !== shown) redraws++;
    shown = root.dataset.seq;
    if (root.isConnected) requestAnimationFrame(frame);
  };
  frame();
}"""


def report_opening(browser, title, url):
    times = []
    for _ in range(OPENINGS):
        tab = BareTab(browser, url)
        tab.page.add_init_script(TIMES)
        tab.page.goto(url, wait_until="commit")
        times.append(tab.page.wait_for_function("window.times?.draggable && times").json_value())
        sent = tab.page.evaluate("performance.getEntriesByType('navigation')[0].encodedBodySize")
        tab.context.close()
    picture, draggable = (median(each[key] for each in times) for key in ("picture", "draggable"))
    print(f"{title:18} {sent / 1000:,.0f} kB, picture {picture:.0f} ms, drag {draggable:.0f} ms")


def redraws_a_second(tab):
    x, y = tab.centre(tab.page.locator("[data-handle]").last)
    tab.page.evaluate(COUNT_REDRAWS)
    mouse = Mouse(tab.page)
    mouse.press_at(x, y)
    route = [(x - 5 * abs(move % 22 - 11), y - 3 * abs(move % 14 - 7)) for move in range(MOVES)]
    elapsed = mouse.sweep(route)
    redraws = tab.page.evaluate("redraws")
    mouse.release()
    return redraws / elapsed


def main():
    path = offline_file()
    print(f"{path.name}: {path.stat().st_size / 1e6:.1f} MB")
    with chromium() as browser:
        report_opening(browser, "The file", f"{path.as_uri()}#/outliers")
        tab = BareTab(browser, f"{path.as_uri()}#", reduced_motion="reduce")
        for lesson in (page for page in PAGES if page in LESSONS):
            tab.open(f"/{lesson}", f"[data-stage={lesson}] svg text").settle()
            print(f"#/{lesson:16} {redraws_a_second(tab):.0f}/s", flush=True)
        tab.context.close()
        with Server() as server:
            report_opening(browser, "/embed/outliers", f"{server.url}/embed/outliers")


if __name__ == "__main__":
    main()
