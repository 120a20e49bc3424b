"""A network between the browser and our own server: it delays, counts and cuts."""

import asyncio
import contextlib
import threading
import time


class Relay:
    """Forwards one loopback port to another, with half the round trip spent each way."""

    def __init__(self, server, round_trip_ms=0):
        self.target, self.delay = server.port, round_trip_ms / 2000
        self.stage_bytes = 0  # From the server, on the stage's socket.
        self.loop = asyncio.new_event_loop()
        self.flowing = asyncio.Event()
        self.flowing.set()
        self.writers = set()

    def __enter__(self):
        self.thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self.thread.start()
        listening = asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.listener = asyncio.run_coroutine_threadsafe(listening, self.loop).result()
        self.url = f"http://127.0.0.1:{self.listener.sockets[0].getsockname()[1]}"
        return self

    def __exit__(self, *_):
        asyncio.run_coroutine_threadsafe(self._close(), self.loop).result()
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()
        self.loop.close()

    def stall(self):
        """Hold all traffic and close nothing, as a lost wireless network does."""
        self.loop.call_soon_threadsafe(self.flowing.clear)

    def resume(self):
        self.loop.call_soon_threadsafe(self.flowing.set)

    def disconnect(self):
        """End every connection, and lose whatever is on its way."""
        for writer in list(self.writers):
            self.loop.call_soon_threadsafe(writer.transport.abort)

    async def _close(self):
        self.listener.close()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    async def _connect(self, from_browser, to_browser):
        writers = {to_browser}
        with contextlib.suppress(OSError, asyncio.CancelledError):
            self.writers |= writers
            await self.flowing.wait()
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self.target)
            writers.add(to_server)
            self.writers |= writers
            request_lines = []

            def note_request(data):
                request_lines[:] = (
                    [data.partition(b"\r\n")[0]] if data.startswith(b"GET") else request_lines
                )

            def count(data):
                if request_lines and b"stage/socket" in request_lines[0]:
                    self.stage_bytes += len(data)

            await asyncio.gather(
                self._carry(from_browser, to_server, note_request),
                self._carry(from_server, to_browser, count),
            )
        for writer in writers:
            writer.close()
        self.writers -= writers

    async def _carry(self, reader, writer, watch):
        queue = asyncio.Queue()

        async def take():
            while data := await reader.read(1 << 16):
                watch(data)
                queue.put_nowait((self.loop.time() + self.delay, data))
            queue.put_nowait((self.loop.time() + self.delay, b""))

        async def deliver():
            while not writer.is_closing():
                due, data = await queue.get()
                # The loop's own sleep rounds up to a millisecond, which would lengthen the trip.
                await asyncio.sleep(due - self.loop.time() - 0.001)
                time.sleep(max(due - self.loop.time(), 0))
                await self.flowing.wait()
                if data and not writer.is_closing():
                    writer.write(data)
                else:
                    writer.close()

        await asyncio.gather(take(), deliver())
