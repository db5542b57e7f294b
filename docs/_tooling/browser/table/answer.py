"""The answer: which predictors earn their place, as a table, in words, and ready to copy."""

from adjr2 import Comparison, Fit

from ..markup import Html, figures, joined, tag
from ..notation import show, show_p, show_statistic
from .columns import Column
from .grid import counted, listed
from .model import Model
from .preview import control_id, headed_table

_HEADS = ["Partial F", "p-value", "Change in R²", "Adj. R² without", "Adj. R² with"]
_WORDS = {
    "rises": ("earns its place", "would earn a place"),
    "unchanged": ("breaks even", "would break even"),
    "falls": ("does not earn its place", "would not earn a place"),
}


def checkbox(choice: str, name: str, checked: bool) -> Html:
    box = tag("input", type="checkbox", id=control_id(choice), data_choice=choice, checked=checked)
    return tag("label", box, tag("span", name))


def answer(model: Model, fit: Fit | None) -> Html:
    """Without a `fit`, the ticks are still there, for the reader to find a model that has one."""
    found = model.comparisons if fit else {}
    rows = []
    for column in model.candidates:
        c, ticked = found.get(column.name), column in model.ticked
        name = tag("th", checkbox(f"in {column.index}", column.name, ticked), scope="row")
        numbers = [tag("td", text) for text in (_numbers(c) if c else ["–"] * len(_HEADS))]
        verdict = _verdict(model, column) if fit else ""
        said = tag("td.says", verdict, data_value=c and c.verdict)
        rows.append(tag("tr" if ticked else "tr.unticked", name, numbers, said))
    return joined(
        tag("h2", "What earns its place"),
        fit and [tag("p.verdict", headline(model)), figures(_overall(fit))],
        tag("p", _dropped(model)),
        headed_table("predictors", ["Predictor", *_HEADS, "Verdict"], rows),
        fit and _advice(model),
    )


def headline(model: Model) -> str:
    if not model.names:
        return "No predictor is ticked"
    earn = sum(model.comparisons[name].verdict == "rises" for name in model.names)
    verb = "earns its" if earn == 1 or len(model.names) == 1 else "earn their"
    return f"{earn} of {counted(len(model.names), 'predictor')} {verb} place"


def _overall(fit: Fit) -> dict[str, str]:
    scores = {"R²": show(fit.r2), "Adjusted R²": show(fit.adj_r2)}
    return scores | {"Rows used": f"{fit.n:,}", "Residual df": f"{fit.df:,}"}


def _numbers(c: Comparison) -> list[str]:
    scores = [c.r2_change, c.adj_r2_reduced, c.adj_r2_full]
    # In a large table, four places would hide which of the two scores is the higher.
    differ = (x for x in range(4, 9) if show(scores[1], x) != show(scores[2], x))
    places = next(differ, 4) if c.verdict != "unchanged" else 4
    f = show_statistic(c.f)
    return [f, show_p(c.p_value).replace("below ", "<"), *(show(x, places) for x in scores)]


def _verdict(model: Model, column: Column) -> str:
    if not (c := model.comparisons.get(column.name)):
        return "cannot be added: too few rows, or too many columns"
    words = _WORDS[c.verdict][column in model.unticked] if c.q else "adds nothing new"
    return words + f", on {counted(c.n, 'row')}" * (c.n != model.fit.n)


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
        "staying in. It earns its place if its partial F exceeds 1, and so raises adjusted R². "
        "That is a lower bar than significance."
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


def for_spreadsheet(text: str) -> str:
    """After an apostrophe, a spreadsheet takes nothing for a formula, a number or a date."""
    return text if text[0].isalpha() else f"'{text}"


def to_copy(model: Model) -> dict[str, str]:
    """The table and the sentence, by clipboard type: HTML for a document, and tabs for the rest."""
    rows = [["Predictor", "df", *_HEADS, "Verdict"]]
    for column in model.candidates:
        if c := model.comparisons.get(column.name):
            numbers = [text.replace("−", "-") for text in _numbers(c)]
            rows.append([for_spreadsheet(column.name), str(c.q), *numbers, _verdict(model, column)])
    cells = [tag("tr", [tag("td" if at else "th", x) for x in row]) for at, row in enumerate(rows)]
    words = sentence(model)
    return {
        "text/html": joined(tag("table", cells), tag("p", words)),
        "text/plain": "\n".join([*map("\t".join, rows), "", words]),
    }
