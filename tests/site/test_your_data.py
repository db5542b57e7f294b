import numpy as np
import pytest
from playwright.sync_api import expect

import adjr2

from ..tooling.tables import DATA, HEADER, ROWS, TOTALS, as_csv, as_xlsx, with_cell
from .built import assert_accessible, assert_fits

EXPECTED = adjr2.drop_each(DATA, response="price", predictors=HEADER[3:])
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def choose(page, content, name="houses.csv"):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.get_by_label("Choose a file").set_input_files(file)
    expect(page.locator(".opened")).to_contain_text(name)


def explain(page, response="price"):
    page.get_by_label("Response").select_option(label=response)
    expect(page.locator(".predictors")).to_be_visible()


def assert_the_houses(page):
    for row, c in zip(page.locator(".predictors tbody tr").all(), EXPECTED.values(), strict=True):
        expect(row).to_contain_text(adjr2.format_number(c.f))


def test_from_the_course_data_to_a_report(visit, server):
    page = visit("your-data/", **CLIPBOARD)
    page.get_by_role("button", name="course’s data").click()
    expect(page.locator(".columns tr", has_text="flat")).to_contain_text("a name or id")
    for name in ("door", "rooms", "district"):
        page.locator(".predictors").get_by_label(name).uncheck()
    walk = page.locator(".predictors tr", has_text="walk")
    expect(walk).to_contain_text("3.0000")
    expect(walk).to_contain_text("earns its place")
    expect(page.locator(".predictors").get_by_label("district")).to_be_focused()
    page.get_by_label("Predictor to plot").select_option(label="walk")
    expect(page.locator("[data-part=plot]")).to_contain_text("removes 25.0% of the SSE")
    page.locator("[data-part=block]").get_by_label("walk").check()
    expect(page.locator("[data-part=block]")).to_contain_text("Adjusted R² rises")
    shown = page.locator(".parts").text_content()
    page.get_by_role("button", name="Copy the table").click()
    assert "walk\t1\t3.0000\t" in page.evaluate("navigator.clipboard.readText()")
    assert "text/html" in page.evaluate("navigator.clipboard.read().then(([item]) => item.types)")
    page.get_by_text("In R", exact=True).click()
    assert_accessible(page)
    page.set_viewport_size({"width": 320, "height": 568})
    assert_fits(page)
    page.reload()
    expect(page.locator(".parts")).to_have_text(shown)
    page.get_by_role("button", name="Close it").click()
    assert page.evaluate("sessionStorage.length") == 0
    assert not any("stdlib-" in path or "chardet-" in path for path in server.asked)


def test_files_a_paste_and_a_drop(visit, server):
    page = visit(
        "your-data/", color_scheme="dark", viewport={"width": 1280, "height": 800}, **CLIPBOARD
    )
    choose(page, as_csv([["Sales"], HEADER, *ROWS, TOTALS], "cp1252", delimiter=";"))
    explain(page)
    assert_the_houses(page)
    choose(page, as_xlsx([HEADER, ["", "", "CHF", "m²"], *ROWS]), "houses.xlsx")
    expect(page.get_by_role("alert")).to_contain_text("Row 2 has “CHF”")
    expect(page.locator(".predictors")).to_have_count(0)
    assert_accessible(page)
    page.get_by_role("button", name="Leave out row 2").click()
    explain(page)
    assert_the_houses(page)
    assert not any("stdlib-" in path for path in server.asked)
    asked = len(server.asked)
    page.evaluate("text => navigator.clipboard.writeText(text)", as_csv(delimiter="\t").decode())
    page.get_by_label("paste cells").press("Control+V")
    expect(page.locator(".opened")).to_contain_text("Pasted cells")
    explain(page)
    assert_the_houses(page)
    page.evaluate(
        """text => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], "<b>dropped.csv"));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        as_csv(with_cell(1, "town", "<img src=x>")).decode(),
    )
    expect(page.locator(".opened")).to_contain_text("<b>dropped.csv")
    explain(page)
    expect(page.locator(".predictors")).to_contain_text("<img src=x>")
    assert len(server.asked) == asked, "nothing is sent once Python is there"


def test_a_large_table_shows_progress_can_be_stopped_and_can_be_downloaded(visit):
    rows = np.random.default_rng(0).normal(size=(100_000, 20)).round(3).tolist()
    page = visit("your-data/")
    names = [f"v{at}" for at in range(20)]
    choose(page, as_csv([["Title"], names, *rows]))
    expect(page.locator(".working-on")).to_contain_text("Reading the")
    expect(page.locator(".working-on progress")).to_be_in_viewport()
    page.get_by_role("button", name="Stop").click()
    page.get_by_role("button", name="Try again").click()
    explain(page, "v0")
    data = dict(zip(names, np.transpose(rows), strict=True))
    last = adjr2.drop_each(data, response="v0", predictors=names[1:])["v19"]
    expect(page.locator(".predictors tr").last).to_contain_text(adjr2.format_number(last.f))
    with page.expect_download() as download:
        page.get_by_role("button", name="Download that file").click()
    assert len(download.value.path().read_bytes().splitlines()) == 100_001


def test_refusals_and_a_lost_network(visit, server, tmp_path):
    page = visit("your-data/")
    with (huge := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(81_000_000)
    page.get_by_label("Choose a file").set_input_files(huge)
    expect(page.get_by_role("alert")).to_contain_text("The limit is 80 MB")
    assert not any("runtime/" in path for path in server.asked)
    server.broken.append("calamine")
    choose(page, as_xlsx(), "houses.xlsx")
    expect(page.locator(".working-on")).to_contain_text("download failed")
    server.broken[:] = ["nothing more"]
    page.get_by_role("button", name="Try again").click()
    explain(page)
    assert_the_houses(page)
    for corner in ("XFD1048576", "CA1048576", "GZ5"):
        saved = as_xlsx(change=lambda sheet, corner=corner: sheet.__setitem__(corner, 1))
        choose(page, saved, f"{corner}.xlsx")
        expect(page.get_by_role("alert")).to_contain_text("limit")


@pytest.mark.parametrize("last", ["age", "x" * 80], ids=["short", "long"])
def test_names_wrap_only_when_too_long_for_the_page(visit, last):
    names = ["district", "neighbourhood", "lot_area_sq_ft", last]
    rows = [[f"{(row * step) ** 3 % 101}.5" for step in range(1, 6)] for row in range(20)]
    page = visit("your-data/", viewport={"width": 1280, "height": 667})
    choose(page, "\n".join(map(",".join, [["price", *names], *rows])).encode())
    explain(page)
    expect(page.locator(".subsets")).to_be_visible()
    lines = """element => {
      const text = document.createRange();
      text.selectNodeContents(element.lastChild);
      return text.getClientRects().length;
    }"""
    for width in (1280, 620, 375):
        page.set_viewport_size({"width": width, "height": 667})
        assert_fits(page)
        for text in (*names[:3], "p-value"):
            found = page.locator(".columns th, .predictors th").get_by_text(text, exact=True)
            assert {x.evaluate(lines) for x in found.all()} == {1}, (width, text)
