"""One visitor's copy of a scene, and its answer to the browser, whichever way the request came."""

import threading
from collections.abc import Hashable, Mapping
from typing import NamedTuple

from logit_core import InputError
from logit_explorer.engine import events
from logit_explorer.engine.guide import guide_for, guided
from logit_explorer.engine.links import Links, Settings, page_and_query, unparse
from logit_explorer.engine.own_table import WithTable
from logit_explorer.engine.player import Player
from logit_explorer.engine.request import Event, Request
from logit_explorer.engine.saving import saved_file, sent_file
from logit_explorer.engine.scene import AT_REST, Asked, Browser, Motion, Scene, Stored
from logit_explorer.engine.shared_frames import SHARED_FRAMES
from logit_explorer.engine.slides import slide_offer
from logit_explorer.engine.state import State
from logit_explorer.picture import Picture
from logit_explorer.render.frame import frame_of
from logit_explorer.render.wire import JsonObject
from logit_explorer.render.words import settings_line
from logit_explorer.words import Words, words

STAGE_LABELS = "stage"  # The catalogue's section for the stage's own buttons and messages.
FILE_VERBS = ("save", "download")  # Their events ask for a file, and change no state.
MOST_FILES = 3  # That one request may have made or read.


class Destination(NamedTuple):
    page: str
    query: str = ""


class LiveScene[S: State]:
    """`exits` says where the clicker leads, "next" and "previous", when the steps run out."""

    def __init__(
        self, scene: Scene[S], language: str, exits: Mapping[str, Destination] | None = None
    ) -> None:
        self.links, self.language, self.exits = Links(scene), language, exits or {}
        self.state = self.links.start()
        self.browser = Browser()
        self.seq = 0  # Of the newest request that is part of `state`.
        self.openings = 0  # Counts the states that the browser did not ask for.
        self._at_rest: Picture | None = None  # The last picture that was no part of a drag.
        self._effects: list[JsonObject] = []  # The newest request's, in case its reply is lost.
        self._lock = threading.Lock()

    @property
    def scene(self) -> Scene[S]:
        return self.links.scene

    @property
    def say(self) -> Words:
        return words(self.language, self.scene.name)

    @property
    def labels(self) -> Mapping[str, str]:
        """The stage's own words."""
        return self.say.within(STAGE_LABELS).own_entries

    def link(self) -> dict[str, str]:
        """The settings that the page's address should hold."""
        return self.links.public(self.state)

    def open(self, settings: Settings) -> list[str]:
        """Follow a link, and return the names of its parameters that could not be used.

        A link that says nothing new leaves the visitor's work as it is, and any leaves their table.
        """
        if not self.links.names_a_setting(settings) or settings == self.link():
            return []
        table = self.links.write(self.state).get("table")
        opened = self.links.open({"table": table, **settings} if table else settings)
        self.show(self.scene, opened.value)
        return opened.damaged

    def show(self, scene: Scene[S], state: S) -> None:
        """Put another state, or another scene, on the same stage."""
        with self._lock:
            self.links, self.state, self._at_rest = Links(scene), state, None
            self.openings += 1

    def is_slow(self, request: Request) -> bool:
        """Whether the reply may take long enough to hold up other visitors."""
        return self.scene.slow or any(event.verb in FILE_VERBS for event in request.events)

    def reply(self, request: Request) -> JsonObject:
        """The frame after a request. Raises ValueError for one that the stage would never send."""
        with self._lock:
            browser = self.browser._replace(stored=request.stored)
            state = self.scene.meet(self.links.read(request.state), browser)
            happened, too_many = _within_limit(request.events)
            state, effects = self._advance(state, happened)
            effects += [self._refusal(event, _too_many_files()) for event in too_many]
            motion = Motion(request.dragged, self._at_rest)
            asked_for = [event for event in happened if event.verb in FILE_VERBS]
            if not asked_for and (key := self._shared_key(state, motion)):
                frame = SHARED_FRAMES.frame(key, lambda: self._draw(state, motion)[1])
            else:
                picture, frame = self._draw(state, motion)
                effects += [self._file_effect(event, state, picture) for event in asked_for]
            if request.seq > self.seq:
                self.seq, self.state, self.browser = request.seq, state, browser
                self._effects = list(effects)
                if request.stored and (text := self.scene.to_store(state)):
                    self.browser = browser._replace(stored=Stored(text, request.stored.blocked))
        return frame | {"seq": request.seq, "effects": effects}

    def current(self) -> JsonObject:
        """The frame as things stand."""
        with self._lock:
            self.state = self.scene.meet(self.state, self.browser)
            _, frame = self._draw(self.state, AT_REST)
            return frame | {"seq": self.seq, "effects": self._effects}

    def _advance(self, state: S, happened: list[Event]) -> tuple[S, list[JsonObject]]:
        """The state after the events, and what else they call for in the browser."""
        effects = []
        for event in happened:
            if event.verb in FILE_VERBS:
                continue
            try:
                state = self.scene.settle(events.apply(self.links, state, event))
            except InputError as error:
                effects.append(self._refusal(event, error))
            except events.PastTheSteps:
                if destination := self.exits.get(event.name):
                    effects.append(
                        _effect(event, "leave", {"way": event.name, **destination._asdict()})
                    )
        return self.links.rounded(state), effects

    def _file_effect(self, event: Event, state: S, picture: Picture) -> JsonObject:
        if event.verb == "save":
            return _effect(event, "download", saved_file(picture, event.name, self.say))
        try:
            file = self.scene.download(state, event.name, str(event.value), self.say)
        except InputError as error:
            return self._refusal(event, error)
        return _effect(event, "download", sent_file(file))

    def _refusal(self, event: Event, error: InputError) -> JsonObject:
        return _effect(event, "refusal", {"name": event.name, "text": self.say.error(error)})

    def _shared_key(self, state: S, motion: Motion) -> Hashable | None:
        """All that a lesson's frame in a drag depends on. None for any other, or for own data."""
        has_own_data = self.scene.own or (isinstance(state, WithTable) and state.table)
        if not (motion.moving and self.scene.steps) or has_own_data:
            return None
        steady = motion.before.drawings if motion.before else []
        spans = tuple((panel.name, panel.y.span) for panel in steady)
        return type(self.scene), self.language, state, motion.dragged, spans

    def _draw(self, state: S, motion: Motion) -> tuple[Picture, JsonObject]:
        scene, say = self.scene, self.say
        untouched = self.links.untouched(state)
        picture = guided(scene.draw(state, say, motion), scene, state, untouched, say)
        if not motion.moving:
            self._at_rest = picture
        guide = guide_for(scene, state, untouched, say) if scene.steps else None
        if isinstance(scene, Player):
            guide = scene.guide(state, say)
        return picture, frame_of(picture, hoverable=not motion.moving) | {
            "state": unparse(self.links.write(state)),
            "guide": guide._asdict() if guide else None,
            "slide": None if motion.moving else slide_offer(self.links, state),
            "question": None if motion.moving else _question(scene.question(state)),
            "shared": None if motion.moving else _shared(scene, state),
            "settings": "" if motion.moving else settings_line(picture),
            "storage": scene.storage_key,
            "store": scene.to_store(state),
        }


def _within_limit(asked: list[Event]) -> tuple[list[Event], list[Event]]:
    """The events to work on, and those about files that are too many.

    They are refused one by one, since a visitor may well click that often while cut off.
    """
    files = [place for place, event in enumerate(asked) if event.verb in (*FILE_VERBS, "open")]
    refused = files[MOST_FILES:]
    taken = [event for place, event in enumerate(asked) if place not in refused]
    return taken, [asked[place] for place in refused]


def _too_many_files() -> InputError:
    return InputError("too_many_files", "At most {most} files at once.", most=MOST_FILES)


def _shared[S: State](scene: Scene[S], state: S) -> JsonObject | None:
    """What Share offers in place of the page's address."""
    link = scene.stand_in(state) if isinstance(scene, Player) else None
    if link is None:
        return None
    page, query = page_and_query(link)
    return {"page": page, "query": query}


def _question(asked: Asked | None) -> JsonObject | None:
    """What a poll of the question on show would ask."""
    if asked is None:
        return None
    words: JsonObject = {"text": asked.text, "choices": list(asked.choices), "right": asked.right}
    subject = {"page": asked.page, "query": unparse(asked.settings), **words}
    return {"subject": subject, "revealed": asked.revealed}


def _effect(event: Event, kind: str, details: JsonObject) -> JsonObject:
    """A repeated request repeats its effects; by the event's number, each happens only once."""
    return {"seq": event.seq, "kind": kind, **details}
