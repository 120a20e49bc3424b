"""Record the README's animation: a real drag on /outliers."""

import io
from itertools import pairwise
from pathlib import Path

import numpy as np
from PIL import Image

from tests.harness import Server, Tab, chromium

LINK = "/outliers?preset=overlap"
# From where the point lies: out along its own side, across to the other class, and home.
ROUTE = [(0, 0), (440, 0), (440, 0), (440, 150), (440, 150), (0, 150), (0, 0)]
FRAMES = [26, 8, 6, 12, 22, 5]

with Server() as server, chromium() as browser:
    tab = Tab(browser, server.url, size=(1240, 640)).open(LINK)
    tab.settle()
    figure = tab.page.locator(".le-figure").bounding_box()
    start = np.array(tab.centre(tab.handle("point-15")))
    tab.page.mouse.move(*start.tolist())
    tab.page.mouse.down()
    frames = []
    for (here, there), count in zip(pairwise(ROUTE), FRAMES, strict=True):
        for offset in np.linspace(here, there, count):
            tab.page.mouse.move(*(start + offset).tolist())
            tab.page.wait_for_timeout(40)
            frames.append(Image.open(io.BytesIO(tab.page.screenshot(clip=figure))).convert("RGB"))

palette = frames[30].quantize(64, Image.Quantize.FASTOCTREE)
first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
first.save(
    Path(__file__).with_name("outliers.gif"), save_all=True, append_images=rest, duration=70, loop=0
)
