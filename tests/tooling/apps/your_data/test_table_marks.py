"""Codes and marks for a missing value, identifiers, and choices that outlive an edit."""

import json
import random

import pytest

from _tooling.apps.your_data import page as entry
from tests.tooling.apps.your_data.tables import (
    CLEAN,
    HEADER,
    ROWS,
    as_csv,
    as_xlsx,
    one_column,
    with_cell,
)

SCALE = [1, 2, 3, 4, 5] * 4
AGES = list(range(18, 66, 2))


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        (SCALE, [-999]),
        (SCALE, [9]),
        (SCALE, [99, 99]),
        (SCALE, [-1, -1]),
        (SCALE, [98, 99]),
        (SCALE, [8, 8]),
        ([*SCALE, 6, 7], [9, 9]),
        ([0, 1] * 3, [-999]),
        ([1.2, 5.1, 3.3, 2.8], [-999.25]),
        ([21000, 54000, 12000, 33000], [-4, -4]),
        (AGES, [996]),
        (AGES, [-32768]),
        (AGES, [99, 99]),
        (AGES, [999.9]),
        ([-5.5, 3, 12.5, 0, -1.5], [-9999]),
        ([21000, 54000, 0, 33000], [-99]),
    ],
)
def test_a_code_is_asked_about(visit, values, codes):
    saved = one_column([*values, *codes])
    assert "may be a code for a missing value" in visit(saved).question
    assert visit(saved).press("as missing").data["value"] == values + [None] * len(codes)
    assert visit(saved).press("a real value").data["value"] == values + codes


@pytest.mark.parametrize(
    "values",
    [
        [-1, 0, 1] * 5,
        [*range(1, 10)] * 2,
        [70, 72, 75, 80, 99],
        [*AGES, 99],
        [0, 9] * 6,
        [4, 6, 8] * 6,
        [-1, 1] * 6,
        [0, 1, 2, 3, 7] * 3,
        [-3, 0, 4, 7, 12, 9],
        [5, 6, 7, 8, 9] * 6,
        [-99, -40, 7, 60],
    ],
)
def test_an_ordinary_value_is_not(visit, values):
    assert visit(one_column(values)).data["value"] == values


def test_a_code_is_asked_about_beside_a_single_other_value(visit):
    assert "may be a code" in visit(one_column([1, "", 1, -999] * 3)).question


def test_a_code_is_found_however_it_is_written(visit):
    page = visit(one_column([*SCALE, "-999", "−999.0", "-999.00"])).press("as missing")
    assert page.data["value"] == [*SCALE, None, None, None]


@pytest.mark.parametrize("mark", ["5e2", "500.", "５００"])
def test_a_number_is_found_however_the_reader_writes_it(visit, mark):
    page = visit(one_column([470, 500, 520, 610])).choose({f"means 1 {mark}": "missing"})
    assert page.data["value"] == [470, None, 520, 610]


@pytest.mark.parametrize("save", [as_csv, as_xlsx])
def test_a_choice_about_one_column_touches_no_other(visit, save):
    page = visit(save(with_cell(4, "town", 1))).press("Treat “1” as missing")
    assert page.data["town"][2] is None and page.data["rooms"] == CLEAN["rooms"]
    page.choose({"means 4 6": "missing"})
    assert page.data["rooms"] == [*CLEAN["rooms"][:-1], None]
    assert page.data["price"] == CLEAN["price"]


def test_a_usual_mark_can_be_kept_as_a_level(visit):
    page = visit(as_csv(with_cell(2, "town", "NA")))
    assert page.data["town"][0] is None
    (control,) = page.part("preview").select(".meaning select")
    assert page.choose({control["data-choice"]: "value"}).data["town"][0] == "NA"


def test_na_is_a_question_where_other_columns_leave_their_gaps_blank(visit):
    rows = with_cell(2, "town", "NA")
    rows[5][2] = ""
    assert "could be a label" in visit(as_csv(rows)).question
    rows[6][3] = "NA"
    assert visit(as_csv(rows)).data["town"][0] is None


@pytest.mark.parametrize(
    ("amount", "zero"), [("${}", " $-   "), ("$ {}", "$ -"), ("{} €", "-   €"), ("CHF {}", "CHF –")]
)
def test_an_accounting_dash_is_zero(visit, amount, zero):
    cells = [amount.format("1,200.50"), zero, amount.format("30.25"), zero, amount.format("7.00")]
    assert visit(one_column(cells)).data["value"] == [1200.5, 0, 30.25, 0, 7]


def test_a_bare_dash_may_be_zero_or_missing(visit):
    saved = one_column([5, "-", 7, 8])
    assert visit(saved).press("as zero").data["value"] == [5, 0, 7, 8]
    assert visit(saved).press("as missing").data["value"] == [5, None, 7, 8]


@pytest.mark.parametrize(
    ("name", "cells", "passed_over"),
    [
        ("ID number", range(2000, 2012), True),
        ("CustomerID", [5, 9, 2, 7] * 3, True),
        ("order no.", range(100, 1000, 75), True),
        ("patient", range(101, 113), True),
        ("plot", range(1, 13), True),
        ("StudentNo", range(100, 1000, 75), True),
        ("userid", range(100, 1000, 75), True),
        ("paid", range(100, 1000, 75), False),
        ("", range(0, 36, 3), True),
        ("subject", ["S1", "S2", "S3"] * 4, True),
        ("subject", ["art", "maths"] * 6, False),
        ("week", range(1, 13), False),
        ("number of kids", [0, 1, 2, 3] * 3, False),
        ("salary", range(30000, 54000, 2000), False),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_tick_all_passes_over_an_identifier_in_any_order(visit, name, cells, passed_over, seed):
    rows = [[cell, *row[2:5]] for cell, row in zip(cells, ROWS, strict=True)]
    random.Random(seed).shuffle(rows)
    page = visit(as_csv([[name, *HEADER[2:5]], *rows])).explain("price")
    assert not page.part("predictors").select("input[checked]")
    assert all("would" in cells[-1] for cells in page.table.values())
    page.press("Tick all")
    assert len(page.part("predictors").select("input[checked]")) == (2 if passed_over else 3)
    shown_name = name if name else "column 1"
    said = f"passes over {shown_name}, which looks like an identifier"
    assert (said in page.part("predictors").text) == passed_over


def test_tick_all_passes_over_dates_that_were_saved_as_numbers(visit):
    rows = [[45296 + 31 * at, *row[2:5]] for at, row in enumerate(ROWS)]
    page = visit(as_csv([HEADER[1:5], *rows])).explain("price").press("Tick all")
    assert "passes over sold, which looks like dates" in page.part("predictors").text
    assert "would" in page.table["sold"][-1]


def carried(visit, content, choices, **made_on):
    request = visit(content, "pasted").request | {"choices": choices} | made_on
    return json.loads(entry.show(json.dumps(request)))["choices"]


def test_choices_follow_their_rows_and_columns_through_an_edit(visit):
    choices = {"response": "2", "in 4": "true", "means 5 Bern": "missing", "row 5": "skip"}

    def after(rows):
        return carried(visit, as_csv(rows), choices, earlier=as_csv().decode())

    assert after(with_cell(5, "price", 3000)) == choices
    assert after(with_cell(1, "price", "cost")) == choices
    assert after([HEADER, *ROWS[1:]]).keys() - choices.keys() == {"row 4"}
    assert after([HEADER, *reversed(ROWS)]).keys() - choices.keys() == {"row 10"}
    assert choices.keys() - after([HEADER, *ROWS[:3], *ROWS[4:]]).keys() == {"row 5"}
    assert after([list("abcdef"), *([*row[1:], 1] for row in ROWS)]) == {}
    moved = {"response": "1", "in 3": "true", "means 4 Bern": "missing", "row 5": "skip"}
    assert after([HEADER[1:], *ROWS]) == moved


def test_the_last_row_keeps_out_what_it_kept_out_and_nothing_else(visit):
    def after(last_row, rows):
        earlier = as_csv().decode()
        return carried(visit, as_csv(rows), {"last row": last_row}, earlier=earlier)["last row"]

    assert after("12", [HEADER, *ROWS[:10], ROWS[11]]) == "11"
    assert after("13", [HEADER, *ROWS, ["Zelkova", *ROWS[0][1:]]]) == "14"


def test_choices_stored_by_version_1_keep_their_meaning(visit):
    rows = [
        [*row, "NA" if at % 2 else "EU"] for at, row in enumerate(with_cell(3, "área", "?")[1:])
    ]
    saved = as_csv([["Sales"], *rows, ["Sum", "", 1, 1, 1, "", ""]])
    stored = {
        "header": "1",
        "unnamed": "true",
        "missing ?": "true",
        "NA 6": "NA",
        "row 14": "summary",
        "response": "2",
        "in 4": "false",
    }
    page = visit(saved).choose(carried(visit, saved, stored, version=1))
    assert page.data["column 3"] == CLEAN["price"]
    assert page.data["column 4"][1] is None and page.data["column 7"][1] == "NA"
    ticked = [box["data-choice"] for box in page.part("predictors").select("input[checked]")]
    assert ticked == ["in 3", "in 5", "in 6"]


def test_terms_and_rows_set_aside_follow_an_edit(visit):
    choices = {"response": "2", "form 3": "log", "in 3 4": "true", "step 3 4": "2"}
    choices |= {"focus": "3 4", "latest": "4", "without 5": "true", "purpose": "predict"}

    def after(rows):
        return carried(visit, as_csv(rows), choices, earlier=as_csv().decode())

    assert after([HEADER, *reversed(ROWS)]).keys() - choices.keys() == {"without 10"}
    exchanged = after([[row[at] for at in (0, 1, 2, 5, 4, 3)] for row in (HEADER, *ROWS)])
    assert exchanged.items() >= {"form 5": "log", "in 4 5": "true", "focus": "4 5"}.items()


@pytest.mark.parametrize("version", [1, 2])
def test_a_block_that_was_stored_becomes_the_last_step_and_keeps_its_plot(visit, version):
    stored = {"response": "2", "in all": "true", "plot": "3"}
    stored |= {"block 3": "false", "block 4": "true", "block 5": "true"}
    page = visit(as_csv()).choose(carried(visit, as_csv(), stored, version=version))
    assert list(page.figures("steps")) == ["Step 1: área", "Step 2: rooms and town"]
    assert page.words("answer", "h2") == "Should rooms and town be in the model?"
    assert page.words("trust", "option[selected]") == "área"
