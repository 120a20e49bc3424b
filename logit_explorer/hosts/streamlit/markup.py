"""Text on the page that stays text, whatever a file or a link has put in it."""

import html

import streamlit as st


def notice(text: str) -> None:
    """A message that may quote a file or a link. Markdown cannot be escaped reliably; HTML can."""
    st.html(f'<p class="le-message warning" role="alert">{html.escape(text)}</p>')


def paragraph(text: str, style: str = "") -> None:
    st.html(f'<p class="le-text {style}">{html.escape(text)}</p>')


def table(label: str, cells: str) -> None:
    """`cells` is a table's HTML, which may be scrolled sideways."""
    scroller = f'class="le-scroll" role="group" tabindex="0" aria-label="{html.escape(label)}"'
    st.html(f"<div {scroller}>{cells}</div>")
