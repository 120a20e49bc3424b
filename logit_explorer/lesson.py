"""A lesson page: its scene on the stage, kept in the link, with its prose beneath."""

from typing import Any

import streamlit as st

from logit_explorer import frame, links, markup, visit
from logit_explorer.contents import LESSONS, PAGES, script
from logit_explorer.kit.scene import Scene, Unreadable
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
    if visitor.arrival is not None:
        _open_link(visitor, live, visitor.arrival)
        visitor.arrival = None
    frame.report_damaged_link()
    stage(live, f"stage-{scene.name}", on_leave=_leave)
    visitor.write_link(links.scene_settings(live.scene, live.state))
    visitor.unread = []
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


def _open_link(visitor: visit.Visit, live: Live, query: dict[str, str]) -> None:
    """A link without settings, as from the navigation, leaves the visitor's work as it is."""
    try:
        settings = links.page_settings(query)
        if settings.get("step") == "last":
            settings["step"], settings["reveal"] = map(str, live.scene.beats()[-1])
        if settings and settings != links.scene_settings(live.scene, live.state):
            live.state = live.scene.read(settings)
    except Unreadable as error:
        own = query.get("preset") == "own"
        visitor.unread += [visitor.say()("own_data_absent")] if own else error.names
        live.state = live.scene.read({})


def _leave(way: str) -> None:
    visitor = visit.current()
    place = PAGES.index(visitor.page or "") + (1 if way == "next" else -1)
    if 0 <= place < len(PAGES):
        page = PAGES[place]
        step = {"step": "1" if way == "next" else "last"} if page in LESSONS else {}
        st.switch_page(script(page), query_params=step)
