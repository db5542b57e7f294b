"""Finds rows that equal the sum or the mean of other rows, whatever they are called.

Rows are known here by their positions, from 0. The table's numbers are `values[column, row]`, with
NaN for a gap. There are three searches:

- a grand total, anywhere in the table, which adds up all the other rows;
- subtotals, each of which adds up the rows since the one before;
- a total or an average in the first row, or in the last few.

One match may be chance, so each search asks for several columns that match, or for a sum of many
*terms*, which are the values in it other than zero.
"""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from _tooling.apps.your_data.reading.cells import Floats
from _tooling.apps.your_data.reading.rectangle import SUMMARY_ROWS

Flags = np.typing.NDArray[np.bool_]
Counts = np.typing.NDArray[np.intp]

FEWEST_ROWS_ABOVE = 3  # Nobody sums up a shorter table.

_SUM_TOLERANCE = 1e-3  # As a share of the sum, since the terms may have been rounded.
# Where terms of both signs cancel, a match is easily chance. So the sum must be this share of
# the sum of the terms' absolute values.
_LEAST_SHARE_UNCANCELLED = 0.8
_FEWEST_TERMS = 4  # In a total or a mean.

# One column is evidence enough for a grand total only if its sum is exact, long and not tiny.
_EXACT_TOLERANCE = 1e-9
_FEWEST_TERMS_ALONE = 6
_SMALLEST_SUM_ALONE = 30

_FEWEST_SUBTOTAL_TERMS = 6  # Over all the columns that match.
_FEWEST_SUBTOTAL_COLUMNS = 2
# How many rows are searched for the next subtotal. Groups are of like size, so after the first
# the search is cut short, which keeps it quick when there are thousands.
_ROWS_SEARCHED_FIRST = 25_000
_FEWEST_ROWS_SEARCHED = 2_000
_GROUPS_SEARCHED = 10

# A mean may have been rounded: to a whole number if it is one, and otherwise to one decimal.
_ROUNDING_OF_WHOLE_NUMBER = 0.5
_ROUNDING_OF_DECIMAL = 0.05
# That tolerance is kept within these shares of the column's standard deviation.
_LEAST_MEAN_TOLERANCE = 0.004
_MOST_MEAN_TOLERANCE = 0.02
_MOST_MEAN_TOLERANCE_IN_LAST_ROW = 0.1  # Where a mean is likeliest.
_SAMPLE_ROWS = 1000  # Enough to estimate the standard deviation.

# The share of a row's numbers that must be a sum or a mean.
_LEAST_SHARE_FOR_TOTAL = 0.5
_LEAST_SHARE_FOR_AVERAGE = 0.6


def computed_summaries(values: Floats) -> dict[int, str]:
    """Return "total" or "average" for each row that the arithmetic shows to be one."""
    totals = _subtotals(values) + _grand_totals(values)
    return dict.fromkeys(totals, "total") | _summaries_at_the_ends(values)


def _is_sum(candidate: Floats, total: Floats, absolute_total: Floats) -> Flags:
    """Say where `candidate` equals the `total` of terms that do not largely cancel."""
    close = abs(candidate - total) <= _SUM_TOLERANCE * abs(candidate)
    return close & (abs(total) > _LEAST_SHARE_UNCANCELLED * absolute_total)


def _gaps_as_zero(values: Floats) -> Floats:
    return np.where(np.isnan(values), 0.0, values)


def _grand_totals(values: Floats) -> list[int]:
    """Find each row, wherever sorting has put it, that adds up all the others in some columns.

    It may hold averages or rates in the rest.
    """
    matching_columns: Counter[int] = Counter()
    exact_in_one_column = set()
    for column in _gaps_as_zero(values):
        # Only columns with no negative value are judged, so a total is the largest value.
        position = int(column.argmax())
        largest = column[position]
        others = column.sum() - largest
        if column.min() < 0 or not _is_sum(largest, others, absolute_total=others):
            continue
        terms = np.count_nonzero(column) - 1
        if terms >= _FEWEST_TERMS:
            matching_columns[position] += 1
        is_exact = abs(largest - others) <= _EXACT_TOLERANCE * others
        if is_exact and terms >= _FEWEST_TERMS_ALONE and others >= _SMALLEST_SUM_ALONE:
            exact_in_one_column.add(position)
    in_several_columns = {position for position, times in matching_columns.items() if times > 1}
    return sorted(exact_in_one_column | in_several_columns)


def _subtotals(values: Floats) -> list[int]:
    """Find each row that adds up those since the last such row."""
    positions: list[int] = []
    start = 0
    rows_searched = _ROWS_SEARCHED_FIRST
    while True:
        group_size = _first_subtotal(values[:, start : start + rows_searched])
        if group_size is None:
            return positions
        positions.append(start + group_size)
        start += group_size + 1
        rows_searched = max(_FEWEST_ROWS_SEARCHED, _GROUPS_SEARCHED * group_size)


def _first_subtotal(values: Floats) -> int | None:
    """Find the first row that adds up all those above it, in most of its columns."""
    # These arrays have an entry for each column and each row but the first.
    candidates = values[:, 1:]
    above = _gaps_as_zero(values[:, :-1])
    terms = np.cumsum(above != 0, axis=1)
    matches = _is_sum(candidates, above.cumsum(axis=1), abs(above).cumsum(axis=1)) & (terms > 1)

    # And these for each row but the first.
    matching_columns = matches.sum(axis=0)
    filled_columns = np.isfinite(candidates).sum(axis=0)
    matching_terms = terms.sum(axis=0, where=matches)
    is_subtotal = (
        (2 * matching_columns > filled_columns)
        & (matching_columns >= _FEWEST_SUBTOTAL_COLUMNS)
        & (matching_terms >= _FEWEST_SUBTOTAL_TERMS)
    )
    if not is_subtotal.any():
        return None
    return int(is_subtotal.argmax()) + 1  # The candidates start at the second row.


@dataclass(frozen=True)
class _Sums:
    """Sums over some rows, with an entry for each column."""

    total: Floats
    absolute_total: Floats
    count: Counts
    nonzero_count: Counts

    @staticmethod
    def of(values: Floats) -> "_Sums":
        terms = _gaps_as_zero(values)
        return _Sums(
            total=terms.sum(axis=1),
            absolute_total=abs(terms).sum(axis=1),
            count=np.isfinite(values).sum(axis=1),
            nonzero_count=(terms != 0).sum(axis=1),
        )

    def without(self, values: Floats) -> "_Sums":
        """Take a few rows out, which is far quicker than adding up the others again."""
        removed = _Sums.of(values)
        return _Sums(
            total=self.total - removed.total,
            absolute_total=self.absolute_total - removed.absolute_total,
            count=self.count - removed.count,
            nonzero_count=self.nonzero_count - removed.nonzero_count,
        )


def _summaries_at_the_ends(values: Floats) -> dict[int, str]:
    """Find totals and averages: of the rows below at the top, and of those above near the end."""
    all_rows = _Sums.of(values)
    last = values.shape[1] - 1
    near_the_end = range(max(last - SUMMARY_ROWS, FEWEST_ROWS_ABOVE), last + 1)
    found = {}
    for position in [0, *near_the_end]:
        kind = _kind_of_summary(values, position, all_rows)
        if kind is not None:
            found[position] = kind
    return found


def _kind_of_summary(values: Floats, position: int, all_rows: _Sums) -> str | None:
    """Return "total" or "average" if the row is one, and otherwise None.

    The first row is compared with the rows below it, and any other with those above.
    """
    row = values[:, position]
    is_first = position == 0
    is_last = position == values.shape[1] - 1
    if is_first:
        others = all_rows.without(values[:, :1])
        sample = values[:, 1:_SAMPLE_ROWS]
    else:
        others = all_rows.without(values[:, position:])
        sample = values[:, : min(position, _SAMPLE_ROWS)]

    is_sum = _is_sum(row, others.total, others.absolute_total)
    is_sum &= others.nonzero_count >= _FEWEST_TERMS
    is_mean = _is_mean(row, others, sample, is_last)
    # A row of totals may hold a mean where a sum would make no sense, so both count.
    share = (is_sum | is_mean).sum() / max(np.isfinite(row).sum(), 1)
    # A total is likeliest at either end, so elsewhere it takes more evidence.
    sums_needed = 1 if is_first or is_last else 2
    if is_sum.sum() >= sums_needed and share >= _LEAST_SHARE_FOR_TOTAL:
        return "total"
    if is_mean.sum() > 1 and share > _LEAST_SHARE_FOR_AVERAGE:
        return "average"
    return None


def _is_mean(row: Floats, others: _Sums, sample: Floats, is_last: bool) -> Flags:
    """Say for each column whether the row holds the mean of the others.

    `sample` is some of those other rows, from which their standard deviation is estimated.
    """
    sd = np.nanstd(sample, axis=1)
    rounding = np.where(row % 1 == 0, _ROUNDING_OF_WHOLE_NUMBER, _ROUNDING_OF_DECIMAL)
    most = _MOST_MEAN_TOLERANCE_IN_LAST_ROW if is_last else _MOST_MEAN_TOLERANCE
    tolerance = np.clip(rounding, _LEAST_MEAN_TOLERANCE * sd, most * sd)
    close = abs(row - others.total / others.count) < tolerance
    # A value that also occurs as an observation, such as 3 on a scale of five, is no evidence.
    is_new = (sample != row[:, np.newaxis]).all(axis=1)
    return np.asarray(close & is_new & (others.count >= _FEWEST_TERMS))
