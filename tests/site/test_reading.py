"""What holds on every page of the build."""

import gzip
import re
import string
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from .built import LESSONS, PAGES, SITE, assert_accessible, assert_fits, open_answers
from .conftest import PREFIX

WATCH_SHIFTS = """
window.shift = 0;
new PerformanceObserver(list => list.getEntries().forEach(entry => window.shift += entry.value))
    .observe({type: "layout-shift", buffered: true});
"""
PROSE = """() => {
    const article = document.querySelector("article").cloneNode(true);
    article.querySelectorAll("code, .printed, noscript, script").forEach(node => node.remove());
    return article.textContent;
}"""


def test_the_site_is_there():
    assert len(LESSONS) >= 11


@pytest.mark.parametrize("address", PAGES)
def test_a_page_on_a_phone(visit, server, address):
    page = visit(address, before=WATCH_SHIFTS)
    page.wait_for_load_state("networkidle")
    assert page.evaluate("window.shift") < 0.05
    assert not any("runtime/" in path for path in server.asked)
    if address in LESSONS:
        names = {re.sub(r"/$", "/index.html", path).removeprefix(PREFIX) for path in server.asked}
        assert sum(len(gzip.compress((SITE / name).read_bytes(), 6)) for name in names) <= 300_000
    open_answers(page)
    assert re.findall(r".*(?:\$|\\[a-z]+|///|<!--|\]\(|\*\*).*", page.evaluate(PROSE)) == []
    assert_fits(page)
    assert_accessible(page)


@pytest.mark.parametrize("address", PAGES)
def test_a_page_on_a_dark_desktop(visit, address):
    page = visit(address, color_scheme="dark", viewport={"width": 1280, "height": 800})
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    open_answers(page)
    assert_accessible(page)


def test_the_first_screen_has_the_rule_a_picture_and_a_start(visit):
    page = visit("", viewport={"width": 375, "height": 560})
    for part in (".box-theorem", ".box-figure svg", "a.start"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1, timeout=1000)


@pytest.mark.parametrize("address", LESSONS)
def test_a_lesson_reads_without_javascript(visit, address):
    page = visit(address, java_script_enabled=False)
    assert page.locator("article :is(button, input):visible").count() == 0
    assert page.locator(".drawing:visible").count() == page.locator(".drawing").count() > 0
    page.locator("article summary").first.click()
    assert page.locator(".box-answer .printed").first.is_visible()


@pytest.mark.parametrize("address", LESSONS)
def test_a_lesson_prints_in_ink_with_its_answers_and_no_controls(visit, address):
    page = visit(address, color_scheme="dark", viewport={"width": 680, "height": 900})
    page.emulate_media(media="print")
    assert page.locator(":is(button, .md-header, .md-sidebar, .explorer):visible").count() == 0
    assert page.locator(".drawing:visible").count() == page.locator(".drawing").count()
    assert page.locator(".box-answer .printed").last.evaluate("node => node.checkVisibility()")
    expect(page.locator("article > p").first).to_have_css("color", "rgb(32, 38, 46)")
    clipped = "nodes => nodes.filter(node => node.scrollWidth > node.clientWidth + 1).length"
    assert page.locator("pre code, .printed, .formula").evaluate_all(clipped) == 0


def test_the_formula_sheet_prints_on_one_page(visit):
    page = visit("reference/formulas/")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


@pytest.mark.parametrize(
    ("query", "lesson"),
    [("partial F", "the-rule"), ("adjusted r-squared", "what-adjusted"), ("R2", "r2-never-falls")],
)
def test_search(visit, query, lesson):
    page = visit("", viewport={"width": 1280, "height": 800})
    expect(page.locator(".md-search-result__meta")).to_contain_text("Type to start")
    page.get_by_role("textbox", name="Search").press_sequentially(query)
    expect(page.locator(".md-search-result__meta")).to_contain_text("matching")
    top = page.locator(f".md-search-result__item:nth-child(-n+5) > a[href*='lessons/{lesson}']")
    expect(top.first).to_be_attached(timeout=5000)


def test_search_can_complete_every_letter(visit):
    """A corrupt entry in the index makes each query that reaches it find nothing."""
    page, warnings = visit("", viewport={"width": 1280, "height": 800}), []
    page.on("console", lambda message: warnings.append(message.text))
    box, summary = (
        page.get_by_role("textbox", name="Search"),
        page.locator(".md-search-result__meta"),
    )
    for letter in string.ascii_lowercase:
        expect(summary).to_contain_text("Type to start")
        box.press(letter)
        expect(summary).to_contain_text("matching")
        box.press("Backspace")
    assert warnings == []


def test_search_indexes_a_formula_once_and_no_widget():
    index = (SITE / "search/search_index.json").read_text(encoding="utf-8")
    assert "SSER=500" in index
    assert re.findall(r"F=1F=1|Go to the tie|Run Stop|Slopes before", index) == []


def test_the_downloaded_notebook_runs_by_itself(tmp_path):
    notebook = tmp_path / "lab.ipynb"
    notebook.write_bytes((SITE / "labs/ten-columns-of-noise.ipynb").read_bytes())
    command = [sys.executable, "-m", "nbconvert", "--execute", "--to", "markdown", "--stdout"]
    text = subprocess.check_output([*command, notebook], encoding="utf-8")
    assert "pip install" in text and "<!--" not in text
    assert re.search(r"R² +0.5421 +0.5464\s+adjusted R² +0.5401 +0.5375", text)
