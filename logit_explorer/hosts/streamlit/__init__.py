"""The Streamlit app. Every use of Streamlit's private parts and of its markup is in this folder."""
