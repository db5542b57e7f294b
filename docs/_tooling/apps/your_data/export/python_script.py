"""The Python that reproduces the page. `repr` makes a literal of each text of the reader's."""

from collections import Counter
from dataclasses import dataclass

from _tooling.apps.your_data.export.data_file import DataFile, written_values
from _tooling.apps.your_data.export.script import Analysis, Log, render_script, shared_values
from _tooling.apps.your_data.reading.columns import Column
from _tooling.apps.your_data.terms import Term
from adjr2.labels import objection


@dataclass(frozen=True)
class WrittenColumn:
    """A column that is written into the script, in literals."""

    name: str
    values: list[str]
    is_categorical: bool


@dataclass(frozen=True)
class ReadCsv:
    """How pandas is to read a file, in literals."""

    name: str
    separator: str
    missing_marks: str
    kinds: list[str]  # Items of a dict, from a heading to its dtype.
    renamed: list[str]  # Items of a dict, from a heading to the name that the page shows.


def python_script(analysis: Analysis) -> str:
    model = analysis.decision.model
    file = None
    columns = []
    if analysis.file:
        file = _read_csv(analysis.file, model.columns)
    else:
        columns = [_written_column(column) for column in model.columns]
    logged = [variable for variable in model.variables if variable.is_log]
    return render_script(
        "apps/your_data/templates/script.py.jinja",
        needs_pandas=file is not None or any(column.is_categorical for column in columns),
        file=file,
        coded=[repr(column.name) for column in model.columns if column.is_coded],
        columns=columns,
        response=repr(model.response.name),
        logs=[Log(repr(variable.name), of=repr(variable.column.name)) for variable in logged],
        **shared_values(analysis, _written_term, first_position=0),
    )


def _written_term(term: Term) -> str:
    names = ", ".join(repr(variable.name) for variable in term.variables)
    return f"adjr2.product({names})" if term.is_product else names


def _read_csv(file: DataFile, columns: list[Column]) -> ReadCsv:
    kinds = []
    renamed = []
    for heading, column in zip(file.headings, columns, strict=True):
        kind = "category" if column.role == "factor" and not column.is_coded else "float"
        kinds.append(f"{heading!r}: {kind!r}")
        if heading != column.name:
            renamed.append(f"{heading!r}: {column.name!r}")
    return ReadCsv(
        name=repr(file.name),
        separator=repr(file.separator),
        missing_marks=repr(file.missing_marks),
        kinds=kinds,
        renamed=renamed,
    )


def _written_column(column: Column) -> WrittenColumn:
    return WrittenColumn(
        name=repr(column.name),
        values=written_values(column, "None", str if column.is_coded else repr),
        is_categorical=_needs_declaring(column),
    )


def _needs_declaring(column: Column) -> bool:
    """adjr2 refuses labels that look like numbers or slips, unless their type says category."""
    if column.role != "factor":
        return False
    if column.is_coded:
        return True
    counts = Counter(label for label in column.values if label)
    return objection(counts) is not None
