"""The words, numbers and plots among some parts as plain HTML, for use outside the app."""

import base64
from collections.abc import Callable, Sequence
from html import escape

from logit_explorer.picture import Label, Paragraph, Part, Plot, Readout, Sheet, Table
from logit_explorer.render.image import HEIGHT, WIDTH, plot_image
from logit_explorer.render.words import BETWEEN
from logit_explorer.words import Words

# Is given an SVG file's text, keeps it somewhere, and returns its address.
type ImageStore = Callable[[str], str]

STYLE = """
body { max-width: 56em; margin: 2em auto; padding: 0 1em; font: 16px/1.45 sans-serif }
body { background: #fff; color: #1b2227; overflow-wrap: anywhere }
table { display: block; margin: 1em 0; overflow-x: auto; white-space: nowrap }
section { margin-top: 1em; border-top: 1px solid #bbb; break-inside: avoid }
th, td { padding: 0.1em 0.6em; text-align: right }
th:first-child { padding-left: 0; text-align: left }
.heading { font-size: 1.5em }
.heading, .question { font-weight: 600 }
.small { color: #535d64 }
.right { color: #00735a }
.warning { color: #c0182c }
.panels { position: relative; height: var(--height) }
.panels > div { position: absolute }
@media (max-width: 640px) {
  .panels { height: auto }
  .panels > div { position: static; height: 20rem }
  .panels > div:only-child { height: var(--height) }
}
"""


def html_of(parts: Sequence[Part], store: ImageStore, description: str = "") -> str:
    """Controls are left out. The description is of the plots, for those who cannot see them."""
    return "".join(_part(part, store, description) for part in parts)


def document_of(parts: Sequence[Part], title: str, say: Words) -> str:
    """One file that holds its own images."""
    return html_page(html_of(parts, _inline), title, say)


def html_page(body: str, title: str, say: Words, head: str = "") -> str:
    """A whole page around some HTML. The title is plain text."""
    return (
        f'<!doctype html><html lang="{say.html_language}"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{STYLE}</style>{head}<body>{body}</body></html>"
    )


def table_html(head: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Each row starts with its heading."""
    top = "".join(f'<th scope="col">{_text(cell)}</th>' for cell in head)
    body = "".join(
        f'<tr><th scope="row">{_text(first)}</th>'
        + "".join(f"<td>{_text(cell)}</td>" for cell in rest)
        + "</tr>"
        for first, *rest in rows
    )
    return f"<table><thead>{f'<tr>{top}</tr>' if top else ''}</thead><tbody>{body}</tbody></table>"


def table_part_html(table: Table) -> str:
    rows = [[cell if isinstance(cell, str) else cell.text for cell in row] for row in table.rows]
    return table_html(table.head, rows)


def _inline(image: str) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(image.encode()).decode()


def _part(part: Part, store: ImageStore, description: str) -> str:
    match part:
        case Sheet(arrangement="readouts"):
            readouts = [readout for readout in part.parts if isinstance(readout, Readout)]
            return f"<p>{_text(BETWEEN.join(f'{one.label}: {one.text}' for one in readouts))}</p>"
        case Sheet(printed=True):
            inner = html_of(part.parts, store, description)
            return f"<section>{inner}</section>" if part.arrangement == "card" else inner
        case Paragraph():
            return f'<p class="{part.tone}">{_text(part.text)}</p>'
        case Table():
            return table_part_html(part)
        case Plot():
            source, alt = store(plot_image(part)), escape(description or _lettering(part))
            size = f'width="{WIDTH}" height="{HEIGHT}" style="max-width: 100%; height: auto"'
            return f'<p><img src="{source}" alt="{alt}" {size}></p>'
    return ""


def _lettering(plot: Plot) -> str:
    labels = [mark.text for mark in plot.marks if isinstance(mark, Label) and not mark.spare]
    return "; ".join(filter(None, [plot.x.label, plot.y.label, *labels]))


def _text(text: str) -> str:
    return escape(text, quote=False).replace("\n", "<br>")
