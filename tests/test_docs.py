"""The docs' examples run, and what they list is what there is."""

import re

import pytest

from logit_core.quiz.paper import LATEST_EDITION
from logit_explorer.engine.state import kinds_of
from logit_explorer.scenes.quiz.state import IN_LINKS
from logit_explorer.scenes.registry import LESSONS, lesson_scene
from logit_explorer.scenes.report.state import ReportView
from tests.harness import ROOT

FILES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *(ROOT / "docs").glob("*.md")]
PAGES = {path.name: path for path in FILES}


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", PAGES[page].read_text("utf-8"), re.S)


def listed_for(path):
    """The names in backticks in one page's section of links.md."""
    section = PAGES["links.md"].read_text("utf-8").split(f"# `{path}`")[1].split("\n#")[0]
    return set(re.findall("`([^`]+)`", section))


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
    scene = lesson_scene(lesson)
    path = "/" if lesson == "start" else f"/{lesson}"
    assert {*scene.kinds, *filter(None, scene.presets)} <= listed_for(path)


def test_the_parameters_of_the_report_and_the_quiz_are_documented():
    assert set(kinds_of(ReportView())) <= listed_for("/data")
    assert {*IN_LINKS, str(LATEST_EDITION)} <= listed_for("/quiz")


def test_the_animation_is_small():
    assert (ROOT / "docs/outliers.gif").stat().st_size < 2_000_000
