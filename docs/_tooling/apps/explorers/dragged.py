"""What a script needs to refit the flats as their rents are dragged.

Residuals are linear in the response, so each model is one matrix that turns rents into residuals.
"""

from typing import Any

import numpy as np

import adjr2
from _tooling.common.notation import HEADLINES

FLATS = adjr2.flats()


def model(added: str) -> dict[str, Any]:
    c = adjr2.compare_data(FLATS, response="rent", reduced=["area"], added=[added])
    predictors = {"mean": [], "reduced": ["area"], "full": ["area", added]}
    return {
        "headlines": HEADLINES,
        "rents": FLATS["rent"],
        "matrices": {name: _matrix(columns) for name, columns in predictors.items()},
        "df": {"mean": c.n - 1, "reduced": c.df_reduced, "full": c.df_full},
        "leftover": adjr2.residuals(FLATS, response=added, predictors=["area"]).round(14).tolist(),
    }


def comparing(added: str) -> str:
    """The code that a still picture is drawn from."""
    roles = f"response='rent', reduced=['area'], added=[{added!r}]"
    return f"import adjr2; adjr2.compare_data(adjr2.flats(), {roles})"


def _matrix(predictors: list[str]) -> Any:
    units = (FLATS | {"rent": unit} for unit in np.eye(len(FLATS["rent"])))
    columns = [adjr2.residuals(data, response="rent", predictors=predictors) for data in units]
    return np.transpose(columns).round(15).tolist()
