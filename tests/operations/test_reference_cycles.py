"""A garbage collection stops every table of its process, so requests and sockets must be freed without one."""

import asyncio
import gc
import socket
from contextlib import asynccontextmanager

import pytest
import uvicorn
import uvloop
from django.core.handlers.wsgi import WSGIRequest
from websockets.asyncio.client import connect
from websockets.server import ServerProtocol

from operations.http_protocol import HttpProtocol
from operations.websocket_protocol import WebSocketProtocol
from tables.play.transaction import TableTransaction


@pytest.fixture
def collector_off():
    gc.disable()
    yield
    gc.enable()


def in_memory(*classes):
    return sum(type(each) in classes for each in gc.get_objects())


def test_reads_actions_and_refusals_are_freed(room, collector_off):
    game = room.table([1000, 1000])
    before = in_memory(WSGIRequest, TableTransaction)
    game.deal()
    game.players[1].refused("POST", f"{game.path}/actions", {"turn": 99, "type": "fold"}, status=409, code="stale_turn")
    assert game.finish()["last_hand"]["number"] == 1
    assert in_memory(WSGIRequest, TableTransaction) == before


async def accept_and_wait(scope, receive, send):
    await receive()
    await send({"type": "websocket.accept"})
    await receive()


@asynccontextmanager
async def serving(listener):
    config = uvicorn.Config(accept_and_wait, http=HttpProtocol, ws=WebSocketProtocol, lifespan="off", log_config=None)
    server = uvicorn.Server(config)
    task = asyncio.create_task(server.serve([listener]))
    try:
        yield
    finally:
        server.should_exit = True
        await task


@pytest.mark.parametrize("is_cut", [False, True])
def test_a_socket_is_freed_when_it_ends(collector_off, is_cut):
    classes = HttpProtocol, WebSocketProtocol, ServerProtocol
    before = in_memory(*classes)

    async def open_and_end():
        listener = socket.create_server(("127.0.0.1", 0))
        async with serving(listener), connect(f"ws://127.0.0.1:{listener.getsockname()[1]}", proxy=None) as client:
            assert in_memory(*classes) > before
            if is_cut:
                client.transport.abort()

    uvloop.run(open_and_end())
    assert in_memory(*classes) == before
