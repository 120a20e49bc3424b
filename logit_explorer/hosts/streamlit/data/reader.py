"""Reads a visitor's file in another process, which can be ended, or die, alone.

Run as a program, this is that process. It is sent a source, and sends back shares of the work
done, and then a DataFrame or a refusal.
"""

import contextlib
import pickle
import queue
import subprocess
import sys
import threading
from pathlib import Path
from typing import IO

import pandas as pd
import psutil

from logit_core import InputError, progress
from logit_core.tables.limits import MEGABYTE, check_size
from logit_core.tables.statistical import is_statistical
from logit_core.tables.workbook import is_workbook
from logit_explorer.scenes.report.source import Source

SMALL_TEXT = 2 * MEGABYTE  # Quicker to read than to hand over.
# The most memory that reading may take: the process itself, and so much for each byte of the file.
PROCESS_BYTES = 300 * MEGABYTE
FOR_EACH_BYTE_OF_TEXT, FOR_EACH_PACKED_BYTE = 12, 45
MOST_BYTES = 1500 * MEGABYTE
LOOK_SECONDS = 0.03
ROOT = Path(__file__).parents[4]

_spares: queue.Queue[subprocess.Popen[bytes]] = queue.Queue()


def warm_up() -> None:
    """Start a process before it is needed, since its libraries take a second to load."""
    if _spares.empty():
        _spares.put(_start())


def read_apart(source: Source) -> pd.DataFrame:
    """As `Source.read`, within the memory that is claimed for it."""
    check_size(len(source.data))
    is_packed = is_workbook(source.data) or is_statistical(source.data, source.name)
    needed = len(source.data) * (FOR_EACH_PACKED_BYTE if is_packed else FOR_EACH_BYTE_OF_TEXT)
    if not is_packed and len(source.data) <= SMALL_TEXT:
        progress.claim(needed)
        return source.read()
    allowed = min(PROCESS_BYTES + needed, MOST_BYTES)
    progress.claim(allowed)
    process, is_spare = _take(), False
    try:
        result = _ask(process, source, allowed)
        # A process that has read a large file gives its memory back only by ending.
        is_spare = needed < PROCESS_BYTES and _spares.empty()
    finally:
        if is_spare:
            _spares.put(process)
        else:
            _end(process)
    if isinstance(result, InputError):
        raise result
    return result


def _start() -> subprocess.Popen[bytes]:
    command = [sys.executable, "-m", "logit_explorer.hosts.streamlit.data.reader"]
    # Its errors may quote the file, so they go to no log.
    pipe = subprocess.PIPE
    return subprocess.Popen(command, cwd=ROOT, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)


def _take() -> subprocess.Popen[bytes]:
    with contextlib.suppress(queue.Empty):
        while True:
            if (process := _spares.get_nowait()).poll() is None:
                return process
    return _start()


def _end(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()


def _ask(
    process: subprocess.Popen[bytes], source: Source, allowed: int
) -> pd.DataFrame | InputError:
    heard: queue.Queue[object] = queue.Queue()
    threading.Thread(target=_converse, args=(process, source, heard), daemon=True).start()
    while True:
        share = None
        with contextlib.suppress(psutil.Error):
            if psutil.Process(process.pid).memory_info().rss > allowed:
                message = "Reading the file took over {limit:,} MB. Save the table alone, as CSV."
                raise InputError("reader_memory", message, limit=allowed // MEGABYTE)
        with contextlib.suppress(queue.Empty):
            match heard.get(timeout=LOOK_SECONDS):
                case pd.DataFrame() | InputError() as result:
                    return result
                case float(done):
                    share = done
                case _:
                    raise InputError("reader_died", "The file cannot be read. Save it as CSV.")
        progress.checkpoint(share)


def _converse(process: subprocess.Popen[bytes], source: Source, heard: queue.Queue[object]) -> None:
    assert process.stdin
    assert process.stdout
    try:
        _send(source, process.stdin)
        while isinstance(message := pickle.load(process.stdout), float):
            heard.put(message)
    except OSError, EOFError, pickle.UnpicklingError:
        message = None
    heard.put(message)


def _send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def _serve(requests: IO[bytes], replies: IO[bytes]) -> None:
    """Read each source that comes, until the server has gone."""

    def report(share: float | None) -> None:
        if share is not None:
            _send(share, replies)

    with contextlib.suppress(EOFError), progress.watched(report):
        while True:
            try:
                _send(pickle.load(requests).read(), replies)
            except InputError as error:
                _send(error, replies)


if __name__ == "__main__":
    _serve(sys.stdin.buffer, sys.stdout.buffer)
