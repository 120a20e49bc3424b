"""Every word on the pages, from TOML files named for their language."""

import tomllib
from functools import cache
from pathlib import Path

from logit_core import InputError

FOLDER = Path(__file__).parent
DEFAULT = "en"
LANGUAGES = tuple(sorted(path.stem for path in FOLDER.glob("*.toml")))


@cache
def catalogue(language: str) -> dict[str, dict[str, str]]:
    """The lessons' words, and those of each folder beside them, section by section."""
    sections: dict[str, dict[str, str]] = {}
    for path in sorted(FOLDER.rglob(f"{language}.toml")):
        for name, entries in tomllib.loads(path.read_text(encoding="utf-8")).items():
            sections.setdefault(name, {}).update(entries)
    return sections


class Words:
    """`say("key", name=value)` looks in one section, then in [common]."""

    def __init__(self, language: str, section: str) -> None:
        self.language = language
        self.own_entries = catalogue(language)[section]
        self.entries = catalogue(language)["common"] | self.own_entries

    def __call__(self, key: str, /, **values: object) -> str:
        return self.entries[key].format(**values) if values else self.entries[key]

    @property
    def html_language(self) -> str:
        return self.within("toolbar")("html_lang")

    def within(self, section: str) -> Words:
        return words(self.language, section)

    def error(self, error: InputError) -> str:
        return self.within("errors")(error.code, **error.details)

    def listing(self, items: list[str]) -> str:
        return self("comma").join(items)


@cache
def words(language: str, section: str = "common") -> Words:
    return Words(language, section)


def language_for(locale: str | None) -> str:
    """Ours for a browser's, such as zh for zh-CN."""
    language = (locale or "").partition("-")[0].lower()
    return language if language in LANGUAGES else DEFAULT
