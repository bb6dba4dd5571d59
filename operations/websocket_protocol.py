"""Uvicorn's WebSocket protocol, which here frees a socket's memory as soon as it closes."""

import logging

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

# Uvicorn logs this mistake of a client as an error, with a traceback, so anyone could fill the log.
logging.getLogger("uvicorn.error").addFilter(lambda record: not str(record.msg).startswith("Invalid UTF-8 sequence"))


class WebSocketProtocol(WebSocketsSansIOProtocol):
    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # The parser is a generator. It and the tracebacks of these errors are in reference cycles with `conn`.
        self.conn.parser.close()
        _drop_tracebacks(self.conn.handshake_exc)
        _drop_tracebacks(self.conn.parser_exc)


def _drop_tracebacks(error: BaseException | None) -> None:
    while error:
        error.__traceback__ = None
        error = error.__context__
