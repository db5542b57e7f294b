"""Finds the named columns of a table, and the rows that are complete in all of them."""

from collections.abc import Iterable
from numbers import Integral
from typing import Any

import numpy as np

from adjr2._columns import Array, Column, read_column
from adjr2._numbers import refusal


def names_in(role: str, names: Iterable[str]) -> tuple[str, ...]:
    if isinstance(names, str):
        raise refusal(role, f"{role}={names!r} must be a list of column names, such as [{names!r}]")
    try:
        listed = tuple(names)
    except TypeError:
        listed = None
    if listed is None or not all(isinstance(name, str | Integral) for name in listed):
        raise refusal(role, f"{role} must be a list of column names, not of columns or of lists")
    return listed


def read_table(data: Any, names: tuple[str, ...]) -> tuple[list[Column], Array | None]:
    """The named columns, and a mask of the complete rows unless all are complete."""
    for name in names:
        if names.count(name) > 1:
            raise refusal("data", f"column {name!r} is named twice: each column can have one role")
    sources = {name: _look_up(data, name) for name in names}
    indexed = [name for name in names if hasattr(getattr(sources[name], "index", None), "equals")]
    for name in indexed[1:]:
        if not sources[name].index.equals(sources[indexed[0]].index):
            raise refusal(
                "data",
                f"columns {indexed[0]!r} and {name!r} have different indexes, so their rows may "
                "not match: put them in one DataFrame",
            )
    columns = [read_column(name, source) for name, source in sources.items()]
    rows, complete = len(columns[0].values), None
    for name, column in zip(names, columns, strict=True):
        if len(column.values) != rows:
            raise refusal(
                "data",
                f"columns must be of equal length: {names[0]!r} has {rows} rows "
                f"and {name!r} has {len(column.values)}",
            )
        present = np.isfinite(column.values)
        if not present.all():
            if (infinite := np.isinf(column.values)).any():
                raise refusal(
                    "data", f"column {name!r} has an infinite value at position {infinite.argmax()}"
                )
            if not present.any():
                raise refusal("data", f"column {name!r} is missing in every row")
            complete = present if complete is None else complete & present
    return columns, complete


def _look_up(data: Any, name: str) -> Any:
    kind = type(data).__name__
    unfinished = kind.endswith(("LazyFrame", "GroupBy"))
    if unfinished or isinstance(data, list | tuple | str) or not hasattr(data, "__getitem__"):
        raise refusal(
            "data", f"data must be a table in memory, indexed by column name; got a {kind}"
        )
    known = data.keys() if hasattr(data, "keys") else None
    if isinstance(data, np.ndarray):
        known = data.dtype.names or ()
    elif known is None:
        known = (
            data.column_names if hasattr(data, "column_names") else getattr(data, "columns", None)
        )
    if known is not None and name not in known:
        from difflib import get_close_matches  # Only this message needs it.

        spellings = {str(other).lower(): other for other in known}
        nearest = get_close_matches(str(name).lower(), spellings, n=1, cutoff=0.3)
        hint = (
            f"; the nearest is {spellings[nearest[0]]!r}"
            if nearest
            else f"; it has {list(known)[:20]}"
        )
        raise refusal("data", f"data has no column named {name!r}{hint}")
    try:
        return data[name]
    except (LookupError, TypeError):
        raise refusal("data", f"data, a {kind}, gives no column for the name {name!r}") from None
