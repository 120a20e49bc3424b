from logit_explorer.hosts.streamlit import lesson

lesson.show_stage("bayes")
lesson.show_reading()
