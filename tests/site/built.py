"""What the build produced, and checks that more than one file of tests makes."""

import gzip
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

ROOT = Path(__file__).parents[2]
SITE = ROOT / "site"
PREFIX = "/some/where/"


def _addresses():
    files = [path.relative_to(SITE).as_posix() for path in SITE.rglob("index.html")]
    return sorted(name.removesuffix("index.html") for name in files)


# An explorer's own page has none of the theme's frame, and has tests of its own.
PAGES = [address for address in _addresses() if not address.startswith("explorers/")]
LESSONS = [page for page in PAGES if page.startswith("lessons/")]

_ACCESSIBILITY = Path(__file__).with_name("accessibility.mjs").read_text(encoding="utf-8")
_TOO_WIDE = """[document.documentElement, ...document.querySelectorAll(".formula")]
    .filter(node => node.scrollWidth > node.clientWidth + 1)
    .map(node => `${node.scrollWidth}px: ${node.textContent.slice(0, 40)}`)"""


def weight(address):
    """The bytes that a host which gzips would send for it."""
    path = SITE / address.partition("?")[0].removeprefix(PREFIX)
    if path.is_dir():
        path = path / "index.html"
    if path.suffix == ".bin":  # Python's files, which the build has gzipped already.
        return path.stat().st_size
    return len(gzip.compress(path.read_bytes(), 6))


def open_answers(page):
    page.evaluate("document.querySelectorAll('article details').forEach(d => d.open = true)")


def assert_accessible(page):
    if not page.evaluate("'accessibilityFaults' in window"):
        page.evaluate(Axe().axe_script)
        page.evaluate(f"() => {{ {_ACCESSIBILITY} }}")
    faults = page.evaluate("accessibilityFaults()")
    assert not faults, "\n".join(faults)


def assert_fits(page):
    """Neither the page nor a formula scrolls sideways. Code and wide tables may."""
    too_wide = page.evaluate(_TOO_WIDE)
    assert not too_wide, too_wide
