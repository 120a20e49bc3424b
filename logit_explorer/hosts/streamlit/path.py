"""The way on from the start page: the lessons in order, each with a small picture."""

import streamlit as st

from logit_explorer.hosts.streamlit import assets, visit
from logit_explorer.hosts.streamlit.component import mount, script
from logit_explorer.render.svg import plot_json
from logit_explorer.render.wire import JsonObject, dumps
from logit_explorer.scenes.registry import LESSONS, PAGES
from logit_explorer.scenes.thumbnails import thumbnail


def show() -> None:
    visitor = visit.current()
    if visitor.present:
        return
    say = visitor.say("start")
    data = {"title": say("path"), "done": say("done"), "stops": dumps(list(map(_stop, PAGES)))}
    chosen = mount([f"{assets.HOST_FOLDER}/path.js"], "path", data, "chosen").chosen
    if chosen in PAGES[1:]:
        st.switch_page(script(chosen))


def _stop(page: str) -> JsonObject:
    say = visit.current().say(page)
    picture = plot_json(thumbnail(page), hoverable=False) if page in LESSONS else None
    return {"page": page, "title": say("title"), "blurb": say("blurb"), "picture": picture}
