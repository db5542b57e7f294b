"""Finds the named columns of a table, and the rows that are complete in all of them."""

from collections.abc import Iterable
from itertools import pairwise
from numbers import Integral
from typing import Any

import numpy as np

from adjr2._columns import Array, Column, bad_column, read_column
from adjr2._numbers import impossible, refusal

Columns = Iterable[str]  # Their names, as a caller lists them.
Names = tuple[str, ...]


def names_in(role: str, names: Columns, least: int = 0) -> Names:
    if isinstance(names, str):
        raise impossible(role, repr(names), f"must be a list of column names, such as [{names!r}]")
    listed = tuple(names) if np.iterable(names) else None
    if listed is None or not all(isinstance(name, (str, Integral)) for name in listed):
        raise refusal(role, f"{role} must be a list of column names, not of columns or of lists")
    if len(listed) < least:
        raise impossible(role, [], "must name at least one column")
    return listed


def read_table(data: Any, names: Names) -> tuple[list[Column], Array]:
    """The named columns, and a mask of the complete rows."""
    if len(set(names)) < len(names):
        raise bad_column(max(names, key=names.count), "is named twice: each can have one role")
    sources = _look_up(data, names)
    indexes = {x: s.index for x, s in sources.items() if hasattr(getattr(s, "index", 0), "equals")}
    for (first, index), (second, other) in pairwise(indexes.items()):
        if not index.equals(other):
            cause = "have different indexes, so their rows may not match: put them in one DataFrame"
            raise refusal("data", f"columns {first!r} and {second!r} {cause}")
    columns = [read_column(name, source) for name, source in sources.items()]
    complete = np.ones(rows := len(columns[0].values), bool)
    for name, (values, _, _) in zip(names, columns, strict=True):
        if len(values) != rows:
            lengths = f"{names[0]!r} has {rows} rows and {name!r} has {len(values)}"
            raise refusal("data", f"columns must be of equal length: {lengths}")
        if np.count_nonzero(present := np.isfinite(values)) < rows:
            if (infinite := np.isinf(values)).any():
                raise bad_column(name, f"has an infinite value at position {infinite.argmax()}")
            if not present.any():
                raise bad_column(name, "is missing in every row")
            complete &= present
    return columns, complete


def _look_up(data: Any, names: Names) -> dict[str, Any]:
    kind = type(data).__name__
    unfinished = kind.endswith(("LazyFrame", "GroupBy"))
    if unfinished or isinstance(data, (list, tuple, str)) or not hasattr(data, "__getitem__"):
        wanted = "a table in memory, indexed by column name"
        raise refusal("data", f"data must be {wanted}; got a {kind}")
    if isinstance(data, np.ndarray):
        known: Any = data.dtype.names or ()
    elif hasattr(data, "keys"):
        known = data.keys()
    else:
        known = getattr(data, "column_names" if hasattr(data, "column_names") else "columns", names)
    for name in (name for name in names if name not in known):
        from difflib import get_close_matches  # Only this message needs it.

        spellings = {str(other).lower(): other for other in known}
        near = get_close_matches(str(name).lower(), spellings, n=1, cutoff=0.3)
        hint = f"the nearest is {spellings[near[0]]!r}" if near else f"it has {list(known)[:20]}"
        raise refusal("data", f"data has no column named {name!r}; {hint}")
    try:
        return {name: data[name] for name in names}
    except (LookupError, TypeError) as error:
        raise refusal("data", f"data, a {kind}, gives no column for a name: {error}") from None
