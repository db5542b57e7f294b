"""A server for the built site, whose faults a test controls."""

import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tests.site.built import PREFIX, SITE

LONGEST_STALL_SECONDS = 120


class Server(ThreadingHTTPServer):
    """Serves the site at `address`, which is under a sub-path, as on GitHub Pages.

    `asked` lists the paths requested. A path that contains a string in `broken` is refused, and
    one that contains a string in `stalled` waits until `released` is set.
    """

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}{PREFIX}"
        self.asked = []
        self.broken = []
        self.stalled = []
        self.released = threading.Event()

    def was_asked_for(self, part):
        return any(part in path for path in self.asked)

    def mend(self):
        """Refuse nothing more. The browser may still report a refusal, so `broken` stays true."""
        self.broken[:] = ["nothing more"]

    def handle_error(self, *_):
        """A closed page drops its connections, which is no error."""


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, *arguments):
        super().__init__(*arguments, directory=SITE)

    def do_GET(self):
        self.server.asked.append(self.path)
        if self._is_among(self.server.stalled):
            self.server.released.wait(LONGEST_STALL_SECONDS)
        if self._is_among(self.server.broken) or not self.path.startswith(PREFIX):
            self.send_error(404)
        else:
            self.path = "/" + self.path.removeprefix(PREFIX)
            super().do_GET()

    def _is_among(self, parts):
        return any(part in self.path for part in parts)

    def log_message(self, *_):
        pass


@contextmanager
def serving():
    """A running server. Its port is its own, so a browser has nothing stored or cached for it."""
    with Server() as server:
        options = {"poll_interval": 0.02}
        threading.Thread(target=server.serve_forever, kwargs=options, daemon=True).start()
        yield server
        server.released.set()
        server.shutdown()
