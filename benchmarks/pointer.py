"""A pointer that reports as a common mouse does, whether or not the page keeps up.

It talks to Chromium directly. Playwright's mouse waits for each move to be handled, and its two
processes would take a seventh of each frame from the browser and server that are being timed.
"""

import json
import time

import numpy as np
from websockets.sync.client import connect

from tests import harness

# At the display's own rate, a whole drag would fall early or late in its frames, as luck had it.
DISPLAY_RATE, MOUSE_RATE = 60, 125
PORT = harness.free_port()


def chromium():
    """A browser in which `sweep` can move the pointer. It listens on 127.0.0.1 alone."""
    return harness.chromium(f"--remote-debugging-port={PORT}")


def sweep(devtools, route):
    """Moves the pressed pointer past one place in each display frame. Returns the seconds."""
    times = np.arange(0, len(route) - 1, DISPLAY_RATE / MOUSE_RATE)
    xs, ys = (np.interp(times, range(len(route)), values) for values in np.transpose(route))
    reports = list(zip(xs.tolist(), ys.tolist(), strict=True))
    page = devtools.send("Target.getTargetInfo")["targetInfo"]["targetId"]
    address = f"ws://127.0.0.1:{PORT}/devtools/page/{page}"
    with connect(address, proxy=None, compression=None, max_queue=None) as browser:
        began = time.perf_counter()
        for move, (x, y) in enumerate(reports, 1):
            event = {"type": "mouseMoved", "x": x, "y": y, "button": "left", "buttons": 1}
            command = {"id": move, "method": "Input.dispatchMouseEvent", "params": event}
            browser.send(json.dumps(command))
            time.sleep(max(began + move / MOUSE_RATE - time.perf_counter(), 0))
        elapsed = time.perf_counter() - began
        for _ in reports:
            browser.recv()
    return elapsed
