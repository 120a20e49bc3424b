"""What the server offers beside Streamlit: the stage's socket, its files, and QR codes."""

import io

import segno
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute

from logit_explorer.hosts.streamlit import assets
from logit_explorer.hosts.streamlit.socket import serve_stage

# Under any base path. Streamlit's own is not known yet: its config is read after the routes are.
PREFIX = "/{base:path}" + assets.ROUTES
KEEP = {"Cache-Control": "max-age=31536000, immutable"}
LONGEST_QR_TEXT = 4000


def routes() -> list[BaseRoute]:
    return [
        WebSocketRoute(f"{PREFIX}/socket", serve_stage),
        Route(f"{PREFIX}/qr", qr_code),
        Route(f"{PREFIX}/plotly/{{version}}", plotly_script),
        Route(f"{PREFIX}/files/{{fingerprint}}/{{name:path}}", file),
    ]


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
    try:
        code = segno.make_qr(request.query_params.get("text", "")[:LONGEST_QR_TEXT], error="l")
    except segno.DataOverflowError:
        return Response(status_code=413)
    image = io.BytesIO()
    code.save(image, kind="svg", light="white", omitsize=True)
    return Response(image.getvalue(), media_type="image/svg+xml")
