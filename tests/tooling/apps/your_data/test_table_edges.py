"""The table is one rectangle. The page shows its edges, and the reader can move them."""

from itertools import zip_longest

import pytest

from tests.tooling.apps.your_data.tables import CLEAN, HEADER, ROWS, as_csv, as_xlsx, with_cell

MEANS = [["", "", 3900.5, 70.5, 3.5, town] for town in ("Bern", "Genève", "Zürich")]


def beside(left, right):
    """Two tables with an empty column between them. The shorter is two columns wide."""
    pairs = zip_longest(left, right, fillvalue=["", ""])
    return [[*left_row, "", *right_row] for left_row, right_row in pairs]


def test_the_first_and_last_rows_are_shown_as_they_were_read(visit):
    rows = with_cell(3, "price", "$2,310.75")
    rows[-1][-1] = "n/a"
    shown = visit(as_csv([["Sales"], *rows])).rows_shown
    assert shown[0] == ["Row", *HEADER]
    assert shown[2] == ["4", "Beech", "2024-02-15", "2310.75", "45.5", "2", "Genève"]
    assert shown[5] == ["5 more rows"]
    assert shown[-1] == ["14", "Yew", "2024-12-03", "6710.5", "100.5", "6", "missing"]


def test_a_question_comes_with_the_cells_and_the_controls(visit):
    page = visit(as_csv(with_cell(2, "price", "dear")))
    assert page.question and page.rows_shown[1][3] == "dear"
    page = visit(as_csv(delimiter=";")).choose({"separator": ","})
    assert "only one column" in page.question
    assert page.rows_shown[:2] == [["Row", "A"], ["1", "house;sold;price;área;r…"]]
    assert page.part("excerpt").select_one("#choose-separator")
    assert page.choose({"separator": ";"}).data == CLEAN


def test_the_reader_sets_the_header_and_the_last_row(visit):
    page = visit(as_csv([list("abcdef"), HEADER, *ROWS])).choose({"first row": "2"})
    assert page.data == CLEAN and "Skipped row 1" in page.notes
    assert page.choose({"last row": "10"}).data["price"] == CLEAN["price"][:8]
    assert page.press("Include them").data == CLEAN
    page.choose({"first row": "4", "names": "false"})
    assert page.data["column 3"] == CLEAN["price"][1:]


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({"first row": "0"}, "whole number from 1 to 13"),
        ({"last row": "2.5"}, "whole number from 1 to 13"),
        ({"first row": "99"}, "the cells end at row 13"),
        ({"first row": "13"}, "no data follow"),
        ({"first row": "5", "last row": "3"}, "comes before the first"),
    ],
)
def test_an_impossible_edge_is_explained_and_can_be_typed_again(visit, choices, words):
    page = visit(as_csv()).choose(choices)
    assert words in page.question
    for key, typed in choices.items():
        assert page.part("excerpt").find("input", {"data-choice": key})["value"] == typed


@pytest.mark.parametrize("save", [as_csv, as_xlsx])
@pytest.mark.parametrize(
    "rows",
    [
        [HEADER, *ROWS, [], ["By town"], HEADER, *MEANS],
        [HEADER, *ROWS, [], [], ["By town"], *MEANS],
        [HEADER, *ROWS, [], HEADER, *MEANS],
        [HEADER, *ROWS, [], ["", "", "mean", "mean", "mean", "town"], *MEANS],
        [HEADER, *ROWS, [], [2023], HEADER, *MEANS],
        [HEADER, *ROWS, [], ["town", "mean"], ["Bern", 3], ["Genève", 4]],
        beside([HEADER, *ROWS], [["", ""], ["Average", 4000], ["Total", 48000]]),
        beside([HEADER, *ROWS], [["town", "mean"], ["Bern", 3], ["Genève", 4]]),
        beside([["Key", 1]], [HEADER, *ROWS]),
        [*beside([HEADER, *ROWS], [["n", 12]]), [], list("abcdefghi"), list(range(9))],
    ],
)
def test_what_lies_beside_or_below_is_left_out_and_named(visit, save, rows):
    page = visit(save(rows))
    assert page.data == CLEAN
    assert "Skipped" in page.notes and "Include them" in page.notes


def test_the_reader_can_take_in_what_lies_below(visit):
    page = visit(as_csv([HEADER, *ROWS[:10], [], ["Late entries"], HEADER, *ROWS[10:]]))
    assert page.data["price"] == CLEAN["price"][:10]
    assert page.press("Include them").data == CLEAN


@pytest.mark.parametrize(
    ("answer", "kept"),
    [("ends at row 7", slice(6)), ("starts at row 10", slice(6, None)), ("all one", slice(None))],
)
def test_two_tables_of_like_size_are_a_question(visit, answer, kept):
    page = visit(as_csv([HEADER, *ROWS[:6], [], ["Second half"], HEADER, *ROWS[6:]]))
    assert page.question.startswith("Row 9 follows a gap")
    assert page.press(answer).data["price"] == CLEAN["price"][kept]


def test_an_empty_column_within_full_rows_is_a_question(visit):
    saved = as_xlsx([["", *row[:4], " ", *row[4:]] for row in (HEADER, *ROWS)])
    assert "divides columns B to E from columns G to H" in visit(saved).question
    assert visit(saved).press("It is one table").data == CLEAN
    assert list(visit(saved).press("columns G to H").data) == ["rooms", "town"]


@pytest.mark.parametrize("gap", ["NA", "", "n/a", "."])
@pytest.mark.parametrize("first_name", ["", "case"])
def test_a_first_row_with_no_numbers_is_not_the_header(visit, gap, first_name):
    rows = [[at, row[0], row[2], row[3]] for at, row in enumerate(ROWS, 1)]
    rows[0][2:] = gap, gap
    page = visit(as_csv([[first_name, "house", "price", "área"], *rows]))
    assert page.data["price"] == [None, *CLEAN["price"][1:]]


def test_a_first_row_of_words_is_asked_about_and_not_taken_for_the_header(visit):
    page = visit(as_csv([["", *HEADER[1:]], ["Ash", "then", *["lost"] * 3, "Bern"], *ROWS]))
    assert page.question.startswith("Row 2 has “lost” in the column “price”")


def test_rows_that_count_up_do_not_move_the_names(visit):
    rows = [[week, *row[2:5]] for week, row in enumerate(ROWS, 1)]
    ending_in_commas = as_csv([["week", *HEADER[2:5]], *([*row, ""] for row in rows)])
    assert visit(ending_in_commas).data["price"] == CLEAN["price"]
    from_r = visit(as_csv([HEADER[2:5], *rows]))
    assert from_r.press("row names").data["price"] == CLEAN["price"]


@pytest.mark.parametrize("separator", " \t;")
def test_commas_within_some_cells_do_not_split_the_file(visit, separator):
    rows = [[*row[2:5], f"{row[0]}, Upper" if at % 2 else row[0]] for at, row in enumerate(ROWS)]
    page = visit(as_csv([[*HEADER[2:5], "house"], *rows], delimiter=separator))
    assert page.data == {name: CLEAN[name] for name in HEADER[2:5]}


@pytest.mark.parametrize("dittos", [(3, 4), (3, 7), (12,), (2, 3, 4)])
@pytest.mark.parametrize("place", [0, 1, 2])
def test_ditto_marks_never_join_rows(visit, place, dittos):
    towns = CLEAN["town"].copy()
    lines = [["price", "rooms"], *([str(row[2]), str(row[4])] for row in ROWS)]
    for at, (line, town) in enumerate(zip(lines, ["town", *towns], strict=True)):
        line.insert(place, '"' if at in dittos else town)
    for at in dittos:
        towns[at - 1] = towns[at - 2]
    page = visit("\n".join(map(",".join, lines)).encode())
    assert page.question.startswith(f"Row {dittos[0] + 1} ")
    page.press("ordinary characters").press("repeats the cell above")
    assert page.data == {"price": CLEAN["price"], "rooms": CLEAN["rooms"], "town": towns}


def test_a_row_of_data_is_taken_for_no_heading(visit):
    remarks = [[*HEADER[2:5], ""], ["absent"] * 3 + ["ill"], *([*row[2:5], ""] for row in ROWS)]
    assert visit(as_csv(remarks)).question.startswith("Row 2 has “absent”")
    unnamed = [["Bern", "?", 3], *([row[5], row[2], row[4]] for row in ROWS)]
    assert visit(as_csv(unnamed)).question.startswith("Row 1 has numbers where")
    after_a_gap = with_cell(12, "price", "absent")
    after_a_gap.insert(11, [])
    assert "follows a gap near the end" in visit(as_csv(after_a_gap)).question
