"""Runs a table's jobs. One that lasts shows its progress and a Stop, and ends when it is left.

Streamlit ends a run only at one of its own calls, so a long job makes one every so often.
"""

import time
from collections.abc import Iterable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from logit_core import InputError, progress
from logit_explorer.hosts.streamlit import markup
from logit_explorer.hosts.streamlit.data.budget import BUDGET
from logit_explorer.scenes.report.table import Job, OpenTable
from logit_explorer.words import Words

QUIET_SECONDS = 0.15


class Working:
    """One run's progress, shown at the place on the page where this is made."""

    def __init__(self, name: str, table: OpenTable, say: Words) -> None:
        self._place, self._table, self._say = st.container(key=name).empty(), table, say
        self._began = self._shown = time.monotonic()
        self._bar: DeltaGenerator | None = None
        self._job, self._share = "", 0.0
        self._key = f"stop-{name}"

    def run(self, jobs: Iterable[Job]) -> None:
        if self._table.stopped:
            return
        # The run before this one may not have reached its next checkpoint yet.
        while not self._table.busy.acquire(timeout=QUIET_SECONDS):
            self._report(None)
        try:
            with progress.watched(self._report, self._claim):
                for job in jobs:
                    self._job, self._share = job.name, 0.0
                    job.run()
        except InputError as error:  # No room for a later job, which leaves the fit as it is.
            self._table.stop()
            markup.notice(self._say.error(error))
        finally:
            BUDGET.release(self._table)
            self._table.busy.release()
        self._place.empty()

    def _claim(self, size: int) -> None:
        job = self._job
        while not BUDGET.reserve(self._table, size):
            self._job = "waiting_turn"
            time.sleep(QUIET_SECONDS)
            self._report(None)
        self._job = job

    def _report(self, share: float | None) -> None:
        self._share = self._share if share is None else share
        now = time.monotonic()
        if now - self._shown < QUIET_SECONDS:
            return
        self._shown = now
        if self._bar is None:
            row = self._place.container(horizontal=True, vertical_alignment="bottom")
            self._bar = row.empty()
            row.button(self._say("stop"), key=self._key, on_click=self._table.stop)
        doing = self._say(self._job or "waiting")
        self._bar.progress(
            self._share, self._say("elapsed", doing=doing, seconds=now - self._began)
        )
