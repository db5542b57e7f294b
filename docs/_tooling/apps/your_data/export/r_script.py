"""The R that reproduces the page. A name in a formula is code, so each is made an identifier."""

import re
import unicodedata
from dataclasses import dataclass

from _tooling.apps.your_data.export.data_file import DataFile, written_values
from _tooling.apps.your_data.export.script import Analysis, Log, render_script, shared_values
from _tooling.apps.your_data.terms import Term, Variable

_RESERVED_WORDS = {
    "break",
    "else",
    "FALSE",
    "for",
    "function",
    "if",
    "in",
    "Inf",
    "NA",
    "NaN",
    "next",
    "NULL",
    "repeat",
    "TRUE",
    "while",
    "stringsAsFactors",  # data.frame() would take this for its own argument.
}
_RESERVED_START = "NA_"  # As in NA_real_.
_LONGEST_IDENTIFIER = 40
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\t": "\\t"}


@dataclass(frozen=True)
class WrittenColumn:
    """A column that is written into the script: its identifier, and its values as literals."""

    identifier: str
    values: list[str]


@dataclass(frozen=True)
class ReadCsv:
    """How R is to read a file, in literals."""

    name: str
    separator: str
    missing_marks: list[str]
    headings: list[str]


def r_script(analysis: Analysis) -> str:
    model = analysis.decision.model
    identifiers = _identifiers(model.variables)

    def written_term(term: Term) -> str:
        names = [identifiers[variable.name] for variable in term.variables]
        return _string(f"I({names[0]}^2)" if term.is_square else ":".join(names))

    file = None
    columns = []
    if analysis.file:
        file = _read_csv(analysis.file)
    else:
        for column in model.columns:
            values = written_values(column, "NA", _string)
            columns.append(WrittenColumn(identifiers[column.name], values))
    numbers = [column for column in model.columns if column.role == "number"]
    factors = [column for column in model.columns if column.role == "factor"]
    logged = [variable for variable in model.variables if variable.is_log]
    return render_script(
        "apps/your_data/templates/script.R.jinja",
        file=file,
        columns=columns,
        names=[_string(identifiers[column.name]) for column in model.columns],
        numbers=[_string(identifiers[column.name]) for column in numbers],
        coded=[identifiers[column.name] for column in factors if column.is_coded],
        factors=[identifiers[column.name] for column in factors if not column.is_coded],
        logs=[Log(identifiers[each.name], of=identifiers[each.column.name]) for each in logged],
        response=_string(identifiers[model.response.name]),
        **shared_values(analysis, written_term, first_position=1),
    )


def _read_csv(file: DataFile) -> ReadCsv:
    return ReadCsv(
        name=_string(file.name),
        separator=_string(file.separator),
        missing_marks=[_string(mark) for mark in file.missing_marks],
        headings=[_ascii_string(heading) for heading in file.headings],
    )


def _string(text: str) -> str:
    """Return a string literal of R."""
    characters = []
    for character in text:
        if character in _ESCAPES:
            characters.append(_ESCAPES[character])
        elif character.isprintable():
            characters.append(character)
        else:
            characters.append(_unicode_escape(character))
    return '"' + "".join(characters) + '"'


def _ascii_string(text: str) -> str:
    """Return a string literal that matches a file's heading whatever R's locale is."""
    return "".join(
        character if character.isascii() else _unicode_escape(character)
        for character in _string(text)
    )


def _unicode_escape(character: str) -> str:
    r"""Return, for example, \U{e9} for é."""
    return "\\U{" + format(ord(character), "x") + "}"


def _identifiers(variables: list[Variable]) -> dict[str, str]:
    """Return a different identifier for each variable and for each one's column, by name."""
    identifiers: dict[str, str] = {}
    for variable in variables:
        place = variable.column.index + 1
        for name in dict.fromkeys([variable.column.name, variable.name]):
            identifier = _identifier(name, place)
            while identifier in identifiers.values():
                identifier += f"_{place}"
            identifiers[name] = identifier
    return identifiers


def _identifier(name: str, place: int) -> str:
    """Return, for example, "area_m2" for a column named "área (m²)"."""
    # This splits an accent from its letter, so that the letter is kept.
    decomposed = unicodedata.normalize("NFKD", name)
    in_ascii = decomposed.encode("ascii", "ignore").decode()
    joined = re.sub(r"\W+", "_", in_ascii).strip("_")
    identifier = joined[:_LONGEST_IDENTIFIER]
    if not identifier:
        return f"column_{place}"
    is_reserved = identifier in _RESERVED_WORDS or identifier.startswith(_RESERVED_START)
    if is_reserved or not identifier[0].isalpha():
        return f"x_{identifier}"
    return identifier
