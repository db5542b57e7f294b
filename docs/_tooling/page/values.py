"""The named values of a block: what it gave to adjr2, got back and printed."""

import difflib
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, cached_property
from numbers import Real
from typing import Any

from _tooling.common.numbers import read_number
from _tooling.page.numbers import NUMBER
from _tooling.page.vocabulary import QUANTITY_NAME, quantities_called

# One call's or one printed row's values, by name. A printed number stays a Decimal.
Values = dict[str, Any]

# The name of the value, for each function of adjr2 that returns a bare number.
_RETURNS = {"adjusted_r2": "adj_r2", "chance_of_rise": "chance", "power": "power", "press": "press"}

# Floats that agree to this share of their size differ by rounding error alone.
_FLOAT_TOLERANCE = 1e-10
# Near zero the tolerance stops shrinking, since a difference keeps the error of its terms.
_SMALLEST_SIZE = 0.01
# A printed 0.45 may be quoted as 0.4 or 0.5, but a printed 0.46 only as 0.5.
_JUST_UNDER_ONE = 0.999

_PRINTED_NUMBER = re.compile(f"[-+]?{NUMBER}%?")  # "-1,200.5"
_POSSESSIVE_OR_MODEL = re.compile(r"['’]s\b| model\b")  # The end of "full model's"
_LEADING_MINUS = re.compile(r"^[-−](?=\d)")  # The sign of "−2 ln L"
_WORD = re.compile(r"[^\W_]+")  # Letters and digits: "r2"
_COLUMN_GAP = re.compile(r"\s{2,}")
# Each half of "F = 0.83, p = 0.37".
_LABELLED_VALUE = re.compile(
    r"""
    (?: ^ | ,[ ] )
    (?P<label> [^=:,]+? ) [ ]* [=:] [ ]+
    (?P<value> .+? )
    (?= ,[ ] [^=:,]+ [=:<] | $ )    # up to the next label, or the end of the line
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Written:
    """A number as a page has it."""

    text: str
    roughly: bool = False  # Whether it follows "about" or ≈.

    @cached_property
    def value(self) -> float:
        return float(read_number(self.text))

    @cached_property
    def whole(self) -> bool:
        return not any(mark in self.text for mark in ".%e")

    @cached_property
    def size(self) -> "Written":
        """The number without its sign."""
        return Written(self.text.lstrip("-−–"), self.roughly)

    @property
    def is_percentage(self) -> bool:
        return "%" in self.text

    @cached_property
    def tolerance(self) -> float:
        """Half a unit of the last place. A lone digit is exact, unless it is said roughly."""
        number = read_number(self.text)
        if self.roughly and self.whole and number != 0:
            return _half_a_unit(number.normalize())  # "About 500" is to the nearest hundred.
        if len(self.size.text) == 1:
            return 0
        return _half_a_unit(number)

    def fits(self, value: Any) -> bool:
        """Whether this is the value, rounded. A Decimal is a printed value, rounded already."""
        tolerance = self.tolerance
        if isinstance(value, Decimal) and "." in str(value):
            rounding_error = _half_a_unit(value)
            if tolerance > rounding_error:
                tolerance += _JUST_UNDER_ONE * rounding_error
            else:
                tolerance = 0  # It vouches for no more digits than it has.
        distance = abs(self.value - float(value))
        return distance <= tolerance * (1 + 1e-9) or same(self.value, float(value))

    def fits_any(self, values: Iterable[Any]) -> bool:
        return any(self.fits(value) for value in values)


def _half_a_unit(number: Decimal) -> float:
    return 10.0 ** int(number.as_tuple().exponent) / 2


def same(first: float, second: float) -> bool:
    """Whether two floats are equal but for their last bits."""
    size = max(abs(first), abs(second), _SMALLEST_SIZE)
    return abs(first - second) <= _FLOAT_TOLERANCE * size


@cache
def slug(label: str, plain: bool = False) -> str:
    """A label as a name: "Full model's R²" is full_r2, or full_r² if it is kept `plain`."""
    if not plain:
        label = QUANTITY_NAME.sub(lambda words: quantities_called(words[0])[0], label)
        if label.endswith("adding it"):
            label = label.removesuffix("adding it") + "verdict"
    label = _LEADING_MINUS.sub("minus ", label.lower())
    label = _POSSESSIVE_OR_MODEL.sub("", label)
    return "_".join(_WORD.findall(label))


def nearest(name: str, names: Iterable[str]) -> str:
    """The few names that are most like a mistaken one, for a message."""
    return ", ".join(difflib.get_close_matches(name, list(names), n=4, cutoff=0))


def of_call(function: str, arguments: Mapping[str, Any], result: Any) -> dict[str, Values]:
    """The values of each result that a call gave: one under "", or a table's under its rows."""
    given = {
        name: float(value) for name, value in arguments.items() if isinstance(value, Real | Decimal)
    }
    rows = _rows(function, result)
    return {row: given | values for row, values in rows.items()}


def _rows(function: str, result: Any) -> dict[str, Values]:
    if function == "thresholds":
        return {"": {name: f for name, f in result.items() if f is not None}}
    if isinstance(result, Mapping):
        return {slug(str(name), plain=True): of_result(row) for name, row in result.items()}
    if isinstance(result, list):
        return {str(place): of_result(row) for place, row in enumerate(result)}
    if function in _RETURNS:
        return {"": {_RETURNS[function]: result}}
    return {"": of_result(result)}


def of_result(result: Any) -> Values:
    """The numbers and words in a result's fields. The entry t["walk"] is named t_walk."""
    named: Values = {}
    for field, value in getattr(result, "__dict__", {}).items():
        if isinstance(value, dict):
            for term, entry in value.items():
                named[slug(f"{field}_{term}", plain=True)] = entry
        else:
            named[field] = value
    return {name: value for name, value in named.items() if isinstance(value, Real | str)}


def of_cells(data: Any, variables: Mapping[str, Any]) -> Values:
    """If the data's first column names its rows: each cell, and each row's entry in a variable."""
    if not isinstance(data, dict):
        return {}
    rows = list(next(iter(data.values())))
    if not rows or not isinstance(rows[0], str):
        return {}
    cells: Values = {}
    for name, column in {**data, **variables}.items():
        if is_column(column) and len(column) == len(rows):
            for row, cell in zip(rows, column, strict=True):
                if isinstance(cell, Real):
                    cells[slug(f"{row} {name}")] = cell
    return cells


def is_column(value: Any) -> bool:
    """Whether it is a list, or an array of one dimension."""
    return isinstance(value, list) or getattr(value, "ndim", 0) == 1


def of_output(text: str) -> Values:
    """The values that are printed with a label. A label printed twice keeps its last value."""
    named: Values = {}
    for label, printed in _labelled_values(text):
        value = _read(printed.strip())
        named[slug(label, plain=True)] = value
        named[slug(label)] = value
    return named


def _labelled_values(text: str) -> Iterator[tuple[str, str]]:
    """Reads `label = value` and `label: value`, and tables whose columns are two spaces apart."""
    header: list[str] = []
    for line in text.splitlines():
        pairs = _LABELLED_VALUE.findall(line)
        cells = _COLUMN_GAP.split(line.strip())
        # The column of the rows' labels may have no head.
        fits_header = header and len(cells) - len(header) in (0, 1)
        if pairs or not line.strip():
            yield from pairs
            header = []
        elif fits_header and len(cells) > 1:
            row, *entries = cells
            for column, entry in zip(reversed(header), reversed(entries), strict=False):
                yield f"{row} {column}", entry
        else:
            header = cells


def _read(text: str) -> Any:
    if _PRINTED_NUMBER.fullmatch(text):
        return read_number(text)
    if text in ("True", "False"):
        return text == "True"
    return text
