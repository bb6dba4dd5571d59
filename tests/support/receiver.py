"""A webhook receiver on loopback."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.services import free_port


class Receiver:
    def __init__(self):
        self.port, self.status, self.requests, self._server = free_port(), 204, [], None
        self.url = f"http://127.0.0.1:{self.port}/hook"
        self.may_answer = threading.Event()
        self.may_answer.set()

    def start(self):
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                receiver.requests.append((dict(self.headers), self.rfile.read(int(self.headers["Content-Length"]))))
                receiver.may_answer.wait(60)
                self.send_response(receiver.status)
                self.send_header("Location", receiver.url)
                self.end_headers()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), Handler)
        self._server.handle_error = lambda *_: None  # a sender that was killed is no error here
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        self.may_answer.set()
        if self._server:
            self._server.shutdown()
            self._server.server_close()
