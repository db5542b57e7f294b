"""Finds the named columns of a table, and the rows that are complete in all of them."""

from collections import Counter
from collections.abc import Collection, Iterable
from itertools import pairwise
from numbers import Integral
from typing import Any

import numpy as np

from adjr2._columns import Array, Column, bad_column
from adjr2.errors import InputError, impossible

Columns = Iterable[str]  # Their names, as a caller lists them.
Names = tuple[str, ...]

# How alike, from 0 to 1, a column's name must be to an unknown name to be suggested for it. This is
# low because even a poor guess shows how the table spells its names.
_LEAST_LIKENESS = 0.3
_NAMES_SHOWN = 20  # A message stays readable, however wide the table.


def is_name(name: object) -> bool:
    """Whether this can name a column. pandas numbers the columns that were given no names."""
    return isinstance(name, (str, Integral))


def names_in(argument: str, names: Columns, allow_empty: bool = True) -> Names:
    """The column names that a caller gave for `argument`, once they are known to be names."""
    if isinstance(names, str):
        # A product is a kind of text too, but its text alone would not do.
        item = "product(…)" if hasattr(names, "variables") else repr(names)
        condition = f"must be a list of column names, such as [{item}]"
        raise impossible(argument, repr(names), condition)
    not_names = f"{argument} must be a list of column names, not of columns or of lists"
    if not np.iterable(names):
        raise InputError(argument, not_names)
    listed = tuple(names)
    if not all(map(is_name, listed)):
        raise InputError(argument, not_names)
    if not listed and not allow_empty:
        raise impossible(argument, [], "must name at least one column")
    return listed


def without(names: Names, unwanted: Names) -> Names:
    """The names that are not among `unwanted`, in their order."""
    return tuple(name for name in names if name not in unwanted)


def most_repeated(names: Collection[str]) -> str | None:
    """The name that occurs most often, or None if all are different."""
    if len(set(names)) == len(names):
        return None
    counts = Counter(names)
    return max(counts, key=lambda name: counts[name])


def look_up(data: Any, names: Names) -> dict[str, Any]:
    """The named columns, each as the table holds it."""
    repeated = most_repeated(names)
    if repeated is not None:
        raise bad_column(repeated, "is named twice: each can have one role")
    _require_table(data)
    available = _column_names(data)
    if available is not None:
        for name in names:
            if name not in available:
                raise _no_such_column(name, available)
    try:
        sources = {name: data[name] for name in names}
    except (LookupError, TypeError) as error:
        kind = type(data).__name__
        raise InputError("data", f"data, a {kind}, gives no column for a name: {error}") from None
    _require_one_index(sources)
    return sources


def count_rows(data: Any) -> int:
    """The length of a table's first column, for a model that names no column of its own."""
    _require_table(data)
    available = _column_names(data)
    if available is None or len(available) == 0:
        raise InputError(
            "data", "data must list at least one column, so that its rows can be counted"
        )
    first = next(iter(available))
    if not np.iterable(data[first]):
        raise bad_column(first, "must be one sequence of values. Pass it as a list.")
    return len(data[first])


def complete_rows(columns: dict[str, Column], allow_all_missing: bool = False) -> Array:
    """A mask of the rows that have a value in every one of these columns."""
    first = next(iter(columns))
    length = len(columns[first].values)
    complete = np.ones(length, bool)
    for name, column in columns.items():
        if len(column.values) != length:
            lengths = f"{first!r} has {length} rows and {name!r} has {len(column.values)}"
            raise InputError("data", f"columns must be of equal length: {lengths}")
        present = np.isfinite(column.values)
        if np.count_nonzero(present) == length:
            continue
        infinite = np.isinf(column.values)
        if infinite.any():
            raise bad_column(name, f"has an infinite value at position {infinite.argmax()}")
        if not present.any() and not allow_all_missing:
            raise bad_column(name, "is missing in every row")
        complete &= present
    return complete


def index_of(source: Any) -> Any:
    """The index of a pandas Series, or None for any other kind of column."""
    # The type is asked first, since polars is slow to say that a column lacks an attribute.
    if hasattr(type(source), "index") and hasattr(source.index, "equals"):
        return source.index
    return None  # A list has an `index` too, but that is a method.


def _require_table(data: Any) -> None:
    kind = type(data).__name__
    is_query = kind.endswith(("LazyFrame", "GroupBy"))
    is_sequence = isinstance(data, (list, tuple, str))
    if is_query or is_sequence or not hasattr(data, "__getitem__"):
        wanted = "a table in memory, indexed by column name"
        raise InputError("data", f"data must be {wanted}; got a {kind}")


def _column_names(data: Any) -> Any:
    """The names of all the table's columns, or None if it does not list them."""
    if isinstance(data, np.ndarray):
        if data.dtype.names is None:
            return ()
        return data.dtype.names
    if hasattr(data, "keys"):  # A dict, or pandas.
        return data.keys()
    if hasattr(data, "column_names"):  # Arrow, whose `columns` are the values themselves.
        return data.column_names
    return getattr(data, "columns", None)


def _no_such_column(name: str, available: Any) -> InputError:
    from difflib import get_close_matches  # It is slow to load, and only this message needs it.

    by_lower_case = {str(other).lower(): other for other in available}
    matches = get_close_matches(str(name).lower(), by_lower_case, n=1, cutoff=_LEAST_LIKENESS)
    variables = str(name).split(":")
    if len(variables) == 2 and all(variable in available for variable in variables):
        hint = f"for a product, write product({variables[0]!r}, {variables[1]!r}) in a plain list"
    elif matches:
        hint = f"the nearest is {by_lower_case[matches[0]]!r}"
    else:
        hint = f"it has {list(available)[:_NAMES_SHOWN]}"
    return InputError("data", f"data has no column named {name!r}; {hint}")


def _require_one_index(sources: dict[str, Any]) -> None:
    """Rows are matched by position, which is safe for pandas Series only if they share an index."""
    indexes = {}
    for name, source in sources.items():
        index = index_of(source)
        if index is not None:
            indexes[name] = index
    for first, second in pairwise(indexes):
        if not indexes[first].equals(indexes[second]):
            cause = "have different indexes, so their rows may not match: put them in one DataFrame"
            raise InputError("data", f"columns {first!r} and {second!r} {cause}")
