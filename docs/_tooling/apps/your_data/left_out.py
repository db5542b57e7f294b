"""The rows that the two models did not use, and why. Each is listed under one reason."""

import numpy as np

from _tooling.apps.your_data.decision import Decision
from _tooling.apps.your_data.phrases import counted, every_row_named, listed
from _tooling.apps.your_data.terms import Mask, variables_of

_FEW_ROWS = 5


def briefly(decision: Decision) -> list[str]:
    """Return a sentence for each reason, which names its rows if they are few."""
    sentences = []
    for reason, numbers in _rows_by_reason(decision).items():
        if len(numbers) <= _FEW_ROWS:
            sentences.append(_naming_the_rows(reason, numbers, most_runs=_FEW_ROWS))
        else:
            sentences.append(f"{_counting_the_rows(reason, numbers)}.")
    return sentences


def in_full(decision: Decision, most_runs: int) -> list[str]:
    """Return a sentence for each reason, which names up to so many runs of rows."""
    by_reason = _rows_by_reason(decision)
    return [_naming_the_rows(reason, numbers, most_runs) for reason, numbers in by_reason.items()]


def _counting_the_rows(reason: str, numbers: list[int]) -> str:
    verb = "was" if len(numbers) == 1 else "were"
    return f"{counted(len(numbers), 'row')} {verb} left out {reason}"


def _naming_the_rows(reason: str, numbers: list[int], most_runs: int) -> str:
    return f"{_counting_the_rows(reason, numbers)}: {every_row_named(numbers, most_runs)}."


def _rows_by_reason(decision: Decision) -> dict[str, list[int]]:
    model = decision.model
    variables = [model.response, *variables_of(decision.full)]
    gaps = {variable.said_without_log: variable.column.gaps for variable in variables}
    counts = [f"{int(gap.sum()):,} of {name}" for name, gap in gaps.items() if gap.any()]

    is_missing = np.any(list(gaps.values()), axis=0)
    reasons: dict[str, Mask] = {f"for missing values ({listed(counts)})": is_missing}
    for variable in variables:
        reason = f"because {variable.said_without_log} is zero or negative, and so has no log"
        reasons[reason] = variable.has_no_log
    reasons["by choice"] = model.set_aside

    rows = {"as the table was read": model.table.skipped}
    is_listed = np.zeros(len(model.table.numbers), bool)
    for reason, applies in reasons.items():
        rows[reason] = model.table.numbers_where(applies & ~is_listed)
        is_listed |= applies
    return {reason: numbers for reason, numbers in rows.items() if numbers}
