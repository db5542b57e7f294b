"""What the build produced, and checks that more than one file of tests makes."""

import gzip
import re

from axe_playwright_python.sync_playwright import Axe

from _tooling.page.store import ROOT

SITE = ROOT / "site"
PREFIX = "/some/where/"
PAGES = sorted(
    str(p.relative_to(SITE)).removesuffix("index.html") for p in SITE.rglob("index.html")
)
LESSONS = [page for page in PAGES if page.startswith("lessons/")]


def weight(address):
    """The bytes that a host which gzips would send for it."""
    name = re.sub(r"/$", "/index.html", address.partition("?")[0]).removeprefix(PREFIX)
    return len(gzip.compress((SITE / name).read_bytes(), 6))


def open_answers(page):
    page.evaluate("document.querySelectorAll('article details').forEach(d => d.open = true)")


def assert_accessible(page):
    violations = Axe().run(page).response["violations"]
    found = [(v["id"], [node["html"][:150] for node in v["nodes"][:3]]) for v in violations]
    assert not found, found


def assert_fits(page):
    """Neither the page nor a formula scrolls sideways. Code and wide tables may."""
    too_wide = """[document.documentElement, ...document.querySelectorAll('.formula')]
        .filter(node => node.scrollWidth > node.clientWidth + 1)
        .map(node => `${node.scrollWidth}px: ${node.textContent.slice(0, 40)}`)"""
    assert not (found := page.evaluate(too_wide)), found
