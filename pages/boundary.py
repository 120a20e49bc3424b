from logit_explorer.hosts.streamlit import lesson

lesson.show_stage("boundary")
lesson.show_reading()
