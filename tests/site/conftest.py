"""The built site, served under a sub-path, and Chromium to visit it."""

from functools import partial

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.programs import lacking
from tests.site.browsing import CHROMIUM_ARGUMENTS, KeptTab, Visitor, find_chromium
from tests.site.built import SITE
from tests.site.serving import serving

# Each is some ten times the longest wait on an idle machine, so that a busy one passes too.
PATIENCE_MS = 20_000
PATIENCE_WITH_PYTHON_MS = 90_000

FAILED = pytest.StashKey[bool]()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """Notes a failure for `revisit`, and cuts Playwright's listing of the whole page from it."""
    if call.excinfo:
        item.stash[FAILED] = True
        message, heading, _ = str(call.excinfo.value).partition("Aria snapshot:")
        if heading:
            call.excinfo.value.args = (message,)
    return (yield)


@pytest.fixture(scope="package")
def browser():
    path = find_chromium()
    if not path:
        lacking(
            "install Chromium (on Debian: apt-get install chromium), or set CHROMIUM to its path"
        )
    if not SITE.exists():
        pytest.fail("build the site first: make site")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=CHROMIUM_ARGUMENTS)


@pytest.fixture
def server():
    with serving() as running:
        yield running


@pytest.fixture
def patience(request):
    """How long to wait for anything in the browser before the test fails."""
    milliseconds = PATIENCE_MS
    if request.node.get_closest_marker("starts_python"):
        milliseconds = PATIENCE_WITH_PYTHON_MS
    expect.set_options(timeout=milliseconds)
    return milliseconds


@pytest.fixture
def visit(browser, server, patience):
    """Opens an address as a new reader would, on a phone unless told otherwise.

    A script error or a request to another origin fails the test.
    """
    visitor = Visitor(browser, server)
    yield partial(visitor.open, patience=patience)
    visitor.close()
    assert visitor.trouble == []


@pytest.fixture(scope="module")
def kept_tab(browser):
    with serving() as server:
        tab = KeptTab(Visitor(browser, server))
        yield tab
        tab.close()


@pytest.fixture
def revisit(kept_tab, patience, request):
    """Like `visit`, but much quicker: it gives the page as the file's last such test left it.

    It suits a test that sets all that it depends on. After a failure the next test starts afresh.
    """
    yield partial(kept_tab.open, patience=patience)
    trouble = kept_tab.visitor.trouble
    kept_tab.visitor.trouble = []
    if trouble or FAILED in request.node.stash:
        kept_tab.close()
    assert trouble == []
