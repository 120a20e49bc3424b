"""A lesson's picture alone, for an iframe on a slide or a course page."""

from typing import Any

from logit_explorer.engine.links import Settings
from logit_explorer.engine.live import LiveScene
from logit_explorer.hosts import assets, bare
from logit_explorer.hosts.visitor import Visitor
from logit_explorer.render.wire import JsonObject
from logit_explorer.scenes.registry import LESSONS, live_scene
from logit_explorer.words import LANGUAGES

SOCKET = f"{assets.ROUTES}/embedded"


def page(lesson: str, query: Settings, browser_language: str) -> str:
    """The page at /embed/<lesson>, with its first frame in it."""
    visitor = Visitor(browser_language)
    visitor.take_display(query)
    live = live_scene(lesson, visitor.language)
    complaint = visitor.follow(lesson, query, live.open)
    data: JsonObject = {
        "name": lesson,
        "language": visitor.language,
        "lessons": list(LESSONS),
        "complaint": complaint,
        "frame": live.current(),
        "labels": live.labels,
        "socket": f"../{SOCKET}",
        "plotly": f"../{assets.PLOTLY}",
    }
    title = live.say("title")
    return bare.page("hosts/embed/web/embed.js", data, title=title, language=visitor.language)


def scene_for(greeting: str) -> LiveScene[Any]:
    """A new scene for the socket. Each request holds the whole state, so any server can answer."""
    match greeting.split():
        case [lesson, language] if lesson in LESSONS and language in LANGUAGES:
            return live_scene(lesson, language)
    raise ValueError("unknown lesson or language")
