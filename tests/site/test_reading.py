"""What holds on every page of the build."""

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

from tests.site.answering import questions_in, try_everything
from tests.site.browsing import DESKTOP, SMALL_PHONE
from tests.site.built import (
    LESSONS,
    PAGES,
    ROOT,
    SITE,
    assert_accessible,
    assert_fits,
    open_answers,
    weight,
)

MOST_LAYOUT_SHIFT = 0.05  # Half of what Google's Core Web Vitals call good.
MOST_BYTES_FOR_A_LESSON = 250_000
PAPER = {"width": 680, "height": 900}  # The printed part of an A4 page.
INK = "rgb(32, 38, 46)"

# A line with TeX or Markdown left in it, such as "$F$", "\frac", "/// note" or "[a](b)".
UNRENDERED = re.compile(
    r"""
    .*
    (?: \$ | \\[a-z]+     # TeX
      | /// | <!--        # a box or a note
      | \]\( | \*\*       # a link or bold type
    )
    .*
    """,
    re.VERBOSE,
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
COUNT_CLIPPED = "nodes => nodes.filter(node => node.scrollWidth > node.clientWidth + 1).length"

WORDS_FOR_EACH_LESSON = {
    "r2-never-falls": ["R2", "coefficient of determination"],
    "what-adjusted-r2-charges": ["adjusted r-squared", "degrees of freedom", "penalty"],
    "the-rule": ["F > 1", "partial F", "proof", "nested models"],
    "what-a-predictor-adds": ["multicollinearity", "colinearity", "VIF", "added variable plot"],
    "why-the-bar-is-1": ["F test", "null hypothesis", "p-value"],
    "should-it-be-in-my-model": ["confidence interval", "confounder", "keep or drop"],
    "what-it-estimates": ["good adjusted R2", "unbiased", "Wherry"],
    "blocks-and-factors": ["dummy variable", "categorical", "one-hot", "one hot encoding"],
    "overfitting-and-cross-validation": ["overfitting", "LOOCV", "k-fold", "outlier"],
    "squares-and-interactions": ["interaction", "polynomial"],
    "searching-for-a-model": ["stepwise"],
    "reading-software-output": ["SPSS"],
}


def parsed(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


def test_every_lesson_is_on_the_site():
    written = [f"lessons/{path.stem}/" for path in (ROOT / "docs/lessons").glob("*.md")]
    assert written
    assert sorted(written) == LESSONS


@pytest.mark.parametrize("address", PAGES)
def test_a_page(visit, server, address):
    """Loading is much of the cost, so one visit goes from a phone to a desktop and to paper."""
    page = visit(address, before=WATCH_SHIFTS, has_touch=True)
    page.wait_for_load_state("networkidle")
    assert page.evaluate("window.shift") < MOST_LAYOUT_SHIFT
    assert not server.was_asked_for("runtime/")
    assert not server.was_asked_for("search_index")
    open_answers(page)
    for explorer in page.locator(".explorer").all():
        explorer.scroll_into_view_if_needed()
        expect(explorer).to_have_attribute("data-loaded", "")
    downloaded = set(server.asked)
    assert UNRENDERED.findall(page.evaluate(PROSE)) == []
    assert_it_suits_a_phone(page)
    assert_it_suits_a_dark_desktop(page)
    if address in LESSONS:
        markdown = ROOT / "docs" / f"{address.removesuffix('/')}.md"
        try_everything(page, questions_in(markdown.read_text(encoding="utf-8")))
        assert_it_prints_in_ink_with_its_answers_and_no_controls(page)
        assert sum(weight(path) for path in downloaded) <= MOST_BYTES_FOR_A_LESSON


def assert_it_suits_a_phone(page):
    assert_fits(page)
    assert_accessible(page)
    page.set_viewport_size(SMALL_PHONE)
    assert_fits(page)
    assert page.evaluate(CUT_WITHOUT_A_SIGN) == []


def assert_it_suits_a_dark_desktop(page):
    page.set_viewport_size(DESKTOP)
    page.locator("label[title='Switch to dark mode']").dispatch_event("click")
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    assert_accessible(page)


def assert_it_prints_in_ink_with_its_answers_and_no_controls(page):
    # Answers must be printed even if the reader has not opened them.
    page.evaluate("document.querySelectorAll('article details').forEach(d => d.open = false)")
    page.emulate_media(media="print")
    page.set_viewport_size(PAPER)
    assert page.locator(":is(button, input, .md-header, .md-sidebar):visible").count() == 0
    # An explorer gives way to its still picture, if it has one.
    assert page.locator(".explorer:has(+ .stand-in):visible").count() == 0
    assert page.locator(".drawing:visible").count() == page.locator(".drawing").count()
    assert page.locator(".printed").evaluate_all("all => all.every(one => one.checkVisibility())")
    choices = page.locator(".question label").all_text_contents()
    printed = page.locator(".choices:visible span").all_text_contents()
    assert [text.lstrip("☐").split() for text in printed] == [text.split() for text in choices]
    expect(page.locator("article > p").first).to_have_css("color", INK)
    assert page.locator("pre code, .printed, .formula").evaluate_all(COUNT_CLIPPED) == 0


@pytest.mark.parametrize("address", ["lessons/the-rule/", "labs/ten-columns-of-noise/"])
def test_a_desktop_with_a_mouse_that_prefers_dark(revisit, address):
    """The theme reads both as a page loads. With a mouse, it decides which code takes the focus."""
    page = revisit(address, color_scheme="dark", viewport=DESKTOP)
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    open_answers(page)
    assert_accessible(page)


@pytest.mark.parametrize("address", LESSONS)
def test_a_lesson_reads_without_javascript(revisit, address):
    page = revisit(address, java_script_enabled=False)
    assert page.locator("article :is(button, input):visible").count() == 0
    for fold in page.locator(".box-details > summary").all():
        fold.click()
    drawings = page.locator(".drawing").count()
    assert drawings > 0
    assert page.locator(".drawing:visible").count() == drawings
    page.locator(".box-answer summary").first.click()
    assert page.locator(".box-answer .printed").first.is_visible()


def test_the_first_screen_has_the_rule_a_picture_and_a_start(visit):
    page = visit("", viewport={"width": 375, "height": 560})
    for part in (".box-theorem", ".box-figure svg", "a.start"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1, timeout=1000)
    page.get_by_text("Skip to the proof").click()
    expect(page.locator(".box-proof .formula").first).to_be_in_viewport()


def test_each_page_has_its_own_title_description_and_preview():
    seen = []
    for address in PAGES:
        html = (SITE / address / "index.html").read_text(encoding="utf-8")
        head = BeautifulSoup(html.partition("</head>")[0], "html.parser")
        meta = {tag.get("property", tag.get("name")): tag.get("content") for tag in head("meta")}
        assert head.title.string == f"{meta['og:title']} - adjr2"
        assert meta["og:description"] == meta["description"]
        assert len(meta["description"]) > 50
        assert meta["og:image"].endswith("assets/preview.png")
        seen += [meta["og:title"], meta["description"]]
    assert len(set(seen)) == len(seen)
    with Image.open(SITE / "assets/preview.png") as preview:
        assert preview.width >= 1200


def test_the_404_page_leads_to_pages_that_exist():
    links = parsed(SITE / "404.html").article("a")
    root = urlsplit(os.environ.get("SITE_URL", "")).path.rstrip("/") + "/"
    targets = [link["href"].removeprefix(root).removeprefix(".") for link in links]
    assert len(targets) > 2
    assert set(targets) <= set(PAGES)


def test_the_formula_sheet_prints_on_one_page(visit):
    page = visit("reference/formulas/")
    for paper in ("A4", "Letter"):
        sheets = re.findall(rb"/Type /Page\b", page.pdf(format=paper))
        assert len(sheets) == 1


def search_box(page):
    return page.locator("input[aria-label=Search]")


def test_the_words_that_learners_use_find_the_right_lesson(revisit):
    page = revisit("", viewport=DESKTOP)
    box = search_box(page)
    box.focus()
    top_three = page.locator(".md-search-result__item:nth-child(-n+3)")
    for lesson, queries in WORDS_FOR_EACH_LESSON.items():
        for query in queries:
            expect(page.locator(".md-search-result__meta")).to_contain_text("Type to start")
            box.fill(query)
            box.press("End")  # The theme searches when a key is released.
            expect(
                top_three.locator(f"> a[href*='lessons/{lesson}']").first, query
            ).to_be_attached()
            box.fill("")
            box.press("End")


def test_search_answers_what_is_typed_before_its_index_arrives(visit):
    page = visit("", has_touch=True)
    page.locator(".md-header label[for=__search]").first.tap()
    search_box(page).press_sequentially("mediator")
    expect(page.locator(".md-search-result__item").first).to_contain_text("Should this variable")


def test_a_link_to_a_search_opens_with_its_results(visit):
    page = visit("?q=mediator", viewport=DESKTOP)
    expect(page.locator(".md-search-result__item").first).to_contain_text("Should this variable")


def test_a_link_to_a_fold_opens_it(visit):
    page = visit("lessons/what-a-predictor-adds/#the-variance-inflation-factor")
    expect(page.get_by_text("Collinearity does a second kind of harm")).to_be_in_viewport()


def test_search_can_complete_every_letter(revisit):
    """A corrupt entry in the index makes each query that reaches it find nothing."""
    page = revisit("", viewport=DESKTOP)
    warnings = []
    page.on("console", lambda message: warnings.append(message.text))
    box = search_box(page)
    box.focus()
    summary = page.locator(".md-search-result__meta")
    for letter in string.ascii_lowercase:
        expect(summary).to_contain_text("Type to start")
        box.press(letter)
        expect(summary).to_contain_text("matching")
        box.press("Backspace")
    assert warnings == []


def test_search_indexes_a_formula_once_and_no_widget():
    index = (SITE / "search/search_index.json").read_text(encoding="utf-8")
    assert "SSER=500" in index
    unwanted = ["F=1F=1", "Go to the tie", "Run Stop", "Slopes before", "<pre>"]
    assert [text for text in unwanted if text in index] == []


def test_the_downloaded_notebook_runs_by_itself(tmp_path):
    notebook = tmp_path / "lab.ipynb"
    notebook.write_bytes((SITE / "labs/ten-columns-of-noise.ipynb").read_bytes())
    command = [sys.executable, "-m", "nbconvert", "--execute", "--to", "markdown", "--stdout"]
    text = subprocess.check_output([*command, notebook], encoding="utf-8")
    assert "pip install" in text
    assert "<!--" not in text
    assert "R² 0.5421 0.5464 adjusted R² 0.5401 0.5375" in " ".join(text.split())
