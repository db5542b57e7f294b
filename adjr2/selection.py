"""Searches among models. Each uses the rows complete in every column, and keeps a factor whole."""

from functools import partial
from itertools import chain
from typing import Any

from adjr2._design import Design, factorise, read_rows
from adjr2._listings import Path
from adjr2._moves import best_move
from adjr2._numbers import refusal
from adjr2._solution import Solution, compare_design
from adjr2._subsets import best_subsets
from adjr2._table import Columns, Names, names_in
from adjr2.results import Fit, Verdict

MAX_SUBSET_CANDIDATES = 24
MAX_SEARCH_COLUMNS = 120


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
    design, keep, names = _prepare(data, response, keep, candidates, MAX_SUBSET_CANDIDATES)
    (winner,) = best_subsets(design, keep, names, by_size=False)
    # What only ties, by the test that `compare_data` applies, is left out.
    *_, model = _walk(design, winner, winner[len(keep) :], adding=False, to_end=False)
    return Solution(design, model).fit(model)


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
    design, keep, names = _prepare(data, response, keep, candidates, MAX_SUBSET_CANDIDATES)
    return _path(design, best_subsets(design, keep, names, by_size=True))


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
    design, keep, names = _prepare(data, response, keep, candidates, MAX_SEARCH_COLUMNS)
    return _path(design, _walk(design, keep, names, adding=True, to_end=full_path))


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
    design, keep, names = _prepare(data, response, keep, candidates, MAX_SEARCH_COLUMNS)
    return _path(design, _walk(design, keep + names, names, adding=False, to_end=full_path))


def _prepare(
    data: Any, response: str, keep: Columns, candidates: Columns, limit: int
) -> tuple[Design, Names, Names]:
    keep, names = names_in("keep", keep), names_in("candidates", candidates)
    if len(names) > limit:
        cause = f"candidates has {len(names)} names"
        raise refusal("candidates", f"{cause}; this search takes at most {limit}")
    rows = read_rows(data, response, keep + names)
    if (columns := len(rows.labels) - 1) > MAX_SEARCH_COLUMNS:
        cause = f"candidates{' and keep' * bool(keep)} make {columns} columns"
        raise refusal("candidates", f"{cause}; a search takes at most {MAX_SEARCH_COLUMNS}")
    return factorise(rows), keep, names


def _walk(design: Design, start: Names, names: Names, adding: bool, to_end: bool) -> list[Names]:
    """The models on the way, as one of `names` after another is added or removed."""
    models = [start]
    while names and (name := best_move(Solution(design, models[-1]), names, adding)) is not None:
        without = tuple(other for other in models[-1] if other != name)
        if not to_end:
            rises = compare_design(design, without, (name,)).verdict is Verdict.RISES
            if rises != adding:
                break
        models.append((*without, name) if adding else without)
        names = tuple(other for other in names if other != name)
    return models


def _path(design: Design, models: list[Names]) -> Path:
    """Models that hold one another share a factorisation, unless a column is redundant."""
    waiting, fits = sorted(models, key=len), {}
    while waiting:
        nest = [waiting.pop()]
        for model in waiting[::-1]:
            if set(nest[-1]).issuperset(model):
                nest.append(waiting.pop(waiting.index(model)))
        shared = Solution(design, tuple(dict.fromkeys(chain(*nest[::-1]))))
        for model in nest:
            own = shared if shared.kept == shared.columns else Solution(design, model)
            fits[model] = own.fit(model)
    path = Path(map(fits.__getitem__, models))
    path.compare = partial(compare_design, design)
    return path
