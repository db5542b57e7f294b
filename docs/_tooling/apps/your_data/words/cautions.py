"""What a single row does to an answer, in words, with a button to see the answer without it."""

from _tooling.apps.your_data.decision import Decision, Prediction, is_significant
from _tooling.apps.your_data.phrases import capitalised, counted, rows_named
from _tooling.apps.your_data.reading.choices import without_key
from _tooling.apps.your_data.reading.messages import Note, Remedy
from _tooling.apps.your_data.single_rows import Reversal, single_rows
from _tooling.common.numbers import show
from adjr2 import Verdict

_VERB = {Verdict.RISES: "rise", Verdict.UNCHANGED: "be unchanged", Verdict.FALLS: "fall"}
_PREDICTION_WOULD = {
    Prediction.FALLS: "would fall by more than its standard error",
    Prediction.TOO_CLOSE: "would be too close to call",
    Prediction.RISES: "would rise by more than its standard error",
}


def on_the_verdict(decision: Decision) -> Note | None:
    reversal = single_rows(decision).reverses_verdict
    if not reversal:
        return None
    if reversal.f is None or reversal.f == 1:
        would = "would no longer " + _VERB[decision.evidence.comparison.verdict]
    else:
        would = "would rise" if reversal.f > 1 else "would fall"
    return _reversed(reversal, f"adjusted R² {would}", decision)


def on_the_test(decision: Decision) -> Note | None:
    reversal = single_rows(decision).reverses_test
    if not reversal:
        return None
    would = "would not be" if is_significant(decision.evidence.comparison) else "would be"
    return _reversed(reversal, f"the test {would} significant", decision)


def on_prediction(decision: Decision) -> Note | None:
    found = single_rows(decision)
    table = decision.model.table
    if found.of_leverage_one:
        numbers = [table.numbers[position] for position in found.of_leverage_one]
        subject = capitalised(rows_named(numbers))
        verb = "alone decides" if len(numbers) == 1 else "each decide"
        words = f"{subject} {verb} a coefficient, and so cannot be predicted from the other rows."
        return Note(words, _without(numbers))
    other = found.changes_prediction
    if not other:
        return None
    would = _PREDICTION_WOULD[other.answer]
    words = f"Without {table.row_name(other.position)}, the leave-one-out error {would}."
    return Note(words, _without([table.numbers[other.position]]))


def on_the_fit(decision: Decision) -> Note | None:
    ruling = single_rows(decision).rules_the_fit
    if not ruling:
        return None
    table = decision.model.table
    words = (
        f"{capitalised(table.row_name(ruling.position))} has an unusually large influence on the "
        f"fit: its Cook’s distance is {show(ruling.cooks_distance, 2)}, and it holds "
        f"{show(100 * ruling.share_of_sse, 0)}% of SSE."
    )
    return Note(words, _without([table.numbers[ruling.position]]))


def on_rows_set_aside(decision: Decision) -> Note | None:
    numbers = decision.model.table.numbers_where(decision.model.set_aside)
    if not numbers:
        return None
    rows = rows_named(numbers)
    words = (
        f"This is the answer without {rows}. Influence alone is no reason to delete a row: "
        "check that it was recorded correctly, and report both answers."
    )
    return Note(words, Remedy(f"Put {rows} back", {without_key(row): "" for row in numbers}))


def _reversed(reversal: Reversal, outcome: str, decision: Decision) -> Note:
    table = decision.model.table
    f = "F undefined" if reversal.f is None else f"F = {show(reversal.f, 2, f=True)}"
    words = f"Without {table.row_name(reversal.position)}, {outcome} ({f})."
    if reversal.others == 1:
        words += " One other row would also change this answer."
    elif reversal.others:
        words += f" Any one of {counted(reversal.others, 'other row')} would also change it."
    return Note(words, _without([table.numbers[reversal.position]]))


def _without(numbers: list[int]) -> Remedy:
    rows = rows_named(numbers) if len(numbers) == 1 else "those rows"
    return Remedy(f"Show the answer without {rows}", {without_key(row): "true" for row in numbers})
