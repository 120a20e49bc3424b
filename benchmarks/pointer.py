"""A mouse on a virtual screen. It reports as a common one does, whether or not the page keeps up.

It needs Xvfb and libXtst. A move that is sent through DevTools instead also refocuses the page,
which takes it out of the browser's frames and costs a layout.
"""

import contextlib
import ctypes
import os
import time
from functools import cache

import numpy as np

from tests import harness

# At the display's own rate, a whole drag would fall early or late in its frames, as luck had it.
DISPLAY_RATE, MOUSE_RATE = 60, 125
LEFT_BUTTON, THIS_SCREEN, AT_ONCE = 1, -1, ctypes.c_ulong(0)
FIND_CORNER = """() => {
  window.corner = null;
  const note = (move) => (corner = [move.screenX - move.clientX, move.screenY - move.clientY]);
  addEventListener('pointermove', note, {once: true});
}"""


@contextlib.contextmanager
def chromium():
    """A browser on a screen of its own, over which a `Mouse` can move."""
    with harness.virtual_display() as display:
        os.environ["DISPLAY"] = display
        with harness.chromium("--window-position=0,0", headless=False) as browser:
            yield browser


@cache
def connection():
    """The library that fakes input, and its connection to the screen."""
    library = ctypes.CDLL("libXtst.so.6")
    library.XOpenDisplay.restype = ctypes.c_void_p
    return library, ctypes.c_void_p(library.XOpenDisplay(None))


class Mouse:
    """Its places are in the pixels of a page, which must be in the newest window."""

    def __init__(self, page):
        self.page, self.corner = page, (0, 0)
        self.xtest, self.screen = connection()
        self.move(600, 400)
        page.evaluate(FIND_CORNER)
        self.move(602, 402)
        self.corner = page.wait_for_function("corner").json_value()

    def move(self, x, y):
        x, y = round(x + self.corner[0]), round(y + self.corner[1])
        self.xtest.XTestFakeMotionEvent(self.screen, THIS_SCREEN, x, y, AT_ONCE)
        self.xtest.XFlush(self.screen)

    def press_at(self, x, y):
        self.move(x, y)
        self._set_button(down=True)

    def release(self):
        self._set_button(down=False)

    def sweep(self, route):
        """Moves past one place in each display frame. Returns the seconds."""
        times = np.arange(0, len(route) - 1, DISPLAY_RATE / MOUSE_RATE)
        xs, ys = (np.interp(times, range(len(route)), values) for values in np.transpose(route))
        began = time.perf_counter()
        for report, (x, y) in enumerate(zip(xs.tolist(), ys.tolist(), strict=True), 1):
            self.move(x, y)
            time.sleep(max(began + report / MOUSE_RATE - time.perf_counter(), 0))
        return time.perf_counter() - began

    def _set_button(self, down):
        self.xtest.XTestFakeButtonEvent(self.screen, LEFT_BUTTON, down, AT_ONCE)
        self.xtest.XFlush(self.screen)
        self.page.wait_for_timeout(50)
