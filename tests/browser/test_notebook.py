"""The widget in a real JupyterLab."""

import json
import os
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.harness import ROOT, free_port, wait_until_up

CELLS = [
    'from logit_explorer import notebook\nstage = notebook.show("outliers", far=7)\nstage',
    'print("dragged right:", stage.state.far > 8)\nstage.update(far=14)',
    'notebook.show("boundary", dims=3)',
]
QUIET = {
    "ServerApp": {"ip": "127.0.0.1", "allow_root": True, "open_browser": False, "log_level": 50},
    "IdentityProvider": {"token": "test"},
    "LabApp": {
        "news_url": None,
        "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "extension_manager": "readonly",
    },
}


@pytest.fixture
def lab(tmp_path):
    """The address of a notebook that holds the cells."""
    blank = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    notebook = {
        "cells": [blank | {"source": source} for source in CELLS],
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        "nbformat": 4,
        "nbformat_minor": 4,
    }
    (tmp_path / "lesson.ipynb").write_text(json.dumps(notebook))
    (tmp_path / "quiet.json").write_text(json.dumps(QUIET))
    port = free_port()
    command = [sys.executable, "-m", "jupyterlab", f"--port={port}", "--config=quiet.json"]
    env = os.environ | {"HOME": str(tmp_path), "PYTHONPATH": str(ROOT)}
    with subprocess.Popen(command, cwd=tmp_path, env=env) as process:
        try:
            wait_until_up(f"http://127.0.0.1:{port}/api")
            yield f"http://127.0.0.1:{port}/lab/tree/lesson.ipynb?token=test"
        finally:
            process.terminate()


def run_cell(page, place):
    page.locator(".jp-Notebook .cm-content").nth(place).click()
    page.keyboard.press("Control+Enter")


def test_a_drag_reaches_python_and_python_moves_the_picture(lab, new_tab):
    tab = new_tab(lab, size=(1280, 1000)).open("", ".jp-Notebook .cm-content")
    page = tab.page
    page.get_by_text("| Idle").wait_for(timeout=60_000)
    run_cell(page, 0)
    output = page.frame_locator(".jp-OutputArea iframe >> nth=0")
    cluster, number = output.locator("[data-handle]").last, output.locator("[data-readout]").first
    before = number.inner_text()
    cluster.locator(".le-knob").hover(force=True)
    knob = cluster.locator(".le-knob").bounding_box()
    page.mouse.down()
    page.mouse.move(knob["x"] + 120, knob["y"], steps=8)
    expect(number).not_to_have_text(before)
    page.mouse.up()
    expect(output.locator("[aria-busy]")).to_have_count(0)
    dragged = number.inner_text()

    run_cell(page, 1)
    expect(page.get_by_text("dragged right: True")).to_be_visible()
    expect(number).not_to_have_text(dragged)
    expect(cluster).to_have_attribute("aria-valuenow", "14")

    run_cell(page, 2)
    solid = page.frame_locator(".jp-OutputArea iframe >> nth=1")
    expect(solid.locator(".le-chart[data-drawn] canvas")).to_be_visible(timeout=30_000)
