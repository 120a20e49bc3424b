"""What Streamlit has no public way to do. Check each of these when its version is raised."""

import gc
import socket
from collections.abc import Mapping
from typing import Any

from streamlit import net_util, runtime
from streamlit.runtime.caching.ttl_cleanup_cache import TTLCleanupCache
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.web.server.starlette.starlette_websocket import _is_origin_allowed

from logit_explorer.hosts.streamlit.launcher import network_address

INTERNET = (socket.AF_INET, socket.AF_INET6)


def accepts_origin(headers: Mapping[str, str]) -> bool:
    """Whether Streamlit's own socket would accept this Origin and Host."""
    return _is_origin_allowed(headers.get("origin"), headers.get("host"))


def ask_no_other_host() -> None:
    """Streamlit would ask the internet for this computer's address, to judge a foreign Origin."""
    lookups: Any = net_util
    lookups.get_external_ip = lambda: None
    lookups.get_internal_ip = network_address


def send_without_delay() -> None:
    """Streamlit leaves Nagle's algorithm on, which holds small frames back for a round trip.

    It hands its listening socket to nobody, so that is found among the process's objects.
    Connections inherit the option from it.
    """
    sockets = [found for found in gc.get_objects() if type(found) is socket.socket]
    for found in sockets:
        is_open = found.fileno() != -1
        is_tcp = found.type == socket.SOCK_STREAM and found.family in INTERNET
        if is_open and is_tcp:
            found.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


def forget_upload(file_id: str) -> None:
    """Streamlit would keep every upload until the session ends, or its widget removes it."""
    context: Any = get_script_run_ctx()
    context.uploaded_file_mgr.remove_file(context.session_id, file_id)


class AbandonedSessions:
    """Streamlit drops an abandoned session without ending it, so its uploads would stay."""

    def __init__(self) -> None:
        sessions: Any = runtime.get_instance()._session_mgr
        storage = sessions._session_storage
        usual = storage._cache
        self._lock = sessions._storage_lock
        self._dropped: list[Any] = []
        self._cache: TTLCleanupCache[str, Any] = TTLCleanupCache(
            usual.maxsize, usual.ttl, usual.timer, on_release=self._dropped.append
        )
        storage._cache = self._cache

    def end(self, key: str) -> list[bool]:
        """End all that have expired or been pushed out. Returns whether each had this key."""
        with self._lock:
            self._cache.expire()
            dropped = self._dropped.copy()
            self._dropped.clear()
        had_key = [key in visitor.session.session_state for visitor in dropped]
        for visitor in dropped:
            visitor.session.shutdown()
            visitor.session.session_state.clear()
        return had_key
