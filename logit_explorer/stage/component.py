"""The Streamlit side of the stage."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from logit_explorer.stage.live import Live, Request
from logit_explorer.stage.routes import FINGERPRINT, prefix

LOADER = """
export default async (component) => {
  const module = await import(new URL(component.data.module, location.href));
  return module.default(component);
};
"""
LABELS = ("reset", "undo", "previous", "save", "picture", "controls")


def mount(module: str, key: str, data: dict[str, Any], *events: str) -> Any:
    """Run one of the modules in web/. The result has an attribute for each event."""
    component = st.components.v2.component("logit_explorer", js=LOADER, isolate_styles=False)
    listeners: dict[str, Any] = {f"on_{event}_change": _ignore for event in events}
    where = {"module": f"{prefix()}/{FINGERPRINT}/{module}.js", "routes": prefix()}
    return component(key=key, data=data | where, **listeners)


def stage(
    live: Live, key: str, on_leave: Callable[[str], None] | None = None, *, still: bool = False
) -> None:
    """Show a scene. `on_leave` is told "next" or "previous" when the steps run out."""
    data = {
        "token": live.token,
        "still": still,
        "version": f"{live.language} {live.version}",
        "scene": live.version,
        "name": live.scene.name,
        "frame": _frame(live, st.session_state.get(key, {}).get("request")),
        "labels": {label: live.say(label) for label in LABELS},
    }
    result = mount("stage", key, data, "request", "leave", "refused")
    if result.leave and on_leave:
        on_leave(result.leave)


def _frame(live: Live, handed_over: object) -> str:
    """Each finished change also comes this way, which suffices when the socket is down."""
    try:
        request = Request.read(str(handed_over))
    except ValueError:
        return live.reply()
    if request.seq > live.seq:
        try:
            return live.reply(request)
        except ValueError:
            live.seq = request.seq
    return live.reply()


def _ignore() -> None:
    """Streamlit passes on only those events that have a listener."""
