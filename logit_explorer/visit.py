"""All that the server keeps for one visitor. It lives in their session, and goes with it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import streamlit as st

from logit_core.datasets import Dataset
from logit_explorer import links
from logit_explorer.kit.scene import Unreadable
from logit_explorer.stage.live import Live
from logit_explorer.words import DEFAULT, Words, language_for, words


@dataclass
class Visit:
    browser_language: str
    chosen_language: str | None = None
    present: bool = False
    page: str | None = None
    came_from: str | None = None
    arrival: dict[str, str] | None = None  # The link that led here, until the page has read it.
    unread: list[str] = field(default_factory=list)  # The parts of that link that made no sense.
    stages: dict[str, Live] = field(default_factory=dict)
    own_data: dict[str, Dataset] = field(default_factory=dict)  # By the lesson it was sent to.

    @property
    def language(self) -> str:
        return self.chosen_language or self.browser_language

    def say(self, section: str = "common") -> Words:
        return words(self.language, section)

    def follow_link(self, open_settings: Callable[[dict[str, str]], None]) -> None:
        """Once for each arrival. A link with no settings leaves the visitor's work as it is."""
        if self.arrival is None:
            return
        try:
            if settings := links.page_settings(self.arrival):
                open_settings(settings)
        except Unreadable as error:
            own = self.arrival.get("preset") == "own"
            self.unread += [self.say()("own_data_absent")] if own else error.names
        self.arrival = None

    def write_link(self, settings: Mapping[str, str]) -> None:
        named = self.chosen_language or self.language != DEFAULT
        query = links.query(settings, self.language if named else None, self.present)
        if query != st.query_params.to_dict():
            st.query_params.from_dict(query)


def current() -> Visit:
    if "visit" not in st.session_state:
        st.session_state.visit = Visit(language_for(st.context.locale))
    visit: Visit = st.session_state.visit
    return visit
