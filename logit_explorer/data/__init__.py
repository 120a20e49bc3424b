"""The data page: a visitor's table, the model they choose, and its report."""
