"""The answer box under a question. Its key is a named value of the exercise's own block."""

from dataclasses import dataclass, field
from decimal import Decimal

import adjr2
from _tooling import slips, values
from _tooling.execute import Run
from _tooling.slips import Slip
from _tooling.widgets import widget

_HINTS = {
    "f": "Divide the improvement for each added slope by the full model’s mean square.",
    "adj_r2": "Multiply the unexplained share by (n − 1) and divide by the residual degrees of "
    "freedom. Take the result from 1.",
    "r2": "Divide SSE by SST, and take the result from 1.",
    "df": "Start from the rows, and take off one for each slope and one for the intercept.",
    "q": "Count slopes, not variables: a factor has one fewer than it has levels.",
    "verdict": "Compare the two residual mean squares. If F exists, hold it against 1.",
    "f_from_t": "For one predictor, F is the square of its estimate over its standard error.",
    "f_from_r2": "Divide the gain in R² for each added slope by (1 − R²)/ν, of the full model.",
    "f_defined": "Look at the denominator of F.",
    "significant": "Significance needs F past the test’s critical value, not just past 1.",
    "kept": "Find F, and then the bar that each criterion sets for it.",
    "kept_by": "Find F, and then the bar that each criterion sets for it.",
    "true": "Find F first. Each statement compares the two SSEs, or holds F against some bar.",
    "bic": "BIC’s bar is on the formula sheet. It needs only n, q and ν.",
    "chance_of_any": "Find the chance that every try fails.",
    "expected_r2": "Each useless predictor takes one degree of freedom’s share of SST.",
    "removed": "Square each t ratio, and hold the smallest against 1.",
    "winner": "Work out adjusted R² for each model.",
    "higher": "Can the full model draw any line that the reduced one could not?",
    "break_even_sse": "At a tie the two residual mean squares are equal.",
}
_COUNTS = ("df", "q", "k", "n")


@dataclass
class Question:
    """`choices` pairs each value with its label; without any, the answer is a number."""

    key: float | str
    hint: str
    choices: list[tuple[str, str]] = field(default_factory=list)
    slips: list[Slip] = field(default_factory=list)
    almost: list[float] = field(default_factory=list)
    share: bool = False
    whole: bool = False


def question(request: str, run: Run) -> Question:
    """From what follows `ask:`, which is `NAME`, or `NAME: one choice; another`."""
    path, _, options = (part.strip() for part in request.partition(":"))
    variable, _, name = path.rpartition(".")
    name = values.slug(name)
    key = run.named.get(values.slug(path))
    if key is None or key == values.AMBIGUOUS:
        known = ", ".join(n for n, v in run.named.items() if v not in (None, values.AMBIGUOUS))
        raise ValueError(f"ask: {path} is not one value of this exercise's block. It has: {known}")
    kind = name.removesuffix("_full").removesuffix("_reduced")
    hint = _HINTS.get(kind, "Go back over what the question gives, and what it asks for.")
    if isinstance(key, bool):
        return Question(str(key), hint, [("True", "Yes"), ("False", "No")])
    if key in list(adjr2.Verdict):
        labels = ("Rises", "Unchanged", "Falls")
        return Question(str(key), hint, list(zip(map(str, adjr2.Verdict), labels, strict=True)))
    if isinstance(key, str):
        choices = [" ".join(option.split()) for option in options.split(";")]
        if key not in choices or len(choices) < 2:
            raise ValueError(f"list the choices, with the printed one: ask: {path}: {key}; another")
        return Question(key, hint, [(choice, choice) for choice in choices])

    known_slips, almost = [], []
    held = [run.variables[variable]] if variable else run.comparisons[-1:]
    if held and isinstance(held[0], adjr2.Comparison):
        known_slips = list(slips.for_comparison(name, held[0]))
        almost = slips.from_rounded_steps(name, held[0])
        if name == "f" and held[0].sse_full is None:
            hint = _HINTS["f_from_t" if held[0].r2_full is None else "f_from_r2"]
    elif name == "adj_r2":
        given = next((call[1] for call in run.calls if call[0] == "adjusted_r2"), None)
        if given:
            r2 = given["r2"] if "r2" in given else 1 - given["sse"] / given["sst"]
            known_slips = list(slips.for_one_model(given["n"], given["k"], r2))
    distinct: list[Slip] = []
    for wrong, message in known_slips:
        taken = [key, *(value for value, _ in distinct)]
        if not any(values.same(wrong, value) for value in taken):
            distinct.append((wrong, message))
    share = "r2" in name or "chance" in name
    whole = kind in _COUNTS or (isinstance(key, Decimal) and not values.slack(key))
    return Question(float(key), hint, slips=distinct, almost=almost, share=share, whole=whole)


def form(request: str, run: Run) -> str:
    asked = question(request, run)
    answer = (
        dict(asked.choices)[asked.key] if isinstance(asked.key, str) else slips.short(asked.key)
    )
    return widget("question", question=vars(asked), answer=answer.replace("-", "−"))
