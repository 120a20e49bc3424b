"""Imports run one way, and the heavy libraries are loaded only where they belong."""

import ast
import re
import subprocess
import sys
import tomllib
from collections import Counter

import pytest

from logit_explorer.hosts.assets import FILES
from logit_explorer.hosts.streamlit.assets import HOST_FOLDER
from logit_explorer.scenes.registry import LESSONS, PAGES
from logit_explorer.words import catalogue
from tests.harness import ROOT

LAYERS = ("words", "picture", "render", "engine", "classroom", "scenes", "hosts")
HEAVY = ("streamlit", "starlette", "pandas", "pyarrow", "sklearn", "plotly")
HOST = ROOT / "logit_explorer/hosts/streamlit"


def imports(folder):
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from (f"{node.module}.{alias.name}" for alias in node.names)


def loaded_by(program):
    """The heavy libraries that a fresh process has loaded, once it has run the program."""
    report = f"import sys; print(*(name for name in {HEAVY} if name in sys.modules))"
    output = subprocess.check_output(
        [sys.executable, "-c", f"{program}\n{report}"], cwd=ROOT, text=True
    )
    return set(output.split())


def test_the_core_imports_nothing_that_is_seen():
    assert not [
        name
        for name in imports("logit_core")
        if name.startswith(("logit_explorer", "streamlit", "plotly"))
    ]


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_none_above_it(layer):
    above = [f"logit_explorer.{name}" for name in LAYERS[LAYERS.index(layer) + 1 :]]
    above += ["pages", "app.", "sklearn", *([] if layer == "hosts" else ["streamlit", "starlette"])]
    assert [
        name for name in imports(f"logit_explorer/{layer}") if name.startswith(tuple(above))
    ] == []


DRAW = """
from logit_explorer.engine.live import LiveScene
from logit_explorer.scenes.registry import lesson_scene
live = LiveScene(lesson_scene({lesson!r}), "en")
for preset in live.scene.presets:
    live.open({{"preset": preset}})
    live.current()
"""
WHOLE_QUIZ = """
from logit_explorer.engine.live import LiveScene
from logit_explorer.scenes.quiz import QuizScene
live = LiveScene(QuizScene(), "en")
live.browser = live.browser._replace(projecting=True)
for question in range(1, 51):
    live.open({"seed": "1", "edition": "2", "count": "50", "question": str(question)})
    live.current()
"""


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_loads_no_library_that_it_does_not_need(lesson):
    loaded = loaded_by(DRAW.format(lesson=lesson))
    if lesson == "sklearn":  # Which brings pandas and pyarrow along, where they are installed.
        assert loaded - {"pandas", "pyarrow"} == {"sklearn"}
    else:
        assert loaded == set()


def test_the_quiz_loads_no_heavy_library():
    assert loaded_by(WHOLE_QUIZ) == set()


def test_the_lecture_and_the_poll_load_no_heavy_library():
    scenes = ("lecture", "poll.wall", "poll.phone")
    assert loaded_by("\n".join(f"import logit_explorer.scenes.{name}" for name in scenes)) == set()


def test_the_report_loads_only_what_reads_tables():
    assert loaded_by("import logit_explorer.scenes.report.workspace") == {"pandas", "pyarrow"}


def test_the_app_loads_neither_tables_nor_scikit_learn_until_their_pages_are_opened():
    assert not loaded_by("import app, logit_explorer.hosts.streamlit.lesson") & {
        "pandas",
        "sklearn",
    }


def test_only_the_streamlit_host_imports_streamlit():
    others = [path for path in HOST.parent.iterdir() if path.is_dir() and path != HOST]
    found = [name for folder in others for name in imports(folder) if "streamlit" in name]
    assert found == []
    assert loaded_by("import logit_explorer.hosts.offline.site") == set()
    assert loaded_by("import logit_explorer.notebook") == {"plotly"}


def test_the_bare_page_has_the_apps_palette():
    theme = tomllib.loads((ROOT / ".streamlit/config.toml").read_text("utf-8"))["theme"]
    roles = re.findall(r"(--le-\w+): var\(--st-([\w-]+)-color", FILES[f"{HOST_FOLDER}/colours.css"])
    light, dark = FILES["hosts/bare/web/base.css"].split("@media")
    assert roles
    for role, name in roles:
        option = name.replace("-b", "B") + "Color"
        assert f"{role}: {theme['light'][option]};" in light
        assert f"{role}: {theme['dark'][option]};" in dark


def test_streamlits_markup_and_private_parts_are_used_in_one_folder():
    traces = re.compile(
        r"data-testid|st-key-|--st-|\.st[A-Z]|setTriggerValue|setStateValue|_stcore"
    )
    files = [
        path
        for path in (ROOT / "logit_explorer").rglob("*")
        if path.suffix in (".py", ".js", ".css")
    ]
    assert [
        path.name
        for path in files
        if HOST not in path.parents and traces.search(path.read_text("utf-8"))
    ] == []


def test_the_registry_names_every_page_and_its_words():
    assert sorted(PAGES) == sorted(path.stem for path in (ROOT / "pages").glob("*.py"))
    assert set(PAGES) == {name for name, section in catalogue("en").items() if "tab" in section}


def test_no_two_types_share_a_name():
    names = Counter(
        node.name if isinstance(node, ast.ClassDef) else node.name.id
        for package in ("logit_core", "logit_explorer")
        for path in (ROOT / package).rglob("*.py")
        for node in ast.parse(path.read_text("utf-8")).body
        if isinstance(node, ast.ClassDef | ast.TypeAlias)
    )
    # Array means the same each time. A table's Question is public, and a quiz has no better word.
    assert {name for name, count in names.items() if count > 1} == {"Array", "Question"}
