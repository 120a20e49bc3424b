"""The ways in: an example, a file, or pasted cells."""

from functools import partial

import streamlit as st

from logit_core import datasets
from logit_explorer.hosts.streamlit import markup
from logit_explorer.hosts.streamlit.data.form import Form
from logit_explorer.hosts.streamlit.data.reader import read_apart, warm_up
from logit_explorer.hosts.streamlit.internals import forget_upload
from logit_explorer.scenes.report import setup
from logit_explorer.scenes.report.source import Source
from logit_explorer.scenes.report.workspace import ORIGINS, Workspace
from logit_explorer.words import Words


def show(space: Workspace, say: Words) -> None:
    form = Form.named("source")
    form.take_events(partial(_act, space), say)
    with st.container(key="source", horizontal=True, vertical_alignment="center"):
        ways = st.container(width="content")
        if space.origin == "upload":
            _upload(space, say)
        elif space.origin == "paste":
            _paste(space, say)
        form.holds = next((origin for origin in space.tables if origin != "example"), None)
        with ways:
            form.show(setup.source_controls(space, say))
    if st.session_state.get("table_lost") and space.tables.keys() == {"example"}:
        markup.notice(say("table_lost"))
    if not space.table:
        markup.paragraph(say("private"))


def _act(space: Workspace, name: str, text: str) -> None:
    if name == "lost":
        st.session_state.table_lost = True
        space.origin = text if text in ORIGINS else space.origin
    elif name == "origin" and text in ORIGINS:
        space.origin = text
    elif name == "example" and text in datasets.BUNDLED:
        space.origin = "example"
        space.load(Source.bundled(text))


def _upload(space: Workspace, say: Words) -> None:
    """The file is taken from the widget, which is then replaced, so that it keeps no copy."""
    warm_up()
    count = st.session_state.setdefault("uploads", 0)
    if file := st.session_state.get(f"upload-{count}"):
        if hasattr(file, "getvalue"):  # Not one that Streamlit has lost.
            space.load(Source(file.getvalue(), file.name), read_apart)
            forget_upload(file.file_id)
        count = st.session_state.uploads = count + 1
    # The widget has only English words of its own; data.css shows these in their place.
    style = f'<style>.st-key-upload {{ --choose: "{say("choose_file")}" }}</style>'
    st.html(style)
    with st.container(key="upload", width="content"):
        st.file_uploader(say("origin_upload"), key=f"upload-{count}", label_visibility="collapsed")
    if space.table:
        markup.paragraph(say("in_use", name=space.table.source.name))


def _paste(space: Workspace, say: Words) -> None:
    with st.form("paste", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        text = st.text_area(
            say("origin_paste"),
            key="pasted",
            placeholder=say("paste_here"),
            label_visibility="collapsed",
            height=68,
            persist_state="session",
        )
        if st.form_submit_button(say("read")):
            space.load(Source(text.encode(errors="replace"), say("pasted")), read_apart)
