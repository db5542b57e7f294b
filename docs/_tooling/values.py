"""The named values of an example: what its block gave to adjr2, got back and printed."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from decimal import Decimal
from numbers import Real
from typing import Any

import adjr2

# A printed number stays a Decimal, which remembers how many digits it had.
Value = float | Decimal | str | bool | None
Values = dict[str, Value]
AMBIGUOUS = "(more than one value)"

_VOCABULARY = {
    r"adj(usted|\.)? (r(²|2|-squared)|version|one\b)|r²\W+adjusted\)|r²-adjusted": "adj_r2",
    r"sample size": "n",
    r"\br(²|-squared)": "r2",
    r"\b(residual|error) sums? of squares|\brss\b": "sse",
    r"total sum of squares|\btss\b": "sst",
    r"total mean square": "mst",
    r"(residual )?mean squares?": "mse",
    r"residual standard error|\brse\b": "s",
    r"(residual )?degrees? of freedom|residual df": "df",
    r"\bp[- ]values?|(?<![\w-])p\b": "p_value",
    r"partial f\b": "f",
    r"\bt[- ](ratio|value|statistic)": "t",
    r"\b(reduced|smaller) model": "reduced",
    r"\b(full|larger) model": "full",
    r"probability": "chance",
    r"^[-−](?=\d)": "minus ",
    r"['’]s\b": "",
}


def slug(label: str) -> str:
    """One spelling for a name, however a page or a block words it."""
    label = " ".join(label.lower().split())
    for pattern, name in _VOCABULARY.items():
        label = re.sub(pattern, name, label)
    return "_".join(re.findall(r"[^\W_]+", label))


def of_call(function: str, arguments: Mapping[str, Any], result: Any) -> Values:
    given: Values = {
        name: float(value) for name, value in arguments.items() if isinstance(value, Real | Decimal)
    }
    if function in ("adjusted_r2", "chance_of_rise"):
        return given | {"adj_r2" if function == "adjusted_r2" else "chance": result}
    return given | of_result(result)


def of_result(result: Any) -> Values:
    if isinstance(result, dict) and "f_test" in result:
        return dict(result)
    if not isinstance(result, adjr2.Comparison | adjr2.Fit):
        return {}
    named: Values = {}
    for name, value in asdict(result).items():
        if isinstance(value, dict):
            named |= {slug(f"{name}_{term}"): number for term, number in value.items()}
        elif not isinstance(value, tuple):
            named[name] = value
    return named


def of_output(text: str) -> Values:
    """Read `name = value` and `name: value`, and tables whose columns are two spaces apart."""
    pairs: list[tuple[str, str]] = []
    header: list[str] = []
    for line in text.splitlines():
        cells = re.split(r"\s{2,}", line.strip())
        if found := re.findall(r"(?:^|, )([^=:,]+?) *[=:] +(.+?)(?=, [^=:,]+[=:<]|$)", line):
            pairs, header = pairs + found, []
        elif header and len(cells) > 1 and len(cells) - len(header) in (0, 1):
            columns = zip(header[::-1], cells[:0:-1], strict=False)
            pairs += [(f"{slug(cells[0])}_{slug(column)}", cell) for column, cell in columns]
        else:
            header = cells if line.strip() else []
    return merge({slug(name): _read(value.strip())} for name, value in pairs)


def merge(sources: Iterable[Values]) -> Values:
    """Pool values. A name that has two different ones cannot be used unqualified."""
    pooled: Values = {}
    for source in sources:
        for name, value in source.items():
            if pooled.get(name) is None:
                pooled[name] = value
            elif value is not None and not same(pooled[name], value):
                pooled[name] = AMBIGUOUS
    return pooled


def same(first: Value, second: Value) -> bool:
    """Equal, but for the last bits of a float and the rounding of a printed number."""
    if first is None or second is None or isinstance(first, str) or isinstance(second, str):
        return first == second
    room = slack(first) + slack(second) + 1e-11 * max(abs(float(first)), abs(float(second)), 0.01)
    return abs(float(first) - float(second)) <= room


def slack(value: Value) -> float:
    """Half a unit in the last printed place. Whole numbers are taken as exact."""
    places = int(value.as_tuple().exponent) if isinstance(value, Decimal) else 0
    return 10.0**places / 2 if places else 0.0


def _read(text: str) -> Value:
    if re.fullmatch(r"[-+]?\d[\d,]*(\.\d+)?(e[-+]\d+)?%?", text):
        number = Decimal(text.rstrip("%").replace(",", ""))
        return number.scaleb(-2) if text.endswith("%") else number
    return {"True": True, "False": False, "None": None}.get(text, text)
