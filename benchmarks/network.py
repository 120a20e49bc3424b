"""The same drags through a relay with a classroom's round trip, which also counts their bytes."""

import sys

from benchmarks.drags import LINKS, report
from benchmarks.pointer import chromium
from tests.harness import Server, Tab
from tests.relay import Relay

ROUND_TRIP_MS = 90


def main():
    sys.setswitchinterval(0.0002)  # Or the relay's thread would add delays of its own.
    with Server() as server, Relay(server, ROUND_TRIP_MS) as relay, chromium() as browser:
        tab = Tab(browser, relay.url, reduced_motion="reduce")
        for link, title in LINKS.items():
            report(tab.open(link), title or link, relay, round_trip=ROUND_TRIP_MS)


if __name__ == "__main__":
    main()
