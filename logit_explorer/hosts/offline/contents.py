"""All that the offline file shows before Python has started: its words and first pictures."""

import json

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from logit_explorer.hosts import assets, furniture
from logit_explorer.hosts.offline.site import PAGES, Site
from logit_explorer.hosts.visitor import Visitor
from logit_explorer.render.wire import JsonObject
from logit_explorer.scenes import registry
from logit_explorer.words import DEFAULT, LANGUAGES, words


def _mathml(tex: str, options: dict[str, bool]) -> str:
    tex = tex.replace(r"\iff", r"\;\Longleftrightarrow\;")  # Or it would get no space around it.
    return convert(tex, display="block" if options["display_mode"] else "inline")


MARKDOWN = MarkdownIt().enable("table").use(dollarmath_plugin, renderer=_mathml)


def contents() -> JsonObject:
    return {
        "name": assets.NAME,
        "logo": assets.LOGO,
        "home": PAGES[0],
        "usualLanguage": DEFAULT,
        "languages": {language: _in_language(language) for language in LANGUAGES},
    }


def _in_language(language: str) -> JsonObject:
    return {
        "labels": words(language, "offline").entries,
        "path": furniture.path(Visitor(language), PAGES),
        "pages": {page: _page(page, language) for page in PAGES},
    }


def _page(page: str, language: str) -> JsonObject:
    say, is_lesson = words(language, page), page in registry.LESSONS
    first_view = json.loads(Site(language).open(page, ""))
    if not is_lesson:  # Its picture depends on what the browser has stored.
        first_view["frame"] = None
    return {
        "tab": say("tab"),
        "title": say("title"),
        "formulas": {
            key: MARKDOWN.renderInline(text)
            for key, text in say.own_entries.items()
            if key.startswith("formula")
        },
        "reading": _reading(page, language) if is_lesson else None,
        "firstView": first_view,
    }


def _reading(lesson: str, language: str) -> JsonObject:
    say = words(language, lesson)
    return {
        "prose": MARKDOWN.render(say("prose")),
        "whyTitle": say("why_title"),
        "why": MARKDOWN.render(say("why")),
        "credit": say.entries.get("credit", ""),
        "ways": furniture.ways_on(lesson, say, PAGES),
    }
