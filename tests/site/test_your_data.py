import base64
import json

import numpy as np
import pytest
from playwright.sync_api import expect

import adjr2
from tests.site.built import PREFIX, assert_accessible, assert_fits
from tests.tooling.apps.your_data.tables import (
    DATA,
    HEADER,
    ROWS,
    TOTALS,
    WORKBOOKS,
    as_csv,
    as_xlsx,
    with_cell,
)

EXPECTED = adjr2.drop_each(DATA, response="price", predictors=HEADER[3:])
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def choose(page, content, name="houses.csv"):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.get_by_label("Choose a file").set_input_files(file)
    expect(page.locator(".opened")).to_contain_text(name)


def explain(page, response="price"):
    page.get_by_label("Response").select_option(label=response)
    page.get_by_role("button", name="Tick all", exact=True).click()
    expect(page.locator(".predictors input:checked").first).to_be_visible()


def paste(page, text, box=True):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    target = page.get_by_label("paste cells") if box else page.locator("h1")
    target.click()
    page.keyboard.press("Control+V")


def assert_the_houses(page):
    for row, c in zip(page.locator(".predictors tbody tr").all(), EXPECTED.values(), strict=True):
        expect(row).to_contain_text(adjr2.format_number(c.f))


def test_from_the_course_data_to_a_report(visit, server):
    page = visit("your-data/", **CLIPBOARD)
    page.get_by_role("button", name="course’s data").click()
    expect(page.locator(".columns tr", has_text="flat")).to_contain_text("a name or id")
    expect(page.locator(".verdict")).to_have_text("No predictor is ticked yet")
    for name in ("area", "walk"):
        page.locator(".predictors").get_by_label(name).check()
    walk = page.locator(".predictors tr", has_text="walk")
    expect(walk).to_contain_text("3.0000")
    expect(walk).to_contain_text("raises adjusted R²")
    expect(page.locator(".predictors").get_by_label("walk")).to_be_focused()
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
    for name in ("filtered.xls", "filtered.ods"):
        choose(page, (WORKBOOKS / name).read_bytes(), name)
        page.get_by_role("button", name="Leave out hidden rows").click()
        expect(page.locator("[data-part=excerpt]")).to_contain_text("10 rows and 6 columns")
    assert not any("stdlib-" in path for path in server.asked)
    asked = len(server.asked)
    paste(page, as_csv(delimiter="\t").decode())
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


def test_a_paste_replaces_the_table_and_an_edit_keeps_the_choices(visit):
    page = visit("your-data/", **CLIPBOARD)
    excerpt = page.locator("[data-part=excerpt]")
    for rows, (line_end, box) in enumerate([("\r\n", False), ("\r", True), ("\r\n", True)], 10):
        paste(page, as_csv([HEADER, *ROWS[:rows]], lineterminator=line_end).decode(), box)
        expect(excerpt).to_contain_text(f"{rows} rows and 6 columns")
    explain(page)
    page.get_by_label("Last row").fill("12")
    page.get_by_label("Last row").press("Enter")
    expect(excerpt).to_contain_text("11 rows")
    page.locator("#mark-column").select_option(label="rooms")
    page.get_by_label("also count as missing").fill(" 1 ")
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.locator("[data-part=answer]")).to_contain_text("rooms is missing in 2")
    page.reload()
    expect(excerpt).to_contain_text("11 rows")
    box = page.get_by_label("paste cells")
    box.press("Control+Home")
    box.press_sequentially("A title\n")
    expect(page.get_by_label("Last row")).to_have_value("13")
    expect(page.locator("[data-part=answer]")).to_contain_text("rooms is missing in 2")
    expect(page.locator(".predictors input:checked")).to_have_count(3)
    expect(box).to_be_focused()
    text = box.input_value()
    box.fill(text.replace("sold,price", "soldprice"))
    expect(page.get_by_role("alert")).to_contain_text("the header has 5")
    box.fill(text)
    expect(page.locator("[data-part=answer]")).to_contain_text("rooms is missing in 2")
    assert_accessible(page)


def test_undoing_the_choices_keeps_the_sheet(visit):
    page = visit("your-data/")
    choose(page, as_xlsx([HEADER, *ROWS[:7]], [HEADER, *ROWS]), "years.xlsx")
    page.get_by_label("Sheet").select_option("Page 2")
    expect(page.locator("[data-part=excerpt]")).to_contain_text("12 rows")
    explain(page)
    page.get_by_role("button", name="Undo my choices").click()
    expect(page.locator(".verdict")).to_have_text("No predictor is ticked yet")
    expect(page.get_by_label("Sheet")).to_have_value("Page 2")
    expect(page.locator("[data-part=excerpt]")).to_contain_text("12 rows")


def test_a_table_stored_by_version_1_opens_with_its_model(visit):
    saved = as_csv([[*row, "?" if at == 3 else at % 4] for at, row in enumerate(ROWS)])
    saved = as_csv([[*HEADER, "floor"]]) + saved
    choices = {"response": "2", "in 6": "false", "missing ?": "true"}
    stored = {"kind": "file", "name": "a.csv", "base64": base64.b64encode(saved).decode()}
    page = visit("")
    item = [f"adjr2 {PREFIX} table v1", json.dumps(stored | {"choices": choices})]
    page.evaluate("([key, value]) => sessionStorage.setItem(key, value)", item)
    for _ in range(2):
        page.goto(page.url.removesuffix("your-data/") + "your-data/")
        expect(page.locator(".predictors input:checked")).to_have_count(3)
        expect(page.locator(".predictors")).to_contain_text(adjr2.format_number(EXPECTED["town"].f))
        expect(page.locator(".predictors .unticked")).to_contain_text("on 11 rows")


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
