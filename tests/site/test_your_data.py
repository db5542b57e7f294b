"""The page that reads a reader's table. How it reads is tested without a browser."""

import base64

import numpy as np
import pytest
from playwright.sync_api import expect

import adjr2
from tests.site.browsing import DESKTOP, SMALL_PHONE, store
from tests.site.built import assert_accessible, assert_fits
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

pytestmark = pytest.mark.starts_python

EXPECTED = adjr2.drop_each(DATA, response="price", predictors=HEADER[3:])
CLIPBOARD = ["clipboard-read", "clipboard-write"]

DROP_A_FILE = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
LINES_OF_EACH = """elements => elements.map((element) => {
    const text = document.createRange();
    text.selectNodeContents(element.lastChild);
    return text.getClientRects().length;
})"""


def part(page, name):
    return page.locator(f"[data-part={name}]")


def press(page, name):
    page.get_by_role("button", name=name).click()


def choose(page, content, name="houses.csv"):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.get_by_label("Choose a file").set_input_files(file)
    expect(page.locator(".opened")).to_contain_text(name)


def explain(page, response="price"):
    """Choose the response, and put every other column in the model."""
    page.get_by_label("Response").select_option(label=response)
    page.get_by_role("button", name="Tick all", exact=True).click()
    page.locator(".predictors input:checked").first.wait_for()


def paste(target, content):
    target.page.evaluate("text => navigator.clipboard.writeText(text)", content.decode())
    target.click()
    target.page.keyboard.press("Control+V")


def assert_the_houses(page):
    rows = page.locator(".predictors tbody tr").all()
    for row, comparison in zip(rows, EXPECTED.values(), strict=True):
        expect(row).to_contain_text(adjr2.format_number(comparison.f))


@pytest.fixture
def page(revisit):
    """The page with no table open, where Python may be running already."""
    page = revisit("your-data/", permissions=CLIPBOARD)
    close = page.get_by_role("button", name="Close it")
    if close.is_visible():
        close.click()
    return page


def test_from_the_course_data_to_a_report(visit, server):
    page = visit("your-data/", permissions=CLIPBOARD)
    press(page, "course’s data")
    expect(page.locator(".columns tr", has_text="flat")).to_contain_text("a name or id")
    expect(page.locator(".verdict")).to_have_text("No predictor is ticked yet")
    for name in ("area", "walk"):
        page.locator(".predictors").get_by_label(name).check()
    walk = page.locator(".predictors tr", has_text="walk")
    expect(walk).to_contain_text("3.0000")
    expect(walk).to_contain_text("raises adjusted R²")
    expect(page.locator(".predictors").get_by_label("walk")).to_be_focused()
    page.get_by_label("Predictor to plot").select_option(label="walk")
    expect(part(page, "plot")).to_contain_text("removes 25.0% of the SSE")
    part(page, "block").get_by_label("walk").check()
    expect(part(page, "block")).to_contain_text("Adjusted R² rises")
    shown = page.locator(".parts").text_content()
    press(page, "Copy the table")
    assert "walk\t1\t3.0000\t" in page.evaluate("navigator.clipboard.readText()")
    assert "text/html" in page.evaluate("navigator.clipboard.read().then(([item]) => item.types)")
    page.get_by_text("In R", exact=True).click()
    assert_accessible(page)
    page.set_viewport_size(SMALL_PHONE)
    assert_fits(page)
    page.reload()
    expect(page.locator(".parts")).to_have_text(shown)
    press(page, "Close it")
    assert page.evaluate("sessionStorage.length") == 0
    assert not server.was_asked_for("stdlib-")
    assert not server.was_asked_for("chardet-")


def test_files_a_paste_and_a_drop(visit, server):
    page = visit("your-data/", color_scheme="dark", viewport=DESKTOP, permissions=CLIPBOARD)
    choose(page, as_csv([["Sales"], HEADER, *ROWS, TOTALS], "cp1252", delimiter=";"))
    explain(page)
    assert_the_houses(page)

    choose(page, as_xlsx([HEADER, ["", "", "CHF", "m²"], *ROWS]), "houses.xlsx")
    expect(page.get_by_role("alert")).to_contain_text("Row 2 has “CHF”")
    expect(page.locator(".predictors")).to_have_count(0)
    assert_accessible(page)
    press(page, "Leave out row 2")
    explain(page)
    assert_the_houses(page)

    for name in ("filtered.xls", "filtered.ods"):
        choose(page, (WORKBOOKS / name).read_bytes(), name)
        press(page, "Leave out hidden rows")
        expect(part(page, "excerpt")).to_contain_text("10 rows and 6 columns")
    assert not server.was_asked_for("stdlib-")

    asked = len(server.asked)
    paste(page.get_by_label("paste cells"), as_csv(delimiter="\t"))
    expect(page.locator(".opened")).to_contain_text("Pasted cells")
    explain(page)
    assert_the_houses(page)

    dropped = as_csv(with_cell(1, "town", "<img src=x>")).decode()
    page.evaluate(DROP_A_FILE, ["<b>dropped.csv", dropped])
    expect(page.locator(".opened")).to_contain_text("<b>dropped.csv")
    explain(page)
    expect(page.locator(".predictors")).to_contain_text("<img src=x>")
    assert len(server.asked) == asked, "nothing is sent once Python is there"


def test_a_table_stored_by_version_1_opens_with_its_model(visit, server):
    floors = [number % 4 for number in range(len(ROWS))]
    floors[3] = "?"
    rows = [[*row, floor] for row, floor in zip(ROWS, floors, strict=True)]
    stored = {
        "kind": "file",
        "name": "a.csv",
        "base64": base64.b64encode(as_csv([[*HEADER, "floor"], *rows])).decode(),
        "choices": {"response": "2", "in 6": "false", "missing ?": "true"},
    }
    page = visit("")
    store(page, "table", stored, area="sessionStorage")
    # The first visit stores it again in the present format, which the second reads.
    for _ in range(2):
        page.goto(f"{server.address}your-data/")
        expect(page.locator(".predictors input:checked")).to_have_count(3)
        expect(page.locator(".predictors")).to_contain_text(adjr2.format_number(EXPECTED["town"].f))
        expect(page.locator(".predictors .unticked")).to_contain_text("on 11 rows")


def test_refusals_and_a_lost_network(visit, server, tmp_path):
    page = visit("your-data/")
    huge = tmp_path / "huge.csv"
    with huge.open("wb") as file:
        file.truncate(81_000_000)
    page.get_by_label("Choose a file").set_input_files(huge)
    expect(page.get_by_role("alert")).to_contain_text("The limit is 80 MB")
    assert not server.was_asked_for("runtime/")

    server.broken.append("calamine")
    choose(page, as_xlsx(), "houses.xlsx")
    expect(page.locator(".working-on")).to_contain_text("download failed")
    server.mend()
    press(page, "Try again")
    explain(page)
    assert_the_houses(page)

    for far_cell in ("XFD1048576", "CA1048576", "GZ5"):
        choose(page, houses_with_a_value_in(far_cell), f"{far_cell}.xlsx")
        expect(page.get_by_role("alert")).to_contain_text("limit")


def houses_with_a_value_in(cell):
    def fill(sheet):
        sheet[cell] = 1

    return as_xlsx(change=fill)


def test_a_paste_replaces_the_table_and_an_edit_keeps_the_choices(page):
    box = page.get_by_label("paste cells")
    excerpt = part(page, "excerpt")
    answer = part(page, "answer")
    for rows, line_end, target in [
        (10, "\r\n", page.locator("h1")),
        (11, "\r", box),
        (12, "\r\n", box),
    ]:
        paste(target, as_csv([HEADER, *ROWS[:rows]], lineterminator=line_end))
        expect(excerpt).to_contain_text(f"{rows} rows and 6 columns")
    explain(page)
    page.get_by_label("Last row").fill("12")
    page.get_by_label("Last row").press("Enter")
    expect(excerpt).to_contain_text("11 rows")
    page.locator("#mark-column").select_option(label="rooms")
    page.get_by_label("also count as missing").fill(" 1 ")
    page.get_by_role("button", name="Add", exact=True).click()
    expect(answer).to_contain_text("rooms is missing in 2")

    page.reload()
    expect(excerpt).to_contain_text("11 rows")
    box.press("Control+Home")
    box.press_sequentially("A title\n")
    expect(page.get_by_label("Last row")).to_have_value("13")
    expect(answer).to_contain_text("rooms is missing in 2")
    expect(page.locator(".predictors input:checked")).to_have_count(3)
    expect(box).to_be_focused()

    text = box.input_value()
    box.fill(text.replace("sold,price", "soldprice"))
    expect(page.get_by_role("alert")).to_contain_text("the header has 5")
    box.fill(text)
    expect(answer).to_contain_text("rooms is missing in 2")
    assert_accessible(page)


def test_undoing_the_choices_keeps_the_sheet(page):
    choose(page, as_xlsx([HEADER, *ROWS[:7]], [HEADER, *ROWS]), "years.xlsx")
    page.get_by_label("Sheet").select_option("Page 2")
    expect(part(page, "excerpt")).to_contain_text("12 rows")
    explain(page)
    press(page, "Undo my choices")
    expect(page.locator(".verdict")).to_have_text("No predictor is ticked yet")
    expect(page.get_by_label("Sheet")).to_have_value("Page 2")
    expect(part(page, "excerpt")).to_contain_text("12 rows")


@pytest.mark.parametrize("last", ["age", "x" * 80], ids=["short", "long"])
def test_names_wrap_only_when_too_long_for_the_page(page, last):
    names = ["district", "neighbourhood", "lot_area_sq_ft"]
    rows = [[f"{(row * step) ** 3 % 101}.5" for step in range(1, 6)] for row in range(20)]
    page.set_viewport_size({"width": 1280, "height": 667})
    choose(page, as_csv([["price", *names, last], *rows]))
    explain(page)
    expect(page.locator(".subsets")).to_be_visible()
    # The last width is a phone's, which is how the other tests expect to find the page.
    for width in (1280, 620, 375):
        page.set_viewport_size({"width": width, "height": 667})
        assert_fits(page)
        for text in [*names, "p-value"]:
            found = page.locator(".columns th, .predictors th").get_by_text(text, exact=True)
            assert set(found.evaluate_all(LINES_OF_EACH)) == {1}, (width, text)


def test_a_large_table_shows_progress_can_be_stopped_and_can_be_downloaded(page, tmp_path):
    rows = np.random.default_rng(0).normal(size=(100_000, 20)).round(3)
    names = [f"v{number}" for number in range(20)]
    path = tmp_path / "large.csv"
    np.savetxt(path, rows, "%.3f", ",", header="Title\n" + ",".join(names), comments="")
    page.get_by_label("Choose a file").set_input_files(path)
    expect(page.locator(".opened")).to_contain_text(path.name)
    expect(page.locator(".working-on")).to_contain_text("Reading the")
    expect(page.locator(".working-on progress")).to_be_in_viewport()
    press(page, "Stop")
    press(page, "Try again")
    explain(page, "v0")
    data = dict(zip(names, rows.T, strict=True))
    last = adjr2.drop_each(data, response="v0", predictors=names[1:])["v19"]
    expect(page.locator(".predictors tr").last).to_contain_text(adjr2.format_number(last.f))
    with page.expect_download() as download:
        press(page, "Download that file")
    assert len(download.value.path().read_bytes().splitlines()) == 100_001
