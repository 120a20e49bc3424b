"""The stage in a notebook. logit_explorer/notebook.py is the way in."""
