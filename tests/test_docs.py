"""The docs' examples run, and what they list is what there is."""

import re

import pytest

from logit_explorer.scenes.registry import LESSONS, lesson_scene
from tests.harness import ROOT

PAGES = {path.name: path for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]}


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", PAGES[page].read_text("utf-8"), re.S)


@pytest.mark.parametrize("page", ["README.md", "model.md", "data.md"])
def test_python_examples_run(page, capsys):
    for example in blocks(page, "python"):
        exec(example, {})
    assert capsys.readouterr().out


@pytest.mark.parametrize("page", PAGES)
def test_links_to_files_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)]+)\)", PAGES[page].read_text("utf-8"))
    assert [target for target in targets if not (PAGES[page].parent / target).exists()] == []


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_link_parameter_is_documented(lesson):
    heading = "### `/`" if lesson == "start" else f"### `/{lesson}`"
    section = PAGES["links.md"].read_text("utf-8").split(heading)[1].split("\n#")[0]
    scene = lesson_scene(lesson)
    assert {*scene.kinds, *filter(None, scene.presets)} <= set(re.findall("`([^`]+)`", section))


def test_the_animation_is_small():
    assert (ROOT / "docs/outliers.gif").stat().st_size < 2_000_000
