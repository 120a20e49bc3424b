"""A saved picture shows what the screen did, and says how the controls were set."""

from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image


def words_in(path):
    return " ".join(ElementTree.parse(path).getroot().itertext())


@pytest.mark.parametrize("width", [390, 820, 1280])
@pytest.mark.parametrize("dims", [2, 3])
def test_a_saved_picture_is_not_blank_and_names_its_threshold(new_tab, width, dims):
    tab = new_tab(size=(width, 844)).open(f"/boundary?dims={dims}&threshold=0.83")
    with Image.open(tab.save("PNG")) as image:
        pixels = np.asarray(image.convert("RGB"), dtype=int)
    coloured = np.ptp(pixels, axis=2) > 60
    assert coloured.mean() > 0.005
    assert "0.83" in words_in(tab.save("SVG"))


def test_a_saved_what_if_names_its_values(tab):
    tab.open("/data?example=penguins&view=what-if").settle()
    box = tab.page.locator("[data-stage] .le-field input").first
    box.fill("17.25")
    box.press("Enter")
    assert "17.25" in words_in(tab.save("SVG"))
