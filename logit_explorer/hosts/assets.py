"""The scripts and styles that the browser is given, by any host."""

import gzip
import posixpath
import re
from functools import cache
from importlib import metadata, resources
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
# By their paths in the package, so that their imports of each other hold on the web too.
FILES = {
    path.relative_to(PACKAGE).as_posix(): path.read_text("utf-8")
    for pattern in ("web/*", "hosts/*/web/*")
    for path in sorted(PACKAGE.glob(pattern))
}
IMPORT = re.compile(r'(?<=from ")\.[^"]+(?=";)')
# Addresses are relative to the page, so they hold under any prefix, whoever strips it.
ROUTES = "stage"
PLOTLY = f"{ROUTES}/plotly/{metadata.version('plotly')}.js"

NAME = "Logit Explorer"
MARK = (
    '<path d="M3 26C20 26 12 6 29 6" '
    'fill="none" stroke="#12866a" stroke-width="5" stroke-linecap="round"/>'
)
WORDMARK = (
    '<text x="37" y="23" textLength="120" lengthAdjust="spacingAndGlyphs" fill="#12866a" '
    f'font-family="sans-serif" font-size="19" font-weight="bold">{NAME}</text>'
)
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} 32">{content}</svg>'
ICON = SVG.format(width=32, content=MARK)
LOGO = SVG.format(width=160, content=MARK + WORDMARK)


def style(*folders: str) -> str:
    """The stage's style sheets, then those in these folders."""
    return "".join(
        text
        for folder in ("web", *folders)
        for name, text in FILES.items()
        if posixpath.dirname(name) == folder and name.endswith(".css")
    )


@cache
def needed_by(entry: str) -> dict[str, str]:
    """The source of a module, after that of all it needs. Each import is made a name in FILES."""
    needed: dict[str, str] = {}

    def include(address: re.Match[str]) -> str:
        name = posixpath.normpath(posixpath.join(posixpath.dirname(entry), address[0]))
        needed.update(needed_by(name))
        return name

    source = IMPORT.sub(include, FILES[entry])
    return needed | {entry: source}


def plotly_script() -> bytes:
    """The copy of plotly.js that comes with the Python package."""
    return (resources.files("plotly") / "package_data" / "plotly.min.js").read_bytes()


@cache
def gzipped_plotly_script() -> bytes:
    return gzip.compress(plotly_script(), compresslevel=6)
