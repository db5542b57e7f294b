"""Searches among models. Each uses the rows complete in every column, and keeps a factor whole."""

from functools import partial
from typing import Any, NamedTuple

from adjr2._design import Design, factorise
from adjr2._inference import compare_design, fit_design, fit_leading
from adjr2._listings import Path
from adjr2._moves import GrowingModel, best_removal
from adjr2._rows import read_rows
from adjr2._solution import Solution
from adjr2._subsets import best_subsets
from adjr2._table import Columns, Names, names_in, without
from adjr2.errors import InputError
from adjr2.results import Fit, Verdict
from adjr2.terms import by_degree, model_in, require_parts

# Within these limits, a search ends in a few seconds.
MAX_SUBSET_CANDIDATES = 24
MAX_SEARCH_COLUMNS = 120


class _Search(NamedTuple):
    """The arguments of a search, read and checked."""

    design: Design
    keep: Names
    candidates: Names


def best_subset(data: Any, *, response: str, candidates: Columns, keep: Columns = ()) -> Fit:
    """The subset of `candidates` with the highest adjusted R², the empty one included.

    Examples:
        >>> data = {
        ...     "a": [2, 4, 6, 8, 10, 12, 14, 16],
        ...     "b": [3, 3, 5, 9, 11, 11, 13, 17],
        ...     "y": [15, 5, 7, 13, 13, 7, 5, 15],
        ... }
        >>> best_subset(data, response="y", candidates=["a", "b"]).predictors
        ('a', 'b')
    """
    search = _prepare(data, response, keep, candidates, MAX_SUBSET_CANDIDATES)
    (winner,) = best_subsets(search.design, search.keep, search.candidates, by_size=False)
    # The search judges ties only roughly, so its winner may hold a predictor that leaves adjusted
    # R² unchanged. Backward steps remove any such, by the test that `compare_data` applies.
    chosen = winner[len(search.keep) :]
    models = _backward_steps(search._replace(candidates=chosen), full_path=False)
    return fit_design(search.design, models[-1])


def best_of_each_size(
    data: Any, *, response: str, candidates: Columns, keep: Columns = ()
) -> list[Fit]:
    """The fit with the least SSE for each number of `candidates`, from none to all.

    A factor counts as one. A row of the printed table has an F if it only adds to the row above.

    Examples:
        >>> data = {"a": [1, 2, 3, 4, 5], "b": [1, 0, 1, 1, 0], "y": [1, 3, 2, 5, 4]}
        >>> [fit.predictors for fit in best_of_each_size(data, response="y", candidates=["a", "b"])]
        [(), ('a',), ('a', 'b')]
    """
    search = _prepare(data, response, keep, candidates, MAX_SUBSET_CANDIDATES)
    winners = best_subsets(search.design, search.keep, search.candidates, by_size=True)
    return _path(search.design, winners)


def forward(
    data: Any, *, response: str, candidates: Columns, keep: Columns = (), full_path: bool = False
) -> list[Fit]:
    """From `keep` alone, add the best candidate for as long as adjusted R² rises.

    Returns the fit at each step; the last is the choice. With `full_path` it goes on, as
    textbooks do, until the candidates or the degrees of freedom run out, and you choose.

    Examples:
        >>> data = {"a": [1, 2, 3, 4, 5], "b": [1, 0, 1, 1, 0], "y": [1, 3, 2, 5, 4]}
        >>> forward(data, response="y", candidates=["a", "b"], full_path=True)
        n = 5
        k            F      p  adj R²
        0  start               0.0000
        1  + a    5.33  0.104  0.5200  rises
        2  + b    0.02  0.899  0.2873  falls
        highest adj R²: a
    """
    search = _prepare(data, response, keep, candidates, MAX_SEARCH_COLUMNS)
    return _path(search.design, _forward_steps(search, full_path))


def backward(
    data: Any, *, response: str, candidates: Columns, keep: Columns = (), full_path: bool = False
) -> list[Fit]:
    """From all the candidates, drop the weakest for as long as adjusted R² does not fall.

    Returns the fit at each step; the last is the choice. With `full_path` it goes on until only
    `keep` is left. In the printed table, F is that of the predictor dropped, and the last column
    says what dropping it does.

    Examples:
        >>> data = {"a": [1, 2, 3, 4, 5], "b": [1, 0, 1, 1, 0], "y": [1, 3, 2, 5, 4]}
        >>> [step.predictors for step in backward(data, response="y", candidates=["a", "b"])]
        [('a', 'b'), ('a',)]
    """
    search = _prepare(data, response, keep, candidates, MAX_SEARCH_COLUMNS)
    return _path(search.design, _backward_steps(search, full_path))


def _prepare(
    data: Any, response: str, keep: Columns, candidates: Columns, max_candidates: int
) -> _Search:
    keep = model_in("keep", keep)
    candidates = names_in("candidates", candidates)
    if len(candidates) > max_candidates:
        cause = f"candidates has {len(candidates)} names"
        raise InputError("candidates", f"{cause}; this search takes at most {max_candidates}")
    require_parts("candidates", candidates, among=keep, place="keep")

    rows = read_rows(data, response, keep + candidates)
    columns = len(rows.layout.columns) - 1  # The last is the response.
    if columns > MAX_SEARCH_COLUMNS:
        arguments = "candidates and keep" if keep else "candidates"
        cause = f"{arguments} make {columns} columns"
        raise InputError("candidates", f"{cause}; a search takes at most {MAX_SEARCH_COLUMNS}")
    return _Search(factorise(rows), keep, candidates)


def _forward_steps(search: _Search, full_path: bool) -> list[Names]:
    """The predictors of each model on the way up from `keep` alone."""
    model = search.keep
    growing = GrowingModel(search.design, search.keep, search.candidates)
    models = [model]
    for _ in search.candidates:
        name = growing.add_best()
        if name is None:
            break
        if not full_path and not _raises_adjusted_r2(search.design, model, name):
            break
        model = (*model, name)
        models.append(model)
    return models


def _backward_steps(search: _Search, full_path: bool) -> list[Names]:
    """The predictors of each model on the way down from all the candidates."""
    model = search.keep + search.candidates
    remaining = search.candidates
    models = [model]
    while remaining:
        name = best_removal(Solution(search.design, model), remaining)
        if name is None:
            break
        model = without(model, (name,))
        if not full_path and _raises_adjusted_r2(search.design, model, name):
            break
        remaining = without(remaining, (name,))
        models.append(model)
    return models


def _raises_adjusted_r2(design: Design, reduced: Names, name: str) -> bool:
    return compare_design(design, reduced, (name,)).verdict is Verdict.RISES


def _path(design: Design, models: list[Names]) -> Path:
    """The fits of these models, in a list that prints as one table."""
    fits = {}
    for nested in _nested_sequences(models):
        fits.update(_fit_nested(design, nested))
    path = Path(fits[model] for model in models)
    path.compare = partial(compare_design, design)
    return path


def _nested_sequences(models: list[Names]) -> list[list[Names]]:
    """The models, sorted into sequences in which each is nested in the one before."""
    sequences: list[list[Names]] = []
    for model in sorted(models, key=len, reverse=True):
        for sequence in sequences:
            if set(model).issubset(sequence[-1]):
                sequence.append(model)
                break
        else:
            sequences.append([model])
    return sequences


def _fit_nested(design: Design, largest_first: list[Names]) -> dict[Names, Fit]:
    """The fits of nested models, which can usually share one factorisation."""
    # With the predictors in the order in which they first appear, each model is the first few.
    order: Names = ()
    for model in reversed(largest_first):
        present = set(order)
        order += by_degree(tuple(name for name in model if name not in present))
    shared = Solution(design, order)
    if shared.kept == shared.columns:  # No column is redundant.
        return {model: fit_leading(shared, model) for model in largest_first}
    # Which column is the redundant one depends on the order, so each model must use its own.
    return {model: fit_design(design, model) for model in largest_first}
