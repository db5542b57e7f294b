"""From one column as the caller has it to numbers, or to positions in a list of levels."""

from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from adjr2._labels import suspect, tidy
from adjr2._numbers import refusal

Array = NDArray[Any]

MAX_LEVELS = 100
EPSILON = float(np.finfo(float).eps)
_NUMBERS = (Real, Decimal, np.bool_)


@dataclass(frozen=True)
class Column:
    """Numbers or, if there are `levels`, positions in them. NaN marks a missing value."""

    values: Array
    levels: tuple[str, ...] | None = None

    @property
    def precision(self) -> float:
        """How far rounding may have moved a value, as a share of its size."""
        if self.values.dtype.kind != "f" or self.values.itemsize >= 8:
            return EPSILON
        narrow, sizes = float(np.finfo(self.values.dtype).eps), abs(self.values)
        # Whole numbers, in a type that had room for a fraction, were not rounded.
        room = np.nanmin(sizes) < 1 / narrow and np.nanmax(sizes) <= 2 / narrow
        return EPSILON if room and not (sizes > np.floor(sizes)).any() else narrow


def read_column(name: str, source: Any) -> Column:
    if isinstance(source, list | tuple):
        return _from_cells(name, source)
    if isinstance(source, np.ndarray):
        if hasattr(source, "mask") and source.ndim == 1:
            return _from_cells(name, [None if cell is np.ma.masked else cell for cell in source])
        stored = ""
    else:  # What pandas, polars or Arrow call the type.
        stored = str(getattr(source, "dtype", getattr(source, "type", ""))).lower()
    values = np.asarray(source)
    if values.ndim != 1:
        cause = "Do two columns share this name?" if values.ndim else "Pass it as a list."
        raise refusal("data", f"column {name!r} must be one sequence of values. {cause}")
    if stored.startswith(("categ", "enum", "dictionary")):
        return _factor(name, values.tolist(), declared=True)
    if values.dtype.kind in "fiub":
        return _numbers(name, values)
    if values.dtype.kind in "mMcV":
        raise refusal("data", f"column {name!r} holds {values.dtype}: convert it to real numbers")
    return _from_cells(name, values.tolist())


def _from_cells(name: str, cells: Any) -> Column:
    kinds = set(map(type, cells))
    for kind in kinds:
        known = issubclass(kind, (str, *_NUMBERS)) or _marks_gap(kind)
        if not known or issubclass(kind, np.timedelta64):
            place = list(map(type, cells)).index(kind)
            advice = " A column must be one sequence of values." * hasattr(kind, "__len__")
            raise refusal(
                "data",
                f"column {name!r} has {cells[place]!r} at position {place}: "
                f"not a number or a label.{advice}",
            )
    if any(issubclass(kind, str) for kind in kinds):
        if any(isinstance(cell, str) and tidy(cell) for cell in cells):
            return _factor(name, cells, declared=False)
        cells = [None if isinstance(cell, str) else cell for cell in cells]
    if any(map(_marks_gap, kinds)):
        cells = [None if _marks_gap(type(cell)) else cell for cell in cells]
    narrow = next((kind for kind in (np.float16, np.float32) if kind in kinds), float)
    try:
        values = np.array(cells, dtype=float)
    except (OverflowError, ValueError):
        raise refusal("data", f"column {name!r} has a number that no float can hold") from None
    if all(issubclass(kind, Integral) for kind in kinds) and (abs(values) > 2**53).any():
        _require_digits(name, int(min(cells)), int(max(cells)))
    # The narrow type is kept, since it says how far its values were rounded.
    with np.errstate(over="ignore"):
        fits = narrow is not float and np.array_equal(values.astype(narrow), values, equal_nan=True)
    return Column(values.astype(narrow) if fits else values)


def _marks_gap(kind: type) -> bool:
    return kind.__name__ in ("NoneType", "NAType", "NaTType")


def _numbers(name: str, values: Array) -> Column:
    if values.dtype.kind in "iu" and len(values):
        _require_digits(name, int(values.min()), int(values.max()))
    return Column(values)


def _require_digits(name: str, low: int, high: int) -> None:
    if max(-low, high) > 2**53 and 0 < (high - low) * 10**9 < max(-low, high):
        raise refusal("data", f"column {name!r} varies only in its last digits: subtract {low}")


def _factor(name: str, cells: Any, declared: bool) -> Column:
    """The levels of a `declared` category are taken as they stand; text has to look like labels."""
    try:
        counts = Counter(cells)
    except TypeError as error:
        raise refusal("data", f"column {name!r} has a cell that is no label: {error}") from None
    level_of = {
        cell: cell if declared else tidy(str(cell))
        for cell in counts
        if not (
            _marks_gap(type(cell)) or cell != cell or (isinstance(cell, str) and not tidy(cell))
        )
    }
    levels: Counter[Any] = Counter()
    for cell, level in level_of.items():
        levels[level] += counts[cell]
    # A column of thousands of different texts shows its kind in the first of them.
    sample = dict(levels.most_common(10 * MAX_LEVELS))
    if not declared and (found := suspect(sample)):
        cell = next(cell for cell, level in level_of.items() if level == found[0])
        place = next(at for at, other in enumerate(cells) if other is cell)
        raise refusal(
            "data",
            f"column {name!r}, with {cell!r} at position {place}, {found[1]}; "
            "or, if these are all categories, give the column a categorical type",
        )
    if len(levels) > MAX_LEVELS:
        raise refusal(
            "data",
            f"column {name!r} has {len(levels)} levels; a factor may have at most {MAX_LEVELS}",
        )
    try:
        ordered = sorted(levels, key=lambda level: (isinstance(level, str), level))
    except TypeError:
        raise refusal(
            "data",
            f"column {name!r} has categories with no order, such as {next(iter(levels))!r}: "
            "convert them to text",
        ) from None
    codes = {cell: ordered.index(level) for cell, level in level_of.items()}
    values = np.array(list(map(codes.get, cells)), dtype=float)
    return Column(values, tuple(map(str, ordered)))
