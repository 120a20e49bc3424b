from logit_explorer.hosts.streamlit import lesson, path

lesson.show_stage("start")
path.show()
lesson.show_reading()
