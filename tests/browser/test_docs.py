"""The docs' links open, and the recipe for a lesson works."""

import re
import shutil
from itertools import pairwise

from playwright.sync_api import expect

from tests.harness import ROOT, Server
from tests.test_docs import PAGES, blocks


def test_every_link_in_the_docs_opens(tab):
    text = "".join(page.read_text("utf-8") for page in PAGES.values())
    links = re.findall(r"\(http://127.0.0.1:8501(\S+?)\)", text)
    assert len(links) >= 3
    for link in links:
        tab.open(link).settle()
        expect(tab.page.locator(".le-message")).to_have_count(0)
        if step := re.search(r"step=(\d+)", link):
            expect(tab.page.locator(".le-place")).to_contain_text(f"{step[1]} /")


def add_lines(folder, diff):
    """Put each of a diff's added lines after the line that the diff shows before it."""
    heading, *lines = diff.splitlines(keepends=True)
    path = folder / heading.split()[1]
    text = path.read_text("utf-8")
    for before, line in pairwise(lines):
        if line.startswith("+"):
            assert text.count(before[1:]) == 1, before
            text = text.replace(before[1:], before[1:] + line[1:])
    path.write_text(text, "utf-8")


def test_the_recipes_for_a_lesson_and_a_language_work(new_tab, tmp_path):
    for folder in (".streamlit", "pages", "logit_core", "logit_explorer"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "app.py", tmp_path)
    for code in blocks("architecture.md", "python"):
        (tmp_path / code.split()[1]).write_text(code, "utf-8")
    for diff in blocks("architecture.md", "diff"):
        add_lines(tmp_path, diff)
    words = tmp_path / "logit_explorer/words"
    for catalogue in words.glob("*.toml"):
        catalogue.write_text(
            catalogue.read_text("utf-8") + blocks("architecture.md", "toml")[0], "utf-8"
        )
    for english in list(words.rglob("en.toml")):
        dutch = english.read_text("utf-8").replace('tab = "Loss"', 'tab = "Verlies"')
        english.with_name("nl.toml").write_text(dutch, "utf-8")
    with Server(cwd=tmp_path) as server:
        tab = new_tab(server.url, locale="nl-NL").open("/")
        tab.go_to("Verlies", "loss")
        tab.hold(tab.handle("z"), -200)
        expect(tab.readout("loss")).to_contain_text("2.")
