import streamlit as st

from logit_explorer.hosts.streamlit import lesson, markup, visit
from logit_explorer.hosts.streamlit.component import script
from logit_explorer.scenes.registry import PAGES

lesson.show_stage("start")

visitor = visit.current()
if not visitor.present:
    with st.container(key="contents", horizontal=True):
        for number, page in enumerate(PAGES[1:], 1):
            say = visitor.say(page)
            with st.container(border=True, height="stretch", gap="xsmall"):
                st.page_link(script(page), label=f"**{number} · {say('title')}**")
                markup.paragraph(say("blurb"))

lesson.show_reading()
