"""What surrounds every page: navigation, language, projector mode and sharing."""

import os

import streamlit as st

from logit_explorer.hosts import furniture
from logit_explorer.hosts.assets import ICON, LOGO, NAME
from logit_explorer.hosts.streamlit import assets, markup, visit
from logit_explorer.hosts.streamlit.component import mount, script
from logit_explorer.hosts.streamlit.launcher import SHARED_AT
from logit_explorer.scenes.registry import LESSONS, PAGES


def show_current_page() -> None:
    visitor = visit.current()
    if visitor.page is None:  # The navigation's titles need the link's language.
        visitor.take_display(st.query_params.to_dict())
    visitor.take_choice(st.session_state.get("tools", {}).get("choice"))
    pages = [
        st.Page(script(name), title=visitor.say(name)("tab"), url_path=name, default=not place)
        for place, name in enumerate(PAGES)
    ]
    page = st.navigation(pages, position="top")
    name = page.url_path or PAGES[0]
    arrived = name != visitor.page
    if arrived:
        visitor.complaint, visitor.came_from, visitor.page = "", visitor.page, name
        visitor.arrival = st.query_params.to_dict()
        visitor.take_display(visitor.arrival)
    say = visitor.say(name)
    st.set_page_config(f"{say('tab')} · {NAME}", ICON, layout="wide")
    st.logo(LOGO)
    st.html(f"<style>{assets.STYLE}</style>")
    with st.container(key="heading", horizontal=True, vertical_alignment="center"):
        st.title(say("title"), anchor=False, width="content")
        # Written at once, or the last page's would stay until this one has run.
        formula = st.container(key="formula").markdown("" if arrived else _formula(visitor, name))
        with st.container(key="toolbar", width="content"):
            _toolbar(visitor)
    # A container for each page, so that none inherits another's elements while it loads.
    with st.container(key=f"page-{name}"):
        page.run()
    formula.markdown(_formula(visitor, name))  # The page may have changed its scene's state.


def report_damaged_link() -> None:
    """Always takes one place on the page, so that the stage below is not mounted anew."""
    with st.container(key="link-notice"):
        if complaint := visit.current().complaint:
            markup.notice(complaint)


def apologise(_: Exception) -> bool:
    markup.notice(visit.current().say()("fault"))
    return True


def _formula(visitor: visit.Visit, page: str) -> str:
    if page not in visitor.scenes:
        return ""
    live = visitor.scenes[page].live
    return visitor.say(page).entries.get(live.scene.formula(live.state), "")


def _toolbar(visitor: visit.Visit) -> None:
    data = furniture.toolbar(visitor) | {
        "sharedAt": os.environ.get(SHARED_AT),
        "pages": list(PAGES),
        "embed": f"embed/{visitor.page}" if visitor.page in LESSONS else None,
    }
    mount([f"{assets.HOST_FOLDER}/toolbar.js"], "tools", data, "choice")
