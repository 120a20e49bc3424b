"""Redraws under a real pointer, for every handle and slider, over loopback."""

import random
from typing import NamedTuple

import numpy as np

from benchmarks.inputs import spreadsheet
from benchmarks.pointer import DISPLAY_RATE, Mouse, chromium
from tests.harness import Server, Tab

MOVES = 120
SWING_MOVES, MOST_STRIDE = 11, 7  # Moves from one end of a swing to the other; pixels in a move.
CROWD = "".join(f"{k * 0.11:.2f}{'ab'[(k * 37 % 100) < k // 2]}" for k in range(200))
LINKS = {
    "/": None,
    "/odds": None,
    "/odds?preset=team": None,
    "/sigmoid?preset=standard": None,
    "/outliers": None,
    f"/outliers?residuals=1&points={CROWD}": "/outliers, 200 points",
    "/boundary": None,
    "/boundary?data=cancer": None,
    "/boundary?data=cancer&squares=1": None,
    "/bayes?preset=unequal": None,
    "/training": None,
    "/overfit": None,
    "/overfit?v=2&preset=penalised": None,
    "/sklearn": None,
    "/sklearn?preset=classes": None,
    "/data?example=wdbc&view=threshold": None,
}
SOLID_LINKS = (
    "/boundary?dims=3",
    "/boundary?dims=3&data=cancer",
    "/boundary?view=probability",
    "/training?view=surface",
)
CONTROLS = ".le-handle:not(.member), [data-handle=point-7], [data-stage] input[type=range]"
# Pixels to the farther end of a slider, negative if that is the left. Past its end nothing moves.
ROOM = """node => {
  if (node.type !== 'range') return -1000;
  const share = (node.value - node.min) / (node.max - node.min);
  return (share < 0.5 ? 1 - share : -share) * (node.offsetWidth - 24);
}"""
# Notes when each pointer move was made, and each display frame that shows a newer picture.
WATCH = """() => {
  const root = document.querySelector('[data-stage]');
  const {channel} = root.parentElement.view.stage;
  const chart = root.querySelector('.le-chart');
  const drawn = () => (chart ? Number(chart.dataset.drawn) : channel.confirmed);
  const log = (window.log = {moves: [], paints: []});
  let moves = [], newest = 0, shown = drawn();
  // The browser may hand over several moves as one, and each counts from when it was made.
  // It hands each over twice, and the first time counts.
  const note = (event) => {
    moves = event.getCoalescedEvents().filter(({timeStamp}) => timeStamp > newest);
    newest = Math.max(newest, event.timeStamp);
  };
  for (const kind of ['pointerrawupdate', 'pointermove']) addEventListener(kind, note, true);
  channel.push = (event) => {
    Object.getPrototypeOf(channel).push.call(channel, event);
    for (const {timeStamp} of moves) log.moves.push([channel.seq, timeStamp]);
  };
  const frame = () => {
    if (drawn() > shown) log.paints.push([drawn(), performance.now()]);
    shown = drawn();
    if (window.log === log) requestAnimationFrame(frame);
  };
  frame();
}"""


class Measured(NamedTuple):
    rate: float  # Redraws a second.
    usual_lag: float  # The median, in ms.
    lag: float  # The 95th percentile.
    script: float  # The browser's JavaScript for each redraw, in ms.
    size: float  # Bytes from the server for each redraw; 0 with no relay to count them.


def script_seconds(devtools):
    metrics = devtools.send("Performance.getMetrics")["metrics"]
    return next(metric["value"] for metric in metrics if metric["name"] == "ScriptDuration")


def swing(move, length):
    """Counts from 0 up to `length` and down again, over and over."""
    return abs((move + length) % (2 * length) - length)


def measure(tab, target, relay=None):
    # The last Undo may have scrolled this control under the header.
    tab.page.get_by_test_id("stMain").evaluate("page => page.scrollTo(0, 0)")
    x, y = tab.centre(target)
    stride = min(max(target.evaluate(ROOM) / SWING_MOVES, -MOST_STRIDE), MOST_STRIDE)
    stride *= random.uniform(0.8, 1)  # Or the server would remember a repeated drag's frames.
    devtools = tab.context.new_cdp_session(tab.page)
    devtools.send("Performance.enable")
    mouse = Mouse(tab.page)
    tab.page.evaluate(WATCH)
    mouse.press_at(x, y)
    script, sent = script_seconds(devtools), relay.stage_bytes if relay else 0
    # Two swings that never line up, so that no frame repeats an earlier one.
    route = [
        (x + stride * swing(move, SWING_MOVES), y - 3 * swing(move, 7))
        for move in range(1, MOVES + 1)
    ]
    elapsed = mouse.sweep(route)
    tab.page.wait_for_timeout(300)
    script = script_seconds(devtools) - script
    sent = relay.stage_bytes - sent if relay else 0
    log = tab.page.evaluate("window.log")
    mouse.release()
    tab.settle()
    tab.button("Undo").click(force=True)
    tab.settle()
    devtools.detach()
    moves, paints = np.array(log["moves"]), np.array(log["paints"])
    drawn = np.searchsorted(paints[:, 0], moves[:, 0]).clip(max=len(paints) - 1)
    lags = np.percentile(paints[drawn, 1] - moves[:, 1], [50, 95])
    return Measured(len(paints) / elapsed, *lags, 1000 * script / len(paints), sent / len(paints))


def report(tab, title, relay=None, only=CONTROLS, round_trip=0):
    """Prints the worst of each figure, over all of the page's controls."""
    tab.settle()
    tab.page.wait_for_load_state("networkidle")  # The prose's formulas come after the picture.
    tab.page.wait_for_timeout(500)
    names = tab.page.locator(only).evaluate_all(
        "all => all.map(n => n.name ? `[name=${n.name}]` : `[data-handle=${n.dataset.handle}]`)"
    )
    names = [name for name in names if "degree" not in name]  # Six values make no rate.
    results = [measure(tab, tab.page.locator(name), relay) for name in names]
    # A slider's frames are remembered, so a repeat may be faster than a server's first drag.
    first_rate = min(result.rate for result in results)
    # One stall of the machine spoils a drag of two seconds, so a poor one is the median of three.
    for place, (name, first) in enumerate(zip(names, results, strict=True)):
        if first.rate < DISPLAY_RATE - 1.5 or first.lag > round_trip + 35:
            again = [measure(tab, tab.page.locator(name), relay) for _ in range(2)]
            results[place] = np.median([first, *again], axis=0)
    rate, usual, lag, script, size = np.array(results).T
    line = f"{rate.min():.0f}/s ({names[rate.argmin()]}), at first {first_rate:.0f}/s"
    line += f", lag {usual.max():.0f} ms, p95 {lag.max():.0f} ms"
    line += f", script {script.max():.1f} ms" + (f", {size.max():.0f} B a frame" if relay else "")
    print(f"{title:42} {line}", flush=True)


def main():
    with Server() as server, chromium() as browser:
        tab = Tab(browser, server.url, reduced_motion="reduce")
        for link, title in LINKS.items():
            report(tab.open(link), title or link)
        for link in SOLID_LINKS:
            report(tab.open(link), link, only="input[name=threshold], input[name=rate]")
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
