"""From one column as the caller has it to numbers, or to positions in a list of levels."""

import struct
from collections import Counter, defaultdict
from decimal import Decimal
from itertools import count
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from adjr2._numbers import refusal
from adjr2.labels import MAX_LEVELS, objection, tidy

Array = NDArray[Any]

EPSILON = float(np.finfo(float).eps)
_NUMBERS = (Real, Decimal, np.bool_)
_DECLARED = ("categ", "enum", "dictionary")


class Column(NamedTuple):
    """Numbers or, if there are `levels`, positions in them. NaN marks a missing value."""

    values: Array
    levels: tuple[str, ...] | None = None
    precision: float = EPSILON  # How far rounding may have moved a value, as a share of its size.


def bad_column(name: str, fault: str) -> ValueError:
    return refusal("data", f"column {name!r} {fault}")


def read_column(name: str, source: Any) -> Column:
    if isinstance(source, (list, tuple)):
        return _from_cells(name, source)
    values = np.asarray(source)
    if values.ndim != 1:
        cause = "Do two columns share this name?" if values.ndim else "Pass it as a list."
        raise bad_column(name, f"must be one sequence of values. {cause}")
    if isinstance(source, np.ndarray):
        if hasattr(source, "mask") and (gaps := np.ma.getmaskarray(source)).any():
            shown = read_column(name, np.where(gaps, values[gaps.argmin()], values))
            return shown._replace(values=np.where(gaps, np.nan, shown.values))
    else:  # By what pandas, polars or Arrow call the type.
        stored = source.dtype if hasattr(source, "dtype") else getattr(source, "type", "")
        if type(stored).__module__ != "numpy.dtypes" and str(stored).lower().startswith(_DECLARED):
            return _factor(name, _categories(source, values), declared=True)
    if values.dtype.kind in "fiub":
        return _numbers(name, values)
    if values.dtype.kind in "mMcV":
        raise bad_column(name, f"holds {values.dtype}: convert it to real numbers")
    return _from_cells(name, values.tolist())


def _categories(source: Any, values: Array) -> list[Any]:
    cells: list[Any] = values.tolist()
    # numpy makes a level of each null in an Arrow dictionary, so those are put back.
    if hasattr(source, "to_pylist"):
        for place in np.flatnonzero(source.is_null()).tolist():
            cells[place] = None
    return cells


def _from_cells(name: str, cells: Any) -> Column:
    kinds = set(map(type, cells))
    for kind in kinds - {float, int, str}:
        if not (issubclass(kind, (str, *_NUMBERS)) or _marks_gap(kind)) or kind is np.timedelta64:
            place = list(map(type, cells)).index(kind)
            advice = " A column must be one sequence of values." * hasattr(kind, "__len__")
            found = f"has {cells[place]!r} at position {place}"
            raise bad_column(name, f"{found}: not a number or a label.{advice}")
    text = any(issubclass(kind, str) for kind in kinds)
    if text and any(isinstance(cell, str) and tidy(cell) for cell in cells):
        return _factor(name, cells, declared=False)
    if gaps := {kind for kind in kinds if issubclass(kind, str) or _marks_gap(kind)}:
        cells = [np.nan if type(cell) in gaps else cell for cell in cells]
    try:  # Three times as fast as numpy's own conversion.
        values = np.frombuffer(struct.Struct(f"{len(cells)}d").pack(*cells))
    except struct.error:
        raise bad_column(name, "has a number that no float can hold") from None
    if all(issubclass(kind, Integral) for kind in kinds) and (abs(values) > 2**53).any():
        _require_digits(name, int(min(cells)), int(max(cells)))
    for narrow in (kind for kind in (np.float16, np.float32) if kind in kinds):
        with np.errstate(over="ignore"):
            if np.array_equal(values.astype(narrow), values, equal_nan=True):
                return _numbers(name, values.astype(narrow))
    return Column(values)


def _marks_gap(kind: type) -> bool:
    return kind.__name__ in ("NoneType", "NAType", "NaTType")


def _numbers(name: str, values: Array) -> Column:
    if values.dtype.kind in "iu" and len(values):
        _require_digits(name, int(values.min()), int(values.max()))
    if values.dtype.kind != "f" or values.itemsize >= 8 or np.isnan(values).all():
        return Column(values)
    narrow, sizes = float(np.finfo(values.dtype).eps), abs(values)
    # Whole numbers, in a type that had room for a fraction, were not rounded.
    room = np.nanmin(sizes) < 1 / narrow and np.nanmax(sizes) <= 2 / narrow
    return Column(values, None, EPSILON if room and not (sizes > np.floor(sizes)).any() else narrow)


def _require_digits(name: str, low: int, high: int) -> None:
    if max(-low, high) > 2**53 and 0 < (high - low) * 10**9 < max(-low, high):
        raise bad_column(name, f"varies only in its last digits: subtract {low}")


def _factor(name: str, cells: Any, declared: bool) -> Column:
    """The levels of a `declared` category are taken as they stand; text has to look like labels."""
    seen: dict[Any, int] = defaultdict(count().__next__)
    try:
        codes = np.fromiter(map(seen.__getitem__, cells), np.intp, len(cells))
    except TypeError as error:
        raise bad_column(name, f"has a cell that is no label: {error}") from None
    level_of = [_level(cell, declared) for cell in seen]
    levels: Counter[Any] = Counter()
    for level, times in zip(level_of, np.bincount(codes).tolist(), strict=True):
        levels[level] += times
    del levels[None]
    # A column of thousands of different texts shows its kind in the first of them.
    if not declared and (found := objection(dict(levels.most_common(10 * MAX_LEVELS)))):
        place = int(np.argmax(codes == level_of.index(found.text)))
        advice = "or, if these are all categories, give the column a categorical type"
        where = f"column {name!r}, with {cells[place]!r} at position {place}"
        raise refusal("data", f"{where}, {found.reason}; {advice}")
    if len(levels) > MAX_LEVELS:
        raise bad_column(name, f"has {len(levels)} levels; a factor may have at most {MAX_LEVELS}")
    try:
        ordered = sorted(levels, key=lambda level: (isinstance(level, str), level))
    except TypeError:
        fault = f"has categories with no order, such as {next(iter(levels))!r}"
        raise bad_column(name, f"{fault}: convert them to text") from None
    positions = [np.nan if level is None else ordered.index(level) for level in level_of]
    return Column(np.array(positions, np.float32)[codes], tuple(map(str, ordered)))


def _level(cell: Any, declared: bool) -> Any:
    if _marks_gap(type(cell)) or cell != cell or (isinstance(cell, str) and not tidy(cell)):
        return None
    return cell if declared else tidy(str(cell))
