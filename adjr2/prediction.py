"""How well a model predicts rows that it was not fitted to."""

from dataclasses import dataclass, field
from math import sqrt
from typing import Any

import numpy as np

from adjr2._columns import Array
from adjr2._folds import Folds, read_folds
from adjr2._held_out import without_each_fold, without_each_row
from adjr2._inference import NestedSolutions, redundant_labels, solve_both, solve_rows
from adjr2._layout import indicator_label
from adjr2._numbers import MAX_SEED, whole
from adjr2._printing import Printed, aligned, notes, show_figures
from adjr2._rows import Rows, read_rows
from adjr2._solution import Solution
from adjr2._table import Columns
from adjr2.errors import InputError
from adjr2.terms import model_in, nested_models_in


@dataclass(frozen=True, kw_only=True, repr=False)
class CrossValidation(Printed):
    """The prediction errors of two models on the same held-out rows.

    Attributes:
        mse_reduced: The mean squared prediction error without the added predictors.
        mse_full: The same with them.
        se: The standard error of the difference between those two, from the rows' differences in
            squared prediction error. It treats those as independent, although their fits share most
            of their data, so it is a rough guide and not a test. If the rows come in groups that
            are alike, such as one person's, it can be several times too small.
        n: Rows used by both models.
        folds: How many folds there were. For leave-one-out it is `n`.
        rows_dropped: Rows left out of both models for a missing value.
        redundant: Columns that are linear combinations of the intercept and earlier columns.
        levels: Each factor's levels on the rows used.
    """

    mse_reduced: float
    mse_full: float
    se: float
    n: int
    folds: int
    rows_dropped: int
    redundant: tuple[str, ...]
    levels: dict[str, tuple[str, ...]] = field(hash=False)

    def lines(self) -> list[str]:
        method = "leave-one-out" if self.folds == self.n else f"{self.folds} folds"
        rows = [
            ["reduced model", show_figures(self.mse_reduced, 4)],
            ["full model", show_figures(self.mse_full, 4)],
            ["change", show_figures(self.mse_full - self.mse_reduced, 4)],
            ["se of the change", show_figures(self.se, 4)],
        ]
        return [
            f"n = {self.n}, {method}",
            "Mean squared error on held-out rows:",
            *aligned(rows),
            "se is rough, and assumes independent rows",
            *notes([self]),
        ]


def cross_validate(
    data: Any,
    *,
    response: str,
    reduced: Columns,
    added: Columns,
    folds: Any = None,
    seed: int = 0,
) -> CrossValidation:
    """Does adding these predictors lower the prediction error on rows that the model has not seen?

    The rows are divided into folds, and each fold is predicted from a fit to all the others.
    Both models use the same rows and the same folds. `folds` is one of these:

    - `None`, for leave-one-out: each row is a fold.
    - A number, for that many folds of nearly equal size, drawn at random from `seed`.
    - A label for each row of `data`. Rows that belong together, such as one person's, should have
      the same label, so that they are held out together.

    A row that cannot be predicted once it is held out is refused, as when every row of its level
    is in the same fold. The mean is taken over the rows, not over the folds.

    Examples:
        >>> import adjr2
        >>> adjr2.cross_validate(
        ...     adjr2.flats(), response="rent",
        ...     reduced=["area"], added=["walk"],
        ... )
        n = 12, leave-one-out
        Mean squared error on held-out rows:
        reduced model       7.097
        full model          6.232
        change            -0.8658
        se of the change    1.783
        se is rough, and assumes independent rows
    """
    reduced, added = nested_models_in(reduced, added)
    seed = whole("seed", seed, 0, MAX_SEED)
    rows = read_rows(data, response, reduced + added)
    division = read_folds(folds, seed, rows.complete, data[response])
    models = solve_both(rows, reduced, added)

    if division is None:
        fold_count = models.full.design.n
        errors_full = _errors_by_row(rows, models.full)
        errors_reduced = _errors_by_row(rows, models.reduced)
    else:
        fold_count = len(division.positions)
        errors_reduced, errors_full = _errors_by_fold(rows, list(models), division)
    return cross_validation_from(models, errors_reduced, errors_full, fold_count)


def cross_validation_from(
    models: NestedSolutions, errors_reduced: Array, errors_full: Array, fold_count: int
) -> CrossValidation:
    """The result of `cross_validate`, from each model's prediction error for each row."""
    design = models.full.design
    if models.full.k == models.reduced.k:
        errors_full = errors_reduced  # They are one model, and differ only by rounding.

    squares_reduced = errors_reduced**2
    squares_full = errors_full**2
    return CrossValidation(
        mse_reduced=float(squares_reduced.mean()),
        mse_full=float(squares_full.mean()),
        se=_standard_error_of_mean(squares_full - squares_reduced),
        n=design.n,
        folds=fold_count,
        rows_dropped=design.rows_dropped,
        redundant=redundant_labels(models.full, models.full.columns),
        levels=design.levels,
    )


def press(data: Any, *, response: str, predictors: Columns) -> float:
    """The sum of squared prediction errors when each row is predicted from a fit to all the others.

    Divided by the rows used, it is the leave-one-out estimate of the test error.
    A row of leverage 1, such as the only one of its level, cannot be predicted, and is refused.

    To compare two models, use [`cross_validate`](#adjr2.cross_validate). Each call of `press`
    drops only the rows that are missing its own columns, so two calls may score different rows.

    Examples:
        >>> data = {"x": [1, 2, 3, 4], "y": [2, 1, 4, 3]}
        >>> round(press(data, response="y", predictors=["x"]), 4)
        9.4331
    """
    names = model_in("predictors", predictors)
    rows = read_rows(data, response, names)
    errors = _errors_by_row(rows, solve_rows(rows, names))
    return float(errors @ errors)


def _errors_by_row(rows: Rows, model: Solution) -> Array:
    left_out = without_each_row(rows, model)
    if left_out.lost:
        index = min(left_out.lost)
        positions = np.flatnonzero(rows.complete)[[index]]
        fault = f"the row at position {positions[0]} has leverage 1, so it cannot be predicted"
        raise InputError("data", f"{fault}: {_cause(rows, model, positions, left_out.lost[index])}")
    return left_out.errors


def _errors_by_fold(rows: Rows, models: list[Solution], folds: Folds) -> list[Array]:
    """Each model's errors. The rows come in the same order for all of them."""
    by_fold = []
    for left_out in without_each_fold(rows, models, folds.positions):
        if left_out.lost is not None:
            cause = _cause(rows, models[-1], folds.positions[left_out.fold], left_out.lost)
            name = folds.names[left_out.fold]
            fault = f"{name} cannot be predicted from the other folds: {cause}"
            raise InputError("folds", f"{fault}. Smaller folds may help, as with folds=None")
        by_fold.append(left_out.errors)
    return [np.concatenate(of_one_model) for of_one_model in zip(*by_fold, strict=True)]


def _cause(rows: Rows, model: Solution, held_out: Array, lost: str) -> str:
    """Why the other rows cannot estimate the coefficient called `lost`."""
    others = rows.without(held_out).complete
    for name in rows.layout.levels:
        factor = rows.table[name]
        assert factor.levels is not None
        absent = np.isin(factor.values[held_out], factor.values[others], invert=True)
        if absent.any():
            position = held_out[absent.argmax()]
            label = indicator_label(name, factor.levels[int(factor.values[position])])
            return f"it alone has the level {label!r}. Merge a rare level with another, or drop it"
    count = np.count_nonzero(others)
    if count <= model.k:
        return f"without it, n={count} is too few rows for {model.k + 1} coefficients"
    return f"without it, {lost!r} has no estimate"


def _standard_error_of_mean(values: Array) -> float:
    largest = float(abs(values).max())
    if largest == 0:
        return 0.0
    # These are squares already. Unscaled, their own squares could overflow.
    return largest * float((values / largest).std(ddof=1)) / sqrt(len(values))
