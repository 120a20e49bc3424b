"""A lesson page: its scene on the stage, kept in the link, with its prose beneath."""

from functools import partial
from typing import Any

import streamlit as st

from logit_core.quiz import TOPICS
from logit_explorer import frame, links, markup, visit
from logit_explorer.contents import LESSONS, script
from logit_explorer.kit.scene import Scene
from logit_explorer.stage.component import stage
from logit_explorer.stage.live import Live


def show_stage(scene: type[Scene[Any]]) -> Any:
    """Show the visitor's own copy of the scene, and return its state."""
    visitor = visit.current()
    if scene.name not in visitor.stages:
        own = visitor.own_data.get(scene.name)
        visitor.stages[scene.name] = Live(scene(own), visitor.language)
    live = visitor.stages[scene.name]
    live.language = visitor.language
    visitor.follow_link(partial(_open, live))
    if st.session_state.get(f"stage-{scene.name}", {}).get("request"):
        visitor.unread = []  # The visitor has moved on from the defaults.
    frame.report_damaged_link()
    _offer_way_back(visitor)
    stage(live, f"stage-{scene.name}", on_leave=_leave)
    visitor.write_link(links.scene_settings(live.scene, live.state))
    return live.state


def show_reading() -> None:
    """The lesson's prose and its folded derivation. Projector mode leaves them out."""
    visitor = visit.current()
    if visitor.present or visitor.page is None:
        return
    say = visitor.say(visitor.page)
    with st.container(key="reading"):
        st.markdown(say("prose"))
        with st.expander(say("why_title")):
            st.markdown(say("why"))
        if "credit" in say.entries:
            markup.paragraph(say("credit"), "small")
        if visitor.page in TOPICS:
            topic = {"topics": visitor.page}
            st.page_link(script("quiz"), label=f"**{say('test_yourself')} →**", query_params=topic)


def _open(live: Live, settings: dict[str, str]) -> None:
    if settings.get("step") == "last":
        settings["step"], settings["reveal"] = map(str, live.scene.beats()[-1])
    if settings != links.scene_settings(live.scene, live.state):
        live.state = live.scene.read({})  # Which stays, if the link turns out to be damaged.
        live.state = live.scene.read(settings)


def _leave(way: str) -> None:
    place = LESSONS.index(visit.current().page or "") + (1 if way == "next" else -1)
    if place == len(LESSONS):
        st.switch_page(script("quiz"))
    if place >= 0:
        step = "1" if way == "next" else "last"
        st.switch_page(script(LESSONS[place]), query_params={"step": step})


def _offer_way_back(visitor: visit.Visit) -> None:
    with st.container(key="way-back"):
        if visitor.came_from == "quiz" and not visitor.present:
            st.page_link(script("quiz"), label=f"← {visitor.say()('back_to_quiz')}")
