"""From an upload to results, through the page and from Python, while someone else drags."""

import asyncio
import threading
import time

import numpy as np
import psutil

from benchmarks.hall import Visitor
from benchmarks.inputs import spreadsheet, workbook
from logit_core import InputError
from logit_core.tables import fit_table, read_table
from tests.harness import Server, Tab, chromium


def from_python(data):
    began = time.perf_counter()
    frame = read_table(data, "table.csv")
    read = time.perf_counter()
    fit_table(frame, "y", "yes", list(frame)[:-1])
    return f"read {read - began:.2f} s, fit {time.perf_counter() - read:.2f} s"


def through_the_page(browser, data, rows):
    with Server() as server:
        tab = Tab(browser, server.url).open("/data")
        process, done, peak, lags = psutil.Process(server.process.pid), threading.Event(), [0], []

        async def drag():
            async with Visitor(server.port, "outliers") as other:
                while not done.is_set():
                    lags.extend(await other.move(0.05))
                    peak[0] = max(peak[0], process.memory_info().rss)

        thread = threading.Thread(target=asyncio.run, args=(drag(),))
        thread.start()
        time.sleep(1)
        lags.clear()
        began = tab.upload(data)
        tab.page.get_by_text(f"of {rows:,} rows").wait_for(timeout=120_000)
        tab.page.locator("[data-plot=forest][data-drawn]").get_by_text("x8").wait_for()
        took = time.perf_counter() - began
        done.set()
        thread.join()
        tab.context.close()
    print(
        f"{rows:,} rows ({len(data) / 2**20:.0f} MB): page {took:.1f} s,"
        f" peak {peak[0] / 2**30:.2f} GB;"
        f" another's frames p95 {np.percentile(lags, 95):.0f} ms, worst {max(lags):.0f} ms;"
        f" Python {from_python(data)}"
    )
    return took


def main():
    with chromium() as browser:
        small, large = (
            through_the_page(browser, spreadsheet(rows), rows) for rows in (100_000, 1_000_000)
        )
        print("as xlsx:", end=" ")
        through_the_page(browser, workbook(100_000), 100_000)
    print(f"ten times the rows: {large / small:.1f} times the time")
    for title, data in [
        ("101 MB", bytes(101 * 2**20)),
        ("24,000,000 rows", b"x,y\n" + b"1,0\n" * 24_000_000),
        ("1,000,001 rows of 20 columns", spreadsheet(1_000_001)),
    ]:
        began = time.perf_counter()
        try:
            read_table(data, "table.csv")
        except InputError:
            print(f"{title}: refused in {time.perf_counter() - began:.2f} s")


if __name__ == "__main__":
    main()
