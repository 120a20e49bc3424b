import streamlit as st

from logit_core import scikit
from logit_explorer.hosts.streamlit import lesson, visit
from logit_explorer.scenes.sklearn.fits import fit_three_classes_ahead

state = lesson.follow_stage("sklearn")
if state.preset == "classes":
    fit_three_classes_ahead()

visitor = visit.current()
if not visitor.present:
    script = scikit.script(state.experiment)
    with st.container(key="script"):
        st.code(script, wrap_lines=True)
        st.download_button(
            visitor.say("sklearn")("download"), script, "experiment.py", on_click="ignore"
        )

lesson.show_reading()
