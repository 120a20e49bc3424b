"""What "Add to lecture" keeps of a scene. web/keep.js adds it to the browser's stored lecture."""

from collections.abc import Mapping

from logit_explorer.engine.links import VERSION, Links, unparse, without_table
from logit_explorer.engine.player import Player
from logit_explorer.engine.state import State
from logit_explorer.render.wire import JsonObject

STORAGE_KEY = "logit-explorer.lecture"
MOST_SLIDES = 100
MOST_BYTES = 90_000  # Of the slides as they are stored. The browser may hold two versions.


def address(page: str, settings: Mapping[str, str]) -> str:
    """A link within the app, which always names its format."""
    return f"/{'' if page == 'start' else page}?{unparse({'v': VERSION, **settings})}"


def picture_link[S: State](links: Links[S], state: S) -> str:
    """The link to a picture, with a table only if that is what it shows."""
    settings = links.public(state)
    shown = settings if links.scene.shows_own(state) else without_table(settings)
    return address(links.scene.name, shown)


def slide_offer[S: State](links: Links[S], state: S) -> JsonObject | None:
    """The slide that a state would make, if any. Data that are still private have no link."""
    scene, link = links.scene, None
    if state.step and links.untouched(state):  # From its start, so that its question is asked.
        link = picture_link(links, links.restart(state, None, state.step))
    elif scene.is_linked():
        link = "" if links.is_private(state) else picture_link(links, state)
    elif not isinstance(scene, Player) and (asked := scene.question(state)):
        link = address(asked.page, asked.settings)
    if link is None:
        return None
    return {"link": link, "key": STORAGE_KEY, "most_slides": MOST_SLIDES, "most_bytes": MOST_BYTES}
