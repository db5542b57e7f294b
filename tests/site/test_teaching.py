"""What a lecturer takes into a class: an explorer on its own page, a figure and the data."""

from xml.etree import ElementTree

import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

import adjr2
from _tooling.apps.explorers import EXPLORERS
from tests.site.browsing import PHONE, go_to, reload
from tests.site.built import LESSONS, SITE, assert_accessible, assert_fits
from tests.site.exploring import explorer_on, shown

PROJECTOR = {"width": 1920, "height": 1080}
LEAST_PIXELS_ON_A_PROJECTOR = 26

OVERFLOW = """() => {
    const { scrollHeight, scrollWidth } = document.documentElement;
    return Math.max(scrollHeight - innerHeight, scrollWidth - innerWidth);
}"""
SMALLEST_TEXT = """explorer => {
    const texts = [...explorer.querySelectorAll(":not(.unseen, .unseen *, script)")]
        .filter(node => node.checkVisibility())
        .filter(node => !node.children.length && node.textContent.trim());
    const scale = node => node.getScreenCTM?.().a ?? 1;
    const size = node => parseFloat(getComputedStyle(node).fontSize) * scale(node);
    return Math.min(...texts.map(size));
}"""


def lesson_with(name):
    for address in LESSONS:
        if f'data-explorer="{name}"' in (SITE / address / "index.html").read_text(encoding="utf-8"):
            return address
    raise LookupError(f"no lesson has the explorer {name}")


def move_everything(widget):
    for slider in widget.locator("input[type=range]").all():
        slider.press("End")
        slider.press("ArrowLeft")
    for control in widget.locator("input[type=checkbox], label:last-child [type=radio]").all():
        control.check()
    for handle in widget.locator(".handle").all()[2:4]:
        handle.press("ArrowUp")
    for button in widget.locator("[data-action=tie], [data-more='1000']").all():
        button.click()


@pytest.mark.parametrize("name", EXPLORERS)
def test_an_explorer_goes_from_its_lesson_to_a_projector_and_a_frame(visit, name):
    page = visit(lesson_with(name), viewport=PROJECTOR)
    widget = explorer_on(page)
    at_first = shown(widget)
    move_everything(widget)
    moved = shown(widget)
    assert moved != at_first
    assert "?" not in page.url

    widget.get_by_role("link", name="its own page").click()
    page.wait_for_url(f"**/explorers/{name}/?*")
    widget = explorer_on(page)
    assert shown(widget) == moved
    assert page.evaluate(OVERFLOW) == 0
    assert widget.bounding_box()["width"] > 0.9 * PROJECTOR["width"]
    assert widget.evaluate(SMALLEST_TEXT) >= LEAST_PIXELS_ON_A_PROJECTOR
    assert "Notice" not in page.content()
    assert_accessible(page)

    address = page.url
    page.goto(address.partition("?")[0])
    assert shown(explorer_on(page)) == at_first
    move_everything(widget)
    page.get_by_role("button", name="Dark").click()
    page.wait_for_url("**/?*theme=dark*")
    reload(page)
    assert shown(explorer_on(page)) == moved
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    assert_accessible(page)
    page.set_viewport_size(PHONE)
    assert_fits(page)

    page.set_viewport_size(PROJECTOR)
    page.set_content(f'<iframe src="{address}" title="adjr2" width="960" height="540"></iframe>')
    framed = page.frames[1]
    assert shown(explorer_on(framed)) == moved
    assert framed.evaluate(OVERFLOW) == 0


@pytest.mark.parametrize(
    ("address", "field", "text", "refused"),
    [
        ("rule/?sse=90&n=23", "df", "19", ""),
        ("scale/?f=3&n=30&q=1", "bic", "3.001", ""),
        ("roles/?role=mediator", "role", "mediator", ""),
        ("samples/?count=2000&truth=0.5", "count", "2,000", ""),
        ("added/?C=12", "sentence", "falls ▼", ""),
        ("shuffle/?shuffles=10", "which", "Shuffle 10", ""),
        ("rule/?sse=90&n=14", "sse", "90", "gives for n,"),
        ("points/?C=1e99&D=", "sst", "242.0", "gives for C and D,"),
        ("shuffle/?shuffles=<b>", "which", "The real walks", "gives for shuffles,"),
    ],
)
def test_a_published_address_opens_its_state_or_says_why_not(
    revisit, address, field, text, refused
):
    widget = explorer_on(revisit(f"explorers/{address}"))
    chosen = widget.locator("label:has([type=radio]:checked)").all_inner_texts()
    state = shown(widget) | {"role": "".join(chosen).strip()}
    assert state[field] == text
    alert = widget.locator("[role=alert]").text_content()
    assert refused in alert and bool(alert) == bool(refused)


def test_a_saved_figure_keeps_its_lines_and_colours_outside_the_site(visit, tmp_path):
    page = visit("lessons/what-a-predictor-adds/", color_scheme="dark")
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save as SVG").nth(1).click()
    assert saving.value.suggested_filename == "what-a-predictor-adds-2.svg"
    saved = saving.value.path().read_text(encoding="utf-8")
    assert "var(" not in saved
    assert ElementTree.fromstring(saved).tag == "{http://www.w3.org/2000/svg}svg"
    extracted = page.locator(".drawing svg").nth(1).evaluate("svg => svg.outerHTML")

    elsewhere = page.context.browser.new_page(viewport={"width": 900, "height": 1100})
    for svg in (saved, extracted):
        (tmp_path / "figure.svg").write_text(svg, encoding="utf-8")
        elsewhere.goto((tmp_path / "figure.svg").as_uri())
        elsewhere.screenshot(path=tmp_path / "figure.png")
        with Image.open(tmp_path / "figure.png") as picture:
            colours = {colour for _, colour in picture.convert("RGB").getcolors(10**6)}
        assert {(0x2B, 0x6C, 0xB0), (0xC0, 0x56, 0x21), (0xB8, 0x32, 0x46)} <= colours
    elsewhere.close()


def test_the_page_for_teachers_leads_to_every_explorer_and_both_tables(visit, server):
    page = visit("")
    page.get_by_role("link", name="Routes for a class").click()
    for explorer in EXPLORERS.values():
        link = page.get_by_role("link", name=explorer.title)
        assert link.evaluate("link => link.href") == f"{server.address}explorers/{explorer.name}/"
    for words, table in [("The twelve flats", adjr2.flats()), ("Palmer", adjr2.penguins())]:
        with page.expect_download() as saving:
            page.get_by_role("link", name=words).click()
        pd.testing.assert_frame_equal(pd.read_csv(saving.value.path()), pd.DataFrame(table))
    go_to(page, page.get_by_role("link", name="a sheet of problems").evaluate("link => link.href"))
    expect(page.locator(".sheet-problems li")).to_have_count(4)
