"""Finds rows that sum up other rows. Taken for an observation, one of them would rule the fit."""

import warnings

import numpy as np

from _tooling.apps.your_data.phrases import rows_named
from _tooling.apps.your_data.reading.cells import Cells, Floats
from _tooling.apps.your_data.reading.choices import Choices, row_key
from _tooling.apps.your_data.reading.grid import quoted
from _tooling.apps.your_data.reading.messages import Unclear, end_at, keep, leave_out
from _tooling.apps.your_data.reading.rectangle import SUMMARY_ROWS
from _tooling.apps.your_data.reading.total_labels import labelled_summaries
from _tooling.apps.your_data.reading.total_sums import FEWEST_ROWS_ABOVE, computed_summaries


def find_total(
    columns: list[Cells], decimal_mark: str, row_numbers: list[int], choices: Choices
) -> int | None:
    """Return the number of a first or last row that says it is the total, and is.

    The reader is asked about any other row that may be a summary.
    """
    values = _values(columns, decimal_mark)
    if len(values) == 0 or len(row_numbers) <= FEWEST_ROWS_ABOVE:
        return None
    with warnings.catch_warnings(action="ignore"):  # numpy warns of a column with no values.
        computed = _undecided(computed_summaries(values), values, row_numbers, choices)
        labelled = _undecided(labelled_summaries(columns, values), values, row_numbers, choices)
    suspects = sorted(computed | labelled)
    if not suspects:
        return None

    row = suspects[0]
    alone_at_an_end = len(suspects) == 1 and row in (row_numbers[0], row_numbers[-1])
    if alone_at_an_end and row in computed and row in labelled:
        return row
    if row in labelled:
        evidence = f"Row {row} is labelled {quoted(labelled[row])}"
    else:
        evidence = f"Row {row} looks like the {computed[row]} of the other rows"
    raise _question(suspects, row_numbers, evidence)


def _values(columns: list[Cells], decimal_mark: str) -> Floats:
    """Return the columns of numbers as `values[column, row]`, with NaN for all but finite ones."""
    numbers = []
    for cells in columns:
        if cells.mostly_numbers:
            numbers.append(cells.numbers(min(cells.decimal_marks, default=decimal_mark)))
    values = np.array(numbers)
    values[np.isinf(values)] = np.nan
    return values


def _undecided(
    found: dict[int, str], values: Floats, row_numbers: list[int], choices: Choices
) -> dict[int, str]:
    """Go from positions to row numbers, without the rows that are settled or hold no number."""
    undecided = {}
    for position, description in found.items():
        row = row_numbers[position]
        if row_key(row) not in choices and np.isfinite(values[:, position]).any():
            undecided[row] = description
    return undecided


def _question(suspects: list[int], row_numbers: list[int], evidence: str) -> Unclear:
    remedies = []
    # One summary near the end is often followed by others that no arithmetic would find.
    position = row_numbers.index(suspects[0])
    rows_to_the_end = len(row_numbers) - position
    if len(suspects) < rows_to_the_end <= SUMMARY_ROWS and rows_to_the_end < position:
        label = f"End the table before row {suspects[0]}"
        remedies.append(end_at(label, row_numbers[position - 1]))
    remedies.append(leave_out(*suspects))
    if len(suspects) == 1:
        others = ""
        remedies.append(keep("It is an observation", *suspects))
    else:
        others = f", and so may {rows_named(suspects[1:])}"
        remedies.append(keep("These are observations", *suspects))
    return Unclear(
        f"{evidence}. It may be a summary, such as a row of totals{others}. "
        "A summary must not be fitted as an observation.",
        *remedies,
    )
