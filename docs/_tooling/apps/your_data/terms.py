"""From the table's columns, and the reader's choices, to the terms that a model may have.

A *variable* is a column, or its log. A *term* is one variable or the product of two, which are its
*parts*. A square has the same variable twice.
"""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

import adjr2
from _tooling.apps.your_data.phrases import in_a_sentence
from _tooling.apps.your_data.reading.choices import Choices, column_key
from _tooling.apps.your_data.reading.columns import Column

Mask = NDArray[np.bool_]  # Something that is true or false of each row of the table.

_TICK_OF_A_PRODUCT = re.compile(r"in (?P<first>\d+) (?P<second>\d+)")


@dataclass(frozen=True)
class Variable:
    column: Column
    name: str
    is_log: bool = False
    may_lose_rows: bool = False  # The reader has agreed to leave out the rows that have no log.

    @property
    def said(self) -> str:
        """Its name, as it stands in a sentence."""
        return in_a_sentence(self.name)

    @property
    def said_without_log(self) -> str:
        return in_a_sentence(self.column.name)

    @property
    def is_factor(self) -> bool:
        return self.column.role == "factor"

    @cached_property
    def has_no_log(self) -> Mask:
        """Whether a log is wanted of a value that is zero or negative."""
        if not self.is_log:
            return np.zeros(len(self.column.values), bool)
        return np.asarray(self.column.values <= 0)

    @cached_property
    def values(self) -> NDArray[Any]:
        """As the column's, with NaN also where there is no log.

        Codes become numbers again, so that the baseline is 2 and not 10.
        """
        if self.is_factor and self.column.is_coded:
            code_of = {label: _code(label) for label in self.column.levels}
            return np.array([code_of.get(label) for label in self.column.values], object)
        values: NDArray[Any] = self.column.values
        if self.is_log:
            values = np.log(np.where(self.has_no_log, np.nan, values))
        return values

    @cached_property
    def gaps(self) -> Mask:
        return self.column.gaps | self.has_no_log


def _code(label: str) -> int | float:
    number = float(label)
    return int(number) if number.is_integer() else number


@dataclass(frozen=True)
class Term:
    variables: tuple[Variable, ...]

    @property
    def key(self) -> str:
        """How a choice refers to it: "3" for the variable of column 3, and "3 5" for a product."""
        return " ".join(str(variable.column.index) for variable in self.variables)

    @property
    def is_product(self) -> bool:
        return len(self.variables) > 1

    @property
    def is_factor(self) -> bool:
        """Whether it is one factor, and no product."""
        return not self.is_product and self.variables[0].is_factor

    @property
    def is_number(self) -> bool:
        """Whether it is one variable of numbers, and no product."""
        return not self.is_product and not self.is_factor

    @property
    def is_square(self) -> bool:
        return self.is_product and len(set(self.variables)) == 1

    @property
    def parts(self) -> list["Term"]:
        if not self.is_product:
            return []
        return [Term((variable,)) for variable in dict.fromkeys(self.variables)]

    @property
    def name(self) -> str:
        """As the page shows it."""
        if self.is_square:
            return f"{self.variables[0].name}²"
        return " × ".join(variable.name for variable in self.variables)

    @property
    def said(self) -> str:
        """Its name, as it stands in a sentence."""
        return in_a_sentence(self.name)

    @property
    def predictor(self) -> str:
        """As adjr2 takes it."""
        names = [variable.name for variable in self.variables]
        if self.is_product:
            return adjr2.product(*names)
        return names[0]


def variables_in(columns: list[Column], choices: Choices) -> dict[str, Variable]:
    """Return a variable for each column that is not left out, by the column's index as text."""
    names_taken = {column.name for column in columns}
    variables = {}
    for column in columns:
        if column.role != "out":
            variables[str(column.index)] = _variable(column, names_taken, choices)
    return variables


def _variable(column: Column, names_taken: set[str], choices: Choices) -> Variable:
    wants_log = choices.get(column_key("form", column.index)) == "log"
    if column.role != "number" or not wants_log:
        return Variable(column, column.name)
    name = f"log({column.name})"
    while name in names_taken:  # The file may have such a column of its own.
        name += " (computed)"
    may_lose_rows = column_key("positive", column.index) in choices
    return Variable(column, name, is_log=True, may_lose_rows=may_lose_rows)


def terms_of(variables: dict[str, Variable], choices: Choices) -> list[Term]:
    """Return each of these variables, and then the products that the reader has made of them."""
    terms = [Term((variable,)) for variable in variables.values()]
    for key in choices:
        found = _TICK_OF_A_PRODUCT.fullmatch(key)
        if found and found["first"] in variables and found["second"] in variables:
            terms.append(Term((variables[found["first"]], variables[found["second"]])))
    return terms


def variables_of(terms: list[Term]) -> list[Variable]:
    """Return each variable of these terms once."""
    return list(dict.fromkeys(variable for term in terms for variable in term.variables))


def parts_of(terms: list[Term]) -> set[Term]:
    return {part for term in terms for part in term.parts}


def predictors_of(terms: list[Term]) -> list[str]:
    return [term.predictor for term in terms]


def names_of(terms: list[Term]) -> list[str]:
    """Return their names, ready to be listed in a sentence."""
    return [term.said for term in terms]
