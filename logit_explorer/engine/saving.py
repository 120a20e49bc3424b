"""Files on their way to and from the browser, which makes PNG and SVG itself."""

import base64

from logit_core import InputError
from logit_explorer.engine.scene import File, Unreadable
from logit_explorer.picture import Picture
from logit_explorer.picture.blocks import MOST_FILE_BYTES
from logit_explorer.render.spreadsheet import points_csv
from logit_explorer.render.wire import JsonObject
from logit_explorer.words import Words


def saved_file(picture: Picture, extension: str, say: Words) -> JsonObject:
    """What the Save menu asked for."""
    if extension == "csv":
        return {"extension": extension, "text": points_csv(picture, say("series"))}
    if extension == "html":
        from logit_explorer.render.plotly.figure import to_page  # Plotly is slow to import.

        page = to_page(picture, say)
        return {"extension": extension, "text": page}
    raise Unreadable(extension)


def sent_file(file: File) -> JsonObject:
    content = file.content.encode() if isinstance(file.content, str) else file.content
    return {"name": file.name, "base64": base64.b64encode(content).decode()}


def opened_text(encoded: str) -> str:
    """The text of a file that came in base64. Raises InputError if it is too large, or no text."""
    content = base64.b64decode(encoded)
    if len(content) > MOST_FILE_BYTES:
        message = "That file is larger than {most} kB."
        raise InputError("opened_too_large", message, most=MOST_FILE_BYTES // 1000)
    if not content:
        raise InputError("opened_empty", "That file is empty.")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("opened_not_text", "That file is not text in UTF-8.") from None
