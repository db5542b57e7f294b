"""The full model's coefficients, with their standard errors, intervals and tests."""

from _tooling.apps.your_data.coefficients import (
    INTERCEPT,
    Coefficient,
    baseline_of,
    baselines,
    coefficients_of,
    estimate_of,
)
from _tooling.apps.your_data.decision import Decision
from _tooling.apps.your_data.reading.choices import Choices
from _tooling.apps.your_data.sections.tables import Figures, Row
from _tooling.apps.your_data.terms import variables_of
from _tooling.apps.your_data.words.statistics import p_value
from _tooling.common.numbers import show
from _tooling.common.templates import render
from adjr2 import Fit

_HEADS = ["Term", "Estimate", "SE", "95% from", "to", "t", "p"]


def section(decision: Decision, choices: Choices) -> str:
    fit = decision.evidence.full
    rows = [_row(INTERCEPT, fit)]
    for term in decision.in_table_order:
        if term.is_factor:
            baseline = f"{term.name}: {baseline_of(term.variables[0], fit)}"
            rows.append(_row_in_words(baseline, "baseline"))
        rows += [_row(coefficient, fit) for coefficient in coefficients_of([term], fit)]
    title = f"The full model of {decision.model.response.name}"
    table = Figures(title, _HEADS, rows, note=" ".join(how_to_read(decision)))
    return render("apps/your_data/templates/coefficients.html", table=table)


def _row(coefficient: Coefficient, fit: Fit) -> Row:
    estimate = estimate_of(coefficient, fit)
    if not estimate:
        return _row_in_words(coefficient.name, "redundant")
    numbers = [estimate.value, estimate.se, estimate.low, estimate.high]
    test = [show(fit.t[coefficient.label], 2), p_value(fit.p_values[coefficient.label])]
    return Row(coefficient.name, [*map(estimate.shown, numbers), *test])


def _row_in_words(name: str, words: str) -> Row:
    return Row(name, [words] + [""] * (len(_HEADS) - 2))


def how_to_read(decision: Decision) -> list[str]:
    """Return what a reader must know about these coefficients, here and in the report."""
    fit = decision.evidence.full
    variables = variables_of(decision.in_table_order)
    sentences = baselines(decision.in_table_order, fit)
    if any(variable.is_log for variable in (decision.model.response, *variables)):
        sentences.append("Logs are natural logs.")
    if any(term.is_product for term in decision.full):
        sentences.append(
            "Beside a square or a product, a part’s coefficient holds only where the other part is "
            "zero or at its baseline, so its p-value does not say whether that part matters."
        )
    if fit.redundant:
        sentences.append(
            "A redundant column can be worked out from the others, whose coefficients then "
            "include its effect. A level may then be compared with another than its baseline."
        )
    return sentences
