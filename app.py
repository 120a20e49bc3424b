"""Logit Explorer. Start it with `streamlit run app.py`."""

import streamlit as st

from logit_explorer.hosts.streamlit import shell
from logit_explorer.hosts.streamlit.middleware import middleware
from logit_explorer.hosts.streamlit.routes import routes
from logit_explorer.hosts.streamlit.server import lifespan


def main() -> None:
    shell.show_current_page()


app = st.App(
    main,
    routes=routes(),
    middleware=middleware(),
    lifespan=lifespan,
    on_script_error=shell.apologise,
)
