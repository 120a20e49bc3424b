"""All that the server keeps for one visitor. It lives in their session, and goes with it."""

from collections.abc import Callable
from dataclasses import dataclass, field

import streamlit as st

from logit_explorer.engine.links import Settings
from logit_explorer.hosts.streamlit.socket import ServedScene
from logit_explorer.hosts.visitor import Visitor
from logit_explorer.words import language_for


@dataclass
class Visit(Visitor):
    page: str | None = None
    came_from: str | None = None
    arrival: dict[str, str] | None = None  # The link that led here, until the page has read it.
    complaint: str = ""  # What was wrong with that link.
    scenes: dict[str, ServedScene] = field(default_factory=dict)

    def follow_link(self, open_settings: Callable[[Settings], list[str]]) -> None:
        """Once for each arrival. `open_settings` returns the names that it could not use."""
        if self.arrival is not None:
            self.complaint = self.follow(self.page or "", self.arrival, open_settings)
            self.arrival = None

    def write_link(self, settings: Settings, always: bool = False) -> None:
        """`always` is for an address that the browser may have changed without Streamlit."""
        query = self.query(settings)
        if always or query != st.query_params.to_dict():
            st.query_params.from_dict(query)


def current() -> Visit:
    if "visit" not in st.session_state:
        st.session_state.visit = Visit(language_for(st.context.locale))
    visit: Visit = st.session_state.visit
    return visit
