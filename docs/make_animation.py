"""Record the README's animation: a real drag on /outliers."""

import io
from itertools import pairwise
from pathlib import Path

import numpy as np
from PIL import Image

from tests.harness import Server, Tab, chromium

LINK = "/outliers"
# From where the keen students stand: a pause, out to 14.5 hours, a pause, and home.
ROUTE = [(0, 0), (0, 0), (365, 0), (365, 0), (0, 0)]
FRAMES = [10, 34, 28, 12]

with Server() as server, chromium() as browser:
    tab = Tab(browser, server.url, size=(1240, 640)).open(LINK)
    tab.settle()
    figure = tab.page.locator(".le-figure").bounding_box()
    start = np.array(tab.centre(tab.handle("cluster")))
    tab.page.mouse.move(*start.tolist())
    tab.page.mouse.down()
    frames = []
    for (here, there), count in zip(pairwise(ROUTE), FRAMES, strict=True):
        for offset in np.linspace(here, there, count):
            tab.page.mouse.move(*(start + offset).tolist())
            tab.page.wait_for_timeout(40)
            frames.append(Image.open(io.BytesIO(tab.page.screenshot(clip=figure))).convert("RGB"))

palette = frames[50].quantize(64, Image.Quantize.FASTOCTREE)
first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
first.save(
    Path(__file__).with_name("outliers.gif"), save_all=True, append_images=rest, duration=70, loop=0
)
