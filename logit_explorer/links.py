"""The address of a scene. docs/links.md describes the format."""

from collections.abc import Mapping
from typing import Any

from logit_explorer.kit.scene import Scene, Unreadable

VERSION = "1"
FRAME_PARAMETERS = ("v", "lang", "present")
# Chat apps and mail add these to any link that passes through them.
TRACKING = ("utm_", "fbclid", "gclid", "from", "isappinstalled", "spm")


def page_settings(query: Mapping[str, str]) -> dict[str, str]:
    """The parameters that are for the page itself. Raises Unreadable for a later format."""
    if query.get("v", VERSION) != VERSION:
        raise Unreadable(["v"])
    return {
        name: text
        for name, text in query.items()
        if name not in FRAME_PARAMETERS and not name.startswith(TRACKING)
    }


def scene_settings(scene: Scene[Any], state: Any) -> dict[str, str]:
    """What a link may say of this state."""
    return {"preset": "own"} if scene.private(state) else scene.write(state)


def query(settings: Mapping[str, str], language: str | None, present: bool) -> dict[str, str]:
    parameters = dict(settings)
    if language:
        parameters["lang"] = language
    if present:
        parameters["present"] = "1"
    return {"v": VERSION, **parameters} if parameters else {}
