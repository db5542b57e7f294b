"""The named values of a block: what it gave to adjr2, got back and printed."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from numbers import Real
from typing import Any

from _tooling.common.numbers import read_number
from _tooling.page.numbers import NUMBER
from _tooling.page.vocabulary import called, words_pattern

# One call's or one printed row's values, by name. A printed number stays a Decimal.
Values = dict[str, Any]

_RETURNS = {"adjusted_r2": "adj_r2", "chance_of_rise": "chance", "press": "press"}


@dataclass(frozen=True)
class Written:
    """A number as a page has it."""

    text: str
    roughly: bool = False

    @cached_property
    def value(self) -> float:
        return float(read_number(self.text))

    @cached_property
    def whole(self) -> bool:
        return not re.search("[.%e]", self.text)

    @cached_property
    def room(self) -> float:
        """Half of the last place. A lone digit is exact, unless it is said roughly."""
        number, rough = read_number(self.text), self.roughly and self.whole and self.value
        exact = len(self.text.lstrip("-−")) == 1 and not rough
        return 0 if exact else _half(number.normalize() if rough else number)

    def fits(self, value: Any) -> bool:
        """A printed value was rounded once already, and vouches for no more digits than it has."""
        slack = _half(value) if isinstance(value, Decimal) and "." in str(value) else 0
        room = self.room + 0.999 * slack if self.room > slack else 0
        return abs(self.value - float(value)) <= room * (1 + 1e-9) or same(self.value, float(value))


def _half(number: Decimal) -> float:
    return 10.0 ** int(number.as_tuple().exponent) / 2


def slug(label: str, plain: bool = False) -> str:
    """One spelling for a name, however a page or a block words it, unless kept `plain`."""
    if not plain:
        label = words_pattern().sub(lambda words: called(words[0])[0], label)
        label = re.sub("adding it$", "verdict", label)
    label = re.sub(r"['’]s\b| model\b", "", re.sub(r"^[-−](?=\d)", "minus ", label.lower()))
    return "_".join(re.findall(r"[^\W_]+", label))


def of_call(function: str, arguments: Mapping[str, Any], result: Any) -> dict[str, Values]:
    """The values of each result that a call gave: one, or those of a table's rows by name."""
    given = {name: float(v) for name, v in arguments.items() if isinstance(v, Real | Decimal)}
    if function == "thresholds":
        return {"": given | {name: bar for name, bar in result.items() if bar is not None}}
    if isinstance(result, Mapping | list):
        rows = result.items() if isinstance(result, Mapping) else enumerate(result)
        return {slug(str(name), plain=True): given | of_result(row) for name, row in rows}
    returned = {_RETURNS[function]: result} if function in _RETURNS else of_result(result)
    return {"": given | returned}


def of_result(result: Any) -> Values:
    named: Values = {}
    for name, value in getattr(result, "__dict__", {}).items():
        if isinstance(value, dict):
            named |= {slug(f"{name}_{term}", plain=True): v for term, v in value.items()}
        else:
            named[name] = value
    return {name: v for name, v in named.items() if isinstance(v, Real | str)}


def of_cells(data: Any, variables: Mapping[str, Any]) -> Values:
    """If the data's first column names its rows: each cell, and each row's entry in a variable."""
    rows = list(next(iter(data.values()))) if isinstance(data, dict) else []
    columns = data | variables if rows and isinstance(rows[0], str) else {}
    return {
        slug(f"{row} {name}"): cell
        for name, column in columns.items()
        if (isinstance(column, list) or getattr(column, "ndim", 0) == 1)
        and len(column) == len(rows)
        for row, cell in zip(rows, column, strict=True)
        if isinstance(cell, Real)
    }


def of_output(text: str) -> Values:
    """Read `name = value` and `name: value`, and tables whose columns are two spaces apart.

    A name printed twice keeps its last value.
    """
    pairs: list[tuple[str, str]] = []
    header: list[str] = []
    for line in text.splitlines():
        cells = re.split(r"\s{2,}", line.strip())
        if found := re.findall(r"(?:^|, )([^=:,]+?) *[=:] +(.+?)(?=, [^=:,]+[=:<]|$)", line):
            pairs, header = pairs + found, []
        elif header and len(cells) > 1 and len(cells) - len(header) in (0, 1):
            columns = zip(header[::-1], cells[:0:-1], strict=False)
            pairs += [(f"{cells[0]} {column}", cell) for column, cell in columns]
        else:
            header = cells if line.strip() else []
    return {slug(name, plain): _read(v.strip()) for name, v in pairs for plain in (True, False)}


def same(first: float, second: float) -> bool:
    """Equal, but for the last bits of a float."""
    return abs(first - second) <= 1e-10 * max(abs(first), abs(second), 0.01)


def _read(text: str) -> Any:
    if re.fullmatch(f"[-+]?{NUMBER}%?", text):
        return read_number(text)
    return {"True": True, "False": False}.get(text, text)
