"""Text on the page that stays text, whatever a file or a link has put in it."""

import html
from collections.abc import Iterable, Sequence

import streamlit as st


def notice(text: str) -> None:
    """A message that may quote a file or a link. Markdown cannot be escaped reliably; HTML can."""
    st.html(f'<p class="le-message warning" role="alert">{html.escape(text)}</p>')


def paragraph(text: str, style: str = "") -> None:
    st.html(f'<p class="le-text {style}">{html.escape(text)}</p>')


def table(label: str, head: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Each row starts with its heading."""
    top = "".join(f'<th scope="col">{html.escape(cell)}</th>' for cell in head)
    body = "".join(
        f'<tr><th scope="row">{html.escape(first)}</th>'
        + "".join(f"<td>{html.escape(cell)}</td>" for cell in rest)
        + "</tr>"
        for first, *rest in rows
    )
    scroller = f'class="le-scroll" role="group" tabindex="0" aria-label="{html.escape(label)}"'
    cells = f"<thead><tr>{top}</tr></thead><tbody>{body}</tbody>"
    st.html(f"<div {scroller}><table>{cells}</table></div>")
