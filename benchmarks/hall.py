"""A full lecture hall on one server, over Streamlit's own protocol and the stage's."""

import asyncio
import contextlib
import math
import os
import time

import numpy as np
import orjson
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from logit_explorer.scenes.sklearn.state import STRENGTH
from tests.harness import Server

VISITORS = 200
SECONDS = float(os.environ.get("BENCH_SECONDS", 40))
# What a visitor drags on each page, as a function of a swing from -1 to 1. A slider has steps.
GESTURES = {
    "odds": lambda swing: ["drag", "on-logit", [4.5 + 4 * swing, 0]],
    "sigmoid": lambda swing: ["drag", "x", [4.5 + 4 * swing, 0]],
    "outliers": lambda swing: ["drag", "cluster", [10 + 4 * swing, 1]],
    "boundary": lambda swing: ["slide", "threshold", round(0.5 + 0.4 * swing, 2)],
    "bayes": lambda swing: ["drag", "mean1", [1.5 + swing, 0]],
    "training": lambda swing: ["drag", "start", [2 + 3 * swing, 3]],
}
LESSONS = list(GESTURES)
GESTURES["sklearn"] = lambda swing: [
    "slide",
    "C",
    10 ** (STRENGTH.step * round(2 * swing / STRENGTH.step)),
]
QUERIES = {"sklearn": "v=2&preset=classes"}
# How many drag, and on which pages.
HALLS = [(30, LESSONS), (120, LESSONS), (30, ["sklearn"])]


def changed(changes, key):
    """A frame's new value for this key, if it has one."""
    return changes["="][key] if "=" in changes else changes.get(key, {}).get("=")


class Visitor:
    def __init__(self, port, page):
        self.address, self.page, self.seq = f"ws://127.0.0.1:{port}", page, 0
        self.releases = []
        # No two hands move alike.
        self.speed, self.phase, self.reach = np.random.uniform(
            [0.03, 0, 0.5], [0.07, 6.3, 1]
        ).tolist()

    async def __aenter__(self):
        self.session = await connect(
            f"{self.address}/_stcore/stream", subprotocols=["streamlit"], proxy=None
        )
        await self.rerun()
        self.stage = await connect(f"{self.address}/stage/socket", proxy=None)
        await self.stage.send(self.token)
        return self

    async def __aexit__(self, *_):
        await asyncio.gather(self.stage.close(), self.session.close())

    async def rerun(self, request=None):
        message = BackMsg()
        message.rerun_script.page_name = self.page
        message.rerun_script.query_string = QUERIES.get(self.page, "")
        if request:
            widget = message.rerun_script.widget_states.widgets.add(id=self.widget)
            widget.json_value = orjson.dumps({"request": request}).decode()
        await self.session.send(message.SerializeToString())
        while True:
            reply = ForwardMsg.FromString(await asyncio.wait_for(self.session.recv(), 60))
            element = reply.delta.new_element
            assert not element.HasField("exception")
            assert 'role="alert"' not in element.html.body
            if '"token"' in element.bidi_component.json:
                data = orjson.loads(element.bidi_component.json)
                self.token, self.widget = data["token"], element.bidi_component.id
                self.state = orjson.loads(data["frame"])["state"]
            if reply.HasField("script_finished"):
                return

    async def ask(self, event, dragged):
        """Returns the request, as it would be handed to Streamlit."""
        self.seq += 1
        asked = {"seq": self.seq, "state": self.state, "events": [[self.seq, *event]]}
        request = orjson.dumps(asked | {"dragged": dragged}).decode()
        await self.stage.send(request)
        changes = orjson.loads(await asyncio.wait_for(self.stage.recv(), 30))
        assert changed(changes, "seq") == self.seq
        self.state = changed(changes, "state") or self.state
        self.has_address = changed(changes, "address") is not None
        return request

    def gesture(self):
        return GESTURES[self.page](self.reach * math.sin(self.phase + self.speed * self.seq))

    async def move(self, seconds):
        """At the display's rate, one request in flight. Returns each frame's delay in ms."""
        delays, until = [], time.perf_counter() + seconds
        while (began := time.perf_counter()) < until:
            event = self.gesture()
            await self.ask(event, dragged=event[1])
            delays.append(1000 * (time.perf_counter() - began))
            await asyncio.sleep(began + 1 / 60 - time.perf_counter())
        return delays

    async def drag(self, seconds):
        """Moves, and lets go. Returns each frame's delay in ms."""
        delays = await self.move(seconds)
        began = time.perf_counter()
        # As the browser does: the frame at rest, then a rerun unless that brought the address.
        request = await self.ask(self.gesture(), dragged=None)
        if not self.has_address:
            await self.rerun(request)
        self.releases.append(1000 * (time.perf_counter() - began))
        return delays


@contextlib.asynccontextmanager
async def seated(port, pages=LESSONS):
    async with contextlib.AsyncExitStack() as hall:
        yield [
            await hall.enter_async_context(Visitor(port, pages[k % len(pages)]))
            for k in range(VISITORS)
        ]


async def keep_dragging(visitor, until):
    delays = []
    while time.perf_counter() < until:
        delays += await visitor.drag(
            min(np.random.uniform(2, 6), until - time.perf_counter() + 0.1)
        )
    return delays


async def lecture(server):
    process = psutil.Process(server.process.pid)

    def megabytes():
        return f"{process.memory_info().rss / 2**20:.0f} MB"

    for draggers, pages in HALLS:
        async with seated(server.port, pages) as hall:
            until = time.perf_counter() + SECONDS
            drags = await asyncio.gather(*(keep_dragging(one, until) for one in hall[:draggers]))
            delays = np.concatenate(drags)
            middle, slow = np.percentile(delays, [50, 95])
            releases = [taken for one in hall for taken in one.releases]
            print(
                f"{draggers} of {VISITORS} dragging on {len(pages)} pages for {SECONDS:.0f} s:",
                f"frame median {middle:.0f} ms, p95 {slow:.0f} ms,",
                f"{len(delays) / SECONDS / draggers:.0f} frames a second each,",
                f"release median {np.median(releases):.0f} ms, {megabytes()}",
                flush=True,
            )
    after = []
    for _ in range(3):
        async with seated(server.port) as hall:
            await asyncio.gather(*(one.drag(0.1) for one in hall))
        after.append(megabytes())
    print("after each of three more halls:", ", ".join(after))


if __name__ == "__main__":
    with Server() as running:
        asyncio.run(lecture(running))
