"""Finds rows that sum up other rows. Taken for an observation, one of them would rule the fit."""

import re

import numpy as np

from .cells import Cells, Floats
from .grid import Choices, Unclear, as_text, leave_out, quoted, rows_named

_TOTAL = r"(?:grand |sub-? ?|sous-)?tota+l(?:s|e|es|t)?|(?:gesamt|zwischen)?(?:summe|ergebnis)"
_OTHERS = """sums? somme suma summa gesamt insgesamt razem итого всего
合计 合計 总计 総計 小计 小計 합계 平均值? 평균
averages? avg means? medians? mittelwert durchschnitt moyenne promedio
min minimum maximum count overall sd std stdev std.?.?dev standard.deviation variance"""
_LABEL = re.compile(
    rf"(?im)^\W*(?:(?:{_TOTAL}|average|mean)\b.{{0,30}}|.{{0,30}}\b(?:{_TOTAL}|average|mean)"
    rf"|{'|'.join(_OTHERS.split())}|max|all)[^\w\n]*$"
)


def totals(columns: list[Cells], mark: str, numbers: list[int], choices: Choices) -> list[int]:
    """The rows that say they are totals, and are. The reader is asked about any other suspect."""
    values = [
        cells.numbers(min(cells.marks, default=mark)) for cells in columns if cells.mostly_numbers
    ]
    if not values or len(numbers) < 4:
        return []
    table = np.where(np.isfinite(values), values, np.nan)
    undecided = np.array(
        [f"row {number}" not in choices for number in numbers] if choices else True
    )
    labels = {at: x for at, x in _labels(columns).items() if f"row {numbers[at]}" not in choices}
    labels = {at: x for at, x in labels.items() if np.isfinite(table[:, at]).any()}
    sums, means = _matches(table)
    if sure := [at for at in labels if sums[at] or means[at] > 1]:
        return [numbers[at] for at in sure[:1] if len(labels) == 1] or _ask(labels, numbers)
    # Max is also a name, and All a choice in a survey.
    greatest = (table >= np.fmax.reduce(table, axis=1)[:, None]).all(axis=0)
    if any(x.lower() not in ("max", "all") or greatest[at] for at, x in labels.items()):
        return _ask(labels, numbers)
    at_an_end = np.isin(np.arange(len(numbers)), [0, len(numbers) - 1])
    most = 2 * (sums + means) > np.isfinite(table).sum(axis=0)
    suspects = (at_an_end & ((sums > 0) | ((means > 1) & most))) | ((sums > 1) & most)
    for at in np.flatnonzero(suspects & undecided).tolist()[:1]:
        kind = "total" if sums[at] else "average"
        raise Unclear(
            f"Row {numbers[at]} looks like the {kind} of the other rows, not like an observation.",
            leave_out(numbers[at]),
            ("It is an observation", {f"row {numbers[at]}": "keep"}),
        )
    return []


def _labels(columns: list[Cells]) -> dict[int, str]:
    found: dict[int, str] = {}
    for cells in columns:
        shapes = {
            shape for shape in cells.shapes if len(shape) < 60 and _LABEL.match(shape.strip())
        }
        places = cells.where(shapes)
        # A word in so many rows, or such as "average" beside "good" and "poor", is a level.
        levels = len(places) > 1 and not any(re.search(_TOTAL, x, re.I) for x in shapes)
        few = (
            len(cells.shapes) <= 12
            and not cells.mostly_numbers
            and "0" not in "".join(cells.shapes)
        )
        last = set(places) <= set(range(len(cells.raw) - 6, len(cells.raw)))
        if 3 * len(places) <= max(len(cells.raw), 3 * 6 * last) and (last or not (levels and few)):
            found |= {at: as_text(cells.raw[at]) for at in places}
    return dict(sorted(found.items()))


def _matches(table: Floats) -> tuple[np.typing.NDArray[np.int_], ...]:
    """For each row, in how many columns it is the sum of all the others, and their mean."""
    with np.errstate(all="ignore"):
        present = np.isfinite(table).sum(axis=1)[:, None]
        total = np.nansum(table, axis=1)[:, None]
        spread = np.sqrt(np.nansum((table - total / present) ** 2, axis=1)[:, None] / present)
        # With few terms, or a sum near zero, a match is easily chance.
        telling = (np.count_nonzero(np.nan_to_num(table), axis=1)[:, None] > 4) & (
            abs(total) > 2 * spread
        )
        size = np.nansum(abs(table), axis=1)[:, None]
        sums = (abs(2 * table - total) <= 1e-3 * abs(table)) & telling & (abs(total) > 0.9 * size)
        means = abs(table - total / present) < 0.004 * spread
    return sums.sum(axis=0), (means & (present > 5)).sum(axis=0)


def _ask(labels: dict[int, str], numbers: list[int]) -> list[int]:
    rows, first = [numbers[at] for at in labels], next(iter(labels.values()))
    others = f", and so may {rows_named(rows[1:])}" if rows[1:] else ""
    raise Unclear(
        f"Row {rows[0]} is labelled {quoted(first)}, so it may hold totals or another summary "
        f"of the other rows{others}. A summary must not be fitted as an observation.",
        leave_out(*rows),
        (
            "These are observations" if rows[1:] else "It is an observation",
            {f"row {x}": "keep" for x in rows},
        ),
    )
