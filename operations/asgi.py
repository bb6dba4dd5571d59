"""Routes each request: streams run on the event loop, and all else runs through Django on a few threads."""

import asyncio
import gc
import signal
import sys
from collections.abc import Sequence
from types import FrameType
from typing import Any

from django.conf import settings
from django.core import signals
from django.core.cache import close_caches
from django.db import close_old_connections, reset_queries
from django.urls import resolve

from common import database
from common.api.endpoint import READ_METHODS
from common.asgi import Receive, Scope, Send, WsgiBridge
from common.callers import Callers
from common.fair_threads import FairThreads
from common.wsgi import API_PREFIX, WsgiApplication
from operations.report_process import LONGEST_SECONDS, ReportProcesses
from streams.service import StreamService, Transport

_TABLES, _TOURNAMENTS = f"{API_PREFIX}tables/", f"{API_PREFIX}tournaments/"
# Seconds before a request gets a 503.
_TABLE_TIMEOUT = 6  # longer than either database waits for a lock
_STREAM_TIMEOUT = 15  # after a restart, every client opens its streams at once
_READINESS_TIMEOUT = 3
_OTHER_TIMEOUT = 30


class Router:
    transport_classes: Sequence[type[Transport]] = ()

    def __init__(self, reports: ReportProcesses | None = None) -> None:
        """Without ``reports``, they run on this process's own threads."""
        reports = reports or ReportProcesses(kinds=())
        handler = WsgiApplication()
        # There is no query log and no cache, and checking the connection once, after each request, is enough.
        signals.request_started.disconnect(reset_queries)
        signals.request_started.disconnect(close_old_connections)
        signals.request_finished.disconnect(close_caches)
        # Each kind of work has threads of its own, so that no sign-in, export or spectator can delay a table.
        callers, readers, play = Callers(), FairThreads("table-reads", 2), _threads_for_play()
        self._table_writes = WsgiBridge(
            handler, play, timeout=_TABLE_TIMEOUT, callers=callers, while_answering=reports.pauses.pause
        )
        self._table_reads = WsgiBridge(handler, readers, timeout=_TABLE_TIMEOUT, callers=callers)
        self._streams = StreamService(readers, callers, timeout=_STREAM_TIMEOUT, play=play)
        self._transports = [transport_class(self._streams) for transport_class in self.transport_classes]
        self._others = WsgiBridge(handler, FairThreads("others", 4), timeout=_OTHER_TIMEOUT, callers=callers)
        self._readiness = WsgiBridge(handler, FairThreads("readiness", 1), timeout=_READINESS_TIMEOUT)
        self._without_database = WsgiBridge(handler, FairThreads("files", 2), timeout=_OTHER_TIMEOUT)
        self._reports: dict[str, WsgiBridge] = {}
        for process in reports.processes:
            bridge = WsgiBridge(process, FairThreads(process.kind.name, 1), timeout=LONGEST_SECONDS, callers=callers)
            self._reports |= dict.fromkeys(process.kind.paths, bridge)
        resolve("/healthz")  # imports every view before the first request
        sys.setswitchinterval(0.001)  # an action waits this long for a busy thread after each of its statements
        # After glibc has freed a block this large, it reuses smaller ones, such as a lobby's snapshot, and stops
        # mapping new pages for each.
        bytes(4 * 1024 * 1024)
        gc.freeze()
        # A collection stops play, and play leaves it almost nothing to free, so no burst of requests should start one.
        # The middle generation stays small, and the oldest, which has every socket, is searched rarely.
        gc.set_threshold(25_000, 2, 20)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._lifespan(receive, send)
        for transport in self._transports:
            if transport.accepts(scope):
                return await transport(scope, receive, send)
        path, method = scope["path"].removesuffix("/"), scope["method"]
        if method == "OPTIONS" or path in ("", "/healthz") or path.startswith("/static/"):
            return await self._without_database(scope, receive, send)
        if path in self._reports and method in READ_METHODS:
            return await self._reports[path](scope, receive, send)
        if "/messages" in path:  # chat takes no table's lock, so it must not queue with play
            return await self._others(scope, receive, send)
        if path.startswith(_TOURNAMENTS) and method not in READ_METHODS:
            return await self._others(scope, receive, send, writes_to=path.removeprefix(_TOURNAMENTS).partition("/")[0])
        if not path.startswith(_TABLES):
            return await (self._readiness if path == "/readyz" else self._others)(scope, receive, send)
        if method in READ_METHODS:
            return await self._table_reads(scope, receive, send)
        return await self._table_writes(scope, receive, send, writes_to=path.removeprefix(_TABLES).partition("/")[0])

    async def _lifespan(self, receive: Receive, send: Send) -> None:
        await receive()
        for number in (signal.SIGINT, signal.SIGTERM):
            self._end_streams_on_signal(number)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await send({"type": "lifespan.shutdown.complete"})

    def _end_streams_on_signal(self, number: signal.Signals) -> None:
        """The server waits for open responses before it tells the application to stop, and streams never end."""
        loop = asyncio.get_running_loop()
        server_handler: Any = signal.getsignal(number)

        def handle(received: int, frame: FrameType | None) -> None:
            loop.call_soon_threadsafe(self._streams.hub.close)
            server_handler(received, frame)

        signal.signal(number, handle)


def _threads_for_play() -> FairThreads:
    if database.IS_POSTGRESQL:
        return FairThreads("play", settings.TABLE_THREADS, spare=3)
    # SQLite has one writer at a time, and does not give its lock to waiting writers in order.
    return FairThreads("play", 1)
