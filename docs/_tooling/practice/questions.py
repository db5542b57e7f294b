"""The answer box under a question. Its key is a named value of the exercise's own block."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import adjr2
from _tooling.browser.notation import QUANTITIES, Quantity, show
from _tooling.page import values
from _tooling.page.execute import Run
from _tooling.page.parts import Ask
from _tooling.page.widgets import widget
from _tooling.practice import exam, rounding, slips
from _tooling.practice.slips import Slip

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
    "expected_r2": "If all are useless, each takes one degree of freedom’s share of SST.",
    "removed": "Square each t ratio, and hold the smallest against 1.",
    "winner": "Work out adjusted R² for each model.",
    "higher": "Can the full model draw any line that the reduced one could not?",
    "sse_break_even": "At a tie the two residual mean squares are equal.",
}


@dataclass
class Question:
    """`choices` pairs each value with its label; without any, the answer is a number."""

    key: float | str
    hint: str
    choices: list[tuple[str, str]] = field(default_factory=list)
    causes: dict[str, str] = field(default_factory=dict)  # What leads to a wrong choice.
    slips: list[Slip] = field(default_factory=list)
    rough: list[float] = field(default_factory=list)  # From steps rounded to three figures.
    fine: list[float] = field(default_factory=list)  # The least and the most from four.
    fuller: str = ""
    share: bool = False
    whole: bool = False


def ask(
    name: str,
    hint: str = "",
    slips: Iterable[Slip] = (),
    routes: Iterable[rounding.Route] = (),
    choices: Mapping[str, str] | None = None,
    labels: Mapping[str, str] | None = None,
) -> str:
    """The note for a topic's own question. `choices` maps each to what is wrong with it."""
    routes = list(routes)
    more: dict[str, object] = {
        "hint": hint,
        "slips": list(slips),
        "causes": choices,
        "labels": labels,
    }
    more |= {"rough": rounding.results(routes, 3), "fine": rounding.results(routes, 4)}
    given = {field: value for field, value in more.items() if value}
    return f"<!-- ask: {Ask(name, list(choices or ()), given).written()} -->"


def question(note: str, run: Run) -> Question:
    """From what follows `ask:`."""
    asked = Ask.read(note)
    found = _from_the_block(asked, run)
    found.hint = asked.more.get("hint", found.hint)
    if isinstance(found.key, str):
        if "exam" in asked.more and len(found.choices) != 5:
            raise ValueError("the first question needs five choices: give it some, {% if exam %}")
        labels, causes = asked.more.get("labels", {}), asked.more.get("causes", {})
        found.choices = [(value, labels.get(value, label)) for value, label in found.choices]
        found.causes = {value: cause for value, cause in causes.items() if value != found.key}
        return found
    own = [(value, cause) for value, cause in asked.more.get("slips", [])]
    found.slips += [slip for slip in own if f"{slip[0]:.3g}" != f"{found.key:.3g}"]
    found.rough += asked.more.get("rough", [])
    fine = found.fine + asked.more.get("fine", [])
    found.fine = [min(fine), max(fine)]
    if "exam" not in asked.more:
        return found
    near, seed = found.rough + fine, asked.more["exam"]
    possible = [slip for slip in found.slips if slip[0] < 1 or not found.share]
    choices = exam.five_choices(found.key, near, possible, found.whole, seed)
    return Question(
        next(label for label, cause in choices if not cause),
        exam.in_exam_notation(found.hint),
        [(label, label) for label, _ in choices],
        {label: exam.in_exam_notation(cause) for label, cause in choices if cause},
    )


def _from_the_block(asked: Ask, run: Run) -> Question:
    path, choices = asked.name, asked.options
    variable, _, name = path.rpartition(".")
    name, key = values.slug(name), run.named.get(values.slug(path))
    if isinstance(key, float):
        key = float(f"{key:.13g}")  # The last bits of a fit would round a half the wrong way.
    if key is None:
        known = ", ".join(run.named)
        raise ValueError(f"ask: {path} is not one value of this exercise's block. It has: {known}")
    kind = name.removesuffix("_full").removesuffix("_reduced")
    hint = _HINTS.get(kind, "Go back over what the question gives, and what it asks for.")
    if isinstance(key, bool):
        return Question(str(key), hint, [("True", "Yes"), ("False", "No")])
    if key in list(adjr2.Verdict):
        labels = ("Rises", "Unchanged", "Falls")
        return Question(str(key), hint, list(zip(map(str, adjr2.Verdict), labels, strict=True)))
    if isinstance(key, str):
        if key not in choices or len(choices) < 2:
            raise ValueError(f"list the choices, with the printed one: ask: {path}: {key}; another")
        return Question(key, hint, [(choice, choice) for choice in choices])

    known_slips: list[Slip] = []
    routes: list[rounding.Route] = []
    held = [run.variables.get(variable)] if variable else run.comparisons[-1:]
    given = {called: arguments for called, arguments, _ in run.calls}
    if {"slips", "hint"} <= asked.more.keys():  # The topic knows the route better than the block.
        held, given = [], {}
    if name == "bic" and "thresholds" in given:
        routes = rounding.of_bic(*(given["thresholds"].get(size, 1) for size in "nkq"))
    elif held and isinstance(c := held[0], adjr2.Comparison):
        known_slips = list(slips.for_comparison(name, c))
        if name == "f":
            routes = rounding.of_f(c)
            if c.sse_full is None:
                hint = _HINTS["f_from_t" if c.r2_full is None else "f_from_r2"]
            if {"b", "se"} <= run.variables.keys():
                routes.append(lambda r: r(run.variables["b"] ** 2) / r(run.variables["se"] ** 2))
        elif kind == "adj_r2":
            sst, left = c.sst or 1, 1 - getattr(c, name.removeprefix("adj_"))
            routes = rounding.of_adjusted(c.n, c.k + c.q * ("full" in name), left * sst, sst)
        elif kind == "r2":
            routes = [lambda r: 1 - r(1 - float(key))]
        elif name == "sse_break_even" and c.sse_reduced:
            routes = rounding.of_break_even(c, c.sse_reduced)
    elif name == "adj_r2" and (one := given.get("adjusted_r2")):
        sse, sst = (1 - one["r2"], 1) if "r2" in one else (one["sse"], one["sst"])
        known_slips = list(slips.for_one_model(one["n"], one["k"], 1 - sse / sst))
        routes = rounding.of_adjusted(one["n"], one["k"], sse, sst)
    fine = [float(key), *rounding.results(routes, 4)]
    return Question(
        float(key),
        hint,
        slips=[slip for slip in known_slips if not values.same(slip[0], float(key))],
        rough=rounding.results(routes, 3),
        fine=[min(fine), max(fine)],
        fuller=show(float(key), trim=True),
        share="r2" in name or "chance" in name,
        whole=QUANTITIES.get(kind, Quantity(kind)).whole,
    )


def form(request: str, run: Run) -> str:
    asked = question(request, run)
    answer = dict(asked.choices)[asked.key] if isinstance(asked.key, str) else asked.fuller
    if len(asked.choices) == 5:
        place = [value for value, _ in asked.choices].index(str(asked.key))
        answer = f"({'ABCDE'[place]}) {answer}"
    return widget("practice/question", question=vars(asked), answer=answer)
