"""The model that the reader has ticked, and what adjr2 says that each term adds to it."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import adjr2
from _tooling.apps.your_data.phrases import counted, rows_named
from _tooling.apps.your_data.reading.choices import Choices, column_key, rows_set_aside
from _tooling.apps.your_data.reading.messages import Remedy, Unclear
from _tooling.apps.your_data.reading.table import Table
from _tooling.apps.your_data.terms import (
    Mask,
    Term,
    Variable,
    parts_of,
    predictors_of,
    terms_of,
    variables_in,
    variables_of,
)
from _tooling.common.bridge import progress
from adjr2 import Comparison, Fit


class _Category:
    """Labels that adjr2 is to take as they stand, since the reader has seen them in the preview.

    It has what adjr2 looks for in a categorical column of pandas, which the browser lacks.
    """

    dtype = "category"

    def __init__(self, labels: NDArray[Any]) -> None:
        self.labels = labels

    def __array__(self, dtype: object = None, copy: bool | None = None) -> NDArray[Any]:
        return self.labels


class Scores(NamedTuple):
    r2: float | None
    adj_r2: float | None
    n: int
    k: int


@dataclass(frozen=True)
class Specification:
    """All the choices that a model depends on. While they stay the same, it is not fitted again."""

    table: Table
    response: Variable
    candidates: tuple[Term, ...]
    ticked: frozenset[Term]
    set_aside: tuple[int, ...]  # The numbers of the rows that the reader wants to do without.


def specification(table: Table, choices: Choices) -> Specification | None:
    """Return None until a column of numbers is chosen as the response."""
    variables = variables_in(table.columns, choices)
    response = variables.pop(choices.get("response", ""), None)
    if not response or response.is_factor:
        return None
    candidates = terms_of(variables, choices)
    ticked = [term for term in candidates if _is_ticked(term, choices)]
    return Specification(
        table=table,
        response=response,
        candidates=tuple(candidates),
        ticked=frozenset(ticked) | parts_of(ticked),
        set_aside=tuple(rows_set_aside(choices)),
    )


def _is_ticked(term: Term, choices: Choices) -> bool:
    own_choice = choices.get(f"in {term.key}")
    if own_choice is not None:
        return own_choice == "true"
    return "in all" in choices and not term.variables[0].column.looks_like


class Model:
    """A response and its candidate terms. Every list is in the order of the table, products last.

    Attributes:
        table: The table.
        response: The variable to explain.
        candidates: Every other variable that can be used, and the reader's products of them.
        variables: The response and the candidates' variables together.
        columns: The columns that those come from.
        ticked: The candidates that are in the model.
        unticked: Those that are not.
        held: The ticked ones that must stay, because they are parts of a ticked product.
        removable: The other ticked ones.
        set_aside: Whether the reader has chosen to do without each row.
    """

    def __init__(self, specified: Specification) -> None:
        self.table = specified.table
        self.response = specified.response
        self.candidates = list(specified.candidates)
        variables = [self.response, *variables_of(self.candidates)]
        self.variables = sorted(variables, key=lambda variable: variable.column.index)
        self.columns = [variable.column for variable in self.variables]
        self.ticked = [term for term in self.candidates if term in specified.ticked]
        self.unticked = [term for term in self.candidates if term not in specified.ticked]
        self.held = parts_of(self.ticked)
        self.removable = [term for term in self.ticked if term not in self.held]
        self.set_aside: Mask = np.zeros(len(self.table.numbers), bool)
        if specified.set_aside:
            self.set_aside = np.isin(self.table.numbers, specified.set_aside)

    def require_terms_that_exist(self) -> None:
        """Raise `Unclear` if a log or a square cannot be worked out."""
        for variable in self.variables:
            if variable.has_no_log.any() and not variable.may_lose_rows:
                raise self._question_about_the_log(variable)
        for term in self.candidates:
            if term.is_square and term.variables[0].is_factor:
                words = f"{term.variables[0].name} is a factor, so it has no square."
                raise Unclear(words, Remedy("Remove the square", {f"in {term.key}": ""}))

    def _question_about_the_log(self, variable: Variable) -> Unclear:
        column = variable.column
        numbers = self.table.numbers_where(variable.has_no_log)
        no_log = {column_key("form", column.index): ""}
        lose_rows = {column_key("positive", column.index): "true"}
        return Unclear(
            f"{column.name} is zero or negative in {rows_named(numbers)}, and such a value has no "
            "log. Leaving out the lowest values can bias the answer.",
            Remedy("Do not take the log", no_log),
            Remedy(f"Take it, and leave out {counted(len(numbers), 'row')}", lose_rows),
        )

    def unusable(self, terms: list[Term]) -> Mask:
        """Return whether a model with these terms must do without each row."""
        gaps = [variable.gaps for variable in (self.response, *variables_of(terms))]
        return np.asarray(np.any([self.set_aside, *gaps], axis=0))

    def data(self, rows: Mask | slice = slice(None)) -> dict[str, Any]:
        """Return the variables as adjr2 takes them, for all rows or for some.

        A row that is set aside only loses its response, so that every row keeps its position.
        """
        data: dict[str, Any] = {}
        for variable in self.variables:
            values = variable.values[rows]
            data[variable.name] = _Category(values) if variable.is_factor else values
        data[self.response.name] = np.where(self.set_aside, np.nan, self.response.values)[rows]
        return data

    @cached_property
    def scores(self) -> Scores:
        """Of the ticked model. Any ticked term's comparison has them, which saves a fit."""
        for term in self.ticked:
            if term in self.comparisons:
                c = self.comparisons[term]
                return Scores(c.r2_full, c.adj_r2_full, c.n, k=c.k + c.q)
        mean_alone = adjr2.fit(self.data(), response=self.response.name, predictors=[])
        return Scores(mean_alone.r2, mean_alone.adj_r2, mean_alone.n, k=0)

    @cached_property
    def comparisons(self) -> dict[Term, Comparison]:
        """Each candidate added last to the others that are ticked. One that cannot be is absent."""
        progress("Testing each predictor", 0)
        comparisons: dict[Term, Comparison] = {}
        if self.ticked:
            tests = adjr2.drop_each(
                self.data(), response=self.response.name, predictors=predictors_of(self.ticked)
            )
            comparisons = {term: tests[term.predictor] for term in self.removable}
        for terms in self._unticked_with_the_same_rows():
            progress("Testing each predictor", 0.6 * len(comparisons) / len(self.candidates))
            comparisons |= self._add_each(terms)
        return comparisons

    @property
    def tested(self) -> list[Term]:
        """The candidates that have a comparison."""
        return [term for term in self.candidates if term in self.comparisons]

    @cached_property
    def best_of_each_size(self) -> list[Fit]:
        """The best subsets of the ticked terms, or none if there are too many to search."""
        progress("Searching the subsets", 0.9)
        try:
            return adjr2.best_of_each_size(
                self.data(),
                response=self.response.name,
                candidates=predictors_of(self.removable),
                keep=predictors_of([term for term in self.ticked if term in self.held]),
            )
        except ValueError:
            return []

    def lacks_a_part(self, term: Term) -> bool:
        return any(part not in self.ticked for part in term.parts)

    def _unticked_with_the_same_rows(self) -> list[list[Term]]:
        """Return the unticked terms that could be added, in groups that would lose the same rows.

        One call of adjr2 fits all of its models to the same rows, and a candidate's gaps must not
        cost another candidate its rows.
        """
        lost_already = self.unusable(self.ticked)
        groups = defaultdict(list)
        for term in self.unticked:
            if not self.lacks_a_part(term):
                would_lose = lost_already | self.unusable([term])
                groups[would_lose.tobytes()].append(term)
        return list(groups.values())

    def _add_each(self, terms: list[Term]) -> dict[Term, Comparison]:
        """Return the comparison that adds each of these to the model, for those that have one."""
        try:
            tests = adjr2.add_each(
                self.data(),
                response=self.response.name,
                reduced=predictors_of(self.ticked),
                candidates=predictors_of(terms),
            )
            return {term: tests[term.predictor] for term in terms}
        except ValueError:
            if len(terms) == 1:
                return {}
        # One candidate that cannot be added fails the whole call, so each is tried alone.
        comparisons: dict[Term, Comparison] = {}
        for term in terms:
            comparisons |= self._add_each([term])
        return comparisons
