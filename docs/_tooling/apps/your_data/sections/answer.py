"""The three answers on the terms in question, what they mean for a purpose, and what else moves."""

from dataclasses import dataclass

from _tooling.apps.your_data import left_out
from _tooling.apps.your_data.coefficients import (
    baselines,
    coefficients_of,
    estimate_of,
    estimates_of,
)
from _tooling.apps.your_data.decision import (
    LAST_STEP,
    Decision,
    Prediction,
    chosen_focus,
    is_significant,
    prediction,
    questions,
)
from _tooling.apps.your_data.phrases import capitalised, listed
from _tooling.apps.your_data.reading.choices import Choices
from _tooling.apps.your_data.reading.messages import Note
from _tooling.apps.your_data.sections.tables import Figures, Row
from _tooling.apps.your_data.terms import names_of, parts_of
from _tooling.apps.your_data.words import cautions
from _tooling.apps.your_data.words.advice import Purpose, advice
from _tooling.apps.your_data.words.effects import NO_SEPARATE_EFFECTS
from _tooling.apps.your_data.words.statistics import (
    f_test,
    from_and_to,
    leave_one_out,
    places_that_show_the_change,
)
from _tooling.common.numbers import show
from _tooling.common.templates import render
from adjr2 import Verdict

_MOST_NAMES = 8
_MOST_INTERVALS = 8
_MOST_SHIFTS = 5

_PURPOSES = {
    Purpose.PREDICT: "To predict",
    Purpose.EVIDENCE: "To give evidence about it",
    Purpose.EFFECT: "To estimate another variable’s effect",
}
_VERDICT_WORDS = {
    Verdict.RISES: "rises",
    Verdict.UNCHANGED: "is unchanged",
    Verdict.FALLS: "falls",
}
_FAVOURS = {Verdict.RISES: "full", Verdict.FALLS: "reduced"}
_PREDICTION_FAVOURS = {Prediction.FALLS: "full", Prediction.RISES: "reduced"}


@dataclass(frozen=True)
class Card:
    """One of the three answers. Its subject and its answer make a sentence."""

    subject: str
    answer: str
    favours: str  # The "full" model, the "reduced" one or, if empty, neither.
    details: list[str]
    caution: Note | None


def section(decision: Decision, choices: Choices) -> str:
    model = decision.model
    evidence = decision.evidence
    purpose = choices.get("purpose")
    return render(
        "apps/your_data/templates/answer.html",
        decision=decision,
        questions=_questions(decision, choices),
        focus=chosen_focus(model, choices),
        added=listed(names_of(decision.added), _MOST_NAMES),
        reduced=listed(names_of(decision.reduced), _MOST_NAMES),
        n=f"{evidence.comparison.n:,}",
        adds_nothing=evidence.comparison.q == 0,
        is_perfect=evidence.full.sse == 0,
        cards=_cards(decision),
        intervals=_intervals(decision),
        ruling_row=cautions.on_the_fit(decision),
        set_aside=cautions.on_rows_set_aside(decision),
        left_out=left_out.briefly(decision),
        purposes=_PURPOSES,
        purpose=purpose,
        advice=advice(Purpose(purpose), decision) if purpose else None,
        shifts=_shifts(decision),
    )


def spoken(decision: Decision) -> str:
    """Return the three answers, for a screen reader to announce."""
    answers = [f"{card.subject} {card.answer}." for card in _cards(decision)]
    return " ".join([f"Adding {decision.name}:", *answers])


def _questions(decision: Decision, choices: Choices) -> dict[str, str]:
    """Return the menu of what the reader may ask about."""
    menu = {}
    for focus, added in questions(decision.model, choices).items():
        names = listed((term.name for term in added), _MOST_NAMES)
        menu[focus] = f"the last step: {names}" if focus == LAST_STEP else names
    return menu


def _cards(decision: Decision) -> list[Card]:
    return [_adjusted_r2(decision), _leave_one_out(decision), _test(decision)]


def _adjusted_r2(decision: Decision) -> Card:
    c = decision.evidence.comparison
    places = places_that_show_the_change(c, usual=4)
    details = [capitalised(from_and_to(c.adj_r2_reduced, c.adj_r2_full, places))]
    if c.f is not None:
        details.append(f"F = {show(c.f, 2, f=True)}, and the threshold is 1")
    return Card(
        subject="Adjusted R²",
        answer=_VERDICT_WORDS[c.verdict],
        favours=_FAVOURS.get(c.verdict, ""),
        details=details,
        caution=cautions.on_the_verdict(decision),
    )


def _leave_one_out(decision: Decision) -> Card:
    subject = "The leave-one-out error"
    caution = cautions.on_prediction(decision)
    errors = decision.evidence.cross_validation
    if not errors:
        return Card(subject, "cannot be found", favours="", details=[], caution=caution)
    shown = leave_one_out(errors)
    return Card(
        subject=subject,
        answer=prediction(errors),
        favours=_PREDICTION_FAVOURS.get(prediction(errors), ""),
        details=[
            f"The mean squared error goes from {shown.before} to {shown.after}",
            f"The change is {shown.change}, with a standard error of {shown.se}",
        ],
        caution=caution,
    )


def _test(decision: Decision) -> Card:
    c = decision.evidence.comparison
    answer = "is significant" if is_significant(c) else "is not significant"
    return Card(
        subject="The 5% test",
        answer="is undefined" if c.f is None else answer,
        favours="full" if is_significant(c) else "",
        details=[f_test(c), *_interval(decision)],
        caution=cautions.on_the_test(decision),
    )


def _has_one_slope(decision: Decision) -> bool:
    """Otherwise each coefficient needs its name, and a table to stand in."""
    first, *others = decision.added
    return not others and not any(variable.is_factor for variable in first.variables)


def _interval(decision: Decision) -> list[str]:
    if decision.is_partly_redundant:
        return [NO_SEPARATE_EFFECTS.removesuffix(".")]
    if not _has_one_slope(decision):
        return ["The confidence intervals are below"]
    fit = decision.evidence.full
    (coefficient,) = coefficients_of(decision.added, fit)
    estimate = estimate_of(coefficient, fit)
    if not estimate:
        return []
    interval = f"{estimate.shown(estimate.low)} to {estimate.shown(estimate.high)}"
    return [f"The coefficient is {estimate.shown(estimate.value)} (95% interval {interval})"]


def _intervals(decision: Decision) -> Figures | None:
    if _has_one_slope(decision) or decision.is_partly_redundant:
        return None
    fit = decision.evidence.full
    rows = []
    for coefficient, estimate in estimates_of(decision.added, fit).items():
        numbers = [estimate.value, estimate.low, estimate.high]
        rows.append(Row(coefficient.name, [estimate.shown(number) for number in numbers]))
    notes = baselines(decision.added, fit)
    if len(rows) > _MOST_INTERVALS:
        notes.append(f"These are the first of {len(rows)}. Open Coefficients for the rest.")
    heads = ["Coefficient", "Estimate", "95% from", "to"]
    return Figures("The added coefficients", heads, rows[:_MOST_INTERVALS], note=" ".join(notes))


def _shifts(decision: Decision) -> Figures | None:
    """Return the other coefficients that move furthest, or None if there is nothing to say."""
    evidence = decision.evidence
    coefficients = coefficients_of(decision.reduced, evidence.full)
    moved = [each for each in coefficients if each.label in evidence.shifts]
    moved.sort(key=lambda each: -abs(evidence.shifts[each.label]))
    rows = []
    for coefficient in moved[:_MOST_SHIFTS]:
        before = estimate_of(coefficient, evidence.reduced)
        after = estimate_of(coefficient, evidence.full)
        assert before and after  # Only such a coefficient has a shift.
        shift = show(evidence.shifts[coefficient.label], 2)
        rows.append(
            Row(coefficient.name, [after.shown(before.value), after.shown(after.value), shift])
        )
    if not rows:
        return None

    notes = ["A shift is counted in that coefficient’s standard errors, in the full model."]
    if len(moved) > len(rows):
        notes.append(f"These are the largest of {len(moved)}. The report’s table has them all.")
    if parts_of(decision.added) & set(decision.reduced):
        notes.append("The parts of the product are not listed, since they take a new meaning.")
    heads = ["Coefficient", "Without", "With", "Shift"]
    return Figures("How far the other coefficients move", heads, rows, note=" ".join(notes))
