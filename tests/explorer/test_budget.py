"""What one visitor's table can cost the others."""

import gc
import io
import zipfile

import pytest

from logit_core import InputError, progress
from logit_core.tables import Question
from logit_core.tables.limits import MEGABYTE
from logit_explorer.hosts.streamlit.data import reader
from logit_explorer.hosts.streamlit.data.budget import Budget
from logit_explorer.scenes.report.source import Source
from logit_explorer.scenes.report.table import OpenTable
from tests.core.test_reading import xlsx

BOOK = xlsx(marks=[["x", "y"], *([x, x % 2] for x in range(8))])


def holding(megabytes):
    return OpenTable(Source(bytes(megabytes * MEGABYTE), ""))


def test_work_waits_its_turn_and_is_refused_where_waiting_would_not_help():
    budget, first, second = Budget(100 * MEGABYTE), holding(20), holding(20)
    assert budget.reserve(first, 50 * MEGABYTE)
    assert not budget.reserve(second, 50 * MEGABYTE)
    assert budget.reserve(holding(0), MEGABYTE)
    budget.release(first)
    assert budget.reserve(second, 50 * MEGABYTE)
    with pytest.raises(InputError, match="Other visitors"):
        budget.reserve(second, 70 * MEGABYTE)
    del first
    gc.collect()
    assert budget.reserve(second, 70 * MEGABYTE)
    with pytest.raises(InputError, match="more than the 100 MB"):
        budget.reserve(second, 90 * MEGABYTE)


def test_a_workbook_and_its_questions_come_back_from_the_other_process():
    assert reader.read_apart(Source(BOOK, "")).equals(Source(BOOK, "").read())
    with pytest.raises(Question) as caught:
        reader.read_apart(Source(xlsx(a=[[1, 2, 3], [4, 5, 6], [7, 8, 9]]), ""))
    assert caught.value.answers[0].keywords == {"header": 1}


def test_a_reader_that_takes_too_much_is_ended_alone(monkeypatch):
    """This sheet's far cell is written in a way that the check before reading does not know."""
    monkeypatch.setattr(reader, "PROCESS_BYTES", 250 * MEGABYTE)
    far = b"<row r='1048576'><c r='AU1048576'><v>1</v></c></row></sheetData>"
    with (
        zipfile.ZipFile(io.BytesIO(BOOK)) as book,
        zipfile.ZipFile(file := io.BytesIO(), "w") as copy,
    ):
        for name in book.namelist():
            copy.writestr(name, book.read(name).replace(b"</sheetData>", far))
    with pytest.raises(InputError, match="took over"):
        reader.read_apart(Source(file.getvalue(), ""))
    assert len(reader.read_apart(Source(BOOK, ""))) == 8


def test_a_reader_that_dies_or_is_left_leaves_no_process(monkeypatch):
    process = reader._start()
    monkeypatch.setattr(reader, "_take", lambda: process)
    with (
        pytest.raises(InputError, match="cannot be read"),
        progress.watched(lambda _: process.kill()),
    ):
        reader.read_apart(Source(BOOK, ""))

    def leave(_):
        raise KeyboardInterrupt

    process = reader._start()
    with pytest.raises(KeyboardInterrupt), progress.watched(leave):
        reader.read_apart(Source(BOOK, ""))
    assert process.poll() is not None
