"""The answer: what each predictor does to adjusted R², as a table and in words."""

from _tooling.apps.your_data.controls import button, checkbox, headed_table
from _tooling.apps.your_data.model import Model
from _tooling.apps.your_data.reading.columns import Column
from _tooling.apps.your_data.reading.grid import Remedy, counted, listed
from _tooling.common.markup import Html, figures, joined, tag
from _tooling.common.numbers import show, show_p, show_statistic
from adjr2 import Comparison, Fit

HEADS = ["Partial F", "p-value", "Change in R²", "Adj. R² without", "Adj. R² with"]
_TICKED = {
    "rises": "raises adjusted R²",
    "unchanged": "leaves it unchanged",
    "falls": "lowers adjusted R²",
}
_UNTICKED = {
    "rises": "would raise adjusted R²",
    "unchanged": "would leave it unchanged",
    "falls": "would lower adjusted R²",
}


def answer(model: Model, fit: Fit | None) -> Html:
    """Without a `fit`, the ticks are still there, for the reader to find a model that has one."""
    rows = [_row(model, column, fitted=bool(fit)) for column in model.candidates]
    return joined(
        tag("h2", "What each predictor adds"),
        fit and [tag("p.verdict", headline(model)), figures(_overall(fit))],
        tag("p", _dropped(model)),
        _tick_all(model),
        headed_table("predictors", ["Predictor", *HEADS, "Adding it"], rows),
        fit and _advice(model),
    )


def _row(model: Model, column: Column, fitted: bool) -> Html:
    c = model.comparisons.get(column.name) if fitted else None
    ticked = column in model.ticked
    texts = numbers(c) if c else ["–"] * len(HEADS)
    return tag(
        "tr" if ticked else "tr.unticked",
        tag("th", checkbox(f"in {column.index}", column.name, ticked), scope="row"),
        [tag("td", text) for text in texts],
        tag("td.says", verdict(model, column) if fitted else "", data_value=c and c.verdict),
    )


def _tick_all(model: Model) -> Html:
    measured = [column for column in model.candidates if not column.looks_like]
    tick = Remedy("Tick all", {f"in {column.index}": "true" for column in measured})
    untick = Remedy("Untick all", {f"in {column.index}": "false" for column in model.candidates})
    buttons = tag("div.buttons", button(tick, id="tick-all"), button(untick, id="untick-all"))
    passed_over = [
        f"{column.name}, which looks like {column.looks_like}"
        for column in model.candidates
        if column.looks_like
    ]
    if not passed_over:
        return buttons
    return joined(buttons, tag("p.aside", f"“Tick all” passes over {'; and '.join(passed_over)}."))


def headline(model: Model) -> str:
    if not model.names:
        return "No predictor is ticked yet"
    rising = sum(model.comparisons[name].verdict == "rises" for name in model.names)
    verb = "raises" if rising == 1 or len(model.names) == 1 else "raise"
    return f"{rising} of {counted(len(model.names), 'predictor')} {verb} adjusted R²"


def _overall(fit: Fit) -> dict[str, str]:
    scores = {"R²": show(fit.r2), "Adjusted R²": show(fit.adj_r2)}
    return scores | {"Rows used": f"{fit.n:,}", "Residual df": f"{fit.df:,}"}


def numbers(c: Comparison) -> list[str]:
    scores = [c.r2_change, c.adj_r2_reduced, c.adj_r2_full]
    # In a large table, four places would hide which of the two scores is the higher.
    differ = (x for x in range(4, 9) if show(scores[1], x) != show(scores[2], x))
    places = next(differ, 4) if c.verdict != "unchanged" else 4
    f = show_statistic(c.f)
    return [f, show_p(c.p_value).replace("below ", "<"), *(show(x, places) for x in scores)]


def verdict(model: Model, column: Column) -> str:
    if not (c := model.comparisons.get(column.name)):
        return "cannot be added: too few rows, or too many columns"
    if not c.q:
        words = "adds nothing new"
    elif column in model.ticked:
        words = _TICKED[c.verdict]
    else:
        words = _UNTICKED[c.verdict]
    return words if c.n == model.fit.n else f"{words}, on {counted(c.n, 'row')}"


def _dropped(model: Model) -> str:
    if not (dropped := int(model.dropped.sum())):
        return "No rows were dropped for missing values."
    gaps = {name: int(model.gaps[name].sum()) for name in (model.response.name, *model.names)}
    causes = listed(f"{name} is missing in {count:,}" for name, count in gaps.items() if count)
    overlap = " Some rows lack more than one." * (sum(gaps.values()) > dropped)
    were = "was" if dropped == 1 else "were"
    return f"{counted(dropped, 'row')} {were} dropped for missing values: {causes}.{overlap}"


def _advice(model: Model) -> list[Html]:
    found = [model.comparisons[name] for name in model.names]
    cautions = []
    if sum(c.verdict == "falls" for c in found) > 1:
        cautions.append(
            "Untick one at a time. Predictors that overlap can each look idle beside the other, "
            "and yet one of them may be needed."
        )
    if repeats := [name for name in model.names if not model.comparisons[name].q]:
        cautions.append(
            f"On these rows, the rest of the model already determines {listed(repeats, 6)}. "
            "Such a predictor adds no slope, so it has no F."
        )
    if not model.fit.sse:
        cautions.append(
            "The fit is perfect, so there is no error to measure an F against. "
            "Is one of the predictors a part of the response, or computed from it?"
        )
    how = (
        "Each row compares the model with and without that predictor, the other ticked ones "
        "staying in. Adjusted R² rises if the partial F exceeds 1. A rise is no reason by itself "
        "to keep a predictor: pure noise gives one about one time in three."
    )
    return [tag("p.aside", how), *(tag("p.caution", words) for words in cautions)]


def f_test(f: float | None, q: int, df: int, p: float | None) -> str:
    if f is None or p is None:
        return "F undefined"
    return f"F({q}, {df}) = {show(f, 2, f=True)}, p {'< 0.001' if p < 0.001 else f'= {show(p, 3)}'}"


def sentence(model: Model) -> str:
    fit = model.fit
    if not fit.k:
        return f"The model of {model.response.name} has only an intercept (n = {fit.n})."
    lost = f", after dropping {fit.rows_dropped} with missing values" * bool(fit.rows_dropped)
    moves = {"rises": "raised adjusted R²", "falls": "lowered adjusted R²"}
    moves["unchanged"] = "left adjusted R² unchanged"
    clauses = [
        f"{listed(names)} {'each ' * (len(names) > 1)}{words}"
        for verdict, words in moves.items()
        if (names := [x for x in model.names if model.comparisons[x].verdict == verdict])
    ]
    tests = {name: model.comparisons[name] for name in model.names}
    passed = [
        f"{name} ({f_test(c.f, c.q, c.df_full, c.p_value)})"
        for name, c in tests.items()
        if c.p_value is not None and c.p_value < 0.05
    ]
    verb = "were" if len(passed) > 1 else "was"
    return (
        f"A least-squares regression of {model.response.name} on {listed(model.names)} "
        f"(n = {fit.n}{lost}) gave R² = {show(fit.r2, 3)} and adjusted R² = {show(fit.adj_r2, 3)}, "
        f"{f_test(fit.f, fit.k, fit.df, fit.p_value)}. When added last, {'; '.join(clauses)}."
    ) + f" At the 5% level, {listed(passed) or 'none'} {verb} significant." * bool(fit.sse)
