"""What refit.js needs to refit the flats as their rents are dragged.

Residuals are linear in the response, so each model is one matrix that turns rents into residuals.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from _tooling.common.notation import HEADLINES
from _tooling.figures.models import Models


@dataclass(frozen=True)
class Handle:
    """A flat's point. It moves up and down, so only its `x` is fixed."""

    flat: str
    x: float


def handles(models: Models, x_values: list[float]) -> list[Handle]:
    return [Handle(flat, x) for flat, x in zip(models.data["flat"], x_values, strict=True)]


def for_the_script(models: Models) -> dict[str, Any]:
    """The values that the page holds as JSON. The model called "mean" has only an intercept."""
    comparison = models.compare()
    return {
        "headlines": HEADLINES,
        "flats": models.data["flat"],
        "rents": models.data[models.response],
        "matrices": {
            "mean": _residual_matrix(models, predictors=[]),
            "reduced": _residual_matrix(models, models.reduced),
            "full": _residual_matrix(models, models.full),
        },
        "df": {
            "mean": models.fit(predictors=[]).df,
            "reduced": comparison.df_reduced,
            "full": comparison.df_full,
        },
        "addedResiduals": added_residuals(models),
    }


def added_residuals(models: Models) -> list[float]:
    """The new predictor's residuals on the old, without the digits that are rounding error."""
    return list(models.added_variable().x.round(14).tolist())


def _residual_matrix(models: Models, predictors: list[str]) -> list[list[float]]:
    """The matrix I − H. Its column j is the residuals of a response of 1 in row j, and else 0."""
    columns = []
    for unit_response in np.eye(len(models.y)):
        data = models.data | {models.response: unit_response}
        columns.append(replace(models, data=data).residuals(predictors))
    return list(np.transpose(columns).round(15).tolist())
