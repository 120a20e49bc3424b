import streamlit as st

from logit_core import scikit
from logit_explorer.hosts.streamlit import lesson, visit

state = lesson.follow_stage("sklearn")

visitor = visit.current()
if not visitor.present:
    script = scikit.script(state.experiment)
    with st.container(key="script"):
        st.code(script, wrap_lines=True)
        st.download_button(
            visitor.say("sklearn")("download"), script, "experiment.py", on_click="ignore"
        )

lesson.show_reading()
