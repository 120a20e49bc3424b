"""One module a picture: a state goes in, a Picture comes out. No Streamlit here."""
