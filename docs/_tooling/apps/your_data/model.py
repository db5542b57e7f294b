"""The model that the reader has ticked, and what adjr2 says of it. Nothing is fitted twice."""

from collections import defaultdict
from functools import cache, cached_property
from typing import Any

import numpy as np

import adjr2
from _tooling.apps.your_data.reading.columns import Column
from _tooling.common.bridge import progress
from adjr2 import Comparison, Fit

Array = np.typing.NDArray[Any]


class _Category:
    """Labels that adjr2 is to take as they stand, since the reader has seen them in the preview."""

    dtype = "category"

    def __init__(self, labels: Array) -> None:
        self.labels = labels

    def __array__(self, *_: object, **__: object) -> Array:
        return self.labels


class Model:
    def __init__(self, response: Column, ticked: list[Column], unticked: list[Column]) -> None:
        self.response, self.ticked, self.unticked = response, ticked, unticked
        self.names = [column.name for column in ticked]
        self.candidates = sorted(ticked + unticked, key=lambda column: column.index)
        self.gaps = {column.name: column.gaps for column in (response, *self.candidates)}
        self.dropped = np.any([self.gaps[name] for name in (response.name, *self.names)], axis=0)
        self.block, self.leftovers = cache(self._block), cache(self._leftovers)

    def data(self, rows: Array | slice = slice(None)) -> dict[str, Any]:
        return {
            c.name: c.values[rows] if c.role == "number" else _Category(c.values[rows])
            for c in (self.response, *self.candidates)
        }

    @cached_property
    def fit(self) -> Fit:
        progress("Fitting the model", 0)
        return adjr2.fit(self.data(), response=self.response.name, predictors=self.names)

    @cached_property
    def comparisons(self) -> dict[str, Comparison]:
        """Each predictor added last to the others that are ticked. One that cannot be is absent."""
        data, response, found = self.data(), self.response.name, dict[str, Comparison]()
        progress("Fitting the model", 0.3)
        if self.names:
            found |= adjr2.drop_each(data, response=response, predictors=self.names)
        # A candidate's gaps must not cost another candidate its rows.
        alike = defaultdict(list)
        for column in self.unticked:
            alike[(self.gaps[column.name] | self.dropped).tobytes()].append(column.name)
        waiting = list(alike.values())
        for names in waiting:
            try:
                found |= adjr2.add_each(
                    data, response=response, reduced=self.names, candidates=names
                )
            except ValueError:
                waiting += [[name] for name in names] * (len(names) > 1)
        return found

    def _block(self, added: tuple[str, ...]) -> Comparison:
        controls = [name for name in self.names if name not in added]
        data, response = self.data(), self.response.name
        return adjr2.compare_data(data, response=response, reduced=controls, added=added)

    @cached_property
    def best(self) -> list[Fit]:
        progress("Searching the subsets", 0.9)
        data, response = self.data(), self.response.name
        return adjr2.best_of_each_size(data, response=response, candidates=self.names)

    def _leftovers(self, column: Column) -> tuple[Array, Array, float]:
        """An added-variable plot: across, up, and the slope of its line.

        A factor has several columns, so it is drawn by what they add to the fitted values.
        """
        progress("Drawing the plot", 0.6)
        data, response = self.data(~(self.dropped | self.gaps[column.name])), self.response.name
        others = [name for name in self.names if name != column.name]
        up = adjr2.residuals(data, response=response, predictors=others)
        if column.role == "number":
            across = adjr2.residuals(data, response=column.name, predictors=others)
        else:
            full = [*others, column.name]
            across = up - adjr2.residuals(data, response=response, predictors=full)
        line = adjr2.fit({"z": across, "e": up}, response="e", predictors=["z"])
        return across, up, line.coefficients["z"] or 0
