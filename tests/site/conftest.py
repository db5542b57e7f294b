"""The built site, served under a sub-path, and Chromium to visit it."""

import os
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.programs import lacking
from tests.site.built import PREFIX, SITE

expect.set_options(timeout=60_000)


class Handler(SimpleHTTPRequestHandler):
    def __init__(self, *arguments):
        super().__init__(*arguments, directory=SITE)

    def do_GET(self):
        self.server.asked.append(self.path)
        if any(part in self.path for part in self.server.stalled):
            self.server.released.wait(120)
        if not self.path.startswith(PREFIX) or any(
            part in self.path for part in self.server.broken
        ):
            self.send_error(404)
        else:
            self.path = self.path.removeprefix(PREFIX[:-1])
            super().do_GET()

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, *_):
        """A closed page drops its connections, which is no error."""


@pytest.fixture
def server():
    """`asked` lists the requests. An address with a part in `broken` is refused, and one with a
    part in `stalled` waits until `released` is set."""
    with Server(("127.0.0.1", 0), Handler) as running:
        running.asked, running.broken, running.stalled = [], [], []
        running.released = threading.Event()
        running.address = f"http://127.0.0.1:{running.server_port}{PREFIX}"
        threading.Thread(target=running.serve_forever, args=(0.02,), daemon=True).start()
        yield running
        running.released.set()
        running.shutdown()


@pytest.fixture(scope="module")
def browser():
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    path = os.environ.get("CHROMIUM") or next(filter(None, found), None)
    if not path:
        lacking(
            "install Chromium (on Debian: apt-get install chromium), or set CHROMIUM to its path"
        )
    if not SITE.exists():
        pytest.fail("build the site first: make site")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser, server):
    """Open an address on a phone. A script error or a request to another origin fails the test."""
    contexts, trouble = [], []

    def log(message):
        if message.type == "error" and not server.broken:
            trouble.append(f"{message.text} at {message.location['url']}")

    def open_page(address, before="", **options):
        context = browser.new_context(**{"viewport": {"width": 375, "height": 667}} | options)
        contexts.append(context)
        context.set_default_timeout(60_000)
        context.add_init_script(before)
        context.on("request", lambda r: r.url.startswith(server.address) or trouble.append(r.url))
        page = context.new_page()
        page.on("pageerror", trouble.append)
        page.on("console", log)
        page.goto(server.address + address)
        if options.get("java_script_enabled", True):
            page.wait_for_selector("html[data-ready]", state="attached")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert trouble == []
