"""The Python and the R that reproduce the page. A reader's text is only ever in a string."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from adjr2._labels import suspect

from .answer import for_spreadsheet
from .columns import Column
from .grid import as_text
from .model import Model

CLEAN_FILE = "table-as-read.csv"
_INLINE_CELLS, _WIDTH = 800, 80
_RESERVED = r"if|else|repeat|while|function|for|in|next|break|TRUE|FALSE|NULL|Inf|NaN|NA(_\w+)?"
_R_COMPARE = """\
# Both models use the rows that are complete in the larger one.
compare <- function(others, added) {
  rows <- na.omit(data[c(response, others, added)])
  reduced <- lm(reformulate(c("1", others), response), rows)
  full <- lm(reformulate(c(others, added), response), rows)
  test <- anova(reduced, full)
  a <- summary(reduced)
  b <- summary(full)
  c(F = test$F[2], p = test$`Pr(>F)`[2], r2_change = b$r.squared - a$r.squared,
    adj_without = a$adj.r.squared, adj_with = b$adj.r.squared)
}"""


@dataclass
class Source:
    """A file for the code to read, and where the columns are in it."""

    name: str
    separator: str
    places: list[int]
    gaps: list[str]


def used(model: Model) -> list[Column]:
    return sorted([model.response, *model.candidates], key=lambda column: column.index)


def source_for(model: Model, file: str, separator: str) -> Source | None:
    """None for a small table, which is written into the code. A file must need no mending."""
    columns = used(model)
    if len(columns) * len(model.dropped) <= _INLINE_CELLS:
        return None
    if file and separator and all(column.plain for column in columns):
        return Source(file, separator, [column.index for column in columns], ["", "NA"])
    return Source(CLEAN_FILE, ",", list(range(len(columns))), [""])


def clean_csv(model: Model) -> str:
    columns, text = used(model), io.StringIO()
    cells = [_written(c, "", lambda x: x if x.isdigit() else for_spreadsheet(x)) for c in columns]
    names = [for_spreadsheet(column.name) for column in columns]
    csv.writer(text).writerows([names, *zip(*cells, strict=True)])
    return text.getvalue()


def python(model: Model, source: Source | None, block: list[str], search: bool) -> str:
    columns = used(model)
    if source:
        kinds = [f"{c.name!r}: 'category'" for c in columns if c.role == "factor"]
        reading = [
            f"data = pd.read_csv(\n    {source.name!r}, sep={source.separator!r}, header=0,",
            _wrapped("    usecols=[", list(map(str, source.places)), "],"),
            _wrapped("    names=[", [repr(column.name) for column in columns], "],"),
            *[_wrapped("    dtype={", kinds, "},")] * bool(kinds),
            f"    na_values={source.gaps!r}, keep_default_na=False,\n)",
        ]
    else:
        reading = ["data = {", *map(_python_column, columns), "}"]
    pandas = source or any(map(_needs_declaring, columns))
    asked = "data, response=response"
    lines = ["import pandas as pd\n"] * bool(pandas) + ["import adjr2\n", *reading]
    lines += [f"response = {model.response.name!r}"]
    lines += [_wrapped("model = [", list(map(repr, model.names)), "]\n")]
    lines += [f"print(adjr2.fit({asked}, predictors=model))"]
    lines += [f"print(adjr2.drop_each({asked}, predictors=model))"] * bool(model.names)
    if names := [repr(c.name) for c in model.unticked if c.name in model.comparisons]:
        lines += [_wrapped("for name in [", names, "]:")]
        lines += [f"    print(adjr2.add_each({asked}, reduced=model, candidates=[name]))"]
    if block:
        lines += [_wrapped("block = [", list(map(repr, block)), "]")]
        lines += ["controls = [name for name in model if name not in block]"]
        lines += [f"print(adjr2.compare_data({asked}, reduced=controls, added=block))"]
    lines += [f"print(adjr2.best_of_each_size({asked}, candidates=model))"] * search
    return "\n".join(lines)


def r(model: Model, source: Source | None, block: list[str]) -> str:
    columns = used(model)
    name_of = _r_names(columns)

    def vector(start: str, names: list[str]) -> str:
        return _wrapped(f"{start} <- c(", [f'"{name_of[name]}"' for name in names], ")")

    if source:
        gaps = ", ".join(map(_r_string, source.gaps))
        lines = [
            f"data <- read.csv({_r_string(source.name)}, sep = {_r_string(source.separator)},",
            f'  na.strings = c({gaps}), colClasses = "character", check.names = FALSE)',
            _wrapped("data <- data[c(", [str(place + 1) for place in source.places], ")]"),
            vector("names(data)", list(name_of)),
            vector("numbers", [column.name for column in columns if column.role == "number"]),
            "data[numbers] <- lapply(data[numbers], as.numeric)",
        ]
    else:
        items = [
            _wrapped(f"  {name_of[c.name]} = c(", _written(c, "NA", _r_string), ")")
            for c in columns
        ]
        lines = ["data <- data.frame(", ",\n".join(items), ")"]
    lines += [f'response <- "{name_of[model.response.name]}"', vector("model", model.names)]
    lines += ["", _R_COMPARE, "", 'print(summary(lm(reformulate(c("1", model), response), data)))']
    each = "print(t(sapply({}, function(x) compare(setdiff(model, x), x))))"
    lines += [each.format("model")] * bool(model.names)
    if names := [column.name for column in model.unticked if column.name in model.comparisons]:
        lines += [vector("left_out", names), each.format("left_out")]
    if block:
        lines += [vector("block", block), "print(compare(setdiff(model, block), block))"]
    return "\n".join(lines)


def _needs_declaring(column: Column) -> bool:
    """adjr2 refuses labels that look like numbers or slips, unless their type says category."""
    return column.role == "factor" and bool(suspect(Counter(filter(None, column.values))))


def _python_column(column: Column) -> str:
    start, end = ("pd.Categorical([", "]),") if _needs_declaring(column) else ("[", "],")
    return _wrapped(f"    {column.name!r}: {start}", _written(column, "None", repr), end)


def _written(column: Column, gap: str, literal: Callable[[str], str]) -> list[str]:
    if column.role == "number":
        return [gap if value != value else as_text(value) for value in column.values.tolist()]
    spelling = {None: gap} | {level: literal(level) for level in column.levels}
    return [spelling[label] for label in column.values]


def _wrapped(start: str, items: list[str], end: str) -> str:
    """Lines break between items only, never inside a literal."""
    lines, indent = [start], " " * (len(start) - len(start.lstrip()) + 4)
    for at, item in enumerate(items, 1):
        if at > 1 and len(lines[-1]) + len(item) > _WIDTH:
            lines[-1:] = [lines[-1].rstrip(), indent]
        lines[-1] += item + ", " * (at < len(items))
    return "\n".join(lines) + end


def _r_string(text: str) -> str:
    escapes = {'"': '\\"', "\\": "\\\\", "\t": "\\t"}
    letters = (escapes.get(x, x if x.isprintable() else f"\\U{{{ord(x):x}}}") for x in text)
    return f'"{"".join(letters)}"'


def _r_names(columns: list[Column]) -> dict[str, str]:
    """A name in a formula is code, so each is made a plain identifier."""
    names: dict[str, str] = {}
    for column in columns:
        plain = unicodedata.normalize("NFKD", column.name).encode("ascii", "ignore").decode()
        name = re.sub(r"\W+", "_", plain).strip("_")[:40] or f"column_{column.index + 1}"
        if not name[0].isalpha() or re.fullmatch(f"{_RESERVED}|stringsAsFactors", name):
            name = f"x_{name}"
        while name in names.values():
            name += f"_{column.index + 1}"
        names[column.name] = name
    return names
