"""Uvicorn's fast HTTP parser, with limits on a request's headers and on the pace of new WebSockets."""

import asyncio
import re
import time
from collections import deque
from collections.abc import Callable

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

HEADER_SECONDS = 30
MAX_HEADER_BYTES = 64 * 1024

# Java's client and `curl --http2` offer HTTP/2 in this way, and the parser would then drop the request's body.
_OTHER_UPGRADE = re.compile(rb"\r\nupgrade:(?![ \t]*websocket[ \t]*\r\n)[^\r]*", re.IGNORECASE)
_END_OF_HEADERS = b"\r\n\r\n"
_PAUSE_FOR_EACH_SECOND = 2


class _Upgrades:
    """Thousands of handshakes in a row would starve the threads that play, so a pause follows each."""

    def __init__(self) -> None:
        self._waiting: deque[Callable[[], None]] = deque()
        self._is_running = False

    def add(self, upgrade: Callable[[], None]) -> None:
        self._waiting.append(upgrade)
        if not self._is_running:
            self._run_next()

    def _run_next(self) -> None:
        self._is_running, started = bool(self._waiting), time.thread_time()
        try:
            if self._waiting:
                self._waiting.popleft()()
        finally:
            if self._is_running:
                pause = _PAUSE_FOR_EACH_SECOND * (time.thread_time() - started)
                asyncio.get_running_loop().call_later(pause, self._run_next)


_UPGRADES = _Upgrades()


class HttpProtocol(HttpToolsProtocol):
    _deadline: asyncio.TimerHandle | None = None
    _head = b""  # the start of a request, until its headers are whole
    _is_in_request = _is_in_headers = False
    _loose_bytes = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_deadline()

    def data_received(self, data: bytes) -> None:
        if not self._is_in_request:
            self._head += data
            head, end, rest = self._head.partition(_END_OF_HEADERS)
            if len(head) > MAX_HEADER_BYTES:
                self.send_400_response(f"A request's headers may take up to {MAX_HEADER_BYTES} bytes.")
                return
            if not end and head[:1].isalpha():  # the parser refuses at once what is not HTTP
                self._start_deadline()
                return
            self._head, data = b"", _OTHER_UPGRADE.sub(b"", head + end) + rest
        super().data_received(data)
        # Headers that began behind another request, or after a blank line, go straight to the parser.
        self._loose_bytes = self._loose_bytes + len(data) if self._is_in_headers else 0
        if self._loose_bytes > 5 * MAX_HEADER_BYTES:
            self.transport.close()
        # A connection that has become a WebSocket is no longer in `connections`.
        if self in self.connections and (self.cycle is None or self.cycle.response_complete):
            self._start_deadline()

    def handle_websocket_upgrade(self) -> None:
        self.transport.pause_reading()
        _UPGRADES.add(self._upgrade)

    def _upgrade(self) -> None:
        self._cancel_deadline()
        if not self.transport.is_closing():
            self.transport.resume_reading()
            super().handle_websocket_upgrade()
            self.parser = None  # type: ignore[assignment]  # Uvicorn breaks this cycle only in `connection_lost`

    def on_message_begin(self) -> None:
        self._is_in_request = self._is_in_headers = True
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._is_in_headers = False
        self._cancel_deadline()
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._is_in_request = False
        super().on_message_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._cancel_deadline()
        super().connection_lost(exc)

    def _start_deadline(self) -> None:
        self._deadline = self._deadline or self.loop.call_later(HEADER_SECONDS, self.transport.close)

    def _cancel_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline = None
