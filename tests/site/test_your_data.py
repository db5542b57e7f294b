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
WATCH_FOR_THE_TOGGLE = """summary => {
    window.toggled = new Promise(done => summary.parentElement.addEventListener("toggle", done));
}"""
FOLDS = [
    "Report it",
    "trusted",
    "Coefficients",
    "Steps",
    "each predictor",
    "best model",
    "Reproduce",
]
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
    page.get_by_label("Response", exact=True).select_option(label=response)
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
    page.locator("[data-fold]").evaluate_all("folds => folds.forEach(fold => fold.open = false)")
    return page


def unfold(page, *titles):
    for title in titles:
        summary = page.locator("summary", has_text=title)
        # A fold asks for its parts a moment after the click, and until then nothing is busy.
        summary.evaluate(WATCH_FOR_THE_TOGGLE)
        summary.click()
        page.evaluate("window.toggled")
    expect(page.locator(".parts")).to_have_attribute("aria-busy", "false")


def test_from_the_course_data_to_a_report(visit, server):
    page = visit("your-data/", permissions=CLIPBOARD)
    press(page, "course’s data")
    expect(page.locator(".scores")).to_have_text("No predictor is ticked yet.")
    for name in ("area", "walk"):
        page.get_by_label(name, exact=True).check()
    walk = page.locator(".predictors tr", has_text="walk")
    expect(walk).to_contain_text("3.0000")
    expect(walk).to_contain_text("raises adjusted R²")
    expect(page.get_by_label("walk", exact=True)).to_be_focused()
    expect(page.locator(".card h3")).to_contain_text(["rises", "too close", "not significant"])
    page.get_by_label("To give evidence").check()
    expect(page.locator(".advice")).to_contain_text("An effect of walk is possible")
    shown = page.locator(".workbench").text_content()

    page.locator(".card").first.get_by_role("button", name="without row 4").click()
    expect(page.get_by_role("button", name="Put row 4 back")).to_be_in_viewport()
    press(page, "Put row 4 back")
    expect(page.locator(".card h3").first).to_contain_text("rises")
    page.emulate_media(media="print")
    expect(page.locator("[data-fold]:visible")).to_have_count(0)
    page.emulate_media(media="screen")

    expect(page.locator(".columns")).to_be_hidden()
    unfold(page, *FOLDS, "How it was read")
    expect(page.locator(".columns tr", has_text="flat")).to_contain_text("a name or id")
    expect(part(page, "trust")).to_contain_text("removes 25.0% of the SSE")
    expect(part(page, "r")).to_contain_text("lm(")
    press(page, "Copy the table")
    assert "walk\t\t\t-0.250\t0.144\t" in page.evaluate("navigator.clipboard.readText()")
    assert "text/html" in page.evaluate("navigator.clipboard.read().then(([item]) => item.types)")
    press(page, "Copy the paragraph")
    assert page.evaluate("navigator.clipboard.readText()").startswith("We fitted")
    assert_accessible(page)
    page.set_viewport_size(SMALL_PHONE)
    assert_fits(page)
    page.reload()
    expect(page.locator(".workbench")).to_have_text(shown)
    press(page, "Close it")
    assert page.evaluate("sessionStorage.length") == 0
    assert not server.was_asked_for("stdlib-")
    assert not server.was_asked_for("chardet-")


def test_the_penguins_with_a_log_a_product_and_steps(visit, server):
    page = visit("your-data/", color_scheme="dark", viewport=DESKTOP)
    press(page, "penguins")
    expect(part(page, "notes")).to_contain_text("Kristen Gorman")
    page.get_by_label("Form of body_mass_g").select_option("log")
    page.get_by_label("Form of year").select_option("factor")
    page.get_by_label("year", exact=True).check()
    expect(page.locator(".findings")).to_contain_text("baseline: year = 2007")
    unfold(page, "Add a square or a product")
    page.get_by_label("Multiply").select_option(label="flipper_length_mm")
    page.get_by_label("by", exact=True).select_option(label="sex")
    press(page, "Add the term")
    expect(page.locator(".findings h2")).to_contain_text("Should flipper_length_mm × sex be")
    expect(page.get_by_label("Ask about")).to_be_focused()
    expect(page.get_by_label("sex", exact=True)).to_be_disabled()
    tops = [card.bounding_box()["y"] for card in page.locator(".card").all()]
    assert len(tops) == 3 and len(set(tops)) == 1
    expect(page.locator(".cards")).to_be_in_viewport(ratio=1)

    unfold(page, *FOLDS)
    menu = part(page, "steps").get_by_label("sex", exact=True)
    menu.focus()
    before = menu.bounding_box()["y"]
    menu.select_option("2")
    expect(part(page, "steps")).to_contain_text("Step 2: sex and flipper_length_mm × sex")
    assert menu.bounding_box()["y"] == pytest.approx(before, abs=1)
    press(page, "for the last step")
    expect(page.locator(".findings h2")).to_contain_text("Should sex and flipper_length_mm × sex")
    expect(page.locator(".findings h2")).to_be_in_viewport()
    assert_accessible(page)
    assert not server.was_asked_for("stdlib-")


@pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"])
def test_a_point_names_its_row_which_can_be_left_out(visit, touch):
    page = visit("your-data/", has_touch=touch)
    press(page, "course’s data")
    page.get_by_label("area", exact=True).check()
    unfold(page, "Can it be trusted")
    expect(page.locator(".scatter")).to_have_count(2)
    for plot in page.locator(".scatter").all():
        plot.locator(".surface").press("ArrowUp")
        expect(plot.locator(".readout")).to_contain_text("This is row")
    plot = page.locator(".scatter").first
    surface = plot.locator(".surface")
    expect(plot.locator(".readout")).to_contain_text("row 4 (flat: C)")
    marker = plot.locator(".marker").bounding_box()
    frame = surface.bounding_box()
    flat_c = {"x": marker["x"] - frame["x"] + 8, "y": marker["y"] - frame["y"] + 8}
    surface.press("ArrowLeft")
    expect(plot.locator(".readout")).to_contain_text("row 3 (flat: B)")
    act = surface.tap if touch else surface.hover
    act(position=flat_c)
    expect(plot.locator(".readout")).to_contain_text("row 4 (flat: C)")
    plot.get_by_role("button", name="Leave out row 4").click()
    expect(part(page, "trust")).to_contain_text("1 row was left out by choice: row 4.")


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
        expect(part(page, "size")).to_contain_text("10 rows and 6 columns")
    assert not server.was_asked_for("stdlib-")

    asked = len(server.asked)
    press(page, "Open another")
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


@pytest.mark.parametrize("version", [1, 2])
def test_a_table_stored_by_an_older_version_opens_with_its_choices(visit, server, version):
    floors = [number % 4 for number in range(len(ROWS))]
    floors[3] = "?"
    rows = [[*row, floor] for row, floor in zip(ROWS, floors, strict=True)]
    stored = {
        "kind": "file",
        "name": "a.csv",
        "base64": base64.b64encode(as_csv([[*HEADER, "floor"], *rows])).decode(),
        "choices": {"response": "2", "in 6": "false", "missing ?": "true", "block 5": "true"},
    }
    if version == 2:
        del stored["choices"]["missing ?"]
        stored["choices"] |= {"in all": "true", "means 6 ?": "missing"}
        stored["madeOn"] = {}
    page = visit("")
    store(page, "table", stored, area="sessionStorage", version=version)
    # The first visit stores it again in the present format, which the second reads.
    for _ in range(2):
        page.goto(f"{server.address}your-data/")
        expect(page.locator(".predictors input:checked")).to_have_count(3)
        expect(page.locator(".predictors")).to_contain_text(adjr2.format_number(EXPECTED["town"].f))
        expect(page.locator(".predictors .unticked")).to_contain_text("on 11 rows")
        expect(page.get_by_label("Ask about")).to_have_value("last step")
        expect(page.locator(".findings h2")).to_have_text("Should town be in the model?")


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
    excerpt = part(page, "size")
    answer = part(page, "answer")
    for rows, line_end, target in [
        (10, "\r\n", page.locator("h1")),
        (11, "\r", box),
        (12, "\r\n", box),
    ]:
        paste(target, as_csv([HEADER, *ROWS[:rows]], lineterminator=line_end))
        expect(excerpt).to_contain_text(f"{rows} rows and 6 columns")
    explain(page)
    unfold(page, "How it was read")
    page.get_by_label("Last row").fill("12")
    page.get_by_label("Last row").press("Enter")
    expect(excerpt).to_contain_text("11 rows")
    page.locator("#mark-column").select_option(label="rooms")
    page.get_by_label("also count as missing").fill(" 1 ")
    page.get_by_role("button", name="Add", exact=True).click()
    expect(answer).to_contain_text("(2 of rooms)")

    page.reload()
    expect(excerpt).to_contain_text("11 rows")
    box.press("Control+Home")
    box.press_sequentially("A title\n")
    expect(page.get_by_label("Last row")).to_have_value("13")
    expect(answer).to_contain_text("(2 of rooms)")
    expect(page.locator(".predictors input:checked")).to_have_count(3)
    expect(box).to_be_focused()

    text = box.input_value()
    box.fill(text.replace("sold,price", "soldprice"))
    expect(page.get_by_role("alert")).to_contain_text("the header has 5")
    box.fill(text)
    expect(answer).to_contain_text("(2 of rooms)")
    assert_accessible(page)


def test_pasting_the_same_columns_again_keeps_the_choices(page):
    box = page.get_by_label("paste cells")
    paste(box, as_csv())
    explain(page)
    paste(box, as_csv([HEADER, *reversed(ROWS[1:])], lineterminator="\r\n"))
    expect(page.locator(".scores")).to_contain_text("on 11 rows")
    paste(box, as_csv(with_cell(1, "price", "weight")))
    expect(page.get_by_label("Response", exact=True)).to_have_value("")


def test_undoing_the_choices_keeps_the_sheet(page):
    choose(page, as_xlsx([HEADER, *ROWS[:7]], [HEADER, *ROWS]), "years.xlsx")
    page.get_by_label("Sheet").select_option("Page 2")
    expect(part(page, "size")).to_contain_text("12 rows")
    explain(page)
    press(page, "Undo my choices")
    expect(page.locator(".scores")).to_have_text("No predictor is ticked yet.")
    expect(page.get_by_label("Sheet")).to_have_value("Page 2")
    expect(part(page, "size")).to_contain_text("12 rows")


@pytest.mark.parametrize("last", ["age", "x" * 80], ids=["short", "long"])
def test_names_wrap_only_when_too_long_for_the_page(page, last):
    names = ["district", "flipper_length_mm", "household_income_after_tax"]
    rows = [[f"{(row * step) ** 3 % 101}.5" for step in range(1, 6)] for row in range(20)]
    page.set_viewport_size({"width": 1280, "height": 667})
    choose(page, as_csv([["price", *names, last], *rows]))
    explain(page)
    unfold(page, *FOLDS, "How it was read")
    expect(page.locator(".subsets")).to_be_visible()
    # The last width is a phone's, which is how the other tests expect to find the page.
    for width in (1280, 620, 375):
        page.set_viewport_size({"width": width, "height": 667})
        assert_fits(page)
        for text in names:
            found = page.locator(".parts :is(th, .step-menus)").get_by_text(text, exact=True)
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
    unfold(page, "Reproduce")
    with page.expect_download() as download:
        press(page, "Download that file")
    assert len(download.value.path().read_bytes().splitlines()) == 100_001
