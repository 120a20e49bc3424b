"""Text on the page that stays text, whatever a file or a link has put in it."""

import html
import re
from collections.abc import Iterable, Sequence

import streamlit as st


def notice(text: str, style: str = "warning") -> None:
    """A message that may quote a file or a link. Markdown cannot be escaped reliably; HTML can."""
    role = "alert" if style == "warning" else "status"
    st.html(f'<p class="le-message {style}" role="{role}">{html.escape(text)}</p>')


def paragraph(text: str, style: str = "") -> None:
    st.html(f'<p class="le-text {style}">{html.escape(text)}</p>')


def literal(text: str) -> str:
    """Our own text, for a widget's label, which is always read as Markdown."""
    return re.sub(r"([\\`*_{}\[\]()#+\-.!<>|~$:=])", r"\\\1", text)


def table(label: str, head: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Each row starts with its heading."""
    top = "".join(f'<th scope="col">{html.escape(cell)}</th>' for cell in head)
    body = "".join(
        f'<tr><th scope="row">{html.escape(first)}</th>'
        + "".join(f"<td>{html.escape(cell)}</td>" for cell in rest)
        + "</tr>"
        for first, *rest in rows
    )
    frame = f'class="le-scroll" role="group" tabindex="0" aria-label="{html.escape(label)}"'
    st.html(f"<div {frame}><table><thead><tr>{top}</tr></thead><tbody>{body}</tbody></table></div>")
