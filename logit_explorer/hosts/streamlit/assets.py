"""The scripts and styles that the browser is given."""

import gzip
import hashlib
from functools import cache
from importlib import metadata, resources
from pathlib import Path

PACKAGE = Path(__file__).parents[2]
HOST_FOLDER = "hosts/streamlit/web"
# By their paths in the package, so that their imports of each other hold on the web too.
FILES = {
    f"{folder}/{path.name}": path.read_bytes()
    for folder in ("web", HOST_FOLDER)
    for path in sorted((PACKAGE / folder).iterdir())
}
STYLE = "".join(text.decode() for name, text in FILES.items() if name.endswith(".css"))
# In each file's address, so that browsers may keep it for good.
FINGERPRINT = hashlib.sha256(b"".join(FILES.values())).hexdigest()[:10]
# Addresses are relative to the page, so they hold under any prefix, whoever strips it.
ROUTES = "stage"
PLOTLY = f"{ROUTES}/plotly/{metadata.version('plotly')}.js"


def address(name: str) -> str:
    return f"{ROUTES}/files/{FINGERPRINT}/{name}"


def plotly_script() -> bytes:
    """The copy of plotly.js that comes with the Python package."""
    return (resources.files("plotly") / "package_data" / "plotly.min.js").read_bytes()


@cache
def gzipped_plotly_script() -> bytes:
    return gzip.compress(plotly_script(), compresslevel=6)
