"""First visits and the 3D threshold against stock Streamlit; and how long a change takes."""

import time
from statistics import median

from benchmarks.drags import measure
from benchmarks.pointer import chromium
from logit_explorer.scenes.registry import LESSONS, lesson_scene
from logit_explorer.words import words
from tests.harness import Server, Tab

# From the last click or key to the first display frame at which `changed` gives another value.
STOPWATCH = """changed => {
  const read = new Function(`return ${changed}`), before = read();
  window.took = new Promise((resolve) => {
    let began;
    for (const kind of ['pointerup', 'keydown', 'input'])
      addEventListener(kind, (event) => (began ??= event.timeStamp), {capture: true, once: true});
    const look = () => {
      const now = read();
      if (now && now !== before) resolve(performance.now() - began);
      else requestAnimationFrame(look);
    };
    look();
  });
}"""
NEW_PAGE = "document.querySelector('[data-stage] text')?.closest('[data-stage]').dataset.stage"
NEW_FRAME = "document.querySelector('[data-stage]').dataset.seq"
NEW_QUESTION = "document.querySelector('.le-text.question')?.textContent"


def timed(tab, changed, action):
    tab.page.wait_for_timeout(350)
    tab.page.evaluate(STOPWATCH, changed)
    action()
    return tab.page.evaluate("window.took")


def first_visit(browser, url, path, ready):
    tab = Tab(browser, url)
    began = time.perf_counter()
    tab.open(path, ready)
    took = time.perf_counter() - began
    tab.context.close()
    return took


def over_a_slow_link(browser, server):
    """The bytes and seconds until the start page's picture, at 5 Mbit/s."""
    tab, sizes = Tab(browser, server.url), []
    devtools = tab.context.new_cdp_session(tab.page)
    devtools.send("Network.enable")
    link = {"offline": False, "latency": 20, "downloadThroughput": 625_000, "uploadThroughput": -1}
    devtools.send("Network.emulateNetworkConditions", link)
    devtools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    began = time.perf_counter()
    tab.open("/", "[data-handle]")
    took, size = time.perf_counter() - began, sum(sizes)
    tab.page.wait_for_timeout(3000)
    print(
        f"at 5 Mbit/s: a picture after {took:.1f} s and {size / 1e6:.2f} MB,"
        f" of {sum(sizes) / 1e6:.2f} MB"
    )
    tab.context.close()


def against_stock(browser, ours):
    with Server(script="benchmarks/stock.py") as stock:
        visits = [
            (
                first_visit(browser, ours.url, "/sigmoid", "[data-handle]"),
                first_visit(browser, stock.url, "/?flat=1", ".point"),
            )
            for _ in range(6)
        ]
        for title, (mine, theirs) in [
            ("cold server", visits[0]),
            ("warm server", map(median, zip(*visits[1:], strict=True))),
        ]:
            print(
                f"first visit, {title}: {mine:.2f} s against {theirs:.2f} s,",
                f"{theirs / mine:.1f} times as fast",
            )
        tab = Tab(browser, stock.url).open("/", ".js-plotly-plot canvas")
        tab.page.get_by_role("slider").focus()
        title = "document.querySelector('.gtitle')?.textContent"
        theirs = 1000 / median(
            timed(tab, title, lambda: tab.page.keyboard.press("ArrowRight")) for _ in range(12)
        )
        tab.context.close()
    tab = Tab(browser, ours.url).open("/boundary?dims=3")
    tab.settle()
    mine = measure(tab, tab.slider("threshold")).rate
    print(
        f"3D threshold: {mine:.0f} updates a second against {theirs:.1f}, {mine / theirs:.0f} times"
    )
    tab.context.close()


def changes(browser, server):
    tab = Tab(browser, server.url).open("/")
    times = {"page, first time": {}, "page": {}, "preset": {}, "step": {}, "question": {}}
    for kind in ("page, first time", "page"):
        for page in [*list(LESSONS)[1:], "data", "start"]:
            times[kind][page] = timed(
                tab, NEW_PAGE, lambda page=page: tab.go_to(words("en", page)("tab"))
            )
    for lesson in LESSONS:
        tab.open("/" if lesson == "start" else f"/{lesson}")
        presets = tab.page.locator("select[name=preset] option").evaluate_all(
            "all => all.map(o => o.value)"
        )
        for name in [*presets[1:], presets[0]]:
            times["preset"][f"{lesson} {name}"] = timed(
                tab, NEW_FRAME, lambda name=name: tab.choose("preset", name)
            )
        for step in range(min(len(lesson_scene(lesson).clicker_stops()) - 1, 7)):
            times["step"][f"{lesson} {step}"] = timed(
                tab, NEW_FRAME, lambda: tab.page.keyboard.press("PageDown")
            )
    tab.open("/quiz?seed=1&count=30", ".le-text.question")
    for number in range(25):
        times["question"][number] = timed(tab, NEW_QUESTION, tab.button("Skip").click)
    for kind, taken in times.items():
        slowest = sorted(taken, key=taken.get)[::-1][:3]
        worst = ", ".join(f"{name} {taken[name]:.0f}" for name in slowest)
        print(f"change of {kind}: median {median(taken.values()):.0f} ms; slowest: {worst}")


def main():
    with Server() as server, chromium() as browser:
        against_stock(browser, server)
        over_a_slow_link(browser, server)
        changes(browser, server)


if __name__ == "__main__":
    main()
