"""What surrounds every page: navigation, language, projector mode and sharing."""

import os

import streamlit as st

from logit_explorer.hosts.streamlit import assets, markup, visit
from logit_explorer.hosts.streamlit.component import mount, script
from logit_explorer.hosts.streamlit.launcher import SHARED_AT
from logit_explorer.scenes.registry import PAGES
from logit_explorer.words import LANGUAGES, words

NAME = "Logit Explorer"
MARK = (
    '<path d="M3 26C20 26 12 6 29 6" '
    'fill="none" stroke="#12866a" stroke-width="5" stroke-linecap="round"/>'
)
WORDMARK = (
    '<text x="37" y="23" textLength="120" lengthAdjust="spacingAndGlyphs" fill="#12866a" '
    f'font-family="sans-serif" font-size="19" font-weight="bold">{NAME}</text>'
)
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} 32">{content}</svg>'
ICON = SVG.format(width=32, content=MARK)
LOGO = SVG.format(width=160, content=MARK + WORDMARK)


def show_current_page() -> None:
    visitor = visit.current()
    if visitor.page is None:  # The navigation's titles need the link's language.
        visitor.take_display(st.query_params.to_dict())
    _take_toolbar_choice(visitor)
    pages = [
        st.Page(script(name), title=visitor.say(name)("tab"), url_path=name, default=not place)
        for place, name in enumerate(PAGES)
    ]
    page = st.navigation(pages, position="top")
    name = page.url_path or PAGES[0]
    if name != visitor.page:
        visitor.complaint, visitor.came_from, visitor.page = "", visitor.page, name
        visitor.arrival = st.query_params.to_dict()
        visitor.take_display(visitor.arrival)
    say = visitor.say(name)
    st.set_page_config(f"{say('tab')} · {NAME}", ICON, layout="wide")
    st.logo(LOGO)
    st.html(f"<style>{assets.STYLE}</style>")
    with st.container(key="heading", horizontal=True, vertical_alignment="center"):
        st.title(say("title"), anchor=False, width="content")
        formula = st.container(key="formula")
        with st.container(key="toolbar", width="content"):
            _toolbar(visitor)
    # A container for each page, so that none inherits another's elements while it loads.
    with st.container(key=f"page-{name}"):
        page.run()
    # After the page, since the formula follows its scene's state.
    live = visitor.scenes[name].live if name in visitor.scenes else None
    formula.markdown(say.entries.get(live.scene.formula(live.state), "") if live else "")


def report_damaged_link() -> None:
    """Always takes one place on the page, so that the stage below is not mounted anew."""
    with st.container(key="link-notice"):
        if complaint := visit.current().complaint:
            markup.notice(complaint)


def apologise(_: Exception) -> bool:
    markup.notice(visit.current().say()("fault"))
    return True


def _take_toolbar_choice(visitor: visit.Visit) -> None:
    match st.session_state.get("tools", {}).get("choice"):
        case {"lang": str(language)} if language in LANGUAGES:
            visitor.chosen_language = language
        case {"present": bool(present)}:
            visitor.present = present


def _toolbar(visitor: visit.Visit) -> None:
    data = {
        "language": visitor.language,
        "languages": {code: words(code)("language_name") for code in LANGUAGES},
        "present": visitor.present,
        "sharedAt": os.environ.get(SHARED_AT),
        "labels": visitor.say("toolbar").own_entries,
    }
    mount([f"{assets.HOST_FOLDER}/toolbar.js"], "tools", data, "choice")
