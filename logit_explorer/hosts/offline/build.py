"""Put the bare page, Python and this project into one HTML file."""

import base64
import gzip
import html
import json
from collections.abc import Iterator
from compression import zstd
from pathlib import Path

from logit_explorer.hosts import assets, bare
from logit_explorer.hosts.offline.contents import contents
from logit_explorer.hosts.offline.licences import licences
from logit_explorer.hosts.offline.runtime import (
    HERE,
    PYODIDE,
    Files,
    Runtime,
    unzipped,
    used,
    zipped,
)
from logit_explorer.words import DEFAULT, LANGUAGES, words

ENTRY = "hosts/offline/web/offline.js"
# Only Save > Interactive HTML needs these, so they stay packed until then.
FOR_FIGURES = ("plotly", "narwhals", "packaging")


def build(target: Path, cache: Path) -> None:
    runtime = Runtime(cache)
    packed = "".join(_element(name, content) for name, content in _payloads(runtime))
    heading = " · ".join(words(language, "offline")("licences") for language in LANGUAGES)
    end = (
        f'{packed}<footer class="le-licences"><details><summary>{heading}</summary>'
        f'<pre lang="en">{html.escape(licences(runtime))}</pre></details></footer>'
    )
    title = words(DEFAULT, "start")("tab")
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text(bare.page(ENTRY, contents(), title=title, language=DEFAULT, end=end), "utf-8")


def _payloads(runtime: Runtime) -> Iterator[tuple[str, bytes]]:
    """What web/python.js unpacks."""
    pyodide, wheels = runtime.npm_package(PYODIDE), runtime.wheels()
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"):
        yield name, (pyodide / name).read_bytes()
    library = unzipped((pyodide / "python_stdlib.zip").read_bytes())
    yield "python_stdlib.zip", zipped(runtime.compiled(used([library])))
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    yield "pyodide-lock.json", json.dumps(lock | {"packages": {}}).encode()
    for_figures = [wheels.pop(name) for name in FOR_FIGURES]
    yield "packages", _for_python(runtime.compiled(used(wheels.values()) | _own_files()))
    yield "figures", _for_python(used(for_figures))
    yield "plotly.js", assets.plotly_script()


def _for_python(files: Files) -> bytes:
    """Python can unpack Zstandard, which is a third smaller than the gzip that browsers know."""
    return zstd.compress(zipped(files), level=19)


def _own_files() -> dict[str, bytes]:
    root = assets.PACKAGE.parent
    files = {
        path.relative_to(root).as_posix(): path.read_bytes()
        for package in ("logit_core", "logit_explorer")
        for path in sorted((root / package).rglob("*"))
        if path.suffix in (".py", ".toml", ".csv")
    }
    return files | {path.name: path.read_bytes() for path in (HERE / "stand_ins").glob("*.py")}


def _element(name: str, content: bytes) -> str:
    text = base64.b64encode(gzip.compress(content, mtime=0)).decode()
    return f'<script type="application/gzip" id="{name}">{text}</script>\n'
