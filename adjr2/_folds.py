"""From the `folds` and the `seed` that a caller gives to the rows of each fold."""

from collections.abc import Hashable
from numbers import Number
from typing import Any, NamedTuple

import numpy as np

import adjr2  # For adjr2.labels, which is slow to load and is needed only for text.
from adjr2._columns import Array, cells_of, encode, is_missing
from adjr2._numbers import whole
from adjr2._table import index_of
from adjr2.errors import InputError

# Each fold costs a few calls of numpy. Leave-one-out needs none, and has no limit.
MAX_FOLDS = 10_000

_WANTED = "folds must be None, a number of folds, or a label for each row"


class Folds(NamedTuple):
    """A division of the complete rows.

    Attributes:
        positions: For each fold, the positions of its rows in the table, in order.
        names: What to call each in a message.
    """

    positions: list[Array]
    names: list[str]


def read_folds(folds: Any, seed: int, complete: Array, response: Any) -> Folds | None:
    """The folds, or None if every row is a fold of its own.

    `response` is that column as the table holds it, whose index any labels must share.
    """
    if folds is None:
        return None
    if isinstance(folds, Number):
        return _at_random(folds, seed, complete)
    if isinstance(folds, str):
        hint = f"to use a column's labels, write folds=data[{folds!r}]"
        raise InputError("folds", f"{_WANTED}, not a name", hint=hint)
    index = index_of(folds)
    rows_index = index_of(response)
    if index is not None and rows_index is not None and not index.equals(rows_index):
        cause = "folds and data have different indexes, so their rows may not match"
        raise InputError("folds", cause, hint="take the labels from a column of data")
    return _by_label(folds, complete)


def _at_random(folds: Any, seed: int, complete: Array) -> Folds | None:
    n = int(np.count_nonzero(complete))
    count = whole("folds", folds, 2, n)
    if count == n:
        return None
    _refuse_too_many(count)
    # Dealing the shuffled rows out in turn makes the folds as equal in size as they can be.
    fold_of_row = np.random.default_rng(seed).permutation(n) % count
    names = [f"fold {number} of {count}" for number in range(1, count + 1)]
    return Folds(_grouped(fold_of_row, complete), names)


def _by_label(folds: Any, complete: Array) -> Folds | None:
    try:
        cells = cells_of("folds", folds)
        distinct, codes = encode("folds", cells)
    except InputError:
        got = f"got a {type(folds).__name__} that is no column of labels"
        raise InputError("folds", f"{_WANTED}; {got}") from None
    if len(cells) != len(complete):
        lengths = f"folds has {len(cells)} labels and data has {len(complete)} rows"
        raise InputError("folds", lengths, hint="give one for each row, complete or not")

    fold_of_label: dict[Hashable, int] = {}
    fold_of_code = np.zeros(len(distinct), int)
    for code in np.flatnonzero(np.bincount(codes[complete])).tolist():
        label = distinct[code]
        if is_missing(label):
            position = np.argmax(complete & (codes == code))
            raise InputError("folds", f"folds has no label for the row at position {position}")
        if isinstance(label, str):
            label = adjr2.labels.tidy(label)
        fold_of_code[code] = fold_of_label.setdefault(label, len(fold_of_label))

    count = len(fold_of_label)
    if count == np.count_nonzero(complete):
        return None
    if count == 1:
        raise InputError("folds", "folds has only one label on the rows used, and needs two")
    _refuse_too_many(count)
    names = [f"fold {label!r}" for label in fold_of_label]
    return Folds(_grouped(fold_of_code[codes[complete]], complete), names)


def _grouped(fold_of_row: Array, complete: Array) -> list[Array]:
    # numpy sorts short integers by their digits, in a time that is in proportion to the rows.
    order = np.argsort(fold_of_row.astype(np.min_scalar_type(MAX_FOLDS)), kind="stable")
    ends = np.bincount(fold_of_row).cumsum()
    return np.split(np.flatnonzero(complete)[order], ends[:-1])


def _refuse_too_many(count: int) -> None:
    if count > MAX_FOLDS:
        hint = "use fewer, or folds=None for leave-one-out"
        cause = f"folds makes {count:,} folds, and the limit is {MAX_FOLDS:,}"
        raise InputError("folds", cause, hint=hint)
