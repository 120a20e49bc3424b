"""What stands between a request and Streamlit: compression, redirects and an upload queue."""

import asyncio
import gzip
from functools import lru_cache
from http import HTTPStatus
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

COMPRESSED_ENDINGS = (".js", ".css")
LARGE_UPLOAD_BYTES = 5 * 2**20
MOST_LARGE_UPLOADS = 2


def middleware() -> list[Middleware]:
    return [Middleware(CompressedScripts), Middleware(RelativeRedirects), Middleware(UploadQueue)]


class CompressedScripts:
    """Streamlit sends its scripts as they are, at nearly thrice the size. Each is packed once."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_script = scope.get("method") == "GET" and scope["path"].endswith(COMPRESSED_ENDINGS)
        if not is_script or "gzip" not in Headers(scope=scope).get("Accept-Encoding", ""):
            await self.app(scope, receive, send)
            return
        messages: list[Message] = []

        async def collect(message: Message) -> None:
            messages.append(message)

        await self.app(scope, receive, collect)
        start, *parts = messages
        body = b"".join(part.get("body", b"") for part in parts)
        headers = MutableHeaders(scope=start)
        if start["status"] == 200 and "Content-Encoding" not in headers:
            body = await asyncio.to_thread(_packed, body)
            headers.update({"Content-Encoding": "gzip", "Content-Length": str(len(body))})
            headers.add_vary_header("Accept-Encoding")
        await send(start)
        await send({"type": "http.response.body", "body": body})


class RelativeRedirects:
    """Streamlit sends /odds/ on to /odds, which would lose a prefix that a proxy has stripped."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "")

        async def send_relative(message: Message) -> None:
            if message.get("status") == HTTPStatus.MOVED_PERMANENTLY:
                headers = MutableHeaders(scope=message)
                target = urlsplit(headers["Location"])
                upwards = "../" * (len(path) - len(path.rstrip("/")))
                relative = upwards + target.path.rpartition("/")[2]
                headers["Location"] = target._replace(path=relative).geturl()
            await send(message)

        await self.app(scope, receive, send_relative if path.endswith("/") else send)


class UploadQueue:
    """An upload is in memory several times over while it arrives, so large ones take turns."""

    def __init__(self, app: ASGIApp) -> None:
        self.app, self._turns = app, asyncio.Semaphore(MOST_LARGE_UPLOADS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") == "PUT" and _is_large(Headers(scope=scope)):
            async with self._turns:
                await self.app(scope, receive, send)
        else:
            await self.app(scope, receive, send)


@lru_cache(maxsize=300)
def _packed(body: bytes) -> bytes:
    return gzip.compress(body, compresslevel=6)


def _is_large(headers: Headers) -> bool:
    length = headers.get("Content-Length", "")
    return not length.isdecimal() or int(length) > LARGE_UPLOAD_BYTES
