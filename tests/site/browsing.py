"""How the tests start Chromium and open the site's pages in it."""

import json
import os
import shutil

from tests.site.built import PREFIX

PHONE = {"width": 375, "height": 667}
SMALL_PHONE = {"width": 320, "height": 568}
DESKTOP = {"width": 1280, "height": 800}

# A script for a visit's `before`, which makes the browser refuse all storage.
BLOCKED = """for (const area of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, area, { get() { throw new Error("blocked"); } });"""

_RECORD_CHANGES = """element => {
    element.everHeld = "";
    const observer = new MutationObserver(() => element.everHeld += element.innerHTML);
    observer.observe(element, { childList: true });
}"""

_DISABLED_FEATURES = [
    # Every window would load the address bar's menus, which cost more than a lesson does.
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    "SpareRendererForSitePerProcess",
    # This list replaces Playwright's, so it repeats those that affect input or use the network.
    "AimEnabled",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
]
CHROMIUM_ARGUMENTS = [
    "--disable-features=" + ",".join(_DISABLED_FEATURES),
    "--disable-gpu",
    # Optimising Python's engine doubles the work of starting it, and pays only in a long run.
    "--js-flags=--wasm-tiering-budget=2000000000",
]


def find_chromium():
    """The path of the program, or None."""
    if os.environ.get("CHROMIUM"):
        return os.environ["CHROMIUM"]
    # The headless shell is the same engine with no window to draw, and so is quicker.
    for name in ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"):
        if path := shutil.which(name):
            return path
    return None


def wait_until_ready(page):
    page.wait_for_selector("html[data-ready]", state="attached")


def go_to(page, url):
    page.goto(url)
    wait_until_ready(page)
    return page


def reload(page):
    page.reload()
    wait_until_ready(page)


def another_tab(page, url):
    """A tab that shares the storage of `page`."""
    return go_to(page.context.new_page(), url)


def storage_key(name, version=1):
    """The key of something that the site stores."""
    return f"adjr2 {PREFIX} {name} v{version}"


def store(page, name, value, area="localStorage", version=1):
    """Put a value in the browser's storage, as that version of its format."""
    script = "([area, key, text]) => window[area].setItem(key, text)"
    page.evaluate(script, [area, storage_key(name, version), json.dumps(value)])


def record_changes(element):
    """Returns a function that gives all the HTML which the element has held since this call."""
    element.evaluate(_RECORD_CHANGES)
    return lambda: element.evaluate("element => element.everHeld")


class Visitor:
    """Opens pages of one server. `trouble` gathers script errors and requests to other origins."""

    def __init__(self, browser, server):
        self.browser = browser
        self.server = server
        self.trouble = []
        self._contexts = []

    def open(self, address, patience, before="", **options):
        """A page in a browser profile of its own. The script `before` runs ahead of the page's."""
        options.setdefault("viewport", PHONE)
        context = self.browser.new_context(**options)
        self._contexts.append(context)
        context.set_default_timeout(patience)
        context.add_init_script(before)
        context.on("request", self._note_request)
        page = context.new_page()
        page.on("pageerror", self._note_error)
        page.on("console", self._note_message)
        self.go(page, address, options)
        return page

    def go(self, page, address, options):
        page.goto(self.server.address + address)
        if options.get("java_script_enabled", True):
            wait_until_ready(page)

    def close(self):
        while self._contexts:
            self._contexts.pop().close()

    def _note_request(self, request):
        if not request.url.startswith(self.server.address):
            self.trouble.append(f"a request for {request.url}")

    def _note_error(self, error):
        self.trouble.append(str(error))

    def _note_message(self, message):
        if message.type == "error" and not self.server.broken:
            self.trouble.append(f"{message.text} at {message.location['url']}")


class KeptTab:
    """One tab that outlasts a test, and with it any Python that its page has started."""

    def __init__(self, visitor):
        self.visitor = visitor
        self._page = None
        self._address = None
        self._options = None

    def open(self, address, patience, **options):
        if options != self._options:
            self.close()
            self._page = self.visitor.open(address, patience, **options)
        elif address != self._address:
            self.visitor.go(self._page, address, options)
        self._address = address
        self._options = options
        return self._page

    def close(self):
        self.visitor.close()
        self._options = None
