"""The Streamlit side of the stage and of the toolbar."""

import os
from typing import Any

import streamlit as st

from logit_explorer.engine import links
from logit_explorer.engine.live import LiveScene
from logit_explorer.engine.request import Request
from logit_explorer.hosts import poll
from logit_explorer.hosts.assets import PLOTLY, ROUTES, needed_by
from logit_explorer.hosts.streamlit import assets, visit
from logit_explorer.hosts.streamlit.launcher import SHARED_AT
from logit_explorer.hosts.streamlit.socket import ServedScene
from logit_explorer.render.wire import JsonObject, dumps
from logit_explorer.scenes.registry import PAGES

# The address that the page was loaded at is the one that Streamlit's own files are relative to.
# Asking for every module at once saves a round trip for each level of imports.
LOADER = """
export default async (component) => {
  const base = performance.getEntriesByType("navigation")[0]?.name ?? location.href;
  const load = (address) => import(new URL(address, base));
  const [module] = await Promise.all(component.data.modules.map(load));
  return module.default({ ...component, base });
};
"""


def script(page: str) -> str:
    return f"pages/{page}.py"


def mount(modules: list[str], key: str, data: dict[str, Any], *events: str) -> Any:
    """Run the first of these modules. The result has an attribute for each event."""
    component = st.components.v2.component("logit_explorer", js=LOADER, isolate_styles=False)
    listeners: dict[str, Any] = {f"on_{event}_change": _ignore for event in events}
    where = {"modules": list(map(assets.address, modules)), "routes": ROUTES}
    return component(key=key, data=data | where, **listeners)


def stage(served: ServedScene) -> None:
    """Show a scene in the visitor's language, and follow it if it leads to another page."""
    live, visitor = served.live, visit.current()
    live.language = visitor.language
    live.browser = live.browser._replace(projecting=visitor.present)
    data = {
        "name": live.scene.name,
        "token": served.token,
        "look": f"{visitor.language} {visitor.present}",
        "openings": live.openings,
        "frame": dumps(_frame(live)),
        "labels": live.labels,
        "plotly": PLOTLY,
        "poll": poll.wall_data(visitor.language),
        "sharedAt": os.environ.get(SHARED_AT),
    }
    modules = list(reversed(needed_by(f"{assets.HOST_FOLDER}/mount.js")))
    match mount(modules, _key(live), data, "request", "leave", "refused").leave:
        case {"page": str(page), "query": str(query)} if page in PAGES:
            st.switch_page(script(page), query_params=links.marked(links.parse(query)))


def handed_over(live: LiveScene[Any]) -> str | None:
    """The stage's last finished change, which it sends this way too."""
    request: str | None = st.session_state.get(_key(live), {}).get("request")
    return request


def _frame(live: LiveScene[Any]) -> JsonObject:
    """With the socket down, the request that was handed over is enough for the right picture."""
    try:
        request = Request.read(str(handed_over(live)))
    except ValueError:
        return live.current()
    if request.seq > live.seq:
        try:
            return live.reply(request)
        except ValueError:
            live.seq = request.seq
    return live.current()


def _key(live: LiveScene[Any]) -> str:
    return f"stage-{live.scene.name}"


def _ignore() -> None:
    """Streamlit passes on only those events that have a listener."""
