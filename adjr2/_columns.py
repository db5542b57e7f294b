"""From a table as the caller has it to columns of numbers or of category codes."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from adjr2._labels import require_labels

Array = NDArray[Any]

MAX_LEVELS = 100
EPSILON = float(np.finfo(float).eps)


@dataclass(frozen=True)
class Column:
    """Numbers or, if there are `levels`, positions in them. NaN marks a missing value."""

    values: Array
    levels: tuple[str, ...] | None = None

    @property
    def precision(self) -> float:
        kind = self.values.dtype
        return max(float(np.finfo(kind).eps), EPSILON) if kind.kind == "f" else EPSILON


def names_in(role: str, names: Iterable[str]) -> tuple[str, ...]:
    if isinstance(names, str):
        raise ValueError(f"{role}={names!r} must be a list of column names, such as [{names!r}]")
    listed = tuple(names) if isinstance(names, Iterable) else None
    if listed is None or not all(isinstance(name, str | Integral) for name in listed):
        raise ValueError(f"{role} must be a list of column names, not of columns or of lists")
    return listed


def read_table(data: Any, names: tuple[str, ...]) -> tuple[list[Column], Array | None]:
    """The named columns, and a mask of the complete rows unless all are complete."""
    for name in names:
        if names.count(name) > 1:
            raise ValueError(f"column {name!r} is named twice: each column can have one role")
    sources = {name: _look_up(data, name) for name in names}
    indexed = [name for name in names if hasattr(getattr(sources[name], "index", None), "equals")]
    for name in indexed[1:]:
        if not sources[name].index.equals(sources[indexed[0]].index):
            raise ValueError(
                f"columns {indexed[0]!r} and {name!r} have different indexes, so their rows may "
                "not match: put them in one DataFrame"
            )
    columns = [_read(name, source) for name, source in sources.items()]
    rows, complete = len(columns[0].values), None
    for name, column in zip(names, columns, strict=True):
        if len(column.values) != rows:
            raise ValueError(
                f"columns must be of equal length: {names[0]!r} has {rows} rows "
                f"and {name!r} has {len(column.values)}"
            )
        present = np.isfinite(column.values)
        if not present.all():
            if (infinite := np.isinf(column.values)).any():
                raise ValueError(
                    f"column {name!r} has an infinite value at position {infinite.argmax()}"
                )
            if not present.any():
                raise ValueError(f"column {name!r} is missing in every row")
            complete = present if complete is None else complete & present
    return columns, complete


def _look_up(data: Any, name: str) -> Any:
    kind = type(data).__name__
    unfinished = kind.endswith(("LazyFrame", "GroupBy"))
    if unfinished or isinstance(data, list | tuple | str) or not hasattr(data, "__getitem__"):
        raise ValueError(f"data must be a table in memory, indexed by column name; got a {kind}")
    known = getattr(data, "columns", data.keys() if hasattr(data, "keys") else None)
    if isinstance(data, np.ndarray):
        known = data.dtype.names or ()
    if known is not None and name not in known:
        from difflib import get_close_matches  # Only this message needs it.

        spellings = {str(other).lower(): other for other in known}
        nearest = get_close_matches(str(name).lower(), spellings, n=1, cutoff=0.3)
        hint = (
            f"; the nearest is {spellings[nearest[0]]!r}"
            if nearest
            else f"; it has {list(known)[:20]}"
        )
        raise ValueError(f"data has no column named {name!r}{hint}")
    return data[name]


def _read(name: str, source: Any) -> Column:
    # Through objects, or numpy would turn ["a", nan] into the text "nan" and drop a mask.
    if hasattr(source, "mask") and isinstance(source, np.ndarray):
        source = source.tolist()
    values = np.asarray(source, dtype=object if isinstance(source, list | tuple) else None)
    if values.ndim != 1:
        cause = "Do two columns share this name?" if values.ndim else "Pass it as a list."
        raise ValueError(f"column {name!r} must be one sequence of values. {cause}")
    declared = type(getattr(source, "dtype", None)).__name__.startswith(("Categ", "Enum"))
    if values.dtype.kind in "fiub" and not declared:
        if values.dtype.kind in "iu" and len(values):
            low, high = int(values.min()), int(values.max())
            if max(-low, high) > 2**53 and 0 < (high - low) * 10**9 < max(-low, high):
                raise ValueError(f"column {name!r} varies only in its last digits: subtract {low}")
        return Column(values)
    if values.dtype.kind in "mMc":
        raise ValueError(f"column {name!r} holds {values.dtype}: convert it to real numbers")
    cells = [None if _is_missing(cell) else cell for cell in values.tolist()]
    if declared:
        return _factor(name, cells)
    kinds = set(map(type, cells)) - {type(None)}
    if all(issubclass(kind, Real | Decimal | np.bool_) for kind in kinds):
        return Column(np.array(cells, dtype=float))
    require_labels(name, cells)
    return _factor(name, [cell and cell.strip() for cell in cells])


def _is_missing(cell: Any) -> bool:
    if isinstance(cell, str):
        return not cell.strip()
    if isinstance(cell, Real | Decimal):
        return bool(cell != cell)
    return cell is None or type(cell).__name__ in ("NAType", "NaTType")


def _factor(name: str, cells: list[Any]) -> Column:
    levels = set(cells) - {None}
    if len(levels) > MAX_LEVELS:
        raise ValueError(
            f"column {name!r} has {len(levels)} levels; a factor may have at most {MAX_LEVELS}"
        )
    ordered = sorted(levels, key=lambda level: (isinstance(level, str), level))
    codes = {level: code for code, level in enumerate(ordered)}
    values = np.array([codes.get(cell) for cell in cells], dtype=float)
    return Column(values, tuple(map(str, ordered)))
