"""Redraws under a real pointer, for every 2D handle and slider."""

import time

import numpy as np

from benchmarks.inputs import spreadsheet
from tests.harness import Server, Tab, chromium

MOVES = 150
CROWD = "".join(f"{k * 0.11:.2f}{'ab'[(k * 37 % 100) < k // 2]}" for k in range(200))
LINKS = {
    "/": None,
    "/odds": None,
    "/odds?view=weight": None,
    "/sigmoid": None,
    "/outliers": None,
    f"/outliers?residuals=1&points={CROWD}": "/outliers, 200 points",
    "/boundary?dims=1&data=cancer": None,
    "/boundary": None,
    "/boundary?data=cancer": None,
    "/boundary?data=cancer&squares=1": None,
    "/boundary?view=probability": None,
    "/boundary?dims=3&data=cancer": None,
    "/bayes": None,
    "/bayes?preset=unequal": None,
    "/training": None,
    "/training?view=surface": None,
    "/sklearn": None,
    "/sklearn?preset=default": None,
    "/sklearn?preset=weights&solver=liblinear": None,
    "/sklearn?preset=classes": None,
    "/data?view=threshold": None,
}
# Notes when each pointer move was made, and each display frame that shows a newer picture.
WATCH = """() => {
  const stage = document.querySelector('[data-stage]');
  const {channel} = stage.parentElement.view;
  const log = (window.log = {moves: [], paints: []});
  let moved = 0, shown = channel.confirmed;
  addEventListener('pointermove', (event) => (moved = event.timeStamp), true);
  channel.push = (event) => {
    Object.getPrototypeOf(channel).push.call(channel, event);
    log.moves.push([channel.seq, moved]);
  };
  const frame = () => {
    if (channel.confirmed > shown) log.paints.push([channel.confirmed, performance.now()]);
    shown = channel.confirmed;
    if (window.log === log) requestAnimationFrame(frame);
  };
  frame();
}"""


def measure(tab, target):
    """Redraws a second, their share of the pointer's moves, and the 95th percentile of lag."""
    if "orbits" in (target.get_attribute("class") or ""):
        box = target.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    else:
        x, y = tab.centre(target)
    # A slider at one end can only be moved the other way.
    way = 1 if target.evaluate("node => node.value === node.min") else -1
    tab.page.evaluate(WATCH)
    tab.page.mouse.move(x, y)
    tab.page.mouse.down()
    began = time.perf_counter()
    for move in range(1, MOVES + 1):
        swing = 5 * abs((move + 8) % 16 - 8)
        tab.page.mouse.move(x + way * swing, y - swing / 2)
    elapsed = time.perf_counter() - began
    tab.page.wait_for_timeout(150)
    log = tab.page.evaluate("window.log")
    tab.page.mouse.up()
    tab.settle()
    tab.button("Undo").click(force=True)
    tab.settle()
    moves, paints = np.array(log["moves"]), np.array(log["paints"])
    drawn = np.searchsorted(paints[:, 0], moves[:, 0]).clip(max=len(paints) - 1)
    lag = paints[drawn, 1] - moves[:, 1]
    return len(paints) / elapsed, len(paints) / len(moves), np.percentile(lag, 95)


def report(tab, title):
    results = {}
    targets = "[data-handle]:not(.member), [data-handle=point-7], [data-stage] input[type=range]"
    names = tab.page.locator(targets).evaluate_all(
        "all => all.map(n => n.name ? `[name=${n.name}]` : `[data-handle=${n.dataset.handle}]`)"
    )
    for name in names:
        results[name] = measure(tab, tab.page.locator(name))
    rate, share, lag = np.array(list(results.values())).T
    print(
        f"{title:42} {len(names)} controls, worst: {rate.min():.0f}/s, {share.min():.0%} of moves,"
        f" p95 {lag.max():.0f} ms ({names[share.argmin()]})",
        flush=True,
    )


def main():
    with Server() as server, chromium() as browser:
        tab = Tab(browser, server.url, reduced_motion="reduce")
        for link, title in LINKS.items():
            tab.open(link).settle()
            report(tab, title or link)
        tab.open("/data").upload(spreadsheet(1_000_000))
        tab.page.get_by_text("of 1,000,000 rows").wait_for(timeout=120_000)
        tab.choose("view", "threshold")
        tab.settle()
        report(tab, "/data, 1,000,000 rows")
        tab.button("Open on Boundary").click()
        tab.page.wait_for_selector("[data-stage=boundary] text")
        tab.settle()
        report(tab, "/boundary, 1,000,000 rows")


if __name__ == "__main__":
    main()
