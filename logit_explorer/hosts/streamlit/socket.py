"""The stage's WebSocket, which carries requests and frames without a rerun of the page.

The first message is a greeting that names the scene. Each later one is a ping or a request.
A request is answered with the changes from the frame before, unless a newer request, which
includes it, has come meanwhile. A poll's scenes also send a frame when their room changes.
"""

import asyncio
import contextlib
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.websockets import WebSocket, WebSocketDisconnect

from logit_explorer.engine.links import Display, page_query, unparse
from logit_explorer.engine.live import LiveScene
from logit_explorer.engine.request import Request
from logit_explorer.engine.shared_frames import SHARED_FRAMES
from logit_explorer.hosts import embed, poll
from logit_explorer.hosts.streamlit.internals import accepts_origin
from logit_explorer.render.wire import Json, JsonObject, changes, dumps

PING, PONG = "ping", "pong"
GREETING_SECONDS = 10
ROOM_SECONDS = 20  # A wall retries every 3 s, so it has long been back by then.
LEAST_REST_SECONDS = 0.002
POLL_REST_SECONDS = 1 / 30
_TURN = asyncio.Lock()


class Surroundings(NamedTuple):
    """All that a page shows around its stage that a change of state could outdate."""

    display: Display
    formula: str


@dataclass(eq=False)
class ServedScene:
    """A visitor's scene, and the token by which their browser asks for it."""

    live: LiveScene[Any]
    token: str
    least_rest: float = LEAST_REST_SECONDS
    rest_until: float = 0.0  # Shared by all sockets with this token.
    surroundings: Surroundings | None = None  # None if the page must run after every change.

    def address(self) -> str | None:
        """The page's query, if nothing else on it is out of date, so that it need not run again."""
        live, around = self.live, self.surroundings
        if around is None or around.formula != live.scene.formula(live.state):
            return None
        return unparse(page_query(live.link(), around.display))

    def reply(self, request: Request) -> JsonObject:
        frame = self.live.reply(request)
        return frame | {"address": None if request.dragged else self.address()}


type Finder = Callable[[], ServedScene]  # Raises ValueError once the scene has gone.

# The visitor's session holds the only strong reference, so a token dies with it.
_BY_TOKEN: WeakValueDictionary[str, ServedScene] = WeakValueDictionary()


def serve(live: LiveScene[Any]) -> ServedScene:
    """Offer a scene on the socket, for as long as the result is kept."""
    served = ServedScene(live, secrets.token_urlsafe(24))
    _BY_TOKEN[served.token] = served
    return served


async def serve_stage(connection: WebSocket) -> None:
    """For a page of the app, which greets with its scene's token."""
    await _converse(connection, lambda token: partial(_known_by, token))


async def serve_embedded(connection: WebSocket) -> None:
    """For an embed, whose scene is made for this socket and goes with it."""
    await _converse(connection, partial(_made, embed.scene_for, LEAST_REST_SECONDS))


async def serve_wall(connection: WebSocket) -> None:
    """For a poll's wall, which greets with its room's secret."""
    await _converse(connection, partial(_made, poll.wall_for, POLL_REST_SECONDS))


async def serve_phone(connection: WebSocket) -> None:
    """For a member of a room."""
    await _converse(connection, partial(_made, poll.phone_for, POLL_REST_SECONDS))


def _made(scene_for: Callable[[str], LiveScene[Any]], rest: float, greeting: str) -> Finder:
    served = ServedScene(scene_for(greeting), token="", least_rest=rest)
    return lambda: served


def _known_by(token: str) -> ServedScene:
    served = _BY_TOKEN.get(token)
    if served is None:
        raise ValueError("unknown token")
    return served


async def _converse(connection: WebSocket, greeted: Callable[[str], Finder]) -> None:
    """An unknown scene, or a request that makes no sense, closes this socket alone."""
    if not accepts_origin(connection.headers):
        await connection.close(WS_1008_POLICY_VIOLATION)
        return
    await connection.accept()
    with contextlib.suppress(WebSocketDisconnect):
        with contextlib.suppress(ValueError, TimeoutError):
            greeting = await asyncio.wait_for(_receive(connection), GREETING_SECONDS)
            finder = await asyncio.to_thread(greeted, greeting)  # It may import a library.
            await _Conversation(connection, finder).run()
        await connection.close(WS_1008_POLICY_VIOLATION)


class _Conversation:
    def __init__(self, connection: WebSocket, served: Finder) -> None:
        self.connection, self._served = connection, served
        self.newest = ""  # The request that is waiting, if any.
        self.asked = asyncio.Event()
        self.last_frame: Json = None

    async def run(self) -> None:
        """Listen and answer side by side, so that a slow frame holds up no ping."""
        wake = partial(asyncio.get_running_loop().call_soon_threadsafe, self.asked.set)
        with poll.watching(self._served().live.scene, wake):
            tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._answer())]
            try:
                await asyncio.gather(*tasks)
            finally:
                for task in tasks:
                    task.cancel()

    async def _listen(self) -> None:
        while True:
            text = await _receive(self.connection)
            if text == PING:
                self._served()
                await self.connection.send_text(PONG)
            else:
                self.newest = text
                self.asked.set()

    async def _answer(self) -> None:
        while True:
            await self.asked.wait()
            await self._wait_for_room()
            frame = await self._next_frame(self._served())
            await self.connection.send_text(dumps(changes(self.last_frame, frame)))
            self.last_frame = frame
            SHARED_FRAMES.pack()

    async def _wait_for_room(self) -> None:
        """A vote made while the server was away may get here before its room does."""
        if not poll.lacks_room(self._served().live.scene):
            return
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(ROOM_SECONDS):
                while self._has_events() and poll.lacks_room(self._served().live.scene):
                    self.asked.clear()
                    await self.asked.wait()

    def _has_events(self) -> bool:
        return bool(self.newest and Request.read(self.newest).events)

    async def _next_frame(self, served: ServedScene) -> JsonObject:
        while (rest := served.rest_until - time.monotonic()) > 0:
            await asyncio.sleep(rest)
        served.rest_until = time.monotonic() + served.least_rest
        # One frame for each lap of the event loop, or Streamlit's messages would wait for them all.
        async with _TURN:
            await asyncio.sleep(0)
            self.asked.clear()
            began = time.monotonic()
            work, is_slow = self._take_work(served)
            if not is_slow:
                frame = work()
                # Resting as long as it worked, a flood cannot take the loop from other visitors.
                served.rest_until = max(served.rest_until, 2 * time.monotonic() - began)
                return frame
        return await asyncio.to_thread(work)

    def _take_work(self, served: ServedScene) -> tuple[Callable[[], JsonObject], bool]:
        """What makes the next frame, and whether that is slow."""
        text, self.newest = self.newest, ""
        if not text:
            return served.live.current, served.live.scene.slow
        request = Request.read(text)
        return partial(served.reply, request), served.live.is_slow(request)


async def _receive(connection: WebSocket) -> str:
    message = await connection.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return str(message.get("text"))
