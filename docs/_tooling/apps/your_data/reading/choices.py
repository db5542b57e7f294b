"""What the reader has decided, as a flat mapping from text to text that the browser can store.

Rows count from 1, as in a spreadsheet. Columns count from 0, across the grid.

    About the file
        sheet           a name
        separator       a key of `text.SEPARATORS`
        quotes          "plain" if a quotation mark is a character like any other, else "enclose"
        hidden rows     "skip"
    About the rectangle
        first row       a row
        names           "false" if the first row is data
        last row        a row
        columns         the first column of one block of columns, or "all"
        row 14          "skip" or "keep"
        labelled rows   "true" if the header has no name for the first column
        short rows      "true" if rows may lack their last cells
        long rows       "true" if rows may end in extra blanks
    About one column
        role 3          "number", "factor" or "out"
        means 3 NA      a `Meaning`, for the cells that hold NA
        strays 3        "gaps" if whatever is not a number is missing
        decimal 3       "." or ","
        spellings 3     "merge" or "differ"
    About the model
        response        a column
        form 3          "log" to use the column's log, as the response or as a predictor
        positive 3      "true" to leave out the rows that have no log
        without 14      "true" to leave out a row that was read
        in 3            "true" or "false", for a term
        in all          "true" to tick what has no choice of its own, identifiers aside
        step 3          a step, counted from 1, for a term
    About the answer
        focus           the term that the reader is asking about, or "last step"
        latest          the term that was ticked last, which stands in for the focus
        purpose         a `Purpose`
        plot            a term
        search          the names of the predictors whose subsets were asked for

A term is a column such as "3", or a product such as "3 5". A product exists while it has an `in`.
"""

from collections.abc import Mapping
from enum import StrEnum

Choices = Mapping[str, str]

_ABOUT_THE_MODEL = ("response", "form ", "positive ", "without ", "in ", "step ")
_ABOUT_THE_ANSWER = ("focus", "latest", "purpose", "plot", "search")


class Meaning(StrEnum):
    """What the cells of one column that hold a certain text stand for."""

    MISSING = "missing"
    VALUE = "value"
    ZERO = "zero"
    DITTO = "ditto"


def about_reading(choices: Choices) -> dict[str, str]:
    """Return the choices that bear on how the table is read."""
    others = _ABOUT_THE_MODEL + _ABOUT_THE_ANSWER
    return {key: value for key, value in choices.items() if not key.startswith(others)}


def row_key(number: int) -> str:
    return f"row {number}"


def column_key(subject: str, column: int) -> str:
    return f"{subject} {column}"


def meaning_key(column: int, text: str) -> str:
    return f"means {column} {text}"


def meanings_in(column: int, choices: Choices) -> dict[str, Meaning]:
    """Return what the reader has said that certain texts in a column stand for."""
    start = meaning_key(column, "")
    keys = [key for key in choices if key.startswith(start)]
    return {key.removeprefix(start): Meaning(choices[key]) for key in keys}


def skipped_rows(choices: Choices) -> list[int]:
    keys = [key for key, value in choices.items() if key.startswith("row ") and value == "skip"]
    return sorted(int(key.removeprefix("row ")) for key in keys)


def without_key(number: int) -> str:
    return f"without {number}"


def rows_set_aside(choices: Choices) -> list[int]:
    keys = [key for key, value in choices.items() if key.startswith("without ") and value]
    return sorted(int(key.removeprefix("without ")) for key in keys)
