"""Each of the data page's features on a small and a large table, and what large files cost."""

import io
import threading
import time

import numpy as np
import openpyxl
import pandas as pd
import psutil

from benchmarks.inputs import SEED, spreadsheet
from tests.harness import Server, Tab, chromium

# The time from a click until the page changes, or shows that it is working.
STOPWATCH = """selector => {
  const read = () => document.querySelector(selector)?.textContent, before = read();
  window.took = new Promise((resolve) => {
    let began, signed;
    for (const kind of ['pointerup', 'input'])
      addEventListener(kind, (event) => (began ??= event.timeStamp), {capture: true, once: true});
    const look = () => {
      const since = performance.now() - began, now = read();
      const isShown = (line) => line.animationName === 'le-waiting' && line.currentTime > 150;
      if (document.getAnimations().some(isShown) || document.querySelector('.stProgress'))
        signed ||= since;
      if (now && now !== before) resolve([since, signed || since]);
      else requestAnimationFrame(look);
    };
    look();
  });
}"""


def separable(rows=30_000, columns=100):
    rng = np.random.default_rng(SEED)
    X = rng.normal(size=(rows, columns)).round(3)
    frame = pd.DataFrame(X).add_prefix("x").assign(y=(X @ rng.normal(size=columns) > 0) * 1)
    return frame.to_csv(index=False).encode()


def far_cell():
    book = openpyxl.Workbook()
    for row in [["x", "y"], *([x, x % 2] for x in range(7))]:
        book.active.append(row)
    book.active["AU1048576"] = 1
    book.save(file := io.BytesIO())
    return file.getvalue()


def rest(tab):
    tab.settle()
    tab.page.wait_for_selector("[data-test-script-state=notRunning]", timeout=120_000)


def clicks(tab, rows):
    tab.open("/data").upload(spreadsheet(rows, 8))
    tab.page.get_by_text(f"of {rows:,} rows").wait_for(timeout=120_000)
    rest(tab)
    tab.page.locator("summary", has_text="Interactions").click()
    actions = {
        "probability": (".le-panels", lambda: tab.choose("view", "what-if")),
        "checks": (".le-panels", lambda: tab.choose("view", "checks")),
        "threshold": (".le-panels", lambda: tab.choose("view", "threshold")),
        "keep": (".comparison", tab.button("Keep this model, to compare with").click),
        "spline": (".equation", lambda: tab.choose("shape", "spline")),
        "interaction": (".equation", lambda: tab.choose("interacts", "site")),
    }
    times = []
    for name, (selector, action) in actions.items():
        tab.page.evaluate(STOPWATCH, selector)
        action()
        done, signed = tab.page.evaluate("window.took")
        times.append(f"{name} {done:.0f} ({signed:.0f})")
        rest(tab)
    print(f"{rows:,} rows, ms to the result (to the first sign):", ", ".join(times), flush=True)


class Memory:
    """The most that a server and its readers have held, in MB."""

    def __init__(self, server):
        self.process, self.peak, self.done = (
            psutil.Process(server.process.pid),
            0,
            threading.Event(),
        )
        threading.Thread(target=self.watch, daemon=True).start()

    def now(self):
        total = 0
        for one in [self.process, *self.process.children()]:
            try:
                total += one.memory_info().rss
            except psutil.Error:
                continue
        return total // 2**20

    def watch(self):
        while not self.done.wait(0.05) and self.process.is_running():
            self.peak = max(self.peak, self.now())


def at_once(browser, title, data, name, visitors):
    with Server() as server:
        tabs = [Tab(browser, server.url).open("/data") for _ in range(visitors)]
        memory, began = Memory(server), time.perf_counter()
        for tab in tabs:
            tab.upload(data, name)
        ends = []
        for tab in tabs:
            end = tab.page.locator(".le-message, .lead:not(:has-text('survived'))").first
            end.wait_for(timeout=300_000)
            ends.append(end.inner_text()[:16])
        took = time.perf_counter() - began
        memory.done.set()
        print(f"{visitors} × {title}: {took:.1f} s, peak {memory.peak} MB; {ends}", flush=True)
        for tab in tabs:
            tab.context.close()


def again_and_again(browser, data):
    with Server() as server:
        tab, memory, sizes = Tab(browser, server.url).open("/data"), Memory(server), []
        for _ in range(12):
            tab.upload(data)
            tab.page.wait_for_selector(".stProgress")
            tab.page.wait_for_selector("[data-test-script-state=notRunning]", timeout=120_000)
            tab.go_to("Odds", "odds")
            sizes.append(memory.now())
            tab.go_to("Your data", "data")
        memory.done.set()
        print(f"{len(data) / 2**20:.0f} MB uploaded after each visit elsewhere, MB held:", sizes)
        tab.context.close()


def main():
    with chromium() as browser:
        with Server() as server:
            tab = Tab(browser, server.url)
            for rows in (300, 100_000):
                clicks(tab, rows)
            began = tab.open("/data").upload(separable())
            tab.page.get_by_text("of 30,000 rows").wait_for(timeout=120_000)
            print(
                f"30,000 × 100, separable: {time.perf_counter() - began:.1f} s to its first result"
            )
            tab.context.close()
        at_once(browser, "a far cell", far_cell(), "far.xlsx", 4)
        at_once(browser, "a 90 MB line", b"1," * 45_000_000, "line.csv", 1)
        at_once(browser, "89 MB", spreadsheet(1_000_000), "table.csv", 6)
        again_and_again(browser, spreadsheet(560_000))


if __name__ == "__main__":
    main()
