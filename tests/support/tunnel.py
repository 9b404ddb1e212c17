"""A stand-in for a tunnel, on loopback: it adds a tunnel's headers, and may buffer or go silent."""

import http.client
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

HOP_BY_HOP = ("connection", "content-length", "transfer-encoding")


class Tunnel(ThreadingHTTPServer):
    """`with Tunnel() as tunnel`, and then set `tunnel.upstream` to the server's port."""

    def __init__(self, *, buffers=True, public_host=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.buffers, self.public_host = buffers, public_host
        self.url, self.upstream = f"http://127.0.0.1:{self.server_port}", None
        # Cleared, it passes no answer on and closes nothing.
        self.flowing = threading.Event()
        self.flowing.set()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *error):
        self.flowing.set()
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def relay(self):
        tunnel, headers = self.server, {k.title(): v for k, v in self.headers.items()}
        if tunnel.public_host:
            headers |= {
                "Host": tunnel.public_host,
                "X-Forwarded-For": "203.0.113.7",
                "X-Forwarded-Proto": "https",
            }
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        upstream = http.client.HTTPConnection("127.0.0.1", tunnel.upstream)
        with suppress(OSError, http.client.HTTPException):
            upstream.request(self.command, self.path, body, headers)
            self.pass_on(upstream.getresponse())
        upstream.close()

    do_GET = do_POST = relay

    def pass_on(self, answer):
        """The headers go at once even when the body is kept, which is what fools a page."""
        self.send_response(answer.status)
        for name, value in answer.getheaders():
            if name.lower() not in HOP_BY_HOP:
                self.send_header(name, value)
        self.end_headers()
        while piece := answer.read() if self.server.buffers else answer.read1():
            self.server.flowing.wait()
            self.wfile.write(piece)

    def log_message(self, *line):
        pass
