"""The Python and the R that reproduce the page. A reader's text is only ever in a string."""

import csv
import io
import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from _tooling.apps.your_data.clipboard import for_spreadsheet
from _tooling.apps.your_data.model import Model
from _tooling.apps.your_data.reading.columns import Column
from _tooling.apps.your_data.reading.grid import as_text
from adjr2.labels import objection

_INLINE_CELLS, _WIDTH = 800, 80
_RESERVED = r"if|else|repeat|while|function|for|in|next|break|TRUE|FALSE|NULL|Inf|NaN|NA(_\w+)?"
_R_FUNCTIONS = """\
# Numbers are centred, which changes only the intercept: lm() can mistake a
# column with a large offset for a constant. It also stops at a factor that
# has one level on these rows, so a column that does not vary is left out.
fit <- function(predictors, rows) {
  varying <- Filter(function(x) length(unique(rows[[x]])) > 1, predictors)
  for (x in varying) {
    if (is.numeric(rows[[x]])) rows[[x]] <- rows[[x]] - mean(rows[[x]])
  }
  lm(reformulate(c("1", varying), response), rows)
}

# Both models use the rows that are complete in the larger one.
compare <- function(others, added) {
  rows <- na.omit(data[c(response, others, added)])
  rows[[response]] <- rows[[response]] - mean(rows[[response]])
  reduced <- fit(others, rows)
  full <- fit(c(others, added), rows)
  test <- anova(reduced, full)
  a <- summary(reduced)
  b <- summary(full)
  c(F = test$F[2], p = test$`Pr(>F)`[2], r2_change = b$r.squared - a$r.squared,
    adj_without = a$adj.r.squared, adj_with = b$adj.r.squared)
}"""


@dataclass
class Source:
    """A file for the code to read. Columns are found by name, so another file gives an error."""

    name: str
    separator: str
    headings: list[str]  # Of the columns that are used, as the file has them.
    gaps: list[str]
    is_download: bool


def used(model: Model) -> list[Column]:
    return sorted([model.response, *model.candidates], key=lambda column: column.index)


def source_for(model: Model, file: str, separator: str) -> Source | None:
    """None for a small table, which is written into the code. A file must need no mending."""
    columns = used(model)
    if len(columns) * len(model.dropped) <= _INLINE_CELLS:
        return None
    names = [column.name for column in columns]
    if file and separator and all(column.plain for column in columns):
        return Source(file, separator, names, gaps=["", "NA"], is_download=False)
    headings = list(map(for_spreadsheet, names))
    return Source(clean_name(model), ",", headings, gaps=[""], is_download=True)


def clean_name(model: Model) -> str:
    """It follows the contents, so that the code cannot read a download of an earlier reading."""
    checksum = 0
    for column in used(model):
        checksum = zlib.crc32(column.name.encode(), checksum)
        if column.role == "number":
            contents = column.values.tobytes()
        else:
            contents = repr(column.values.tolist()).encode()
        checksum = zlib.crc32(contents, checksum)
    return f"table-as-read-{checksum:08x}.csv"


def clean_csv(model: Model) -> str:
    columns = used(model)
    cells = [_written(column, "", _label_in_csv) for column in columns]
    names = [for_spreadsheet(column.name) for column in columns]
    text = io.StringIO()
    csv.writer(text).writerows([names, *zip(*cells, strict=True)])
    return text.getvalue()


def _label_in_csv(label: str) -> str:
    return label if label.isdigit() else for_spreadsheet(label)


def python(model: Model, source: Source | None, block: list[str], search: bool) -> str:
    columns = used(model)
    lines = []
    if source or any(map(_needs_declaring, columns)):
        lines.append("import pandas as pd\n")
    lines.append("import adjr2\n")
    if source:
        lines += _python_reading(source, columns)
    else:
        lines += ["data = {", *map(_python_column, columns), "}"]
    asked = "data, response=response"
    lines.append(f"response = {model.response.name!r}")
    lines.append(_wrapped("model = [", list(map(repr, model.names)), "]\n"))
    lines.append(f"print(adjr2.fit({asked}, predictors=model))")
    if model.names:
        lines.append(f"print(adjr2.drop_each({asked}, predictors=model))")
    if _could_be_added(model):
        lines.append(_wrapped("for name in [", list(map(repr, _could_be_added(model))), "]:"))
        lines.append(f"    print(adjr2.add_each({asked}, reduced=model, candidates=[name]))")
    if block:
        lines.append(_wrapped("block = [", list(map(repr, block)), "]"))
        lines.append("controls = [name for name in model if name not in block]")
        lines.append(f"print(adjr2.compare_data({asked}, reduced=controls, added=block))")
    if search:
        lines.append(f"print(adjr2.best_of_each_size({asked}, candidates=model))")
    return "\n".join(lines)


def _python_reading(source: Source, columns: list[Column]) -> list[str]:
    kinds = []
    renamed = []
    for heading, column in zip(source.headings, columns, strict=True):
        kind = "category" if column.role == "factor" else "float"
        kinds.append(f"{heading!r}: {kind!r}")
        if heading != column.name:
            renamed.append(f"{heading!r}: {column.name!r}")
    lines = [
        _wrapped("kinds = {", kinds, "}"),
        "data = pd.read_csv(",
        f"    {source.name!r}, sep={source.separator!r}, usecols=list(kinds), dtype=kinds,",
        f"    na_values={source.gaps!r}, keep_default_na=False,",
        ")",
    ]
    if renamed:
        lines.append(_wrapped("data = data.rename(columns={", renamed, "})"))
    return lines


def r(model: Model, source: Source | None, block: list[str]) -> str:
    columns = used(model)
    name_of = _r_names(columns)

    def vector(start: str, names: list[str]) -> str:
        return _wrapped(f"{start} <- c(", [f'"{name_of[name]}"' for name in names], ")")

    if source:
        gaps = ", ".join(map(_r_string, source.gaps))
        lines = [
            f"data <- read.csv({_r_string(source.name)}, sep = {_r_string(source.separator)},",
            f'  na.strings = c({gaps}), colClasses = "character", check.names = FALSE,',
            '  encoding = "UTF-8")',
            _wrapped("data <- data[c(", list(map(_r_heading, source.headings)), ")]"),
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
    lines += ["", _R_FUNCTIONS, "", "print(summary(fit(model, na.omit(data[c(response, model)]))))"]
    each = "print(t(sapply({}, function(x) compare(setdiff(model, x), x))))"
    if model.names:
        lines.append(each.format("model"))
    if _could_be_added(model):
        lines += [vector("left_out", _could_be_added(model)), each.format("left_out")]
    if block:
        lines += [vector("block", block), "print(compare(setdiff(model, block), block))"]
    return "\n".join(lines)


def _could_be_added(model: Model) -> list[str]:
    return [column.name for column in model.unticked if column.name in model.comparisons]


def _needs_declaring(column: Column) -> bool:
    """adjr2 refuses labels that look like numbers or slips, unless their type says category."""
    return column.role == "factor" and bool(objection(Counter(filter(None, column.values))))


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


def _r_heading(text: str) -> str:
    """In escapes, so that it matches the file's heading whatever R's locale is."""
    letters = (x if x.isascii() else f"\\U{{{ord(x):x}}}" for x in _r_string(text))
    return "".join(letters)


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
