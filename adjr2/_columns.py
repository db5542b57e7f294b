"""From one column as the caller has it to numbers, or to positions in a list of levels.

A column may be a list, a numpy array, or a column of pandas, polars or Arrow. None of those
libraries is imported: their columns are known by their attributes and the names of their types.
"""

import struct
from collections import Counter, defaultdict
from collections.abc import Sequence
from decimal import Decimal
from itertools import count
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import adjr2  # For adjr2.labels, which is slow to load and is needed only for a factor.
from adjr2.errors import InputError

Array = NDArray[Any]

EPSILON = float(np.finfo(float).eps)
SHORTEST, LONGEST = 1e-100, 1e100  # Between these, squares and their ratios are safely floats.

_NUMBER_TYPES = (Real, Decimal, np.bool_)
_USUAL_NUMBER_TYPES = {float, int}
_MISSING_TYPE_NAMES = ("NoneType", "NAType", "NaTType")  # None, and pandas' NA and NaT.
# How the name of a categorical type starts in pandas, polars and Arrow.
_CATEGORICAL_TYPE_NAMES = ("categ", "enum", "dictionary")
# numpy's letters for its kinds of array.
_REAL_KINDS = "fiub"  # Floats, signed and unsigned integers, and booleans.
_UNUSABLE_KINDS = "mMcV"  # Durations, dates, complex numbers and records.

_LARGEST_EXACT_INTEGER = 2**53  # Above this, a float cannot hold every whole number.
# A float keeps 16 digits. If the values share more than 9, too few are left for their differences.
_LARGEST_SIZE_OVER_RANGE = 10**9
# A column of thousands of different texts shows its kind in the commonest of them.
_MOST_TEXTS_JUDGED = 1000


class Column(NamedTuple):
    """Numbers or, if there are `levels`, positions in them. NaN marks a missing value."""

    values: Array
    levels: tuple[str, ...] | None = None
    precision: float = EPSILON  # How far rounding may have moved a value, as a share of its size.


def bad_column(name: str, fault: str) -> ValueError:
    return InputError("data", f"column {name!r} {fault}")


def read_column(name: str, source: Any) -> Column:
    """Read a column as numbers or as a factor, or refuse it and say why."""
    if isinstance(source, (list, tuple)):
        return _from_cells(name, source)
    if type(source) is np.ndarray and source.dtype == np.float64 and source.ndim == 1:
        return Column(source)  # The usual case, which needs none of the questions below.
    values = _as_array(source)
    if values.ndim != 1:
        advice = "Do two columns share this name?" if values.ndim > 1 else "Pass it as a list."
        raise bad_column(name, f"must be one sequence of values. {advice}")
    if isinstance(source, np.ndarray):
        if hasattr(source, "mask"):
            return _from_masked_array(name, values, np.ma.getmaskarray(source))
    elif _is_categorical(source):
        return _factor(name, _categories(source, values), declared=True)
    return _from_array(name, values)


def cells_of(name: str, source: Any) -> list[Any]:
    """A column's cells as Python objects, whatever they hold."""
    if isinstance(source, (list, tuple)):
        return list(source)
    if hasattr(source, "to_pylist"):  # numpy would lose the nulls of an Arrow dictionary.
        return list(source.to_pylist())
    values = np.asanyarray(source)
    if values.ndim != 1:
        raise bad_column(name, "must be one sequence of values. Pass it as a list.")
    return list(values.tolist())


def is_missing(cell: Any) -> bool:
    """Say whether a cell is None, NaN, pandas' NA or NaT, or a blank text."""
    if isinstance(cell, str):
        return not adjr2.labels.tidy(cell)
    if _is_missing_type(type(cell)):
        return True
    return bool(cell != cell)  # Only NaN differs from itself.


def _as_array(source: Any) -> Array:
    if type(source).__name__ == "Series":  # Of pandas or polars, whose own method is far quicker.
        return np.asarray(source.to_numpy())
    return np.asarray(source)


def _is_missing_type(kind: type) -> bool:
    return kind.__name__ in _MISSING_TYPE_NAMES


def _is_categorical(source: Any) -> bool:
    # Arrow has `type` where pandas and polars have `dtype`.
    stored_as = source.dtype if hasattr(source, "dtype") else getattr(source, "type", "")
    if type(stored_as).__module__ == "numpy.dtypes":
        return False  # numpy has no categorical type, and is slow to name its own.
    return str(stored_as).lower().startswith(_CATEGORICAL_TYPE_NAMES)


def _categories(source: Any, values: Array) -> list[Any]:
    cells: list[Any] = values.tolist()
    # numpy makes a level of each null in an Arrow dictionary, so those are put back.
    if hasattr(source, "to_pylist"):
        for position in np.flatnonzero(source.is_null()).tolist():
            cells[position] = None
    return cells


def _from_array(name: str, values: Array) -> Column:
    kind = values.dtype.kind
    if kind in _REAL_KINDS:
        return _numbers(name, values)
    if kind in _UNUSABLE_KINDS:
        raise bad_column(name, f"holds {values.dtype}: convert it to real numbers")
    return _from_cells(name, values.tolist())


def _from_masked_array(name: str, values: Array, masked: Array) -> Column:
    if not masked.any():
        return _from_array(name, values)
    # Anything may lie under the mask, so a visible value stands in while the column is read.
    first_visible = values[masked.argmin()]
    column = _from_array(name, np.where(masked, first_visible, values))
    return column._replace(values=np.where(masked, np.nan, column.values))


def _from_cells(name: str, cells: Sequence[Any]) -> Column:
    """Read Python objects. Their few types are examined, which is quicker than every cell."""
    if _are_plain_floats(cells):
        return Column(_packed(name, cells))
    kinds = set(map(type, cells))
    # The types of text, and of marks for a missing value.
    not_numbers = set()
    for kind in kinds - _USUAL_NUMBER_TYPES:
        if issubclass(kind, str) or _is_missing_type(kind):
            not_numbers.add(kind)
        else:
            _require_number_type(name, kind, cells)
    if not not_numbers:
        return _from_numbers(name, cells, kinds)
    if _has_words(cells, not_numbers):
        return _factor(name, cells, declared=False)
    numbers = [np.nan if type(cell) in not_numbers else cell for cell in cells]
    return _from_numbers(name, numbers, kinds)


def _are_plain_floats(cells: Sequence[Any]) -> bool:
    """Say whether the first cell is a float, and the rest are Python's own numbers too.

    Adding them up tells in a seventh of the time that it takes to look at their types. Text or None
    cannot be added to a float, and any of numpy's numbers would give the sum its own type.
    """
    if len(cells) == 0 or type(cells[0]) is not float:
        return False
    try:
        with np.errstate(all="ignore"):
            return type(sum(cells)) is float
    except (TypeError, ValueError, ArithmeticError):
        return False


def _has_words(cells: Sequence[Any], kinds: set[type]) -> bool:
    """Say whether any cell is a text that is not blank. Among numbers, a blank one is missing."""
    if not any(issubclass(kind, str) for kind in kinds):
        return False
    return any(isinstance(cell, str) and adjr2.labels.tidy(cell) for cell in cells)


def _require_number_type(name: str, kind: type, cells: Sequence[Any]) -> None:
    # numpy counts a duration as an integer.
    if kind is not np.timedelta64 and issubclass(kind, _NUMBER_TYPES):
        return
    position = list(map(type, cells)).index(kind)
    fault = f"has {cells[position]!r} at position {position}: not a number or a label."
    if hasattr(kind, "__len__"):
        fault += " A column must be one sequence of values."
    raise bad_column(name, fault)


def _from_numbers(name: str, numbers: Sequence[Any], kinds: set[type]) -> Column:
    """Convert Python numbers to floats. `kinds` are the types that the caller's cells had."""
    values = _packed(name, numbers)
    all_integers = all(issubclass(kind, Integral) for kind in kinds)
    if all_integers and (abs(values) > _LARGEST_EXACT_INTEGER).any():
        _require_enough_digits(name, int(min(numbers)), int(max(numbers)))
    # Cells that were taken from an array of narrow floats still carry its rounding error.
    for narrow_type in (np.float16, np.float32):
        if narrow_type in kinds and _fits(values, narrow_type):
            return _numbers(name, values.astype(narrow_type))
    return Column(values)


def _packed(name: str, numbers: Sequence[Any]) -> Array:
    try:  # Three times as fast as numpy's own conversion.
        return np.frombuffer(struct.Struct(f"{len(numbers)}d").pack(*numbers))
    except struct.error:
        raise bad_column(name, "has a number that no float can hold") from None


def _fits(values: Array, narrow_type: type) -> bool:
    with np.errstate(over="ignore"):
        return np.array_equal(values.astype(narrow_type), values, equal_nan=True)


def _numbers(name: str, values: Array) -> Column:
    kind = values.dtype.kind
    if kind == "f" and values.itemsize < 8:
        return Column(values, precision=_precision_of_narrow_floats(values))
    if kind in "iu" and len(values) > 0:
        _require_enough_digits(name, int(values.min()), int(values.max()))
    return Column(values)


def _precision_of_narrow_floats(values: Array) -> float:
    """Return their own type's rounding error, unless they show that they were never rounded.

    Whole numbers were not, if the type had room for a fraction beside the smallest of them, and
    for every digit of the largest.
    """
    if np.isnan(values).all():
        return EPSILON
    narrow_epsilon = float(np.finfo(values.dtype).eps)
    sizes = abs(values)
    had_room = np.nanmin(sizes) < 1 / narrow_epsilon and np.nanmax(sizes) <= 2 / narrow_epsilon
    if had_room and not (sizes > np.floor(sizes)).any():
        return EPSILON
    return narrow_epsilon


def _require_enough_digits(name: str, low: int, high: int) -> None:
    """Refuse integers, such as times in nanoseconds, whose differences floats would lose."""
    size = max(-low, high)
    if size <= _LARGEST_EXACT_INTEGER or low == high:
        return
    if size > (high - low) * _LARGEST_SIZE_OVER_RANGE:
        raise bad_column(name, f"varies only in its last digits: subtract {low}")


def _factor(name: str, cells: Sequence[Any], declared: bool) -> Column:
    """Read a factor. `declared` categories are taken as they stand; text must look like labels."""
    distinct, codes = encode(name, cells)
    level_of_code = [_level(cell, declared) for cell in distinct]
    counts: Counter[Any] = Counter()
    for level, times in zip(level_of_code, np.bincount(codes).tolist(), strict=True):
        if level is not None:
            counts[level] += times

    if not declared:
        found = adjr2.labels.objection(dict(counts.most_common(_MOST_TEXTS_JUDGED)))
        if found is not None:
            position = int(np.argmax(codes == level_of_code.index(found.text)))
            raise _not_labels(name, cells[position], position, found.reason)

    levels = _sorted_levels(name, list(counts))
    positions = [np.nan if level is None else levels.index(level) for level in level_of_code]
    return Column(np.array(positions, np.float32)[codes], tuple(map(str, levels)))


def encode(name: str, cells: Sequence[Any]) -> tuple[list[Any], Array]:
    """Return the distinct cells, and for each row the position of its cell among them."""
    # Looking up a new cell gives it the next code, so no Python code runs for each row.
    code_of: dict[Any, int] = defaultdict(count().__next__)
    try:
        codes = np.fromiter(map(code_of.__getitem__, cells), np.intp, len(cells))
    except TypeError as error:
        raise bad_column(name, f"has a cell that is no label: {error}") from None
    return list(code_of), codes


def _level(cell: Any, declared: bool) -> Any:
    if is_missing(cell):
        return None
    return cell if declared else adjr2.labels.tidy(str(cell))


def _not_labels(name: str, cell: Any, position: int, reason: str) -> ValueError:
    return InputError(
        "data",
        f"column {name!r}, with {cell!r} at position {position}, {reason}; "
        "or, if these are all categories, give the column a categorical type",
    )


def _sorted_levels(name: str, levels: list[Any]) -> list[Any]:
    """Sort the levels, with any numbers before the texts."""
    most = adjr2.labels.MAX_LEVELS
    if len(levels) > most:
        raise bad_column(name, f"has {len(levels)} levels; a factor may have at most {most}")
    try:
        return sorted(levels, key=lambda level: (isinstance(level, str), level))
    except TypeError:
        fault = f"has categories with no order, such as {levels[0]!r}: convert them to text"
        raise bad_column(name, fault) from None
