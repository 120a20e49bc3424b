"""A page that is a scene on the stage, kept in the link; and a lesson's prose beneath it."""

from typing import Any

import streamlit as st

from logit_core.datasets import Dataset
from logit_explorer.engine.links import marked, parse
from logit_explorer.engine.live import LiveScene
from logit_explorer.engine.own_table import OWN, table_of
from logit_explorer.hosts import furniture
from logit_explorer.hosts.streamlit import component, markup, shell, visit
from logit_explorer.hosts.streamlit.component import script
from logit_explorer.hosts.streamlit.socket import ServedScene, Surroundings, serve
from logit_explorer.scenes import registry


def show_stage(page: str) -> None:
    """Show the visitor's own copy of a page's scene."""
    visitor = visit.current()
    served = _show(page, visitor)
    if not visitor.complaint:
        formula = served.live.scene.formula(served.live.state)
        served.surroundings = Surroundings(visitor.display, formula)


def follow_stage(page: str) -> Any:
    """Show the scene and return its state, for a page that must run again after every change."""
    return _show(page, visit.current()).live.state


def open_with(lesson: str, data: Dataset) -> None:
    """Go to a lesson, and show these data there. A table that was typed there stays in its box."""
    visitor = visit.current()
    scene = registry.lesson_scene(lesson, data)
    if earlier := visitor.scenes.get(lesson):
        scene.set_aside = table_of(earlier.live.state) or earlier.live.scene.set_aside
    visitor.scenes[lesson] = serve(LiveScene(scene, visitor.language, registry.exits(lesson)))
    st.switch_page(script(lesson), query_params=marked({"preset": OWN}))


def _show(page: str, visitor: visit.Visit) -> ServedScene:
    if page not in visitor.scenes:
        visitor.scenes[page] = serve(registry.live_scene(page, visitor.language))
    served = visitor.scenes[page]
    served.surroundings = None
    live, arrived = served.live, visitor.arrival is not None
    if arrived:
        visitor.follow_link(live.open)
    elif component.handed_over(live) and not live.scene.storage_key:
        visitor.complaint = ""  # The visitor has moved on from what the link gave.
    shell.report_damaged_link()
    _offer_way_back(visitor)
    component.stage(served)
    visitor.write_link(live.link(), always=not arrived)
    return served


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
        for text, page, query in furniture.ways_on(visitor.page, say, registry.PAGES):
            st.page_link(script(page), label=f"**{text} →**", query_params=parse(query))


def _offer_way_back(visitor: visit.Visit) -> None:
    with st.container(key="way-back"):
        # A lecture is no answer to a question, and its slides need the height.
        if visitor.came_from == "quiz" and visitor.page != "lecture" and not visitor.present:
            st.page_link(script("quiz"), label=f"← {visitor.say()('back_to_quiz')}")
