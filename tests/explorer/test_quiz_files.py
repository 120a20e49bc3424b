"""Progress leaves as a file and comes back, and what was there is never lost."""

import base64
import json
from dataclasses import replace

import pytest

from logit_core.quiz.paper import Paper
from logit_core.quiz.progress import KEPT_PAPERS, KindRecord, Progress
from logit_explorer.engine.live import MOST_FILES
from logit_explorer.engine.request import Event
from logit_explorer.picture.blocks import MOST_FILE_BYTES
from tests.explorer.test_quiz_scene import papers, quiz, said
from tests.harness import ROOT

RELEASED = (ROOT / "tests/kept/progress-1.json").read_bytes()


def holding(progress):
    return quiz("mode=progress", progress.dumps())


def imported(driver, content):
    return driver.do("open", "import", base64.b64encode(content).decode())


def downloaded(driver, button):
    file = driver.do("download", button, "").effect("download")
    return file["name"], base64.b64decode(file["base64"])


def test_an_export_arrives_whole_in_another_browser():
    _, exported = downloaded(quiz("mode=progress", RELEASED.decode()), "export-progress")
    other = imported(quiz("mode=progress"), b"\xef\xbb\xbf" + exported)
    for field in ("turn", "records", "papers"):
        assert json.loads(other.stored)[field] == json.loads(RELEASED)[field]
    assert "has been added" in said(other)


def test_an_import_keeps_the_better_of_both_and_can_be_repeated():
    one, two, three, four = (Paper(seed).key for seed in range(4))
    here = Progress(1, 9, {"score": KindRecord(2), "odds_ratio": KindRecord(0)})
    here.papers = {one: [""], two: ["", "", ""], three: [""]}
    there = Progress(
        2, 4, {"score": KindRecord(1), "odds_ratio": KindRecord(3), "read_icons": KindRecord(1)}
    )
    there.papers = {one: ["", ""], two: [""], three: ["1", ""], four: [""]}
    driver = imported(holding(here), there.dumps().encode())
    merged = Progress.loads(driver.stored)
    streaks = {kind: record.streak for kind, record in merged.records.items()}
    assert streaks == {"score": 2, "odds_ratio": 3, "read_icons": 1}
    assert merged.papers == {one: ["", ""], two: ["", "", ""], three: [""], four: [""]}
    assert imported(driver, there.dumps().encode()).stored == merged.dumps()


def test_imported_tests_push_out_none_that_are_here():
    here = Progress(1, papers={Paper(seed).key: [""] for seed in range(KEPT_PAPERS - 1)})
    there = Progress(2, papers={Paper(seed).key: [""] for seed in (100, 101, 102)})
    driver = imported(holding(here), there.dumps().encode())
    assert set(papers(driver)) == {*here.papers, Paper(102).key}
    assert "left out: 2" in said(driver)


REFUSED = {
    "empty": b"",
    "not text": b"\x89PNG\xff",
    "cut short": RELEASED[:-9],
    "not JSON": b"[" * 100_000,
    "does not hold": b'{"version": 1, "slides": []}',
    "from a later version of": RELEASED.replace(b'"version":1', b'"version":2'),
    "damaged": Progress(1, papers={"7-10-nothing": []}).dumps().encode(),
    "larger than 200 kB": b" " * (MOST_FILE_BYTES + 1),
    "more than this browser": Progress(1, records={"x" * 150_000: KindRecord()}).dumps().encode(),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_file_is_refused_by_cause(cause):
    driver = quiz("mode=progress", RELEASED.decode())
    before = driver.stored
    assert cause in imported(driver, REFUSED[cause]).effect("refusal")["text"]
    assert driver.stored == before


def test_an_import_does_not_overwrite_progress_that_cannot_be_read():
    driver = imported(quiz("mode=progress", "{broken"), RELEASED)
    assert "start afresh" in driver.effect("refusal")["text"]
    assert driver.stored == "{broken"


def test_a_request_has_room_for_one_file_and_no_more():
    with pytest.raises(ValueError, match="request"):
        imported(quiz(), b" " * 4 * MOST_FILE_BYTES)


def test_a_download_whose_reply_is_overtaken_still_arrives():
    driver = quiz().do("download", "export-progress", "")
    assert driver.live.current()["effects"] == driver.frame["effects"] != []


def test_one_request_is_given_only_a_few_files():
    driver = holding(Progress(1))
    asked = [["download", "export-progress", ""], ["save", "csv", ""], ["open", "import", ""]] * 10
    events = [Event(seq, *event) for seq, event in enumerate(asked, 2)]
    effects = driver.send(replace(driver.request(), seq=40, events=events)).frame["effects"]
    refused = [effect["seq"] for effect in effects if "at once" in effect.get("text", "")]
    assert refused == [event.seq for event in events[MOST_FILES:]]
    assert [effect["kind"] for effect in effects].count("download") == 2
