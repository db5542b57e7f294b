"""The data and the two models of an example, ready to draw."""

from dataclasses import dataclass
from typing import Any

import numpy as np

import adjr2
from _tooling.common.added_variable import AddedVariable, Array, added_variable
from _tooling.page.execute import Run


@dataclass(frozen=True)
class Models:
    """A table, and the roles of its columns in a reduced and a full model."""

    data: dict[str, Any]
    response: str
    reduced: list[str]
    added: list[str]

    @property
    def full(self) -> list[str]:
        return [*self.reduced, *self.added]

    @property
    def x(self) -> Array:
        """The values of the first predictor."""
        return self.column(self.reduced[0])

    @property
    def y(self) -> Array:
        """The values of the response."""
        return self.column(self.response)

    def column(self, name: str) -> Array:
        return np.array(self.data[name], dtype=float)

    def fit(self, predictors: list[str]) -> adjr2.Fit:
        return adjr2.fit(self.data, response=self.response, predictors=predictors)

    def residuals(self, predictors: list[str]) -> Array:
        return adjr2.residuals(self.data, response=self.response, predictors=predictors)

    def compare(self) -> adjr2.Comparison:
        return adjr2.compare_data(
            self.data, response=self.response, reduced=self.reduced, added=self.added
        )

    def added_variable(self) -> AddedVariable:
        """The numbers of the added-variable plot of the first added predictor."""
        return added_variable(
            self.data, response=self.response, reduced=self.reduced, added=self.added[0]
        )


def models_of(example: Run) -> list[Models]:
    """The models of each comparison that the block makes from data.

    A block that makes none gives one for each fit instead, as a reduced model with nothing added.
    """
    compared = [call.arguments for call in example.calls if call.function == "compare_data"]
    if compared:
        return [Models(**arguments) for arguments in compared]
    fitted = [call.arguments for call in example.calls if "predictors" in call.arguments]
    return [
        Models(arguments["data"], arguments["response"], reduced=arguments["predictors"], added=[])
        for arguments in fitted
    ]


def flats_adding(predictor: str) -> Models:
    """The course's own comparison: the flats' rent on their area, and then on this as well."""
    return Models(adjr2.flats(), response="rent", reduced=["area"], added=[predictor])


def arguments_of(example: Run, function: str) -> dict[str, Any]:
    """The arguments of the block's first call to this function of adjr2."""
    for call in example.calls:
        if call.function == function:
            return call.arguments
    raise ValueError(f"this figure needs an example that calls {function}")


def known(value: float | None) -> float:
    """A result of adjr2, which is refused if the inputs left it undetermined."""
    if value is None:
        raise ValueError("this figure needs a value that its example does not determine")
    return value
