"""What the server offers beside Streamlit: the stage's socket, its files, and QR codes."""

import asyncio
import contextlib
import hashlib
import io
import time
from pathlib import Path

import segno
import streamlit as st
from starlette.requests import Request as HttpRequest
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.websockets import WebSocket, WebSocketDisconnect

from logit_explorer.stage.live import BY_TOKEN, Request

FILES = {path.name: path.read_bytes() for path in sorted((Path(__file__).parent / "web").iterdir())}
# In each file's address, so that browsers may keep it for good.
FINGERPRINT = hashlib.sha256(b"".join(FILES.values())).hexdigest()[:10]
GREETING_SECONDS = 10
LEAST_REST_SECONDS = 0.002
_TURN = asyncio.Lock()


def prefix() -> str:
    base = str(st.get_option("server.baseUrlPath")).strip("/")
    return f"/{base}/stage" if base else "/stage"


def routes() -> list[BaseRoute]:
    return [
        WebSocketRoute(f"{prefix()}/socket", socket),
        Route(f"{prefix()}/qr", qr_code),
        Route(f"{prefix()}/{{fingerprint}}/{{name}}", file),
    ]


async def socket(connection: WebSocket) -> None:
    """The first message is a token; each later one is a Request, answered with a frame."""
    await connection.accept()
    with contextlib.suppress(WebSocketDisconnect):
        try:
            token = await asyncio.wait_for(_receive(connection), GREETING_SECONDS)
            while token in BY_TOKEN:
                request = Request.read(await _receive(connection))
                await connection.send_text(await _answer(token, request))
        except (ValueError, TimeoutError):
            pass
        await connection.close(WS_1008_POLICY_VIOLATION)


async def _receive(connection: WebSocket) -> str:
    message = await connection.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return str(message.get("text"))


async def _answer(token: str, request: Request) -> str:
    live = BY_TOKEN.get(token)
    if live is None:
        raise ValueError("unknown token")
    while (rest := live.rest_until - time.monotonic()) > 0:
        await asyncio.sleep(rest)
    live.rest_until = time.monotonic() + LEAST_REST_SECONDS
    if live.scene.slow:
        return await asyncio.to_thread(live.reply, request)
    # One frame for each lap of the event loop, or Streamlit's messages would queue behind them all.
    async with _TURN:
        await asyncio.sleep(0)
        began = time.monotonic()
        reply = live.reply(request)
    # Resting as long as it worked, a flood cannot take the loop from other visitors.
    live.rest_until = max(live.rest_until, began + 2 * (time.monotonic() - began))
    return reply


async def file(request: HttpRequest) -> Response:
    name = request.path_params["name"]
    if name not in FILES:
        return Response(status_code=404)
    return Response(
        FILES[name],
        media_type="text/css" if name.endswith(".css") else "text/javascript",
        headers={"Cache-Control": "max-age=31536000, immutable"},
    )


def qr_code(request: HttpRequest) -> Response:
    try:
        code = segno.make_qr(request.query_params.get("text", "")[:4000], error="l")
    except segno.DataOverflowError:
        return Response(status_code=413)
    image = io.BytesIO()
    code.save(image, kind="svg", light="white", omitsize=True)
    return Response(image.getvalue(), media_type="image/svg+xml")
