"""Finds rows that sum up other rows. Taken for an observation, one of them would rule the fit."""

import re
import warnings
from collections import Counter

import numpy as np

from _tooling.apps.your_data.reading.cells import Cells, Floats
from _tooling.apps.your_data.reading.choices import Choices
from _tooling.apps.your_data.reading.grid import (
    Unclear,
    as_text,
    end_at,
    keep,
    leave_out,
    quoted,
    rows_named,
)
from _tooling.apps.your_data.reading.rectangle import SUMMARY_ROWS

_LARGEST_GROUP = 25_000  # How far down the first unlabelled subtotal is looked for.
_TOTAL = r"(?:grand |sub-? ?|sous-)?tota+l(?:s|e|es|t)?|(?:gesamt|zwischen)?(?:summe|ergebnis)"
_OTHERS = r"""sums? somme suma summa gesamt insgesamt razem итого всего
points.possible 合计 合計 总计 総計 小计 小計 합계 平均值? 평균 ø overall variance minimum maximum
averages? avg means? medians? mittelwert durchschnitt moyenne promedio
st(?:d|andard)?\W*(?:dev|err)\w*"""
_IN_A_PHRASE = rf"(?:{_TOTAL}|average|avg|mean|median|overall)"
_LABEL = re.compile(
    rf"(?i)\W*(?:{_IN_A_PHRASE}\b.{{0,30}}|.{{0,30}}\b{_IN_A_PHRASE}"
    rf"|{'|'.join(_OTHERS.split())})\W*"
)
# These are also names, states and answers, so they count only with other evidence.
_WEAK_LABEL = re.compile(
    r"(?i)((min|max|minimum|maximum|lowest|highest)\b.{0,20}|all|count|range|std|s\W?[de]|[nm])\W*"
)
_RATING = re.compile(r"(?i)poor|bad|fair|good|excellent|low|high")


def find_total(columns: list[Cells], mark: str, numbers: list[int], choices: Choices) -> int | None:
    """A first or last row that says it is the total, and is. Any other suspect is asked about."""
    values = [x.numbers(min(x.marks, default=mark)) for x in columns if x.mostly_numbers]
    if not values or len(numbers) < 4:
        return None
    table = np.where(np.isfinite(values), values, np.nan)  # One line for each column.
    with warnings.catch_warnings(action="ignore"):  # Of columns that are empty in a stretch.
        sums = [*_subtotals(table), *_grand_totals(table)]
        computed = dict.fromkeys(sums, "total") | _at_the_ends(table)
        labelled = _labelled(columns) | _weakly_labelled(columns, table)

    def undecided(found: dict[int, str]) -> dict[int, str]:
        rows = (at for at in sorted(found) if np.isfinite(table[:, at]).any())
        return {numbers[at]: found[at] for at in rows if f"row {numbers[at]}" not in choices}

    computed = undecided(computed)
    labelled = undecided(labelled)
    suspects = sorted(computed | labelled)
    if not suspects:
        return None
    row = suspects[0]
    if suspects in ([numbers[0]], [numbers[-1]]) and row in computed and row in labelled:
        return row
    if row in labelled:
        raise _question(suspects, numbers, f"Row {row} is labelled {quoted(labelled[row])}")
    raise _question(
        suspects, numbers, f"Row {row} looks like the {computed[row]} of the other rows"
    )


def _question(suspects: list[int], numbers: list[int], evidence: str) -> Unclear:
    remedies = [leave_out(*suspects)]
    # One summary near the end is often followed by others that no arithmetic would find.
    tail = numbers[numbers.index(suspects[0]) :]
    if len(suspects) < len(tail) <= SUMMARY_ROWS and 2 * len(tail) < len(numbers):
        end = numbers[-len(tail) - 1]
        remedies.insert(0, end_at(f"End the table before row {suspects[0]}", end))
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


def _labelled(columns: list[Cells]) -> dict[int, str]:
    found: dict[int, str] = {}
    for cells in columns:
        shapes = {x for x in cells.shapes if len(x) < 60 and _LABEL.fullmatch(x)}
        places = cells.where(shapes)
        total = any(re.search(_TOTAL, shape, re.IGNORECASE) for shape in shapes)
        few = len(cells.shapes) <= 12 and "0" not in "".join(cells.shapes)
        # A word that repeats among a few others, as "average" does with "good", is a level.
        rated = few and any(map(_RATING.fullmatch, cells.shapes))
        level = (len(places) > len(shapes) or rated) and few and not total
        if not level and 2 * len(places) < len(cells.raw):
            found |= {at: as_text(cells.raw[at]) for at in places}
    return found


def _weakly_labelled(columns: list[Cells], table: Floats) -> dict[int, str]:
    found = {}
    rows = table.shape[1]
    for at in range(max(rows - SUMMARY_ROWS, 3), rows):
        texts = [as_text(cells.raw[at]) for cells in columns if isinstance(cells.raw[at], str)]
        label = next(filter(_WEAK_LABEL.fullmatch, texts), "")
        if not label or not _describes(table[:, at], table[:, :at]):
            continue
        if sum(cells.raw.count(label) for cells in columns) == 1:
            found[at] = label
    return found


def _describes(row: Floats, above: Floats) -> bool:
    """In every column it is the least value, the greatest, their count or their spread."""
    exact = [np.nanmin(above, axis=1), np.nanmax(above, axis=1), np.isfinite(above).sum(axis=1)]
    spreads = [np.nanstd(above, axis=1, ddof=0), np.nanstd(above, axis=1, ddof=1)]
    fits = [row == statistic for statistic in exact]
    fits += [abs(row - spread) <= 0.03 * spread for spread in spreads]
    return any((fit | np.isnan(row)).all() for fit in fits)


def _grand_totals(table: Floats) -> list[int]:
    """A row, wherever sorting has put it, that adds up all the others in some column.

    It may hold averages or rates in the rest. One column is enough only if the sum is exact.
    """
    hits: Counter[int] = Counter()
    exact = set()
    for column in np.nan_to_num(table):
        at = int(column.argmax())
        others = column.sum() - column[at]
        if column.min() < 0 or not _is_sum(column[at], others, others):
            continue
        terms = np.count_nonzero(column) - 1
        if terms > 3:
            hits[at] += 1
        if terms > 5 and abs(column[at] - others) <= 1e-9 * others and others >= 30:
            exact.add(at)
    return [at for at in hits if hits[at] > 1 or at in exact]


def _is_sum(row: Floats, terms: Floats, sizes: Floats) -> np.typing.NDArray[np.bool_]:
    """Where terms of both signs cancel, a match is easily chance."""
    return (abs(row - terms) <= 1e-3 * abs(row)) & (abs(terms) > 0.8 * sizes)


def _subtotals(table: Floats) -> list[int]:
    """Each row that adds up those since the last such row, in most columns."""
    found, start, reach = [], 0, _LARGEST_GROUP
    while (part := table[:, start : start + reach]).shape[1] > 2:
        terms, rows = np.nan_to_num(part[:, :-1]), part[:, 1:]
        counts = np.cumsum(terms != 0, axis=1)
        hits = _is_sum(rows, terms.cumsum(axis=1), abs(terms).cumsum(axis=1)) & (counts > 1)
        most = 2 * hits.sum(axis=0) > np.maximum(np.isfinite(rows).sum(axis=0), 2)
        if not (sure := most & ((hits * counts).sum(axis=0) >= 6)).any():
            break
        found.append(start + int(sure.argmax()) + 1)
        start, reach = found[-1] + 1, max(2000, 10 * (found[-1] - start))
    return found


def _at_the_ends(table: Floats) -> dict[int, str]:
    """Totals and averages: of the rows below, at the top, and of those above, near the bottom."""
    found, last = {}, table.shape[1] - 1
    terms = np.nan_to_num(table)
    parts = terms, abs(terms), np.isfinite(table), terms != 0
    whole = [part.sum(axis=1) for part in parts]
    for at in (0, *range(max(last - SUMMARY_ROWS, 3), last + 1)):
        row, rest = table[:, at], slice(at, None if at else 1)
        total, size, count, nonzero = (
            x - part[:, rest].sum(1) for x, part in zip(whole, parts, strict=True)
        )
        sums = _is_sum(row, total, size) & (nonzero > 3)
        sample = table[:, : min(at, 1000)] if at else table[:, 1:1000]
        spread, rounding = np.nanstd(sample, axis=1), np.where(row % 1, 0.05, 0.5)
        room = np.clip(rounding, 0.004 * spread, (0.1 if at == last else 0.02) * spread)
        means = (abs(row - total / count) < room) & (count > 3)
        means &= (sample != row[:, None]).all(axis=1)  # A 3 on a scale of five is no evidence.
        share = (sums | means).sum() / max(np.isfinite(row).sum(), 1)
        if sums.any() and share >= 0.5 and (sums.sum() > 1 or at in (0, last)):
            found[at] = "total"
        elif means.sum() > 1 and share > 0.6:
            found[at] = "average"
    return found
