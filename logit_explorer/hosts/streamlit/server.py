"""What keeps one server process steady under many visitors."""

import asyncio
import contextlib
import gc
import os
import sys
from collections.abc import AsyncIterator

import streamlit as st
from starlette.formparsers import MultiPartParser
from threadpoolctl import threadpool_limits

from logit_explorer.hosts import poll
from logit_explorer.hosts.streamlit.internals import (
    AbandonedSessions,
    ask_no_other_host,
    send_without_delay,
)

SWEEP_SECONDS = 30
SESSIONS_FOR_A_COLLECTION = 50
TABLES_KEY = "workspace"  # The key under which a session holds its tables.
TABLE_SETTING, USUAL_TABLE_MEGABYTES = "LOGIT_EXPLORER_TABLE_MB", "2048"


def table_megabytes() -> int:
    """The memory for all visitors' tables. Ends the program if its setting makes no sense."""
    text = os.environ.get(TABLE_SETTING, USUAL_TABLE_MEGABYTES)
    if not text.isdecimal():
        sys.exit(f"{TABLE_SETTING} must be a whole number of megabytes, not {text!r}.")
    return int(text)


@contextlib.asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    table_megabytes()
    ask_no_other_host()
    send_without_delay()
    # A frame waits this long, several times over, whenever another thread runs Python.
    sys.setswitchinterval(0.0005)
    # More threads speed up no table's fit, and make it several times slower if a core is busy.
    threadpool_limits(1, user_api="blas")
    # An upload over this size would pass through a temporary file; visitors' data stay in memory.
    MultiPartParser.spool_max_size = st.get_option("server.maxUploadSize") * 2**20
    # Spare the collector from walking every imported module again and again.
    gc.freeze()
    # A frame makes a few thousand short-lived containers, which need no collecting.
    gc.set_threshold(20_000)
    sweeping = asyncio.create_task(_sweep(AbandonedSessions()))
    yield
    sweeping.cancel()


async def _sweep(abandoned: AbandonedSessions) -> None:
    ended: list[bool] = []
    while True:
        await asyncio.sleep(min(SWEEP_SECONDS, st.get_option("server.disconnectedSessionTTL") or 1))
        poll.forget_expired()
        ended += abandoned.end(TABLES_KEY)
        # A collection stalls every drag, so it waits unless a visitor's table is to be freed.
        if any(ended) or len(ended) >= SESSIONS_FOR_A_COLLECTION:
            gc.collect()
            ended = []
