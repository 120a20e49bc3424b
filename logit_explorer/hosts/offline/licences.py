"""The licences of all that the offline file holds."""

import json
from collections.abc import Iterator
from importlib import resources

from logit_explorer.hosts.offline.runtime import LICENCE_TEXTS, PYODIDE, Runtime

# What Pyodide's binary is built from, by the standard name of each part's licence.
IN_PYODIDE = {
    "MPL-2.0": f"{PYODIDE} and hiwire, unchanged: see https://github.com/pyodide/pyodide",
    "Python-2.0.1": "CPython, © Python Software Foundation",
    "MIT": "Emscripten, musl, libffi, Expat and HACL*, © their authors",
    "BSD-2-Clause": "mpdecimal, © Stefan Krah",
    "BSD-3-Clause": "Zstandard, © Meta Platforms, Inc.",
    "Zlib": "zlib, © Jean-loup Gailly and Mark Adler",
    "bzip2-1.0.6": "bzip2, © Julian Seward",
    "0BSD": "liblzma, © the XZ Utils authors",
    "blessing": "SQLite",
}


def licences(runtime: Runtime) -> str:
    """As plain text, each under the name of what it covers."""
    return "\n\n\n".join(f"== {name} ==\n\n{text.strip()}" for name, text in _each(runtime))


def _each(runtime: Runtime) -> Iterator[tuple[str, str]]:
    credits = resources.files("logit_core.datasets") / "CREDITS.md"
    yield "The example data", credits.read_text("utf-8")
    standard = runtime.npm_package(LICENCE_TEXTS)
    for licence, parts in IN_PYODIDE.items():
        yield parts, json.loads((standard / f"licenses/{licence}.json").read_bytes())["licenseText"]
    for wheel in runtime.wheels().values():
        yield from ((name, text.decode()) for name, text in wheel.items() if "/licenses/" in name)
    # The notice at the head of the script names its version, its owner and its licence.
    script = runtime.wheels()["plotly"]["plotly/package_data/plotly.min.js"].decode()
    yield "plotly.js", script.partition("*/")[0].lstrip("/*")
