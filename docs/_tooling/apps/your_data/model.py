"""The model that the reader has ticked, and what adjr2 says of it. Nothing is fitted twice."""

from collections import defaultdict
from collections.abc import Collection
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

import adjr2
from _tooling.apps.your_data.reading.columns import Column
from _tooling.common.added_variable import AddedVariable, added_variable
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


class Model:
    """A response and its candidate predictors. Every list is in the order of the table.

    Attributes:
        response: The column to explain.
        candidates: Every other column that can be used.
        columns: The response and the candidates together.
        ticked: The candidates that are in the model.
        unticked: Those that are not.
        names: The names of the ticked ones.
        gaps: By the name of a column, whether each row lacks its value.
        dropped: Whether each row lacks the response or a ticked predictor.
    """

    def __init__(
        self, response: Column, candidates: list[Column], ticked: Collection[Column]
    ) -> None:
        self.response = response
        self.candidates = candidates
        self.columns = sorted([response, *candidates], key=lambda column: column.index)
        self.ticked = [column for column in candidates if column in ticked]
        self.unticked = [column for column in candidates if column not in ticked]
        self.names = [column.name for column in self.ticked]
        self.gaps = {column.name: column.gaps for column in self.columns}
        self.dropped = np.any([self.gaps[name] for name in (response.name, *self.names)], axis=0)
        # These caches belong to the model, so that a large table goes when its model does.
        self.compare_block = cache(self._compare_block)
        self.added_variable = cache(self._added_variable)

    def data(self, rows: NDArray[np.bool_] | slice = slice(None)) -> dict[str, Any]:
        """Return the columns as adjr2 takes them, for all rows or for some."""
        data = {}
        for column in self.columns:
            values = column.values[rows]
            data[column.name] = values if column.role == "number" else _Category(values)
        return data

    @cached_property
    def fit(self) -> Fit:
        progress("Fitting the model", 0)
        return adjr2.fit(self.data(), response=self.response.name, predictors=self.names)

    @cached_property
    def comparisons(self) -> dict[str, Comparison]:
        """Each candidate added last to the others that are ticked. One that cannot be is absent."""
        progress("Fitting the model", 0.3)
        comparisons: dict[str, Comparison] = {}
        if self.names:
            comparisons |= adjr2.drop_each(
                self.data(), response=self.response.name, predictors=self.names
            )
        for names in self._unticked_with_the_same_rows():
            comparisons |= self._add_each(names)
        return comparisons

    @cached_property
    def best_of_each_size(self) -> list[Fit]:
        """The best subsets of the ticked predictors, or none if there are too many to search."""
        progress("Searching the subsets", 0.9)
        try:
            return adjr2.best_of_each_size(
                self.data(), response=self.response.name, candidates=self.names
            )
        except ValueError:
            return []

    def _unticked_with_the_same_rows(self) -> list[list[str]]:
        """Return the names of the unticked columns, in groups that would drop the same rows.

        One call of adjr2 fits all of its models to the same rows, and a candidate's gaps must not
        cost another candidate its rows.
        """
        groups = defaultdict(list)
        for column in self.unticked:
            would_drop = self.dropped | self.gaps[column.name]
            groups[would_drop.tobytes()].append(column.name)
        return list(groups.values())

    def _add_each(self, names: list[str]) -> dict[str, Comparison]:
        """Return the comparison that adds each of these to the model, for those that have one."""
        try:
            return adjr2.add_each(
                self.data(), response=self.response.name, reduced=self.names, candidates=names
            )
        except ValueError:
            if len(names) == 1:
                return {}
        # One candidate that cannot be added fails the whole call, so each is tried alone.
        comparisons: dict[str, Comparison] = {}
        for name in names:
            comparisons |= self._add_each([name])
        return comparisons

    def _compare_block(self, block: tuple[str, ...]) -> Comparison:
        """Return the comparison that adds these ticked predictors to the other ticked ones."""
        controls = [name for name in self.names if name not in block]
        return adjr2.compare_data(
            self.data(), response=self.response.name, reduced=controls, added=block
        )

    def _added_variable(self, column: Column) -> AddedVariable:
        """Return the points and slope of a candidate's plot, on the rows of its comparison."""
        progress("Drawing the plot", 0.6)
        incomplete = self.dropped | self.gaps[column.name]
        return added_variable(
            self.data(rows=~incomplete),
            response=self.response.name,
            reduced=[name for name in self.names if name != column.name],
            added=column.name,
            is_factor=column.role == "factor",
        )
