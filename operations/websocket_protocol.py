"""Uvicorn's WebSocket protocol, which here frees a socket's memory as soon as it closes."""

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol


class WebSocketProtocol(WebSocketsSansIOProtocol):
    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.conn.parser.close()  # a generator, which is in a reference cycle with `conn` until it ends
