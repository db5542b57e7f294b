"""The questions about one column: their words, and the choices that their buttons make.

Each function returns an `Unclear` for its caller to raise. A `position` counts the column's cells
from 0, and says which cell the question shows.
"""

from _tooling.apps.your_data.phrases import counted, listed
from _tooling.apps.your_data.reading import marks
from _tooling.apps.your_data.reading.cells import is_number
from _tooling.apps.your_data.reading.choices import Meaning, column_key, meaning_key
from _tooling.apps.your_data.reading.columns import UntypedColumn
from _tooling.apps.your_data.reading.grid import as_text, quoted
from _tooling.apps.your_data.reading.messages import Remedy, Unclear, leave_out, start_at
from adjr2.labels import MAX_LEVELS


def strays(column: UntypedColumn) -> Unclear:
    """Ask about the cells that are unlike the numbers around them."""
    cells = column.cells
    positions = cells.where(cells.strays)
    first = positions[0]
    row = column.context.row_numbers[first]
    if is_number(as_text(cells.raw[first])):
        cause = "which has another unit than the numbers around it."
    else:
        cause = "which is not a number."
    meanings = _meanings_of_strays(column, positions)

    if first == 0 and column.context.starts_with_words:
        cause += " Is this a row of units, or a second row of names?"
        as_names = start_at("It has the names", row)
        return _question(column, first, cause, leave_out(row), as_names, *meanings)

    if len(positions) > 1:
        cause += f" The column has {len(positions):,} such cells."
    remedies = [leave_out(row), *meanings]
    could_be_a_factor = len(set(cells.raw)) <= min(MAX_LEVELS, len(cells.raw) / 2)
    if could_be_a_factor:
        remedies.append(_choose(column, "Read the column as a factor", "role", "factor"))
    return _question(column, first, cause, *remedies)


def decimal_mark(column: UntypedColumn) -> Unclear:
    position = column.cells.where(column.cells.ambiguous)[0]
    with_point = f"{column.cells.numbers('.')[position]:g}"
    with_comma = f"{column.cells.numbers(',')[position]:g}"
    return Unclear(
        f"{_where(column, position)}. That could be {with_point} or {with_comma}, "
        "and the other cells do not settle it.",
        _choose(column, f"It is {with_point}", "decimal", "."),
        _choose(column, f"It is {with_comma}", "decimal", ","),
    )


def too_large(column: UntypedColumn, position: int) -> Unclear:
    row = column.context.row_numbers[position]
    return _question(column, position, "which is too large to be a measurement.", leave_out(row))


def codes_for_missing(column: UntypedColumn, position: int, codes: list[float]) -> Unclear:
    texts = list(map(as_text, codes))
    return _question(
        column,
        position,
        "which lies apart from its other values. It may be a code for a missing value.",
        _as_missing(column, *texts),
        _means(column, "It is a real value", Meaning.VALUE, *texts),
    )


def two_spellings(column: UntypedColumn, position: int, usual_spelling: str) -> Unclear:
    return _question(
        column,
        position,
        f"where others have {quoted(usual_spelling)}. Are these two spellings of one level?",
        _choose(column, "Yes, merge such spellings", "spellings", "merge"),
        _choose(column, "No, they differ", "spellings", "differ"),
    )


def label_or_missing(column: UntypedColumn, position: int, mark: str) -> Unclear:
    return _question(
        column,
        position,
        "which could be a label like the others, or a missing value.",
        _as_level(column, mark),
        _means(column, "It is missing", Meaning.MISSING, mark),
    )


def ditto_mark(column: UntypedColumn, position: int, mark: str) -> Unclear:
    cause = "which may be a ditto mark."
    return _question(column, position, cause, _as_ditto(column, mark), _as_level(column, mark))


def word_for_missing(column: UntypedColumn, position: int, word: str) -> Unclear:
    cause = "which may mark a missing value."
    return _question(column, position, cause, _as_missing(column, word), _as_level(column, word))


def numbers_among_words(column: UntypedColumn, position: int, numbers: list[str]) -> Unclear:
    only_numbers = {
        column_key("role", column.index): "number",
        column_key("strays", column.index): "gaps",
    }
    return _question(
        column,
        position,
        "which is a number among words.",
        _as_missing(column, numbers[0]),
        _as_level(column, *numbers),
        Remedy("Keep the numbers, and treat the words as missing", only_numbers),
    )


def _question(column: UntypedColumn, position: int, cause: str, *remedies: Remedy) -> Unclear:
    leave_out_column = _choose(column, "Leave out the column", "role", "out")
    return Unclear(f"{_where(column, position)}, {cause}", *remedies, leave_out_column)


def _where(column: UntypedColumn, position: int) -> str:
    row = column.context.row_numbers[position]
    cell = column.cells.raw[position]
    return f"Row {row} has {quoted(cell)} in the column {quoted(column.name)}"


def _meanings_of_strays(column: UntypedColumn, positions: list[int]) -> list[Remedy]:
    cells = [column.cells.raw[position] for position in positions]
    first = as_text(cells[0])
    if len(set(cells)) == 1:
        remedies = [_as_missing(column, first)]
    else:
        label = f"Treat {counted(len(cells), 'such cell')} as missing"
        remedies = [_choose(column, label, "strays", "gaps")]
    if first in marks.DASHES:
        remedies.append(_means(column, f"Treat {quoted(first)} as zero", Meaning.ZERO, first))
    if first in marks.DITTO_MARKS:
        remedies.append(_as_ditto(column, first))
    return remedies


def _as_missing(column: UntypedColumn, *texts: str) -> Remedy:
    return _means(column, f"Treat {listed(map(quoted, texts))} as missing", Meaning.MISSING, *texts)


def _as_level(column: UntypedColumn, *texts: str) -> Remedy:
    return _means(column, "It is a level", Meaning.VALUE, *texts)


def _as_ditto(column: UntypedColumn, text: str) -> Remedy:
    return _means(column, "It repeats the cell above", Meaning.DITTO, text)


def _means(column: UntypedColumn, label: str, meaning: Meaning, *texts: str) -> Remedy:
    return Remedy(label, {meaning_key(column.index, text): meaning for text in texts})


def _choose(column: UntypedColumn, label: str, subject: str, answer: str) -> Remedy:
    return Remedy(label, {column_key(subject, column.index): answer})
