from logit_explorer.hosts.streamlit import lesson

lesson.show_stage("training")
lesson.show_reading()
