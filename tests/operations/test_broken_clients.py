"""A client needs no token to break a connection, so doing that must not fill the log."""

import socket
import struct

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.streams import open_socket

pytestmark = pytest.mark.once

UPGRADE = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: " + "A" * 22
REQUESTS = [
    "GET /api/v1/server HTTP/1.1\r\nHost: localhost\r\n\r\n",
    "GET /api/v1/lobby/stream HTTP/1.1\r\nHost: localhost\r\n\r\n",
    f"GET /api/v1/socket HTTP/1.1\r\nHost: localhost\r\n{UPGRADE}==\r\n\r\n",
]


def test_resets_and_text_that_is_not_utf8_log_no_error(new_server):
    server = new_server().start_web()
    for request in REQUESTS * 20:
        with socket.create_connection(("127.0.0.1", server.port)) as client:
            client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))  # closing sends a reset
            client.sendall(request.encode())
    with open_socket(server.http) as client:
        client.connection.send(b"\xff\xfe", text=True)
        with pytest.raises(ConnectionClosed, match="1007"):
            client.receive()

    assert server.status_of("/api/v1/server") == 200
    server.stop()
    assert '"level": "error"' not in server.log
