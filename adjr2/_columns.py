"""From a table as the caller has it to columns of numbers or of category codes."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

MAX_LEVELS = 100
EPSILON = float(np.finfo(float).eps)

# Generous on purpose: "3,5", "$1 200", "(4.5)", "12%" and "<0.1" are all numbers gone astray.
_NUMBER_AS_TEXT = re.compile(r"[-+−–(<>$€£¥\s]*[.,]?\d[\d.,'’\s]*([eE][-+−]?\d+)?[%)$€£¥\s]*")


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
    if isinstance(names, str) or not isinstance(names, Iterable):
        raise ValueError(f"{role}={names!r} must be a list of column names, such as [{names!r}]")
    return tuple(names)


def read_table(data: Any, names: tuple[str, ...]) -> tuple[list[Column], Array | None]:
    """The named columns, and a mask of the complete rows unless all are complete."""
    for name in names:
        if names.count(name) > 1:
            raise ValueError(f"column {name!r} is named twice: each column can have one role")
    columns = [_read(name, _look_up(data, name)) for name in names]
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
            complete = present if complete is None else complete & present
    return columns, complete


def _look_up(data: Any, name: str) -> Any:
    if isinstance(data, list | tuple | str) or not hasattr(data, "__getitem__"):
        raise ValueError(f"data must be indexed by column name; got a {type(data).__name__}")
    known = getattr(data, "columns", data.keys() if hasattr(data, "keys") else None)
    if isinstance(data, np.ndarray):
        known = data.dtype.names or ()
    if known is not None and name not in known:
        from difflib import get_close_matches  # Only this message needs it.

        spellings = {str(other).lower(): other for other in known}
        nearest = get_close_matches(str(name).lower(), spellings, n=1, cutoff=0)
        hint = f"; the nearest is {spellings[nearest[0]]!r}" if nearest else ""
        raise ValueError(f"data has no column named {name!r}{hint}")
    return data[name]


def _read(name: str, source: Any) -> Column:
    # Through objects, or numpy would turn ["a", nan] into the text "nan" and drop a mask.
    if hasattr(source, "mask") and isinstance(source, np.ndarray):
        source = source.tolist()
    values = np.asarray(source, dtype=object if isinstance(source, list | tuple) else None)
    if values.ndim != 1:
        raise ValueError(f"column {name!r} must be one sequence of values; got {values.ndim} axes")
    declared = type(getattr(source, "dtype", None)).__name__.startswith(("Categ", "Enum"))
    if values.dtype.kind in "fiub" and not declared:
        return Column(values)
    if values.dtype.kind in "mMc":
        raise ValueError(f"column {name!r} holds {values.dtype}: convert it to real numbers")
    cells = [None if _is_missing(cell) else cell for cell in values.tolist()]
    if declared:
        return _factor(name, cells)
    kinds = set(map(type, cells)) - {type(None)}
    if all(issubclass(kind, Real | Decimal | np.bool_) for kind in kinds):
        return Column(np.array(cells, dtype=float))
    _refuse_all_but_labels(name, cells)
    return _factor(name, [cell and cell.strip() for cell in cells])


def _is_missing(cell: Any) -> bool:
    if isinstance(cell, str):
        return not cell.strip()
    if isinstance(cell, Real | Decimal):
        return bool(cell != cell)
    return cell is None or type(cell).__name__ in ("NAType", "NaTType")


def _refuse_all_but_labels(name: str, cells: list[Any]) -> None:
    for position, cell in enumerate(cells):
        if not isinstance(cell, str | Real | Decimal | None):
            raise ValueError(
                f"column {name!r} has {cell!r} at position {position}: not a number or a label"
            )
    distinct = [cell for cell in dict.fromkeys(cells) if cell is not None]
    texts = [cell for cell in distinct if isinstance(cell, str)]
    labels = [text for text in texts if not _NUMBER_AS_TEXT.fullmatch(text)]
    if len(labels) < len(distinct):
        culprit = (labels or [text for text in texts if "," in text] or texts)[0]
        raise ValueError(
            f"column {name!r} holds numbers, but {culprit!r} at position {cells.index(culprit)} "
            "is text. Convert the column to numbers, with None for a missing value; or, if "
            "these are categories, give it a categorical type or labels that are not numbers"
        )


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
