"""What keeps one server process steady under many visitors."""

import asyncio
import contextlib
import gc
import sys
from collections.abc import AsyncIterator
from typing import Any

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit import runtime

SWEEP_SECONDS = 30


@contextlib.asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    # A frame waits this long, several times over, whenever another thread runs Python.
    sys.setswitchinterval(0.0005)
    # An upload over this size would pass through a temporary file; visitors' data stay in memory.
    MultiPartParser.spool_max_size = st.get_option("server.maxUploadSize") * 2**20
    # Spare the collector from walking every imported module again and again.
    gc.freeze()
    sweeping = asyncio.create_task(_sweep())
    yield
    sweeping.cancel()


async def _sweep() -> None:
    """Streamlit keeps an expired session, uploads and all, until some other visitor leaves."""
    while True:
        await asyncio.sleep(min(SWEEP_SECONDS, st.get_option("server.disconnectedSessionTTL") or 1))
        if _end_expired_sessions():
            gc.collect()


def _end_expired_sessions() -> bool:
    sessions: Any = runtime.get_instance()._session_mgr  # There is no public way to this.
    expired = sessions._session_storage._cache.expire()
    for _, visitor in expired:
        visitor.session.shutdown()
        visitor.session.session_state.clear()
    return bool(expired)
