"""Searches for the model with the largest adjusted R².

Each uses one set of rows, those complete in every candidate, and keeps a factor whole.
A predictor that only ties is left out.
"""

from collections.abc import Iterable
from math import inf
from typing import Any

from adjr2._design import Design, read_design
from adjr2._numbers import refusal
from adjr2._subsets import smallest_mean_square
from adjr2._table import names_in
from adjr2.regression import compare_design, fit_design, solve
from adjr2.results import Fit, Verdict

MAX_SUBSET_CANDIDATES = 24
MAX_SEARCH_COLUMNS = 120

Names = tuple[str, ...]


def best_subset(data: Any, *, response: str, candidates: Iterable[str]) -> Fit:
    """The best of all subsets of up to 24 `candidates`, the empty one included.

    Examples:
        >>> data = {
        ...     "a": [2, 4, 6, 8, 10, 12, 14, 16],
        ...     "b": [3, 3, 5, 9, 11, 11, 13, 17],
        ...     "y": [15, 5, 7, 13, 13, 7, 5, 15],
        ... }
        >>> best_subset(data, response="y", candidates=["a", "b"]).predictors
        ('a', 'b')
    """
    design, names = _prepare(data, response, candidates, MAX_SUBSET_CANDIDATES)
    # Deciding on the strongest predictors first rules out the most subsets.
    t = fit_design(design, names).t
    strength = {
        name: sum((t[design.labels[column]] or 0) ** 2 for column in design.columns_of[name])
        for name in names
    }
    winners = smallest_mean_square(design, sorted(names, key=lambda name: -strength[name]))
    return _prune(design, tuple(name for name in names if name in winners))[-1]


def forward(data: Any, *, response: str, candidates: Iterable[str]) -> list[Fit]:
    """From the intercept alone, add the best candidate for as long as adjusted R² rises.

    Returns the fit at each step; the last is the choice.

    Examples:
        >>> data = {"a": [1, 2, 3, 4, 5], "b": [1, 0, 1, 1, 0], "y": [1, 3, 2, 5, 4]}
        >>> [step.predictors for step in forward(data, response="y", candidates=["a", "b"])]
        [(), ('a',)]
    """
    design, names = _prepare(data, response, candidates, MAX_SEARCH_COLUMNS)
    steps = [fit_design(design, ())]
    while True:
        chosen = steps[-1].predictors
        scores = {
            name: _mean_square(design, (*chosen, name)) for name in names if name not in chosen
        }
        best = min(scores, key=scores.__getitem__, default=None)
        if best is None or scores[best] == inf or not _earns_place(design, chosen, best):
            return steps
        steps.append(fit_design(design, (*chosen, best)))


def backward(data: Any, *, response: str, candidates: Iterable[str]) -> list[Fit]:
    """From all the candidates, drop the weakest for as long as adjusted R² does not fall.

    Returns the fit at each step; the last is the choice.

    Examples:
        >>> data = {"a": [1, 2, 3, 4, 5], "b": [1, 0, 1, 1, 0], "y": [1, 3, 2, 5, 4]}
        >>> [step.predictors for step in backward(data, response="y", candidates=["a", "b"])]
        [('a', 'b'), ('a',)]
    """
    return _prune(*_prepare(data, response, candidates, MAX_SEARCH_COLUMNS))


def _prepare(
    data: Any, response: str, candidates: Iterable[str], limit: int
) -> tuple[Design, Names]:
    names = names_in("candidates", candidates)
    if len(names) > limit:
        raise refusal(
            "candidates", f"candidates has {len(names)} names; this search takes at most {limit}"
        )
    design = read_design(data, response, names)
    if (columns := len(design.labels) - 1) > MAX_SEARCH_COLUMNS:
        raise refusal(
            "candidates",
            f"candidates make {columns} columns; a search takes at most {MAX_SEARCH_COLUMNS}",
        )
    return design, names


def _prune(design: Design, names: Names) -> list[Fit]:
    steps = [fit_design(design, names)]
    while names:
        # Reversed, so that of two interchangeable predictors the later one goes.
        without = {name: tuple(other for other in names if other != name) for name in names[::-1]}
        weakest = min(without, key=lambda name: _mean_square(design, without[name]))
        if _earns_place(design, without[weakest], weakest):
            break
        names = without[weakest]
        steps.append(fit_design(design, names))
    return steps


def _mean_square(design: Design, predictors: Names) -> float:
    solution = solve(design, predictors)
    k = len(solution.kept)
    return solution.sse(k) / (design.n - k - 1) if design.n > k + 1 else inf


def _earns_place(design: Design, others: Names, name: str) -> bool:
    return compare_design(design, others, (name,)).verdict is Verdict.RISES
