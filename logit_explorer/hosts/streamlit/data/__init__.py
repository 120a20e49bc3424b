"""The data page: the widgets that choose a table and a model, around the report."""
