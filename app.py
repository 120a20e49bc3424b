"""Logit Explorer. Start it with `streamlit run app.py`."""

import streamlit as st

from logit_explorer import frame
from logit_explorer.stage.routes import routes
from logit_explorer.upkeep import lifespan


def main() -> None:
    frame.show_current_page()


app = st.App(main, routes=routes(), lifespan=lifespan, on_script_error=frame.apologise)
