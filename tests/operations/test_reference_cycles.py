"""A garbage collection stops every table of its process, so requests and sockets must be freed without one."""

import asyncio
import gc
import socket
from contextlib import asynccontextmanager

import pytest
import uvicorn
import uvloop
from django.core.handlers.wsgi import WSGIRequest
from websockets.server import ServerProtocol

from operations.http_protocol import HttpProtocol
from operations.websocket_protocol import WebSocketProtocol
from tables.play.transaction import TableTransaction

HANDSHAKE = b"GET / HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
KEY = b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
# The last header, the status of the answer, and the frame that the client sends before it hangs up.
ENDINGS = {
    "closed": (KEY, b"101", b"\x88\x80" + bytes(4)),
    "cut": (KEY, b"101", b""),
    "a frame with no mask": (KEY, b"101", b"\x81\x01a"),
    "a bad key": (b"Sec-WebSocket-Key: x\r\n\r\n", b"400", b""),
    "a long header": (b"Cookie: " + b"x" * 9000 + b"\r\n" + KEY, b"431", b""),
}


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


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_socket_is_freed_when_it_ends(collector_off, ending):
    last_header, status, frame = ENDINGS[ending]
    classes = HttpProtocol, WebSocketProtocol, ServerProtocol
    before = in_memory(*classes)

    async def open_and_end():
        listener = socket.create_server(("127.0.0.1", 0))
        async with serving(listener):
            reader, writer = await asyncio.open_connection(*listener.getsockname())
            writer.write(HANDSHAKE + last_header)
            assert (await reader.readline()).split()[1] == status
            writer.write(frame)
            writer.write_eof()
            await reader.read()
            writer.close()

    uvloop.run(open_and_end())
    assert in_memory(*classes) == before
