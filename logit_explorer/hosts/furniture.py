"""What stands around the stage in any host: the toolbar, the path, and the ways on."""

from collections.abc import Iterable

from logit_core.quiz import TOPICS
from logit_explorer.hosts.visitor import Visitor
from logit_explorer.render.svg import plot_json
from logit_explorer.render.wire import JsonObject
from logit_explorer.scenes.registry import LESSONS, exits
from logit_explorer.scenes.thumbnails import thumbnail
from logit_explorer.words import LANGUAGES, Words, words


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


def ways_on(lesson: str, say: Words, pages: Iterable[str]) -> list[tuple[str, str, str]]:
    """The words, page and query of each link beneath a lesson's prose."""
    following = exits(lesson, pages)["next"].page
    ways = [(say("test_yourself"), "quiz", f"topics={lesson}")] if lesson in TOPICS else []
    return [*ways, (say("next_page", title=say.within(following)("title")), following, "")]


def _stop(visitor: Visitor, page: str) -> JsonObject:
    say = visitor.say(page)
    picture = plot_json(thumbnail(page), hoverable=False) if page in LESSONS else None
    return {"page": page, "title": say("title"), "blurb": say("blurb"), "picture": picture}
