"""The files that the Save menu asks Python for. The browser makes PNG and SVG itself."""

from logit_explorer.engine.scene import Unreadable
from logit_explorer.picture import Picture
from logit_explorer.render.spreadsheet import points_csv
from logit_explorer.render.wire import JsonObject
from logit_explorer.words import Words


def saved_file(picture: Picture, extension: str, say: Words) -> JsonObject:
    if extension == "csv":
        return {"extension": extension, "text": points_csv(picture, say("series"))}
    if extension == "html":
        from logit_explorer.render.plotly.figure import to_page  # Plotly is slow to import.

        page = to_page(picture, say("title"), say.within("toolbar")("html_lang"))
        return {"extension": extension, "text": page}
    raise Unreadable(extension)
