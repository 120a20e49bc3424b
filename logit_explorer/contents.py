"""The pages, in teaching order. Each has a script in pages/ and a section in the catalogue."""

LESSONS = ("start", "odds", "sigmoid", "outliers", "boundary", "bayes", "training", "sklearn")
PAGES = LESSONS


def script(page: str) -> str:
    return f"pages/{page}.py"
