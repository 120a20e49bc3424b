"""The pages, in the order of their sections in the catalogue. Each has a script in pages/."""

from logit_explorer.words import DEFAULT, catalogue

PAGES = tuple(name for name, section in catalogue(DEFAULT).items() if "tab" in section)
LESSONS = tuple(name for name in PAGES if "step_1" in catalogue(DEFAULT)[name])


def script(page: str) -> str:
    return f"pages/{page}.py"
