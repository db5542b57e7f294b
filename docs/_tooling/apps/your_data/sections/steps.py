"""The hierarchical table: the reader puts the terms into steps, and sees what each step adds."""

from functools import lru_cache

import adjr2
from _tooling.apps.your_data.decision import LAST_STEP, Decision, ticked_steps
from _tooling.apps.your_data.phrases import listed
from _tooling.apps.your_data.reading.choices import Choices
from _tooling.apps.your_data.reading.messages import Remedy
from _tooling.apps.your_data.sections.tables import Figures, Row
from _tooling.apps.your_data.terms import Term, names_of, predictors_of
from _tooling.apps.your_data.words.statistics import p_value, places_that_show_the_change
from _tooling.common.bridge import progress
from _tooling.common.numbers import show
from _tooling.common.templates import render
from adjr2 import Comparison

_HEADS = ["Step", "R²", "Adj. R²", "ΔR²", "F change", "df", "p", "f²"]
_NOTE = "Each F uses the residual mean square of its own step. All steps use the same rows."


def section(decision: Decision, choices: Choices) -> str:
    steps = ticked_steps(decision.model, choices)
    step_of = {term: number for number, terms in steps.items() for term in terms}
    on_offer = range(1, max(steps, default=0) + 2)
    return render(
        "apps/your_data/templates/steps.html",
        decision=decision,
        step_of={term: str(step_of[term]) for term in decision.model.ticked},
        options={str(number): f"Step {number}" for number in on_offer},
        table=table(decision, choices),
        ask=Remedy("Get the three answers for the last step", {"focus": LAST_STEP, "plot": ""}),
        may_ask=len(steps) > 1 and decision.is_ticked,
    )


def table(decision: Decision, choices: Choices) -> Figures:
    steps = decision.steps(choices)
    comparisons = _compare(decision, tuple(tuple(terms) for terms in steps.values()))
    places = max(places_that_show_the_change(c, usual=3) for c in comparisons)
    rows = []
    for (number, terms), c in zip(steps.items(), comparisons, strict=True):
        scores = [show(score, places) for score in (c.r2_full, c.adj_r2_full, c.r2_change)]
        test = [show(c.f, 2, f=True), f"{c.q}, {c.df_full}", p_value(c.p_value)]
        name = f"Step {number}: {listed(names_of(terms))}"
        rows.append(Row(name, [*scores, *test, show(c.f2, places)]))
    title = f"Hierarchical regression of {decision.model.response.name} (n = {comparisons[0].n:,})"
    return Figures(title, _HEADS, rows, note=_NOTE)


@lru_cache(maxsize=1)
def _compare(decision: Decision, steps: tuple[tuple[Term, ...], ...]) -> list[Comparison]:
    progress("Comparing the steps", 0.9)
    model = decision.model
    predictors = [predictors_of(list(terms)) for terms in steps]
    return adjr2.compare_steps(model.data(), response=model.response.name, steps=predictors)
