from logit_explorer.hosts.streamlit.data import page

page.show()
