"""Uvicorn, set up for Floorman: one process, or several that share a port."""

import os
import resource
import signal
import socket
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

import django
import uvicorn
from django.conf import settings
from django.utils.module_loading import import_string

from operations.http_protocol import HttpProtocol
from operations.report_process import ReportProcesses
from operations.supervisor import supervise
from operations.websocket_protocol import WebSocketProtocol

_DRAIN_SECONDS = 6
_UNREAD_SECONDS = 120
_BACKLOG = 4096


def run_web_server(*, address: str, port: int, workers: int, connections: int) -> None:
    _allow_open_files(connections + 100)
    listeners = _listeners(address, port, workers)
    if workers == 1:
        _serve(listeners, 0, connections)
    else:
        servers = {
            f"web process {index + 1}": partial(_serve, listeners, index, connections) for index in range(workers)
        }
        supervise(servers, before_stopping=partial(_close, listeners))


def _listeners(address: str, port: int, count: int) -> list[socket.socket]:
    """Linux spreads connections evenly over sockets that share a port. Elsewhere the processes share one socket."""
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    listen = partial(
        socket.create_server, (address, port), family=family, backlog=_BACKLOG, dualstack_ipv6=address == "::"
    )
    if sys.platform != "linux":
        return [listen()] * count
    listeners = [listen(reuse_port=True) for _ in range(count)]
    for listener in listeners:
        # Closing a connection waits for its unsent data, which a client that has stopped reading never takes.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 1000 * _UNREAD_SECONDS)
    return listeners


def _close(listeners: Iterable[socket.socket]) -> None:
    """A port stays open while any process has it, and a proxy moves on only when it is refused."""
    for listener in listeners:
        listener.close()


def _serve(listeners: list[socket.socket], index: int, connections: int) -> None:
    listener = listeners[index]
    _close(set(listeners) - {listener})
    django.setup()  # where processes are spawned rather than forked, as on macOS, it is not yet set up
    os.register_at_fork(after_in_child=listener.close)
    reports = ReportProcesses()
    # A process's threads pass Python's lock to each other several times in a request, which is cheaper on one core.
    if sys.platform == "linux" and len(cores := sorted(os.sched_getaffinity(0))) == len(listeners):
        os.sched_setaffinity(0, {cores[index]})
    config = uvicorn.Config(
        import_string(settings.ASGI_APPLICATION)(reports),
        interface="asgi3",
        loop="uvloop",
        http=HttpProtocol,
        ws=WebSocketProtocol,
        ws_max_size=64 * 1024,
        ws_ping_interval=60,
        ws_ping_timeout=60,
        ws_per_message_deflate=False,  # it takes tens of kilobytes for each socket
        proxy_headers=False,  # see common/addresses.py
        server_header=False,
        access_log=False,
        log_config=None,
        backlog=_BACKLOG,
        limit_concurrency=connections,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=_DRAIN_SECONDS,
    )
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: sys.exit())  # Uvicorn raises the signal again once it has stopped
    uvicorn.Server(config).run([listener])


def _allow_open_files(wanted: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(wanted, hard) if hard > 0 else wanted), hard))
