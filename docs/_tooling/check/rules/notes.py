"""Rules on claims that have an invisible note after them. A note outranks the words beside it."""

from typing import Any

from _tooling.check import theory
from _tooling.check.claims import Claim, ProseNumber
from _tooling.check.example import Example
from _tooling.check.formulas import Side
from _tooling.check.mathematics import Formula
from _tooling.check.rules.rule import Outcome, Wrong, rule
from _tooling.check.verdicts import Verdict, direction
from _tooling.page.derived import MANY
from _tooling.page.values import Written, nearest


@rule(
    Claim,
    passes="The dose is 7.5<!-- exempt: a dose -->.",
    fails="The dose is 7.5<!-- exempt -->.",
)
def exemption_has_a_reason(claim: Claim) -> Outcome | None:
    """An exempt: note spares a claim, if it says why."""
    note = claim.span.note
    if not note.startswith("exempt"):
        return None
    if not note.partition(":")[2].strip():
        raise Wrong("is exempt without a reason: write <!-- exempt: why -->")
    return Outcome.EXEMPT


@rule(
    ProseNumber,
    passes="It removes 20<!-- sse_reduced - sse_full -->.",
    fails="It removes 21<!-- sse_reduced - sse_full -->.",
)
def noted_number(number: ProseNumber) -> Outcome | None:
    """A number is the value that its note names."""
    if not number.value_note:
        return None
    require_value(number.written, number.example, number.value_note)
    return Outcome.CHECKED


@rule(
    Formula,
    passes="The mean leaves $n - 1$<!-- df_total --> free.",
    fails="The mean leaves $n - 2$<!-- df_total --> free.",
)
def noted_formula(formula: Formula) -> None:
    """With the example's values put in, a formula comes to the value that its note names."""
    note = formula.value_note
    if not note:
        return
    side = formula.last_side
    if side.number:
        require_value(side.number, formula.example, note)
        return
    found = _values_of(side, formula.example)
    if not found:
        raise Wrong(f"has the note “{note}”, but cannot be worked out from this example")
    noted = _values_of_note(formula.example, note)
    # As written, a printed value keeps its rounding and a computed one all its digits.
    numbers = [Written(str(value)) for value in noted if not isinstance(value, str)]
    if not any(number.fits_any(found) for number in numbers):
        raise Wrong(f"comes to {found[0]:.8g} for {note}, which is {noted[0]}")


@rule(
    Verdict,
    passes="The error falls<!-- sse_full - sse_reduced -->.",
    fails="The error rises<!-- sse_full - sse_reduced -->.",
)
def noted_verdict(verdict: Verdict) -> Outcome | None:
    """A direction has the sign of the change that its note names."""
    note = verdict.value_note
    if not note or note.startswith("when "):
        return None
    change = _values_of_note(verdict.example, note)[0]
    found = change if isinstance(change, str) else direction(0, float(change))
    if found != verdict.kind:
        raise Wrong(f"is not what {note} says, which is: {found}")
    return Outcome.CHECKED


def require_value(number: Written, example: Example, name: str) -> None:
    """Objects unless the number is the value of a name, or of an expression in names."""
    values = _values_of_note(example, name)
    if not number.fits_any(value for value in values if not isinstance(value, str)):
        raise Wrong(f"has {number.text} for {name}, which is {values[0]}")


def _values_of_note(example: Example, note: str) -> list[Any]:
    values = example.values_of_note(note)
    if not values:
        names = nearest(note, example.named)
        raise Wrong(f"has the note “{note}”, which names no value. The nearest names: {names}")
    return values


def _values_of(side: Side, example: Example) -> list[float]:
    """What a side comes to in each result of the example, however its symbols are read."""
    values = []
    for result in example.results[:MANY]:
        for reading in theory.readings([side], result):
            values += theory.evaluate([side], result, reading)
    return values
