"""The rule from rows of data, by least squares."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from adjr2._design import read_design
from adjr2._listings import Steps, Table
from adjr2._numbers import refusal
from adjr2._solution import Solution, compare_design
from adjr2._table import Columns, Names, names_in
from adjr2.results import Comparison, Fit


def fit(data: Any, *, response: str, predictors: Columns) -> Fit:
    """Fit `response` on an intercept and `predictors` by least squares.

    Examples:
        >>> data = {"x": [1, 2, 3, 4, 5], "y": [2, 1, 4, 3, 6]}
        >>> print(fit(data, response="y", predictors=["x"]))
        n = 5, k = 1, df = 3
                     estimate       t
        (intercept)    0.2000  0.1508
        x                   1  2.5000
        SSE = 4.8000, SST = 14.8000
        R² = 0.6757, adjusted R² = 0.5676
    """
    names = names_in("predictors", predictors)
    return Solution(read_design(data, response, names), names).fit(names)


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
    reduced, added = names_in("reduced", reduced), names_in("added", added, allow_empty=False)
    return compare_design(read_design(data, response, reduced + added), reduced, added)


def drop_each(data: Any, *, response: str, predictors: Columns) -> dict[str, Comparison]:
    """What does each predictor add to the others? For each, the comparison that adds it last.

    This is R's `drop1`. The verdict is about adding, as everywhere: where it is `"rises"`,
    adjusted R² is higher with that predictor, and dropping it would lower it.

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
    names = names_in("predictors", predictors, allow_empty=False)
    design, table = read_design(data, response, names), Table()
    for at, name in enumerate(names):
        table[name] = compare_design(design, names[:at] + names[at + 1 :], (name,))
    table.last = True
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
    reduced, names = (
        names_in("reduced", reduced),
        names_in("candidates", candidates, allow_empty=False),
    )
    design = read_design(data, response, reduced + names)
    return Table({name: compare_design(design, reduced, (name,)) for name in names})


def compare_steps(data: Any, *, response: str, steps: Iterable[Columns]) -> list[Comparison]:
    """What did each step of a hierarchy add? The first is compared with the intercept alone.

    List in each step only the columns that it adds. Each F uses the error of its own step's
    model, as in SPSS's R² change; R's `anova` uses the last model's throughout.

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
    listed = list(steps) if np.iterable(steps) else []
    if not listed or any(isinstance(step, str) for step in listed):
        raise refusal("steps", "steps must be a list of lists of names, such as [['a'], ['b']]")
    blocks: list[Names] = [names_in("steps", step, allow_empty=False) for step in listed]
    design, result = read_design(data, response, sum(blocks, ())), Steps()
    result += (compare_design(design, sum(blocks[:at], ()), new) for at, new in enumerate(blocks))
    result.added = dict(zip(result, blocks, strict=True))
    return result
