"""The table in which the reader ticks predictors, and sees what each does to adjusted R²."""

from dataclasses import dataclass

from _tooling.apps.your_data import wording
from _tooling.apps.your_data.model import Model
from _tooling.apps.your_data.phrases import counted, listed
from _tooling.apps.your_data.reading.columns import Column
from _tooling.apps.your_data.reading.messages import Remedy
from _tooling.common.numbers import show
from _tooling.common.templates import render
from adjr2 import Verdict

_NO_STATISTICS = ["–"] * len(wording.STATISTICS)
_MOST_NAMES_LISTED = 6


@dataclass(frozen=True)
class Row:
    column: Column
    is_ticked: bool
    statistics: list[str]
    effect: str = ""  # What adding it does, in words.
    verdict: Verdict | None = None


@dataclass(frozen=True)
class Summary:
    """What is said above and below the table, of a model that could be fitted."""

    headline: str
    results: dict[str, str]  # Each figure by its label.
    several_lower_it: bool  # More than one ticked predictor lowers adjusted R².
    redundant: str  # The ticked predictors that add no slope, in words.
    is_perfect: bool


def section(model: Model) -> str:
    """Raises the ValueError of adjr2 if the model cannot be fitted."""
    summary = _summary(model)
    rows = [_row(column, model) for column in model.candidates]
    return _render(model, rows, summary)


def section_without_a_fit(model: Model) -> str:
    """The ticks are still there, for the reader to find a model that can be fitted."""
    rows = [Row(column, column in model.ticked, _NO_STATISTICS) for column in model.candidates]
    return _render(model, rows, summary=None)


def _render(model: Model, rows: list[Row], summary: Summary | None) -> str:
    measurements = [column for column in model.candidates if not column.looks_like]
    passed_over = [column for column in model.candidates if column.looks_like]
    return render(
        "apps/your_data/templates/predictors.html",
        summary=summary,
        rows_dropped=_rows_dropped(model),
        tick_all=Remedy("Tick all", _ticks(measurements, "true")),
        untick_all=Remedy("Untick all", _ticks(model.candidates, "false")),
        passed_over=passed_over,
        statistics=wording.STATISTICS,
        rows=rows,
    )


def _ticks(columns: list[Column], value: str) -> dict[str, str]:
    return {f"in {column.index}": value for column in columns}


def _summary(model: Model) -> Summary:
    fit = model.fit
    redundant = [name for name in model.names if model.comparisons[name].q == 0]
    return Summary(
        headline=wording.headline(model),
        results={
            "R²": show(fit.r2),
            "Adjusted R²": show(fit.adj_r2),
            "Rows used": f"{fit.n:,}",
            "Residual df": f"{fit.df:,}",
        },
        several_lower_it=len(wording.ticked_with(Verdict.FALLS, model)) > 1,
        redundant=listed(redundant, _MOST_NAMES_LISTED),
        is_perfect=fit.sse == 0,
    )


def _row(column: Column, model: Model) -> Row:
    is_ticked = column in model.ticked
    effect = wording.effect_of_adding(column, model)
    comparison = model.comparisons.get(column.name)
    if not comparison:
        return Row(column, is_ticked, _NO_STATISTICS, effect)
    return Row(column, is_ticked, wording.statistics(comparison), effect, comparison.verdict)


def _rows_dropped(model: Model) -> str:
    """Say how many rows lack a value, and in which columns."""
    dropped = int(model.dropped.sum())
    if dropped == 0:
        return "No rows were dropped for missing values."
    missing = {name: int(model.gaps[name].sum()) for name in (model.response.name, *model.names)}
    causes = [f"{name} is missing in {count:,}" for name, count in missing.items() if count]
    verb = "was" if dropped == 1 else "were"
    words = f"{counted(dropped, 'row')} {verb} dropped for missing values: {listed(causes)}."
    if sum(missing.values()) > dropped:
        words += " Some rows lack more than one."
    return words
