"""Where the reader builds the model: the response, a tick for each term, logs and products."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from _tooling.apps.your_data.model import Model
from _tooling.apps.your_data.phrases import counted, listed
from _tooling.apps.your_data.reading.choices import Choices, column_key
from _tooling.apps.your_data.reading.columns import Column
from _tooling.apps.your_data.reading.messages import Remedy
from _tooling.apps.your_data.reading.table import Table
from _tooling.apps.your_data.terms import Term, Variable, names_of
from _tooling.common.numbers import show, show_statistic
from _tooling.common.templates import render
from adjr2 import Verdict

_MOST_NAMES_LISTED = 6
# Numbers may be codes for categories if so many of the first rows have few different values.
_ROWS_SAMPLED = 500
_MOST_CODES = 31

_IF_TICKED = {
    Verdict.RISES: "raises adjusted R²",
    Verdict.UNCHANGED: "leaves it unchanged",
    Verdict.FALLS: "lowers adjusted R²",
}
_IF_UNTICKED = {
    Verdict.RISES: "would raise adjusted R²",
    Verdict.UNCHANGED: "would leave it unchanged",
    Verdict.FALLS: "would lower adjusted R²",
}


class Forms(NamedTuple):
    """The menu of ways in which a column can enter the model."""

    options: dict[str, str]
    chosen: str
    also: dict[str, Choices]  # For an option, any other choices that it makes.


@dataclass(frozen=True)
class Row:
    term: Term
    is_ticked: bool
    is_held: bool
    forms: Forms | None  # A product has none.
    f: str = ""
    effect: str = ""  # What adding it does, in words.
    verdict: Verdict | None = None


@dataclass(frozen=True)
class Summary:
    """What is said above and below the list, of a model that could be fitted."""

    scores: str
    several_lower_it: bool  # More than one ticked predictor lowers adjusted R².
    redundant: str  # The ticked predictors that add no slope, in words.


def choice_of_response(table: Table, model: Model | None) -> str:
    responses = {"": "Choose the column to explain"}
    for column in table.columns:
        if column.role == "number":
            responses[str(column.index)] = column.name
    return render(
        "apps/your_data/templates/response.html",
        responses=responses,
        response=model.response if model else None,
    )


def section(model: Model) -> str:
    """Raises the ValueError of adjr2 if the model cannot be fitted."""
    return _render(model, [_row(term, model) for term in model.candidates], _summary(model))


def section_without_a_fit(model: Model) -> str:
    return _render(model, [_bare_row(term, model) for term in model.candidates], summary=None)


def _render(model: Model, rows: list[Row], summary: Summary | None) -> str:
    plain = [term for term in model.candidates if not term.is_product]
    passed_over = [term for term in plain if term.variables[0].column.looks_like]
    to_tick = [term for term in model.candidates if term not in passed_over]
    return render(
        "apps/your_data/templates/predictors.html",
        summary=summary,
        tick_all=Remedy("Tick all", _ticks(to_tick, "true")),
        untick_all=Remedy("Untick all", _ticks(model.candidates, "false")),
        passed_over=[term.variables[0].column for term in passed_over],
        rows=rows,
        plain=plain,
    )


def _ticks(terms: list[Term], value: str) -> dict[str, str]:
    return {f"in {term.key}": value for term in terms}


def _summary(model: Model) -> Summary:
    scores = model.scores
    tests = {term: model.comparisons[term] for term in model.removable}
    redundant = [term for term, comparison in tests.items() if comparison.q == 0]
    lowering = [term for term, comparison in tests.items() if comparison.verdict == Verdict.FALLS]
    words = "No predictor is ticked yet."
    if model.ticked:
        words = (
            f"R² = {show(scores.r2)} and adjusted R² = {show(scores.adj_r2)}, "
            f"on {counted(scores.n, 'row')}."
        )
    return Summary(
        scores=words,
        several_lower_it=len(lowering) > 1,
        redundant=listed(names_of(redundant), _MOST_NAMES_LISTED),
    )


def _bare_row(term: Term, model: Model) -> Row:
    forms = None if term.is_product else _forms(term.variables[0])
    return Row(term, term in model.ticked, term in model.held, forms)


def _row(term: Term, model: Model) -> Row:
    row = replace(_bare_row(term, model), effect=effect_of_adding(term, model))
    comparison = model.comparisons.get(term)
    if not comparison:
        return row
    return replace(row, f=show_statistic(comparison.f), verdict=comparison.verdict)


def effect_of_adding(term: Term, model: Model) -> str:
    """Return, for example, "would raise adjusted R², on 33 rows"."""
    if term in model.held:
        return "stays in with its product"
    if model.lacks_a_part(term):
        return "would bring its parts in with it"
    comparison = model.comparisons.get(term)
    if not comparison:
        return "cannot be added: too few rows, or too many columns"
    if comparison.q == 0:
        effect = "adds nothing new"
    elif term in model.ticked:
        effect = _IF_TICKED[comparison.verdict]
    else:
        effect = _IF_UNTICKED[comparison.verdict]
    if comparison.n != model.scores.n:
        effect += f", on {counted(comparison.n, 'row')}"
    return effect


def _forms(variable: Variable) -> Forms:
    column = variable.column
    role = column_key("role", column.index)
    # The role is chosen only if it changes, since the table must then be read again.
    if variable.is_factor:
        if "number" not in column.roles:
            return Forms({"factor": "factor"}, "factor", also={})
        options = {"number": "number", "log": "log", "factor": "factor"}
        return Forms(options, "factor", also={"number": {role: "number"}, "log": {role: "number"}})
    options = {"number": "number", "log": "log"}
    if _may_be_codes(column):
        options["factor"] = "factor"
    return Forms(options, "log" if variable.is_log else "number", also={"factor": {role: "factor"}})


def _may_be_codes(column: Column) -> bool:
    sample = column.values[~column.gaps][:_ROWS_SAMPLED].tolist()
    return len(set(sample)) <= min(_MOST_CODES, len(sample) / 2)
