from logit_explorer.hosts.streamlit import lesson

lesson.show_stage("outliers")
lesson.show_reading()
