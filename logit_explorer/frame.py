"""What surrounds every page: navigation, language, projector mode and sharing."""

import os

import streamlit as st

from logit_explorer import markup, visit
from logit_explorer.contents import PAGES, script
from logit_explorer.launcher import SHARED_AT
from logit_explorer.stage.component import mount
from logit_explorer.stage.routes import FILES
from logit_explorer.words import LANGUAGES, words

STYLE = "<style>" + "".join(FILES[n].decode() for n in FILES if n.endswith(".css")) + "</style>"
ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><path d="M3 26C20 26 12 6 29 6" '
    'fill="none" stroke="#12866a" stroke-width="5" stroke-linecap="round"/></svg>'
)


def show_current_page() -> None:
    visitor = visit.current()
    if visitor.page is None:
        _read_frame_settings(visitor)
    _take_toolbar_choice(visitor)
    pages = [
        st.Page(script(name), title=visitor.say(name)("tab"), url_path=name, default=not place)
        for place, name in enumerate(PAGES)
    ]
    page = st.navigation(pages, position="top")
    name = page.url_path or PAGES[0]
    if name != visitor.page:
        visitor.unread, visitor.came_from = [], visitor.page
        _read_frame_settings(visitor)
        visitor.arrival, visitor.page = st.query_params.to_dict(), name
    say = visitor.say(name)
    st.set_page_config(f"{say('tab')} · Logit Explorer", ICON, layout="wide")
    st.html(STYLE)
    with st.container(key="heading", horizontal=True, vertical_alignment="center"):
        st.title(say("title"), anchor=False, width="content")
        with st.container(key="formula"):
            st.markdown(say.entries.get("formula", ""))
        with st.container(key="toolbar", width="content"):
            _toolbar(visitor)
    # A container for each page, so that none inherits another's elements while it loads.
    with st.container(key=f"page-{name}"):
        page.run()


def report_damaged_link() -> None:
    """Always takes one place on the page, so that the stage below is not mounted anew."""
    visitor = visit.current()
    say = visitor.say()
    with st.container(key="link-notice"):
        if visitor.unread:
            names = say.listing([name[:30] for name in visitor.unread[:8]])
            markup.notice(say("damaged_link", names=names))


def apologise(_: Exception) -> bool:
    markup.notice(visit.current().say()("fault"))
    return True


def _read_frame_settings(visitor: visit.Visit) -> None:
    language, present = st.query_params.get("lang"), st.query_params.get("present")
    if language in LANGUAGES:
        visitor.chosen_language = language
    elif language is not None:
        visitor.unread.append("lang")
    if present in ("0", "1"):
        visitor.present = present == "1"
    elif present is not None:
        visitor.unread.append("present")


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
        "labels": visitor.say("toolbar").entries,
    }
    mount("toolbar", "tools", data, "choice")
