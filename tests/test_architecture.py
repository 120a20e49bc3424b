"""Imports run one way: app.py and pages, then logit_explorer, then logit_core."""

import ast
import subprocess
import sys

import pytest

from tests.harness import ROOT


def importers(library, folder):
    def imports(path):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module

    paths = (ROOT / folder).rglob("*.py")
    return [
        path.name for path in paths if library in {name.split(".")[0] for name in imports(path)}
    ]


@pytest.mark.parametrize(
    ("folder", "library", "allowed"),
    [
        ("logit_core", "streamlit", []),
        ("logit_core", "logit_explorer", []),
        ("logit_core", "sklearn", ["scikit.py"]),
        ("logit_explorer", "sklearn", []),
        ("logit_explorer", "pages", []),
        ("logit_explorer", "app", []),
        ("logit_explorer/kit", "streamlit", []),
        ("logit_explorer/scenes", "streamlit", []),
    ],
)
def test_who_imports_what(folder, library, allowed):
    assert importers(library, folder) == allowed


def test_other_lessons_do_not_load_scikit_learn():
    program = "import sys, logit_explorer.lesson; print('sklearn' in sys.modules)"
    assert (
        subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True) == "False\n"
    )
