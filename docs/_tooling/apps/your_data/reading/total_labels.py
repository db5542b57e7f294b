"""Finds rows that are called a total, a mean or the like.

Rows are known here by their positions, from 0. The table's numbers are `values[column, row]`.
"""

import re

import numpy as np

from _tooling.apps.your_data.reading.cells import Cells, Floats
from _tooling.apps.your_data.reading.grid import as_text
from _tooling.apps.your_data.reading.rectangle import SUMMARY_ROWS
from _tooling.apps.your_data.reading.total_sums import FEWEST_ROWS_ABOVE
from adjr2.labels import FEW_LEVELS

_TOTAL = r"""
      (?: grand\  | sub-?\ ? | sous- )? tota+l (?: s | e | es | t )?      # Subtotal, Totaal
    | (?: gesamt | zwischen )? (?: summe | ergebnis )                     # Zwischensumme
"""
_TOTAL_OR_AVERAGE = rf"(?: {_TOTAL} | average | avg | mean | median | overall )"
_SAYS_TOTAL = re.compile(_TOTAL, re.IGNORECASE | re.VERBOSE)
_SUMMARY_LABEL = re.compile(
    rf"""
    \W*
    (?: {_TOTAL_OR_AVERAGE} \b .{{0,30}}                  # Total for March
      | .{{0,30}} \b {_TOTAL_OR_AVERAGE}                  # Class average
      # The others count only as the whole label.
      | sums? | somme | suma | summa | gesamt | insgesamt | razem | итого | всего
      | 合计 | 合計 | 总计 | 総計 | 小计 | 小計 | 합계 | points.possible
      | averages | means | medians | mittelwert | durchschnitt | moyenne | promedio
      | 平均值? | 평균 | ø
      | variance | minimum | maximum
      | st (?: d | andard )? \W* (?: dev | err ) \w*      # St. Dev., standard error
    )
    \W*
    """,
    re.IGNORECASE | re.VERBOSE,
)
# These are also names, states and answers, so they count only if the numbers agree.
_WEAK_LABEL = re.compile(
    r"""
    (?: (?: min | max | minimum | maximum | lowest | highest ) \b .{0,20}       # Max score
      | all | count | range | std
      | s \W? [de]                                                              # SD, S.E.
      | [nm]
    )
    \W*
    """,
    re.IGNORECASE | re.VERBOSE,
)
_RATING = re.compile("poor|bad|fair|good|excellent|low|high", re.IGNORECASE)

_LONGEST_LABEL = 59  # Characters. A longer text is a remark.
_SPREAD_TOLERANCE = 0.03  # A standard deviation is often rounded to two figures.


def labelled_summaries(columns: list[Cells], values: Floats) -> dict[int, str]:
    """Return the label of each row that is called a summary."""
    labels = {}
    for cells in columns:
        for position in _summary_labels(cells):
            labels[position] = as_text(cells.raw[position])
    return labels | _weak_labels(columns, values)


def _summary_labels(cells: Cells) -> list[int]:
    """Return the positions of the cells in one column that name a summary."""
    short_shapes = [shape for shape in cells.shapes if len(shape) <= _LONGEST_LABEL]
    shapes = set(filter(_SUMMARY_LABEL.fullmatch, short_shapes))
    if not shapes or _are_levels(shapes, cells):
        return []
    positions = cells.where(shapes)
    if len(positions) >= len(cells.raw) / 2:
        return []  # The table consists of summaries, so they are its observations.
    return positions


def _are_levels(labels: set[str], cells: Cells) -> bool:
    """Say whether the labels are levels of a factor, as "average" is beside "good" and "poor"."""
    has_digits = "0" in "".join(cells.shapes)
    if has_digits or len(cells.shapes) > FEW_LEVELS or any(map(_SAYS_TOTAL.search, labels)):
        return False
    repeated = any(cells.shapes[label] > 1 for label in labels)
    return repeated or any(map(_RATING.fullmatch, cells.shapes))


def _weak_labels(columns: list[Cells], values: Floats) -> dict[int, str]:
    """Return labels such as Max or N, near the end, which occur once and fit their row."""
    labels = {}
    rows = values.shape[1]
    for position in range(max(rows - SUMMARY_ROWS, FEWEST_ROWS_ABOVE), rows):
        label = _weak_label_in_row(columns, position)
        if label is None or not _describes(values[:, position], values[:, :position]):
            continue
        if sum(cells.raw.count(label) for cells in columns) == 1:
            labels[position] = label
    return labels


def _weak_label_in_row(columns: list[Cells], position: int) -> str | None:
    for cells in columns:
        text = as_text(cells.raw[position])
        if _WEAK_LABEL.fullmatch(text):
            return text
    return None


def _describes(row: Floats, above: Floats) -> bool:
    """Say whether the row is one statistic of those above, in every column where it has a value."""
    matches = [
        row == np.nanmin(above, axis=1),
        row == np.nanmax(above, axis=1),
        row == np.isfinite(above).sum(axis=1),
    ]
    for lost_degrees_of_freedom in (0, 1):
        spread = np.nanstd(above, axis=1, ddof=lost_degrees_of_freedom)
        matches.append(abs(row - spread) <= _SPREAD_TOLERANCE * spread)
    return any((match | np.isnan(row)).all() for match in matches)
