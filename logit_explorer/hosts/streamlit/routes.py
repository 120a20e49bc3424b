"""What the server offers beside Streamlit: the stage's socket and files, embeds, and polls."""

import gzip

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute

from logit_explorer.hosts import assets, embed, poll, qr
from logit_explorer.hosts.streamlit.socket import (
    serve_embedded,
    serve_phone,
    serve_stage,
    serve_wall,
)
from logit_explorer.scenes.registry import LESSONS
from logit_explorer.words import language_for, words

# Under any base path. Streamlit's own is not known yet: its config is read after the routes are.
BASE = "/{base:path}"
PREFIX = BASE + assets.ROUTES
KEEP = {"Cache-Control": "max-age=31536000, immutable"}


def routes() -> list[BaseRoute]:
    return [
        WebSocketRoute(f"{PREFIX}/socket", serve_stage),
        WebSocketRoute(BASE + embed.SOCKET, serve_embedded),
        WebSocketRoute(BASE + poll.WALL, serve_wall),
        WebSocketRoute(BASE + poll.PHONE, serve_phone),
        Route(BASE + poll.NEW_ROOM, new_room, methods=["POST"]),
        Route(BASE + poll.PAGE, join),
        Route(f"{BASE}embed/{{lesson}}", embedded_lesson),
        Route(f"{PREFIX}/qr", qr_code),
        Route(f"{PREFIX}/plotly/{{version}}", plotly_script),
        Route(f"{PREFIX}/files/{{fingerprint}}/{{name:path}}", file),
    ]


def browser_language(request: Request) -> str:
    """Ours for the language that the browser asks for first."""
    first = request.headers.get("Accept-Language", "").partition(",")[0]
    return language_for(first.partition(";")[0])


def page_response(request: Request, page: str) -> Response:
    """A bare page, compressed if the browser can take that."""
    headers = {"Cache-Control": "no-cache", "Vary": "Accept-Encoding, Accept-Language"}
    if "gzip" not in request.headers.get("Accept-Encoding", ""):
        return Response(page, media_type="text/html", headers=headers)
    headers["Content-Encoding"] = "gzip"
    content = gzip.compress(page.encode(), compresslevel=4)
    return Response(content, media_type="text/html", headers=headers)


def embedded_lesson(request: Request) -> Response:
    lesson, language = request.path_params["lesson"], browser_language(request)
    if lesson not in LESSONS:
        say = words(language, "embed")
        refusal = say("no_lesson", lessons=say.listing(list(LESSONS)))
        return Response(refusal, status_code=404, media_type="text/plain")
    return page_response(request, embed.page(lesson, dict(request.query_params), language))


def join(request: Request) -> Response:
    page = poll.join_page(dict(request.query_params), browser_language(request))
    return page_response(request, page)


def new_room(_: Request) -> Response:
    return Response(poll.new_room(), media_type="application/json")


async def file(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in assets.FILES:
        return Response(status_code=404)
    media_type = "text/css" if name.endswith(".css") else "text/javascript"
    return Response(assets.FILES[name], media_type=media_type, headers=KEEP)


def plotly_script(request: Request) -> Response:
    headers = KEEP | {"Vary": "Accept-Encoding"}
    if "gzip" not in request.headers.get("Accept-Encoding", ""):
        return Response(assets.plotly_script(), media_type="text/javascript", headers=headers)
    headers["Content-Encoding"] = "gzip"
    return Response(assets.gzipped_plotly_script(), media_type="text/javascript", headers=headers)


def qr_code(request: Request) -> Response:
    image = qr.svg(request.query_params.get("text", ""))
    return Response(image, 200 if image else 413, media_type="image/svg+xml")
