"""What goes in a paper: a paragraph, the two models in one table, and any steps in another."""

from typing import NamedTuple

from _tooling.apps.your_data import left_out
from _tooling.apps.your_data.coefficients import (
    INTERCEPT,
    Coefficient,
    coefficients_of,
    estimate_of,
)
from _tooling.apps.your_data.decision import Decision
from _tooling.apps.your_data.reading.choices import Choices
from _tooling.apps.your_data.sections import steps
from _tooling.apps.your_data.sections.coefficients import how_to_read
from _tooling.apps.your_data.sections.tables import Figures, Row, Spanner
from _tooling.apps.your_data.words.paragraph import paragraph
from _tooling.apps.your_data.words.statistics import f_test, p_value, places_that_show_the_change
from _tooling.common.numbers import show
from _tooling.common.templates import render
from adjr2 import Assessment

_HEADS = ["Term", "b", "SE", "b", "SE", "95% CI", "p"]
_SPANNERS = [Spanner("Model 1", columns=2), Spanner("Model 2", columns=4)]
_MOST_RUNS_OF_ROWS = 200


class Report(NamedTuple):
    paragraph: str
    tables: list[Figures]


def section(report: Report) -> str:
    return render("apps/your_data/templates/report.html", report=report)


def contents(decision: Decision, choices: Choices) -> Report:
    tables = [_two_models(decision)]
    own_steps = list(decision.steps(choices).values())
    # With no steps of the reader's own, a second table would only repeat the first.
    if len(own_steps) > 1 and own_steps != [decision.reduced, decision.added]:
        tables.append(steps.table(decision, choices))
    return Report(paragraph(decision), tables)


def _two_models(decision: Decision) -> Figures:
    evidence = decision.evidence
    coefficients = [INTERCEPT, *coefficients_of(decision.full, evidence.full)]
    rows = [_row(coefficient, evidence) for coefficient in coefficients]

    c = evidence.comparison
    places = places_that_show_the_change(c, usual=3)
    rows += [
        _scores("R²", show(c.r2_reduced, places), show(c.r2_full, places), starts_a_group=True),
        _scores("Adjusted R²", show(c.adj_r2_reduced, places), show(c.adj_r2_full, places)),
        _scores("ΔR²", "", show(c.r2_change, places)),
    ]
    notes = [
        "Note. b is the unstandardised coefficient, SE its standard error and CI its confidence",
        f"interval. For the change in R², {f_test(c)}.",
        *how_to_read(decision),
        *left_out.in_full(decision, _MOST_RUNS_OF_ROWS),
    ]
    title = f"Least-squares regressions of {decision.model.response.name} (n = {c.n:,})"
    return Figures(title, _HEADS, rows, _SPANNERS, note=" ".join(notes))


def _row(coefficient: Coefficient, evidence: Assessment) -> Row:
    before = estimate_of(coefficient, evidence.reduced)
    in_reduced = ["", ""]
    if before:
        in_reduced = [before.shown(before.value), before.shown(before.se)]

    after = estimate_of(coefficient, evidence.full)
    if not after:
        return Row(coefficient.name, [*in_reduced, "redundant", "", "", ""])
    interval = f"[{after.shown(after.low)}, {after.shown(after.high)}]"
    p = p_value(evidence.full.p_values[coefficient.label])
    in_full = [after.shown(after.value), after.shown(after.se), interval, p]
    return Row(coefficient.name, in_reduced + in_full)


def _scores(name: str, reduced: str, full: str, starts_a_group: bool = False) -> Row:
    return Row(name, [reduced, "", full, "", "", ""], starts_a_group)
