"""The bare page: one HTML document that holds its scripts and styles, and nothing of Streamlit."""

import html
import posixpath
from pathlib import Path
from string import Template
from urllib.parse import quote

from logit_explorer.hosts import assets
from logit_explorer.render.wire import Json, dumps
from logit_explorer.words import words

FOLDER = "hosts/bare/web"
PAGE = Template(Path(__file__).with_name("page.html").read_text("utf-8"))


def page(entry: str, data: Json, *, title: str, language: str, end: str = "") -> str:
    """A page that calls a module's default export with the data.

    `entry` is the module's path in the package. The style sheets beside it come too.
    `end` is HTML for the end of the page, which the module does not wait for.
    """
    contents = dumps({"modules": assets.needed_by(entry), "data": data})
    return PAGE.substitute(
        language=words(language).html_language,
        title=html.escape(f"{title} · {assets.NAME}"),
        icon=quote(assets.ICON),
        style=assets.style(FOLDER, posixpath.dirname(entry)),
        contents=contents.replace("<", r"\u003c"),  # So that no text can end the element.
        loader=assets.FILES[f"{FOLDER}/loader.js"],
        end=end,
    )
