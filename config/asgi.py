"""The web application: streams on the event loop, everything else through Django on a few threads."""

import asyncio
import gc
import signal
from types import FrameType
from typing import Any

from django.conf import settings
from django.core import signals
from django.core.cache import close_caches
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections, reset_queries
from django.urls import resolve

from common.asgi import Receive, Scope, Send, WsgiBridge
from common.threads import Threads
from tables.streams.app import STREAM_PATH, TABLE_PATIENCE, StreamApp

_OTHER_THREADS, _OTHER_PATIENCE = 4, 30


class Application:
    def __init__(self) -> None:
        handler = WSGIHandler()
        # There is no query log and no cache, and checking the connection once, after each request, is enough.
        signals.request_started.disconnect(reset_queries)
        signals.request_started.disconnect(close_old_connections)
        signals.request_finished.disconnect(close_caches)
        # Play has threads of its own, so that no sign-in, export or admin page can hold up a table.
        self._tables = WsgiBridge(handler, Threads(settings.TABLE_THREADS, "tables"), patience=TABLE_PATIENCE)
        self._others = WsgiBridge(handler, Threads(_OTHER_THREADS, "others"), patience=_OTHER_PATIENCE)
        self._streams = StreamApp()
        resolve("/healthz")  # imports every view now rather than during the first request
        gc.freeze()
        gc.set_threshold(10_000)  # a request makes more objects than the default, and frees nearly all

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
        elif not scope["path"].startswith("/api/v1/tables/"):
            await self._others(scope, receive, send)
        elif scope["method"] == "GET" and (stream := STREAM_PATH.fullmatch(scope["path"])):
            await self._streams(scope, receive, send, stream[1])
        else:
            await self._tables(scope, receive, send)

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        for number in (signal.SIGINT, signal.SIGTERM):
            self._end_streams_on(number)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await send({"type": "lifespan.shutdown.complete"})

    def _end_streams_on(self, number: signal.Signals) -> None:
        """The server waits for open responses before it tells the application to stop, and streams never end."""
        loop = asyncio.get_running_loop()
        servers_handler: Any = signal.getsignal(number)

        def handle(received: int, frame: FrameType | None) -> None:
            loop.call_soon_threadsafe(self._streams.hub.close)
            servers_handler(received, frame)

        signal.signal(number, handle)
