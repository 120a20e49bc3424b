"""What web/toolbar.js and web/path.js are given to show, in any host."""

from collections.abc import Iterable

from logit_explorer.hosts.visitor import Visitor
from logit_explorer.render.svg import plot_json
from logit_explorer.render.wire import JsonObject
from logit_explorer.scenes.registry import LESSONS
from logit_explorer.scenes.thumbnails import thumbnail
from logit_explorer.words import LANGUAGES, words


def toolbar(visitor: Visitor) -> JsonObject:
    return {
        "language": visitor.language,
        "languages": {code: words(code)("language_name") for code in LANGUAGES},
        "present": visitor.present,
        "labels": visitor.say("toolbar").own_entries,
    }


def path(visitor: Visitor, pages: Iterable[str]) -> JsonObject:
    say = visitor.say("start")
    stops = [_stop(visitor, page) for page in pages]
    return {"title": say("path"), "done": say("done"), "stops": stops}


def _stop(visitor: Visitor, page: str) -> JsonObject:
    say = visitor.say(page)
    picture = plot_json(thumbnail(page), hoverable=False) if page in LESSONS else None
    return {"page": page, "title": say("title"), "blurb": say("blurb"), "picture": picture}
