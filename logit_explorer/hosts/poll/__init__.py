"""A poll in the browser: the page at /join, and the scenes that its sockets are given."""

import contextlib
import re
from typing import Any

from logit_core import InputError
from logit_explorer.classroom import room_record
from logit_explorer.classroom.room import new_record, typed_code
from logit_explorer.classroom.rooms import Rooms, Wake
from logit_explorer.engine.links import Settings
from logit_explorer.engine.live import STAGE_LABELS, Destination, LiveScene
from logit_explorer.engine.scene import Scene
from logit_explorer.hosts import assets, bare
from logit_explorer.hosts.visitor import Visitor
from logit_explorer.render.wire import JsonObject
from logit_explorer.scenes.poll.phone import PhoneScene
from logit_explorer.scenes.poll.subjects import question_of
from logit_explorer.scenes.poll.wall import WallScene
from logit_explorer.words import LANGUAGES, words

FOLDER = "hosts/poll/web"
PAGE = "join"
NEW_ROOM, WALL, PHONE = (f"{assets.ROUTES}/{name}" for name in ("room", "wall", "phone"))
MEMBER = re.compile(r"[0-9a-f]{32}")
WALL_EXITS = {"next": Destination(""), "previous": Destination("")}  # To the page beneath it.

ROOMS = Rooms()


def forget_expired() -> None:
    if ROOMS.sweep():
        question_of.cache_clear()  # A slide's question may hold its owner's data.


def join_page(query: Settings, browser_language: str) -> str:
    """It asks for a code, unless the link has one."""
    visitor = Visitor(browser_language)
    visitor.take_display(query)
    say, typed, code, complaint = visitor.say("poll"), query.get("room"), "", ""
    try:
        code = "" if typed is None else typed_code(typed)
    except InputError as error:
        complaint = say.error(error)
    others = [other for other in LANGUAGES if other != visitor.language]
    data: JsonObject = {
        "code": code,
        "typed": (typed or "")[:20],
        "complaint": complaint,
        "language": visitor.language,
        "chosen": visitor.chosen_language,
        "others": {other: words(other)("language_name") for other in others},
        "labels": {**visitor.say(STAGE_LABELS).own_entries, **visitor.say("join").own_entries},
        "socket": PHONE,
    }
    return bare.page(f"{FOLDER}/join.js", data, title=say("title"), language=visitor.language)


def wall_data(language: str) -> JsonObject:
    """What web/wall.js needs, on a page that can open a poll."""
    return {
        "language": language,
        "labels": words(language, "wall").own_entries,
        "key": room_record.STORAGE_KEY,
        "addresses": {"room": NEW_ROOM, "socket": WALL, "join": PAGE, "qr": f"{assets.ROUTES}/qr"},
    }


def new_room() -> str:
    """The stored text of a room that no server holds yet."""
    return room_record.dumps(new_record())


def wall_for(greeting: str) -> LiveScene[Any]:
    """The greeting is a language, and then the text that the lecturer's browser has stored."""
    language, _, stored = greeting.partition(" ")
    if language not in LANGUAGES:
        raise ValueError("unknown language")
    return LiveScene(WallScene(ROOMS, stored), language, WALL_EXITS)


def phone_for(greeting: str) -> LiveScene[Any]:
    match greeting.split():
        case [language, code, member] if language in LANGUAGES and MEMBER.fullmatch(member):
            return LiveScene(PhoneScene(ROOMS, typed_code(code), member), language)
    raise ValueError("unknown language or member")


def watching(scene: Scene[Any], wake: Wake) -> contextlib.ExitStack:
    """Until it is left, call `wake` from any thread when the scene's room has something new."""
    stack = contextlib.ExitStack()
    if isinstance(scene, WallScene):
        stack.enter_context(scene.rooms.wall(scene.code, wake))
    elif isinstance(scene, PhoneScene):
        try:
            stack.enter_context(scene.rooms.phone(scene.code, scene.member, wake))
        except InputError as error:
            scene.turned_away = error
    return stack


def lacks_room(scene: Scene[Any]) -> bool:
    """Whether this is a phone whose room is not here, as after a restart until its wall is back."""
    return isinstance(scene, PhoneScene) and scene.rooms.find(scene.code) is None
