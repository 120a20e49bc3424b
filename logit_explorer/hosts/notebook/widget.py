"""A lesson as a widget. Its requests and frames travel between the notebook and the kernel."""

from typing import Any

import anywidget
import traitlets

from logit_explorer.engine.live import LiveScene
from logit_explorer.engine.request import Request
from logit_explorer.hosts import assets, bare
from logit_explorer.hosts.notebook.arguments import changed, refusal
from logit_explorer.render.wire import JsonObject, dumps

FOLDER = "hosts/notebook/web"


class LessonWidget(anywidget.AnyWidget):
    """A live lesson.

    Attributes:
        state: The lesson's settings, as a frozen dataclass. It changes when a drag ends, and
            can be observed or replaced.
    """

    _esm = assets.FILES[f"{FOLDER}/widget.js"]
    _page = traitlets.Unicode().tag(sync=True)
    _title = traitlets.Unicode().tag(sync=True)
    height = traitlets.Int().tag(sync=True)
    state: Any = traitlets.Any()

    def __init__(self, live: LiveScene[Any], height: int) -> None:
        self._live, title = live, live.say("title")
        data: JsonObject = {"name": live.scene.name, "frame": live.current(), "labels": live.labels}
        page = bare.page(f"{FOLDER}/output.js", data, title=title, language=live.language)
        super().__init__(_page=page, _title=title, height=height, state=live.state)
        self.on_msg(self._hear)

    def __repr__(self) -> str:
        return f"<{self._title}: a live picture, in a notebook that is running>"

    def update(self, **settings: object) -> None:
        """Change these settings, and leave the others as they are."""
        self.state = changed(self._live.links, self.state, settings)

    @traitlets.validate("state")
    def _checked(self, proposal: Any) -> Any:
        links, state = self._live.links, proposal.value
        if state is self._live.state:
            return state
        if type(state) is not type(self._live.state):
            raise refusal("state takes a changed copy of itself. For one setting, use update().")
        return changed(links, links.start(), links.write(state))

    @traitlets.observe("state")
    def _show_state(self, change: Any) -> None:
        if change.new is not self._live.state:
            self._live.show(self._live.scene, change.new)
            self._send_current(view=None)

    def _hear(self, _: object, message: dict[str, str], buffers: object) -> None:
        """A widget may be shown several times, so each message names its view."""
        match message:
            case {"kind": "request", "view": view, "text": text}:
                self._answer(view, Request.read(text))
            case {"kind": "open", "view": view}:
                self._send_current(view)
            case {"kind": "plotly", "view": view}:
                self.send({"kind": "plotly", "view": view, "text": assets.plotly_script().decode()})

    def _answer(self, view: str, request: Request) -> None:
        self._live.seq = 0  # Each view counts for itself, and messages arrive in order.
        self.send({"kind": "reply", "view": view, "text": dumps(self._live.reply(request))})
        if not request.dragged:
            self.send({"kind": "moved", "view": view})
            self.state = self._live.state

    def _send_current(self, view: str | None) -> None:
        self.send({"kind": "current", "view": view, "text": dumps(self._live.current())})
