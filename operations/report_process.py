"""Reports run in child processes of low priority. On a thread, they would compete with play for Python's lock."""

import gc
import logging
import multiprocessing
import os
import signal
import sys
import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import count
from typing import Any, NamedTuple, TypeVar, cast
from wsgiref.types import StartResponse, WSGIEnvironment

import django
from django.db import close_old_connections
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from setproctitle import setproctitle

from common.callers import BAD_TOKEN_KEY, CALLER_KEY
from common.errors import Unavailable
from common.wsgi import WsgiApplication
from operations.pauses import Pauses

logger = logging.getLogger("floorman.serve")

T = TypeVar("T")


class Kind(NamedTuple):
    name: str
    paths: Sequence[str]
    most_paused_seconds: float  # in one request


# Chip flow takes seconds, so it has a process of its own, and no leaderboard waits for it.
KINDS = (
    Kind(
        "books", ("/api/v1/reports/players", "/api/v1/leaderboard", "/admin/reports/players", "/admin/leaderboard"), 0.1
    ),
    Kind("chip flow", ("/api/v1/reports/chip-flow", "/admin/chip-flow"), 2.5),
)
LONGEST_SECONDS = 30  # for an answer, or a chunk of a download
# Not the lowest priority: in a room that is never idle, a report must still end.
_NICENESS = 10


class _Answer(NamedTuple):
    status: str
    headers: list[tuple[str, str]]
    body: bytes | None  # None for a download, whose chunks are asked for one by one
    about_caller: WSGIEnvironment


class ReportProcesses:
    """One of each kind. They are forked, so make them before the threads that serve requests start."""

    def __init__(self, kinds: Sequence[Kind] = KINDS) -> None:
        self.pauses = Pauses()
        self.processes = [ReportProcess(kind, self.pauses) for kind in kinds]


class ReportProcess:
    """Stands in for Django's handler. Call it from one thread only."""

    def __init__(self, kind: Kind, pauses: Pauses) -> None:
        self.kind, self._pauses, self._numbers = kind, pauses, count()
        self._dropped_downloads: list[int] = []
        self._start(multiprocessing.get_context())

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> HttpResponseBase:
        number, dropped = next(self._numbers), [self._dropped_downloads.pop() for _ in self._dropped_downloads[:]]
        answer = self._in_child(_respond, number, {**environ, "wsgi.errors": None}, dropped)
        environ.update(answer.about_caller)
        start_response(answer.status, answer.headers)
        if answer.body is not None:
            return HttpResponse(answer.body, headers=dict(answer.headers))
        response = StreamingHttpResponse(iter(lambda: self._in_child(_next_chunk, number), None))
        weakref.finalize(response, self._dropped_downloads.append, number)
        return response

    def _in_child(self, function: Callable[..., T], *args: Any) -> T:
        if not self._process.is_alive():
            fields = {"command": self.kind.name, "exit_code": self._process.exitcode}
            logger.warning("restarting a process that died", extra={"fields": fields})
            self._start(multiprocessing.get_context("spawn"))  # with threads running, a fork is not safe
        self._pauses.working_pids.add(pid := self._process.pid)
        try:
            self._pipe.send((function, args))
            if not self._pipe.poll(LONGEST_SECONDS):
                self._process.kill()  # nobody waits for this report any more, but others wait behind it
            has_worked, result = self._pipe.recv()
        except (EOFError, OSError):
            self._process.join()
            has_worked = False
        finally:
            self._pauses.working_pids.remove(pid)
        if not has_worked:
            raise Unavailable("The report was interrupted. Ask for it again.")
        return cast(T, result)

    def _start(self, context: Any) -> None:
        self._pipe, childs_end = context.Pipe()
        os.register_at_fork(after_in_child=self._pipe.close)  # so that the child sees this process end
        self._process = context.Process(target=_serve, args=[self.kind, self._pauses, childs_end], daemon=True)
        self._process.start()
        childs_end.close()


# The rest runs in the child.

_downloads: dict[int, Iterator[bytes]] = {}


@cache
def _handler() -> WsgiApplication:
    """Made for the first report, so that an idle child holds almost no memory of its own."""
    django.setup()  # a child that was spawned rather than forked is not yet set up
    return WsgiApplication()


def _serve(kind: Kind, pauses: Pauses, pipe: Any) -> None:
    setproctitle(f"floorman {kind.name}")
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches this process too, but its parent stops it
    os.nice(_NICENESS)
    gc.freeze()  # a collection would copy the pages that it shares with its parent
    gc.set_threshold(10_000)
    with suppress(EOFError, OSError):
        while True:
            function, args = pipe.recv()
            if function is _respond:
                pauses.listen(most_seconds=kind.most_paused_seconds)
            pipe.send(_outcome_of(function, args))


def _outcome_of(function: Callable[..., object], args: Sequence[object]) -> tuple[bool, object]:
    try:
        return True, function(*args)
    except Exception:
        logger.exception("a report failed")
        return False, None
    finally:
        close_old_connections()


def _respond(number: int, environ: WSGIEnvironment, dropped_downloads: list[int]) -> _Answer:
    for dropped in dropped_downloads:
        _downloads.pop(dropped, None)
    started: list[Any] = []  # the status, and the headers
    environ["wsgi.errors"] = sys.stderr
    response: Any = _handler()(environ, cast(StartResponse, lambda *given: started.extend(given)))
    about_caller = {key: environ[key] for key in (CALLER_KEY, BAD_TOKEN_KEY) if key in environ}
    if response.streaming:
        _downloads[number] = iter(response)
    return _Answer(started[0], started[1], None if response.streaming else response.content, about_caller)


def _next_chunk(number: int) -> bytes | None:
    if (chunk := next(_downloads[number], None)) is None:
        del _downloads[number]
    return chunk
