"""Python for the browser, and its packages: fetched once, at pinned versions, and cut down."""

import hashlib
import io
import re
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable, Mapping
from fnmatch import fnmatch
from importlib import metadata
from pathlib import Path

type Files = Mapping[str, bytes]

HERE = Path(__file__).parent
PYODIDE = "pyodide@314.0.8"
LICENCE_TEXTS = "spdx-license-list@6.12.0"  # Pyodide's package holds none.
WHEELS = [
    *("--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32"),
    *("--requirement", str(HERE / "requirements.txt")),
    f"plotly=={metadata.version('plotly')}",
]
UNUSED = re.findall(r"^[^#\s]+", (HERE / "unused.txt").read_text(), re.MULTILINE)


class Runtime:
    """The downloads, which are kept in a folder of the cache that is named for their versions."""

    def __init__(self, cache: Path) -> None:
        pins = f"{PYODIDE} {LICENCE_TEXTS} {WHEELS[-1]} {(HERE / 'requirements.txt').read_text()}"
        self.folder = cache / hashlib.sha256(pins.encode()).hexdigest()[:10]
        if not (fetched := self.folder / "complete").exists():
            self._fetch()
            fetched.touch()

    def _fetch(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps"]
        subprocess.run([*pip, "--only-binary=:all:", *WHEELS], cwd=self.folder, check=True)
        npm = ["npm", "install", "--silent", "--prefix=.", "--ignore-scripts", "--no-audit"]
        subprocess.run([*npm, PYODIDE, LICENCE_TEXTS], cwd=self.folder, check=True)

    def npm_package(self, pinned: str) -> Path:
        return self.folder.absolute() / "node_modules" / pinned.partition("@")[0]

    def compiled(self, files: Files) -> dict[str, bytes]:
        """With bytecode in place of each source, which spares every visitor the compiling."""
        sources = [name for name in files if name.endswith(".py")]
        with tempfile.TemporaryDirectory() as folder:
            for name in sources:
                Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, name).write_bytes(files[name])
            node = ["node", str(HERE / "compile.js"), str(self.npm_package(PYODIDE)), folder]
            subprocess.run(node, check=True)
            bytecode = {f"{name}c": Path(folder, f"{name}c").read_bytes() for name in sources}
        return bytecode | {name: file for name, file in files.items() if not name.endswith(".py")}

    def wheels(self) -> dict[str, dict[str, bytes]]:
        """Each wheel's files, by its package's name."""
        paths = sorted(self.folder.glob("*.whl"))
        return {path.name.partition("-")[0]: unzipped(path.read_bytes()) for path in paths}


def used(archives: Iterable[Files]) -> dict[str, bytes]:
    """The files of these archives that can be of use in the browser."""
    return {
        name: content
        for archive in archives
        for name, content in archive.items()
        if not any(fnmatch(name, pattern) for pattern in UNUSED)
    }


def unzipped(content: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def zipped(files: Files) -> bytes:
    """Not compressed, since the archive shrinks further as a whole than file by file."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, file in files.items():
            archive.writestr(zipfile.ZipInfo(name), file)
    return content.getvalue()
