"""Running Django's WSGI handler from an ASGI server. Django's own ASGI handler starts a thread for each request."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Iterator, Mapping
from io import BytesIO
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections

from common.api import problems
from common.api.bodies import MAX_BODY_BYTES
from common.errors import Problem, Unavailable
from common.logs import begin_request
from common.threads import Threads

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[dict[str, Any]]]
Send = Callable[[dict[str, Any]], Awaitable[None]]

# Refusing a request while the client is still sending it would reset the connection before the 413 is read.
_MOST_BYTES_TO_DISCARD = 32 * 1024 * 1024
TOO_SLOW = Unavailable("The server is overloaded, or its database is not answering. Send the same request again.")


def request_headers(scope: Scope) -> dict[str, str]:
    headers: dict[str, str] = {}
    for raw_name, raw_value in scope["headers"]:
        name, value = raw_name.decode("latin-1"), raw_value.decode("latin-1")
        headers[name] = f"{headers[name]}{'; ' if name == 'cookie' else ','}{value}" if name in headers else value
    return headers


def encoded_headers(headers: Mapping[str, str]) -> list[tuple[bytes, bytes]]:
    return [(name.encode("latin-1"), value.encode("latin-1")) for name, value in headers.items()]


def standard_headers(request: Mapping[str, str]) -> dict[str, str]:
    """What the middleware adds, for an answer that does not pass through it."""
    headers = {"X-Request-ID": begin_request(request.get("x-request-id", "")), "Vary": "Origin"}
    origin = request.get("origin")
    if origin and (settings.CORS_ALLOW_ALL_ORIGINS or origin in settings.CORS_ALLOWED_ORIGINS):
        headers["Access-Control-Allow-Origin"] = origin
        headers["Access-Control-Expose-Headers"] = ", ".join(settings.CORS_EXPOSE_HEADERS)
    return headers


async def refuse(send: Send, problem: Problem, extra_headers: Mapping[str, str]) -> None:
    headers = encoded_headers({**problems.problem_headers(problem), **extra_headers})
    await send({"type": "http.response.start", "status": problem.status, "headers": headers})
    await send({"type": "http.response.body", "body": problems.problem_body(problem)})


class WsgiBridge:
    """A request that has no answer after ``patience`` seconds gets a 503, and is dropped if no thread has begun it."""

    def __init__(self, handler: WSGIHandler, threads: Threads, *, patience: float) -> None:
        self._handler, self._threads, self._patience = handler, threads, patience

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        body = await _read_body(receive)
        if body is None:
            return
        try:
            async with asyncio.timeout(self._patience):
                start, response = await self._threads.run(self._respond, _environ(scope, body))
        except TimeoutError:
            await refuse(send, TOO_SLOW, standard_headers(request_headers(scope)))
            return
        await send(start)
        if isinstance(response, bytes):
            await send({"type": "http.response.body", "body": response})
        else:
            await self._stream(response, receive, send)

    def _respond(self, environ: dict[str, Any]) -> tuple[dict[str, Any], Any]:
        start: dict[str, Any] = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            start["status"] = int(status[:3])
            start["headers"] = [(name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers]

        response: Any = self._handler(environ, start_response)  # type: ignore[arg-type]
        if response.streaming:
            close_old_connections()  # this thread may not be the one that closes the response
            return start, response
        response.close()
        return start, response.content

    async def _stream(self, response: Any, receive: Receive, send: Send) -> None:
        chunks, hang_up = iter(response), asyncio.ensure_future(receive())
        try:
            while not hang_up.done() and (chunk := await self._threads.run(_next_chunk, chunks)) is not None:
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
            await send({"type": "http.response.body", "body": b""})
        finally:
            hang_up.cancel()
            await self._threads.run(response.close)


def _next_chunk(chunks: Iterator[bytes]) -> bytes | None:
    try:
        return next(chunks, None)
    finally:
        close_old_connections()


async def _read_body(receive: Receive) -> bytes | None:
    """At most one byte more than the limit, which is enough to refuse it. None if the client hung up."""
    body, seen = b"", 0
    while seen < _MOST_BYTES_TO_DISCARD:
        message = await receive()
        if message["type"] == "http.disconnect":
            return None
        chunk = message.get("body", b"")
        body, seen = body + chunk[: MAX_BODY_BYTES + 1 - len(body)], seen + len(chunk)
        if not message.get("more_body"):
            break
    return body


def _environ(scope: Scope, body: bytes) -> dict[str, Any]:
    # A header with an underscore could pose as one with a hyphen that a proxy has vouched for.
    headers = {name: value for name, value in request_headers(scope).items() if "_" not in name}
    return {
        **{f"HTTP_{name.upper().replace('-', '_')}": value for name, value in headers.items()},
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "CONTENT_TYPE": headers.get("content-type", ""),
        "CONTENT_LENGTH": str(len(body)),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": BytesIO(body),
        "wsgi.errors": sys.stderr,
    }
