"""A pointer that moves at the display's rate, whether or not the page keeps up, as a hand does.

It talks to Chromium directly. Playwright's mouse waits for each move to be handled, and its two
processes would take a seventh of each frame from the browser and server that are being timed.
"""

import json
import time

from websockets.sync.client import connect

from tests import harness

DISPLAY_RATE = 60
PORT = harness.free_port()


def chromium():
    """A browser in which `sweep` can move the pointer. It listens on 127.0.0.1 alone."""
    return harness.chromium(f"--remote-debugging-port={PORT}")


def sweep(devtools, route):
    """Moves the pressed pointer to each place in turn, and returns the seconds that took."""
    page = devtools.send("Target.getTargetInfo")["targetInfo"]["targetId"]
    address = f"ws://127.0.0.1:{PORT}/devtools/page/{page}"
    with connect(address, proxy=None, compression=None, max_queue=None) as browser:
        began = time.perf_counter()
        for move, (x, y) in enumerate(route, 1):
            event = {"type": "mouseMoved", "x": x, "y": y, "button": "left", "buttons": 1}
            command = {"id": move, "method": "Input.dispatchMouseEvent", "params": event}
            browser.send(json.dumps(command))
            time.sleep(max(began + move / DISPLAY_RATE - time.perf_counter(), 0))
        elapsed = time.perf_counter() - began
        for _ in route:
            browser.recv()
    return elapsed
