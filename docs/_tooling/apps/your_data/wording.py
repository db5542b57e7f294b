"""The model's results as plain text, which the page, the clipboard and a screen reader share."""

from _tooling.apps.your_data.model import Model
from _tooling.apps.your_data.phrases import counted, listed
from _tooling.apps.your_data.reading.columns import Column
from _tooling.common.numbers import show, show_p, show_statistic
from adjr2 import Comparison, Fit, Verdict

# The heads of the columns that `statistics` fills.
STATISTICS = ["Partial F", "p-value", "Change in R²", "Adj. R² without", "Adj. R² with"]

_SIGNIFICANCE_LEVEL = 0.05
# A report gives any smaller p-value as below this, as journals do.
_SMALLEST_REPORTED_P = 0.001
_USUAL_PLACES = 4
_MOST_PLACES = 8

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
# In the order in which the report names them.
_IN_A_REPORT = {
    Verdict.RISES: "raised adjusted R²",
    Verdict.FALLS: "lowered adjusted R²",
    Verdict.UNCHANGED: "left adjusted R² unchanged",
}


def ticked_with(verdict: Verdict, model: Model) -> list[str]:
    """Return the names of the ticked predictors that have this verdict when added last."""
    return [name for name in model.names if model.comparisons[name].verdict == verdict]


def headline(model: Model) -> str:
    """Return, for example, "2 of 3 predictors raise adjusted R²"."""
    ticked = len(model.ticked)
    if ticked == 0:
        return "No predictor is ticked yet"
    rising = len(ticked_with(Verdict.RISES, model))
    verb = "raises" if rising == 1 or ticked == 1 else "raise"
    return f"{rising} of {counted(ticked, 'predictor')} {verb} adjusted R²"


def statistics(comparison: Comparison) -> list[str]:
    """Return a predictor's figures, in the order of `STATISTICS`."""
    places = _places_that_show_the_change(comparison)
    return [
        show_statistic(comparison.f),
        show_p(comparison.p_value).replace("below ", "<"),
        show(comparison.r2_change, places),
        show(comparison.adj_r2_reduced, places),
        show(comparison.adj_r2_full, places),
    ]


def _places_that_show_the_change(comparison: Comparison) -> int:
    """In a large table, the usual places would hide which adjusted R² is the higher."""
    if comparison.verdict == Verdict.UNCHANGED:
        return _USUAL_PLACES
    for places in range(_USUAL_PLACES, _MOST_PLACES + 1):
        if show(comparison.adj_r2_reduced, places) != show(comparison.adj_r2_full, places):
            return places
    return _USUAL_PLACES


def effect_of_adding(column: Column, model: Model) -> str:
    """Return, for example, "would raise adjusted R², on 33 rows"."""
    comparison = model.comparisons.get(column.name)
    if not comparison:
        return "cannot be added: too few rows, or too many columns"
    if comparison.q == 0:
        effect = "adds nothing new"
    elif column in model.ticked:
        effect = _IF_TICKED[comparison.verdict]
    else:
        effect = _IF_UNTICKED[comparison.verdict]
    if comparison.n != model.fit.n:
        effect += f", on {counted(comparison.n, 'row')}"
    return effect


def partial_f_test(comparison: Comparison) -> str:
    """Return, for example, "F(1, 9) = 3.00, p = 0.117"."""
    return _f_test(comparison.f, comparison.q, comparison.df_full, comparison.p_value)


def _f_test(f: float | None, slopes: int, residual_df: int, p_value: float | None) -> str:
    if f is None or p_value is None:
        return "F undefined"
    statistic = f"F({slopes}, {residual_df}) = {show(f, 2, f=True)}"
    if p_value < _SMALLEST_REPORTED_P:
        return f"{statistic}, p < {_SMALLEST_REPORTED_P}"
    return f"{statistic}, p = {show(p_value, 3)}"


def sentence(model: Model) -> str:
    """Return the model's results as a report would give them."""
    fit = model.fit
    if fit.k == 0:
        return f"The model of {model.response.name} has only an intercept (n = {fit.n})."
    sentences = [_about_the_fit(model), _about_adjusted_r2(model)]
    # A perfect fit has no tests.
    if fit.sse > 0:
        sentences.append(_about_significance(model))
    return " ".join(sentences)


def _about_the_fit(model: Model) -> str:
    fit = model.fit
    overall_test = _f_test(fit.f, fit.k, fit.df, fit.p_value)
    return (
        f"A least-squares regression of {model.response.name} on {listed(model.names)} "
        f"({_sample_size(fit)}) gave R² = {show(fit.r2, 3)} and "
        f"adjusted R² = {show(fit.adj_r2, 3)}, {overall_test}."
    )


def _sample_size(fit: Fit) -> str:
    if fit.rows_dropped:
        return f"n = {fit.n}, after dropping {fit.rows_dropped} with missing values"
    return f"n = {fit.n}"


def _about_adjusted_r2(model: Model) -> str:
    clauses = []
    for verdict, effect in _IN_A_REPORT.items():
        names = ticked_with(verdict, model)
        if len(names) == 1:
            clauses.append(f"{names[0]} {effect}")
        elif len(names) > 1:
            clauses.append(f"{listed(names)} each {effect}")
    return f"When added last, {'; '.join(clauses)}."


def _about_significance(model: Model) -> str:
    significant = []
    for name in model.names:
        comparison = model.comparisons[name]
        if comparison.p_value is not None and comparison.p_value < _SIGNIFICANCE_LEVEL:
            significant.append(f"{name} ({partial_f_test(comparison)})")
    subject = listed(significant) if significant else "none"
    verb = "were" if len(significant) > 1 else "was"
    return f"At the {_SIGNIFICANCE_LEVEL:.0%} level, {subject} {verb} significant."
