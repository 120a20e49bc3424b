"""The stage's own controls, on a Streamlit page. Their text is never Markdown."""

import contextlib
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import streamlit as st

from logit_core import InputError
from logit_explorer.engine.request import MOST_EVENTS
from logit_explorer.hosts.assets import needed_by
from logit_explorer.hosts.streamlit import assets
from logit_explorer.hosts.streamlit.component import mount
from logit_explorer.picture import Part
from logit_explorer.render.frame import parts_json
from logit_explorer.render.wire import JsonObject, dumps
from logit_explorer.words import Words

LONGEST_TEXT = 10_000


@dataclass
class Form:
    """The browser sends every event not yet confirmed, so that a quick second click is kept."""

    name: str
    # After a restart, Streamlit sends the last events again. They were meant for another table.
    session: str = field(default_factory=secrets.token_hex)
    confirmed: int = 0
    refusal: JsonObject | None = None
    # Names what only this session has. If the next has not, the browser sends a "lost" event.
    holds: str | None = None

    @classmethod
    def named(cls, name: str) -> Form:
        form: Form = st.session_state.setdefault(f"form-{name}-state", cls(name))
        return form

    def take_events(self, act: Callable[[str, str], object], say: Words) -> None:
        events = st.session_state.get(f"form-{self.name}", {}).get("events")
        for event in events[:MOST_EVENTS] if isinstance(events, list) else ():
            match event:
                case [int(seq), self.session, str(name), str(text)] if seq > self.confirmed:
                    self.confirmed, self.refusal = seq, None
                    with contextlib.suppress(ValueError):  # One that the form would never send.
                        try:
                            act(name, text[:LONGEST_TEXT])
                        except InputError as error:
                            self.refusal = {"seq": seq, "name": name, "text": say.error(error)}

    def show(self, parts: Sequence[Part]) -> None:
        data = {
            "parts": dumps(parts_json(parts)),
            "confirmed": self.confirmed,
            "refusal": self.refusal,
            "holds": self.holds,
            "session": self.session,
        }
        modules = list(reversed(needed_by(f"{assets.HOST_FOLDER}/form.js")))
        mount(modules, f"form-{self.name}", data, "events")
