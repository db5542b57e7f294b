"""What holds on every page of the build."""

import io
import os
import re
import string
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from bs4 import BeautifulSoup
from PIL import Image
from playwright.sync_api import expect

from tests.site.built import (
    LESSONS,
    PAGES,
    SITE,
    assert_accessible,
    assert_fits,
    open_answers,
    weight,
)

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
CUT_WITHOUT_A_SIGN = """
[...document.querySelectorAll("pre code, .printed, .explorer, .md-typeset__scrollwrap")]
    .filter(node => node.scrollWidth > node.clientWidth + 1)
    .filter(node => !getComputedStyle(node).backgroundAttachment.includes("local"))
    .map(node => node.textContent.slice(0, 40))"""


def test_the_site_is_there():
    assert len(LESSONS) == 15


@pytest.mark.parametrize("address", PAGES)
def test_a_page_on_a_phone(visit, server, address):
    page = visit(address, before=WATCH_SHIFTS, has_touch=True)
    page.wait_for_load_state("networkidle")
    assert page.evaluate("window.shift") < 0.05
    assert not any("runtime/" in path for path in server.asked)
    open_answers(page)
    for explorer in page.locator(".explorer").all():
        explorer.scroll_into_view_if_needed()
        expect(explorer).to_have_attribute("data-loaded", "")
    if address in LESSONS:
        assert sum(map(weight, set(server.asked))) <= 250_000
    assert re.findall(r".*(?:\$|\\[a-z]+|///|<!--|\]\(|\*\*).*", page.evaluate(PROSE)) == []
    assert_fits(page)
    assert_accessible(page)
    page.set_viewport_size({"width": 320, "height": 568})
    assert_fits(page)
    assert page.evaluate(CUT_WITHOUT_A_SIGN) == []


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
    page.get_by_text("Skip to the proof").click()
    expect(page.locator(".box-proof .formula").first).to_be_in_viewport(timeout=5000)


def test_each_page_has_its_own_title_description_and_preview():
    seen = []
    for address in PAGES:
        head = BeautifulSoup((SITE / address / "index.html").read_bytes(), "html.parser").head
        meta = {m.get("property") or m.get("name"): m.get("content") for m in head("meta")}
        assert head.title.string == f"{meta['og:title']} - adjr2"
        assert meta["og:description"] == meta["description"] and len(meta["description"]) > 50
        assert meta["og:image"].endswith("assets/preview.png")
        seen += [meta["og:title"], meta["description"]]
    assert len(set(seen)) == len(seen)
    assert Image.open(io.BytesIO((SITE / "assets/preview.png").read_bytes())).width >= 1200


def test_the_404_page_leads_to_pages_that_exist():
    article = BeautifulSoup((SITE / "404.html").read_bytes(), "html.parser").article
    root = urlsplit(os.environ.get("SITE_URL", "")).path.rstrip("/") + "/"
    targets = [link["href"].removeprefix(root).removeprefix(".") for link in article("a")]
    assert len(targets) > 2 and set(targets) <= set(PAGES)


@pytest.mark.parametrize("address", LESSONS)
def test_a_lesson_reads_without_javascript(visit, address):
    page = visit(address, java_script_enabled=False)
    assert page.locator("article :is(button, input):visible").count() == 0
    assert page.locator(".drawing:visible").count() == page.locator(".drawing").count() > 0
    page.locator(".box-answer summary").first.click()
    assert page.locator(".box-answer .printed").first.is_visible()


@pytest.mark.parametrize("address", LESSONS)
def test_a_lesson_prints_in_ink_with_its_answers_and_no_controls(visit, address):
    page = visit(address, color_scheme="dark", viewport={"width": 680, "height": 900})
    page.emulate_media(media="print")
    assert page.locator(":is(button, .md-header, .md-sidebar, .explorer):visible").count() == 0
    assert page.locator(".drawing:visible").count() == page.locator(".drawing").count()
    assert page.locator(".box-answer .printed").last.evaluate("node => node.checkVisibility()")
    choices = page.locator(".question label").all_text_contents()
    printed = page.locator(".choices:visible span").all_text_contents()
    assert [text.strip("☐\u00a0 ") for text in printed] == [text.strip() for text in choices]
    expect(page.locator("article > p").first).to_have_css("color", "rgb(32, 38, 46)")
    clipped = "nodes => nodes.filter(node => node.scrollWidth > node.clientWidth + 1).length"
    assert page.locator("pre code, .printed, .formula").evaluate_all(clipped) == 0


def test_the_formula_sheet_prints_on_one_page(visit):
    page = visit("reference/formulas/")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


def test_the_words_that_learners_use_find_the_right_lesson(visit):
    queries = {
        "r2-never-falls": ["R2", "coefficient of determination"],
        "what-adjusted-r2-charges": ["adjusted r-squared", "degrees of freedom", "penalty"],
        "the-rule": ["F > 1", "partial F", "proof", "nested models"],
        "what-a-predictor-adds": ["multicollinearity", "VIF", "added variable plot"],
        "why-the-bar-is-1": ["F test", "null hypothesis", "p-value"],
        "blocks-and-factors": ["dummy variable", "categorical"],
        "overfitting-and-cross-validation": ["overfitting", "LOOCV", "outlier"],
        "squares-and-interactions": ["interaction", "polynomial"],
        "searching-for-a-model": ["stepwise"],
        "reading-software-output": ["SPSS"],
    }
    page = visit("", viewport={"width": 1280, "height": 800})
    box, summary = (
        page.get_by_role("textbox", name="Search"),
        page.locator(".md-search-result__meta"),
    )
    for lesson, query in ((name, text) for name, texts in queries.items() for text in texts):
        expect(summary).to_contain_text("Type to start")
        box.fill(query)
        box.press("End")
        top = page.locator(f".md-search-result__item:nth-child(-n+3) > a[href*='lessons/{lesson}']")
        expect(top.first, query).to_be_attached(timeout=5000)
        box.fill("")
        box.press("End")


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
