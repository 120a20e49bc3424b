"""Keep other people's text from being read as Markdown."""

import html
import re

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
