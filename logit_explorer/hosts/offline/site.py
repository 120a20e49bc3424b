"""What the offline file asks of Python. Each answer is JSON text for web/offline.js."""

import json
from typing import Any

from logit_explorer.engine import links
from logit_explorer.engine.live import LiveScene
from logit_explorer.engine.request import Request
from logit_explorer.hosts import furniture
from logit_explorer.hosts.visitor import Visitor
from logit_explorer.render.wire import JsonObject, dumps
from logit_explorer.scenes import registry
from logit_explorer.words import language_for

PAGES = tuple(page for page in registry.PAGES if page not in registry.FULL_APP_ONLY)


class Site:
    """One visitor's pages. Each keeps its scene for as long as the file is open."""

    def __init__(self, locale: str) -> None:
        self.visitor = Visitor(language_for(locale))
        self.scenes: dict[str, LiveScene[Any]] = {}
        self.page, self.complaint = PAGES[0], ""

    def open(self, page: str, query: str) -> str:
        """Follow a link. One to a page that the file lacks leads to the start, and says why."""
        settings = links.parse(query)
        self.page = page if page in PAGES else PAGES[0]
        if self.page not in self.scenes:
            self.scenes[self.page] = registry.live_scene(self.page, self.visitor.language, PAGES)
        if page in PAGES:
            self.complaint = self.visitor.follow(page, settings, self._live().open)
        else:
            self.visitor.take_display(settings)
            key = "full_app" if page in registry.FULL_APP_ONLY else "no_page"
            self.complaint = self.visitor.say("offline")(key)
        return self.view()

    def choose(self, choice: str) -> str:
        """Take what was chosen on the toolbar."""
        self.visitor.take_choice(json.loads(choice))
        return self.view()

    def view(self) -> str:
        """All of the page that depends on the visitor."""
        live = self._live()
        around: JsonObject = {
            "page": self.page,
            "toolbar": furniture.toolbar(self.visitor),
            "labels": live.labels,
        }
        return dumps(around | {"frame": live.current()} | self._following())

    def reply(self, text: str) -> str:
        request = Request.read(text)
        if request.events:
            self.complaint = ""  # The visitor has moved on from what the link gave.
        return dumps(self._live().reply(request))

    def following(self) -> str:
        """What follows the scene's state, outside the stage."""
        return dumps(self._following())

    def qr(self, text: str) -> str:
        from logit_explorer.hosts import qr  # Slow to import.

        return dumps(qr.svg(text))

    def _following(self) -> JsonObject:
        live = self._live()
        query = links.unparse(self.visitor.query(live.link()))
        formula = live.scene.formula(live.state)
        return {"query": query, "formula": formula, "complaint": self.complaint}

    def _live(self) -> LiveScene[Any]:
        live = self.scenes[self.page]
        live.language = self.visitor.language
        live.browser = live.browser._replace(projecting=self.visitor.present)
        return live
