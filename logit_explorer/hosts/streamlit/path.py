"""The way on from the start page: the lessons in order, each with a small picture."""

import streamlit as st

from logit_explorer.hosts import furniture
from logit_explorer.hosts.streamlit import assets, visit
from logit_explorer.hosts.streamlit.component import mount, script
from logit_explorer.render.wire import dumps
from logit_explorer.scenes.registry import PAGES


def show() -> None:
    visitor = visit.current()
    if visitor.present:
        return
    data = {"path": dumps(furniture.path(visitor, PAGES))}
    chosen = mount([f"{assets.HOST_FOLDER}/path.js"], "path", data, "chosen").chosen
    if chosen in PAGES[1:]:
        st.switch_page(script(chosen))
