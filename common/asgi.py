"""Running Django's WSGI handler from an ASGI server. Django's own ASGI handler starts a thread for each request."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext, suppress
from io import BytesIO
from typing import Any, NamedTuple, Required, TypedDict, cast
from wsgiref.types import StartResponse, WSGIEnvironment

from django.conf import settings
from django.db import close_old_connections
from django.http import HttpResponseBase, StreamingHttpResponse

from common.addresses import caller_address
from common.api import problems
from common.api.bodies import MAX_BODY_BYTES, body_too_large
from common.callers import BAD_TOKEN_KEY, CALLER_KEY, Callers
from common.errors import Problem, RateLimited, TooLarge, Unavailable
from common.fair_threads import FairThreads
from common.logs import begin_request

Headers = list[tuple[bytes, bytes]]


class Scope(TypedDict):
    """The keys that are read here. A lifespan scope has only ``type``, and a WebSocket's has no ``method``."""

    type: str
    method: str
    scheme: str
    http_version: str
    path: str
    query_string: bytes
    headers: Headers
    client: tuple[str, int] | None  # None if it reset the connection before the server accepted it
    server: tuple[str, int]


class AsgiMessage(TypedDict, total=False):
    type: Required[str]
    status: int
    headers: Headers
    body: bytes
    more_body: bool
    text: str
    code: int
    reason: str


class _Response(NamedTuple):
    start: AsgiMessage
    body: bytes | StreamingHttpResponse


Handler = Callable[[WSGIEnvironment, StartResponse], HttpResponseBase]
Receive = Callable[[], Awaitable[AsgiMessage]]
Send = Callable[[AsgiMessage], Awaitable[None]]

_BODY_SECONDS, _DISCARD_SECONDS = 30, 2
# A client that retries immediately after a refusal would otherwise keep the event loop busy.
PAUSE_BEFORE_429 = 0.15
TOO_SLOW = Unavailable("The server is overloaded, or its database is not answering. Send the same request again.")


def request_headers(scope: Scope) -> dict[str, str]:
    headers: dict[str, str] = {}
    for raw_name, raw_value in scope["headers"]:
        name, value = raw_name.decode("latin-1"), raw_value.decode("latin-1")
        headers[name] = f"{headers[name]}{'; ' if name == 'cookie' else ','}{value}" if name in headers else value
    return headers


def encoded_headers(headers: Mapping[str, str]) -> Headers:
    return [(name.encode("latin-1"), value.encode("latin-1")) for name, value in headers.items()]


def is_allowed_origin(origin: str) -> bool:
    return settings.CORS_ALLOW_ALL_ORIGINS or origin in settings.CORS_ALLOWED_ORIGINS


def standard_headers(request: Mapping[str, str]) -> dict[str, str]:
    """Returns the headers that the middleware adds, for a response that does not pass through it."""
    headers = {"X-Request-ID": begin_request(request.get("x-request-id", "")), "Vary": "Origin"}
    origin = request.get("origin")
    if origin and is_allowed_origin(origin):
        headers["Access-Control-Allow-Origin"] = origin
        headers["Access-Control-Expose-Headers"] = ", ".join(settings.CORS_EXPOSE_HEADERS)
    return headers


def address_in(scope: Scope, headers: Mapping[str, str]) -> str:
    return caller_address(_peer(scope), headers.get("x-forwarded-for", ""))


async def refuse(
    send: Send, problem: Problem, extra_headers: Mapping[str, str], *, more_body: bool = False, protocol: str = "http"
) -> None:
    if problem.status == 429:
        await asyncio.sleep(PAUSE_BEFORE_429)
    body = problems.problem_body(problem)
    headers = {**problems.problem_headers(problem), "Content-Length": str(len(body)), **extra_headers}
    await send({"type": f"{protocol}.response.start", "status": problem.status, "headers": encoded_headers(headers)})
    await send({"type": f"{protocol}.response.body", "body": body, "more_body": more_body})


class WsgiBridge:
    """A request that has no response after ``timeout`` seconds gets a 503. It is dropped if no thread has started it.

    Without ``callers``, nobody is refused for sending too many at once.
    """

    def __init__(
        self,
        handler: Handler,
        threads: FairThreads,
        *,
        timeout: float,
        callers: Callers | None = None,
        while_answering: Callable[[], AbstractContextManager[None]] = nullcontext,
    ) -> None:
        self._while_answering = while_answering
        self._handler, self._threads, self._timeout, self._callers = handler, threads, timeout, callers

    async def __call__(self, scope: Scope, receive: Receive, send: Send, *, writes_to: str | None = None) -> None:
        headers = request_headers(scope)
        try:
            if (body := await _read_body(headers, receive)) is None:
                return
            async with asyncio.timeout(self._timeout):
                with self._while_answering():
                    caller, (start, response) = await self._run_on_thread(scope, headers, body, writes_to)
        except TooLarge as refusal:
            await refuse(send, refusal, {**standard_headers(headers), "Connection": "close"}, more_body=True)
            await _discard_body(receive)
            await send({"type": "http.response.body", "body": b""})
        except (RateLimited, Unavailable, TimeoutError) as refusal:
            await refuse(send, refusal if isinstance(refusal, Problem) else TOO_SLOW, standard_headers(headers))
        else:
            await send(start)
            if isinstance(response, bytes):
                await send({"type": "http.response.body", "body": response})
            else:
                await self._stream(response, caller, receive, send)

    async def _run_on_thread(
        self, scope: Scope, headers: dict[str, str], body: bytes, writes_to: str | None
    ) -> tuple[str, _Response]:
        """Returns the caller's name, and the response."""
        address, environ = address_in(scope, headers), _environ(scope, headers, body)
        if self._callers is None:
            return address, await self._threads.run(self._respond, environ, caller=address)
        token = headers.get("authorization")
        caller = self._callers.identify(address, token)
        with self._callers.in_progress(caller):
            response = await self._threads.run(self._respond, environ, caller=caller.name, writes_to=writes_to)
        if token and CALLER_KEY in environ:
            self._callers.learn(token, counted_as=caller, holder=environ[CALLER_KEY])
        elif token and environ.get(BAD_TOKEN_KEY):
            self._callers.forget(token)
        return environ.get(CALLER_KEY, caller).name, response

    def _respond(self, environ: WSGIEnvironment) -> _Response:
        start: AsgiMessage = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            start["status"] = int(status[:3])
            start["headers"] = [(name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers]

        response: Any = self._handler(environ, cast(StartResponse, start_response))
        if response.streaming:
            close_old_connections()  # this thread may not be the one that closes the response
            return _Response(start, response)
        response.close()
        if response.content and "Content-Length" not in response:
            start["headers"].append((b"content-length", b"%d" % len(response.content)))
        return _Response(start, response.content)

    async def _stream(self, response: StreamingHttpResponse, caller: str, receive: Receive, send: Send) -> None:
        chunks, disconnect = iter(response), asyncio.ensure_future(receive())
        try:
            while not disconnect.done():
                if (chunk := await self._threads.run(_next_chunk, chunks, caller=caller)) is None:
                    break
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
            await send({"type": "http.response.body", "body": b""})
        finally:
            disconnect.cancel()
            await self._threads.run(response.close, caller=caller)


def _next_chunk(chunks: Iterator[bytes]) -> bytes | None:
    try:
        return next(chunks, None)
    finally:
        close_old_connections()


async def _read_body(headers: Mapping[str, str], receive: Receive) -> bytes | None:
    """Returns None if the client disconnected, or stopped sending."""
    if int(headers.get("content-length", "0").partition(",")[0]) > MAX_BODY_BYTES:  # the server has checked its form
        raise body_too_large()
    body = b""
    with suppress(TimeoutError):
        async with asyncio.timeout(_BODY_SECONDS):
            while (message := await receive())["type"] != "http.disconnect":
                body += message.get("body", b"")
                if len(body) > MAX_BODY_BYTES:
                    raise body_too_large()
                if not message.get("more_body"):
                    return body
    return None


async def _discard_body(receive: Receive) -> None:
    """Closing while the client still sends would reset the connection before it has read the 413."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_DISCARD_SECONDS):
            while (await receive()).get("more_body"):
                pass


def _peer(scope: Scope) -> str:
    return scope["client"][0] if scope["client"] else ""


def _environ(scope: Scope, given: Mapping[str, str], body: bytes) -> WSGIEnvironment:
    # A header with an underscore could be mistaken for one with a hyphen, which a trusted proxy sets.
    headers = {name: value for name, value in given.items() if "_" not in name}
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
        "REMOTE_ADDR": _peer(scope),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": BytesIO(body),
        "wsgi.errors": sys.stderr,
    }
