"""The best subset of each size, among the ticked predictors."""

from dataclasses import dataclass

from _tooling.apps.your_data.decision import Decision
from _tooling.apps.your_data.model import Model
from _tooling.apps.your_data.reading.choices import Choices
from _tooling.apps.your_data.reading.messages import Remedy
from _tooling.apps.your_data.terms import names_of
from _tooling.common.numbers import show
from _tooling.common.templates import render
from adjr2.selection import MAX_SEARCH_COLUMNS, MAX_SUBSET_CANDIDATES

# A search among so few slopes is quick, and is made without being asked for.
_FEW_SLOPES = 14
# Two values of adjusted R² that agree to so many places differ only by rounding error.
_PLACES_OF_A_TIE = 12
# From so many rows up, one predictor changes adjusted R² too little for four places to show.
_MANY_ROWS = 5000


@dataclass(frozen=True)
class Row:
    predictors: list[str]
    r2: str
    adj_r2: str
    is_highest: bool


def section(decision: Decision, choices: Choices) -> str:
    model = decision.model
    search = None
    if _waits_to_be_asked(model, choices):
        search = Remedy("Find the best model of each size", {"search": _search_key(model)})
    return render(
        "apps/your_data/templates/subsets.html",
        search=search,
        any_ticked=bool(model.ticked),
        any_held=bool(model.held),
        rows=_rows(model) if is_searched(model, choices) else [],
        most_predictors=MAX_SUBSET_CANDIDATES,
        most_slopes=MAX_SEARCH_COLUMNS,
    )


def is_searched(model: Model, choices: Choices) -> bool:
    if not model.ticked or _has_too_many_predictors(model):
        return False
    return not _waits_to_be_asked(model, choices)


def _has_too_many_predictors(model: Model) -> bool:
    return len(model.ticked) > MAX_SUBSET_CANDIDATES


def _waits_to_be_asked(model: Model, choices: Choices) -> bool:
    """Say whether the search is a slow one that the reader has yet to ask for."""
    if model.scores.k <= _FEW_SLOPES or _has_too_many_predictors(model):
        return False
    return choices.get("search") != _search_key(model)


def _search_key(model: Model) -> str:
    """Asking for one search does not ask for the next, since the choice names the predictors."""
    return "\t".join(names_of(model.ticked))


def _rows(model: Model) -> list[Row]:
    fits = model.best_of_each_size
    if not fits:
        return []
    # Of fits that tie, this takes the first, which is the smallest.
    highest = max(fits, key=lambda fit: round(fit.adj_r2, _PLACES_OF_A_TIE))
    places = 4 if highest.n < _MANY_ROWS else 6
    rows = []
    for fit in fits:
        terms = [term for term in model.ticked if term.predictor in fit.predictors]
        r2 = show(fit.r2, places)
        adj_r2 = show(fit.adj_r2, places)
        rows.append(Row(names_of(terms), r2, adj_r2, is_highest=fit is highest))
    return rows
