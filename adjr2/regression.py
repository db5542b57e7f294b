"""Fits and comparisons of models, from rows of data."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

import numpy as np

from adjr2._design import read_design
from adjr2._inference import compare_design, fit_design
from adjr2._listings import Steps, Table
from adjr2._table import Columns, Names, names_in, without
from adjr2.errors import InputError
from adjr2.results import Comparison, Fit
from adjr2.terms import model_in, nested_models_in, parts_among, require_parts


def fit(data: Any, *, response: str, predictors: Columns) -> Fit:
    """Fit `response` on an intercept and `predictors` by least squares.

    Examples:
        >>> data = {"x": [1, 2, 3, 4, 5], "y": [2, 1, 4, 3, 6]}
        >>> print(fit(data, response="y", predictors=["x"]))
        n = 5, k = 1, df = 3
                     estimate     se     t      p
        (intercept)    0.2000   1.33  0.15  0.890
        x               1.000  0.400  2.50  0.088
        SSE = 4.8000, SST = 14.8000
        R² = 0.6757, adjusted R² = 0.5676
    """
    names = model_in("predictors", predictors)
    design = read_design(data, response, names)
    return fit_design(design, names)


def compare_data(data: Any, *, response: str, reduced: Columns, added: Columns) -> Comparison:
    """Compare the model on `reduced` with the model on `reduced` and `added`.

    Both use the same rows: a row with a missing value in any named column leaves both.

    Examples:
        >>> data = {
        ...     "y": [3, 5, 4, 9, 8, 12, 7],
        ...     "x": [1, 2, 3, 4, 5, 6, 7],
        ...     "shift": ["day", "night", "day", "night", "day", "night", None],
        ... }
        >>> result = compare_data(data, response="y", reduced=["x"], added=["shift"])
        >>> result.n, result.rows_dropped, str(result.verdict)
        (6, 1, 'rises')
    """
    reduced, added = nested_models_in(reduced, added)
    design = read_design(data, response, reduced + added)
    return compare_design(design, reduced, added)


def drop_each(data: Any, *, response: str, predictors: Columns) -> dict[str, Comparison]:
    """What does each predictor add to the others? For each, the comparison that adds it last.

    This is R's `drop1`. The verdict is about adding, as everywhere: where it is `"rises"`,
    adjusted R² is higher with that predictor, and dropping it would lower it. A part of a product
    cannot be dropped alone, so it has no entry.

    Examples:
        >>> data = {"a": [1, 2, 3, 4, 5], "b": [1, 0, 1, 1, 0], "y": [1, 3, 2, 5, 4]}
        >>> drop_each(data, response="y", predictors=["a", "b"])
        n = 5, adjusted R² = 0.2873
        Adjusted R² without each, and what it
        does when that one is added last:
              F      p  without  adding it
        a  3.14  0.218  -0.2222      rises
        b  0.02  0.899   0.5200      falls
    """
    names = model_in("predictors", predictors, allow_empty=False)
    design = read_design(data, response, names)
    table = Table()
    table.last = True
    table.untested = parts_among(names)
    for name in without(names, table.untested):
        others = without(names, (name,))
        table[name] = compare_design(design, others, (name,))
    return table


def add_each(
    data: Any, *, response: str, reduced: Columns, candidates: Columns
) -> dict[str, Comparison]:
    """Which to add next? For each candidate, the comparison that adds it alone to `reduced`.

    This is R's `add1`.

    Examples:
        >>> data = {"a": [1, 2, 3, 4, 5], "b": [1, 0, 1, 1, 0], "y": [1, 3, 2, 5, 4]}
        >>> add_each(data, response="y", reduced=[], candidates=["a", "b"])
        n = 5, adjusted R² = 0.0000
        Adjusted R² with each, and what it
        does when that one is added next:
              F      p     with  adding it
        a  5.33  0.104   0.5200      rises
        b  0.27  0.638  -0.2222      falls
    """
    reduced = model_in("reduced", reduced)
    candidates = names_in("candidates", candidates, allow_empty=False)
    require_parts("candidates", candidates, among=reduced, place="reduced")
    design = read_design(data, response, reduced + candidates)
    return Table({name: compare_design(design, reduced, (name,)) for name in candidates})


def compare_steps(data: Any, *, response: str, steps: Iterable[Columns]) -> list[Comparison]:
    """What did each step of a hierarchy add? The first is compared with the intercept alone.

    List in each step only the columns that it adds. Each F uses the residual mean square of its
    own step's model, as in SPSS's R² change; R's `anova` uses the last model's throughout.

    Examples:
        >>> data = {"a": [1, 2, 3, 4, 5], "b": [1, 0, 1, 1, 0], "y": [1, 3, 2, 5, 4]}
        >>> compare_steps(data, response="y", steps=[["a"], ["b"]])
        n = 5
        step     ΔR²     F      p  adj R²
        1     0.6400  5.33  0.104  0.5200  rises
        2     0.0036  0.02  0.899  0.2873  falls
        step 1 adds a
        step 2 adds b
    """
    names_by_step = _names_by_step(steps)
    design = read_design(data, response, tuple(chain.from_iterable(names_by_step)))
    result = Steps()
    result.added = {}
    reduced: Names = ()
    for added in names_by_step:
        comparison = compare_design(design, reduced, added)
        result.append(comparison)
        result.added[comparison] = added
        reduced += added
    return result


def _names_by_step(steps: Iterable[Columns]) -> list[Names]:
    listed = list(steps) if np.iterable(steps) else []
    if not listed or any(isinstance(step, str) for step in listed):
        raise InputError("steps", "steps must be a list of lists of names, such as [['a'], ['b']]")
    names_by_step = []
    so_far: Names = ()
    for step in listed:
        added = names_in("steps", step, allow_empty=False)
        so_far += added
        require_parts("steps", added, among=so_far, place="the same step or an earlier one")
        names_by_step.append(added)
    return names_by_step
