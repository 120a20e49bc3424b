"""A hall of phones joins one room and votes, over the sockets that real ones use."""

import asyncio
import contextlib
import gzip
import secrets
import time
import urllib.request

import numpy as np
import orjson
from websockets.asyncio.client import connect

from tests.harness import Server
from tests.patches import patched

PHONES, JOIN_SECONDS, VOTE_SECONDS = 300, 10, 5
PING_SECONDS = 0.6  # As in web/socket.js.
PATIENCE_SECONDS = 60
# Each poll's page and settings, and the events with which a phone answers it.
POLLS = {
    "choices": ("odds", "step=2", lambda vote, rng: [["act", vote, str(rng.choice(list("ABC")))]]),
    "a guess on the picture": (
        "quiz",
        "kind=slide_curve&draw=1",
        lambda vote, rng: [["slide", "b", round(rng.normal(-5, 2), 1)], ["act", vote, ""]],
    ),
}


def parts(panels):
    for part in panels:
        yield part
        yield from parts(part.get("parts", []))


class Browser:
    """A wall or a phone."""

    def __init__(self, address, greeting):
        self.address, self.greeting, self.seq = address, greeting, 0
        self.frame, self.heard = {"panels": [], "state": ""}, asyncio.Event()

    async def __aenter__(self):
        self.socket = await connect(self.address, proxy=None, max_size=None)
        await self.socket.send(self.greeting)
        self.tasks = [asyncio.create_task(self.listen()), asyncio.create_task(self.ping())]
        await self.send([])
        return self

    async def __aexit__(self, *_):
        for task in self.tasks:
            task.cancel()
        await self.socket.close()

    async def listen(self):
        async for text in self.socket:
            if text != "pong":
                self.frame = patched(self.frame, orjson.loads(text))
                self.heard.set()

    async def ping(self):
        while True:
            await asyncio.sleep(PING_SECONDS)
            await self.socket.send("ping")

    async def send(self, events):
        numbered = [[self.seq + place, *event] for place, event in enumerate(events, 1)]
        self.seq += max(len(events), 1)
        request = {"seq": self.seq, "state": self.frame["state"], "events": numbered}
        await self.socket.send(orjson.dumps(request).decode())

    async def sees(self, name, wanted=lambda part: True):
        """Wait for a part whose name begins with this word."""
        while True:
            self.heard.clear()
            for part in parts(self.frame["panels"]):
                if part["name"].split()[0] == name and wanted(part):
                    return part
            await asyncio.wait_for(self.heard.wait(), PATIENCE_SECONDS)


def fetch(url, method="GET"):
    request = urllib.request.Request(url, headers={"Accept-Encoding": "gzip"}, method=method)
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
        return response.read()


def summary(seconds):
    middle, slow, worst = 1000 * np.percentile(seconds, [50, 95, 100])
    return f"median {middle:.0f} ms, p95 {slow:.0f} ms, worst {worst:.0f} ms"


async def ask(wall, page, query):
    subject = {"page": page, "query": query, "text": "", "choices": [], "right": ""}
    await wall.send([["act", "ask", orjson.dumps(subject).decode()]])
    await wall.sees("close")


async def join(server, code, hall, delay):
    """Returns the phone, and how long it took from asking for the page to seeing the question."""
    await asyncio.sleep(delay)
    began = time.perf_counter()
    page = await asyncio.to_thread(fetch, f"{server.url}/join?room={code}")
    assert code.encode() in gzip.decompress(page)
    address = f"ws://127.0.0.1:{server.port}/stage/phone?room={code}"
    phone = await hall.enter_async_context(Browser(address, f"en {code} {secrets.token_hex(16)}"))
    await phone.sees("vote")
    return phone, time.perf_counter() - began


async def vote(phone, answer, rng):
    """Returns when it voted."""
    ballot = await phone.sees("vote")
    await asyncio.sleep(rng.uniform(0, VOTE_SECONDS))
    sent = time.perf_counter()
    await phone.send(answer(ballot["name"], rng))
    return sent


async def counting(wall):
    """When the wall first showed each number of votes."""
    shown = []

    def has_grown(votes):
        return int(votes["text"]) > len(shown)

    while len(shown) < PHONES:
        votes = await wall.sees("votes", has_grown)
        shown.extend([time.perf_counter()] * (int(votes["text"]) - len(shown)))
    return shown


async def lecture(server):
    rng = np.random.default_rng(1)
    stored = fetch(f"{server.url}/stage/room", "POST").decode()
    code = orjson.loads(stored)["code"]
    async with contextlib.AsyncExitStack() as hall:
        address = f"ws://127.0.0.1:{server.port}/stage/wall?room={code}"
        wall = await hall.enter_async_context(Browser(address, f"en {stored}"))
        await ask(wall, *POLLS["choices"][:2])
        delays = rng.uniform(0, JOIN_SECONDS, PHONES)
        joined = await asyncio.gather(*(join(server, code, hall, delay) for delay in delays))
        phones, waits = zip(*joined, strict=True)
        await wall.sees("joined", lambda part: int(part["text"]) == PHONES)
        print(f"{PHONES} phones join in {JOIN_SECONDS} s; each waits: {summary(waits)}")
        for name, (page, query, answer) in POLLS.items():
            await ask(wall, page, query)
            await asyncio.gather(*(phone.sees("vote") for phone in phones))
            votes = (vote(phone, answer, rng) for phone in phones)
            shown, *sent = await asyncio.gather(counting(wall), *votes)
            began = time.perf_counter()
            await wall.send([["act", (await wall.sees("reveal"))["name"], ""]])
            await wall.sees("results")
            revealed = time.perf_counter() - began
            await asyncio.gather(*(phone.sees("verdict") for phone in phones))
            [tally] = orjson.loads(wall.frame["store"])["polls"][-1]["tallies"]
            print(
                f"{name}: {sum(tally.values())} of {PHONES} votes in {VOTE_SECONDS} s counted;",
                f"on the wall after {summary(np.array(shown) - np.sort(sent))};",
                f"revealed in {1000 * revealed:.0f} ms",
            )


if __name__ == "__main__":
    with Server() as running:
        asyncio.run(lecture(running))
