"""All that the server keeps for one visitor. It lives in their session, and goes with it."""

from collections.abc import Callable
from dataclasses import dataclass, field

import streamlit as st

from logit_core.datasets import Dataset
from logit_explorer.engine import links
from logit_explorer.engine.links import Display, Settings
from logit_explorer.hosts.streamlit.socket import ServedScene
from logit_explorer.words import DEFAULT, Words, language_for, words


@dataclass
class Visit:
    browser_language: str
    chosen_language: str | None = None
    present: bool = False
    page: str | None = None
    came_from: str | None = None
    arrival: dict[str, str] | None = None  # The link that led here, until the page has read it.
    complaint: str = ""  # What was wrong with that link.
    scenes: dict[str, ServedScene] = field(default_factory=dict)
    own_data: dict[str, Dataset] = field(default_factory=dict)  # By the lesson it was sent to.

    @property
    def language(self) -> str:
        return self.chosen_language or self.browser_language

    def say(self, section: str = "common") -> Words:
        return words(self.language, section)

    def take_display(self, query: Settings) -> list[str]:
        """Take a link's language and projector mode, and return any that made no sense."""
        opened = links.read_fields(Display(), query)
        self.chosen_language = opened.value.lang or self.chosen_language
        if opened.value.present is not None:
            self.present = opened.value.present
        return opened.damaged

    def follow_link(self, open_settings: Callable[[Settings], list[str]]) -> None:
        """Once for each arrival. `open_settings` returns the names that it could not use."""
        if self.arrival is None:
            return
        settings = links.page_settings(self.page or "", self.arrival)
        damaged = self.take_display(self.arrival) + settings.damaged + open_settings(settings.value)
        say = self.say()
        if "v" in damaged:
            self.complaint = say("later_link")
        elif "preset" in damaged and self.arrival["preset"] == "own":
            self.complaint = say("own_data_absent")
        elif damaged:
            self.complaint = say("damaged_link", names=say.listing(damaged))
        self.arrival = None

    def write_link(self, settings: Settings) -> None:
        named = self.chosen_language or self.language != DEFAULT
        display = Display(self.language if named else None, self.present or None)
        query = links.page_query(settings, display)
        if query != st.query_params.to_dict():
            st.query_params.from_dict(query)


def current() -> Visit:
    if "visit" not in st.session_state:
        st.session_state.visit = Visit(language_for(st.context.locale))
    visit: Visit = st.session_state.visit
    return visit
