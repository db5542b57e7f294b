"""The answer box under a question. Its key is a named value of the exercise's own block."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal

import adjr2
from _tooling.apps.practice import exam, published, rounding
from _tooling.apps.practice.methods import Method, method_for
from _tooling.apps.practice.rounding import Span
from _tooling.apps.practice.slips import Slip
from _tooling.common.numbers import show
from _tooling.common.templates import render
from _tooling.page import values
from _tooling.page.execute import Run
from _tooling.page.parts import Ask
from _tooling.page.vocabulary import QUANTITIES, Quantity

# These two are shares of the key.
_NEIGHBOURS = 0.003  # Between answers so close, some route that is not listed gives the rest.
_RUINED = 1 / 3  # Rounding that moves an answer further than this has lost it, and earns no tick.
_HINTS = {
    "f": "Divide the improvement for each added slope by the full model’s mean square.",
    "adj_r2": "Multiply the unexplained share by (n − 1) and divide by the residual degrees of "
    "freedom. Take the result from 1.",
    "r2": "Divide SSE by SST, and take the result from 1.",
    "df": "Start from the rows, and take off one for each slope and one for the intercept.",
    "q": "Count slopes, not variables: a factor has one fewer than it has levels.",
    "verdict": "Compare the two residual mean squares. If F exists, hold it against 1.",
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
    right: list[Span] = field(default_factory=list)  # What careful work by hand can give.
    rough: list[Span] = field(default_factory=list)  # What else the right method can give.
    fuller: str = ""
    share: bool = False
    whole: bool = False
    advice: str = ""  # Shown with the question.


def ask(
    name: str,
    hint: str = "",
    slips: Iterable[Slip] = (),
    routes: Iterable[str] = (),
    choices: Mapping[str, str] | None = None,
    labels: Mapping[str, str] | None = None,
) -> str:
    """The note for a topic's own question. `choices` maps each to what is wrong with it."""
    routes = list(routes)
    if not all(isinstance(route, str) for route in routes):
        raise ValueError('write each route as text, such as f"1 - {sse} / {sst}"')
    more = {
        "hint": hint,
        "slips": list(slips),
        "routes": routes,
        "causes": choices,
        "labels": labels,
    }
    given = {field: value for field, value in more.items() if value}
    return f"<!-- ask: {Ask(name, list(choices or ()), given).written()} -->"


def question(note: str, run: Run) -> Question:
    """From what follows `ask:`."""
    asked = Ask.read(note)
    value = run.named.get(values.slug(asked.name))
    if value is None:
        known = ", ".join(run.named)
        raise ValueError(
            f"ask: {asked.name} is not one value of this exercise's block. It has: {known}"
        )
    if isinstance(value, bool | str):
        return _with_choices(asked, value)
    method = _method(asked, run)
    typed = _with_a_number(asked, _key(asked, value, run), method)
    if "exam" in asked.more:
        return _in_exam_style(typed, method.routes, asked.more["exam"])
    return typed


def _quantity(asked: Ask) -> str:
    """Such as adj_r2_full, from "c.adj_r2_full"."""
    return values.slug(asked.name.rpartition(".")[2])


def _kind(asked: Ask) -> str:
    return _quantity(asked).removesuffix("_full").removesuffix("_reduced")


def _hint(asked: Ask) -> str:
    usual = _HINTS.get(_kind(asked), "Go back over what the question gives, and what it asks for.")
    return str(asked.more.get("hint", usual))


def _with_choices(asked: Ask, key: bool | str) -> Question:
    if isinstance(key, bool):
        labels = {"True": "Yes", "False": "No"}
    elif key in list(adjr2.Verdict):
        labels = {str(verdict): verdict.capitalize() for verdict in adjr2.Verdict}
    elif key in asked.options and len(asked.options) > 1:
        labels = {option: option for option in asked.options}
    else:
        raise ValueError(
            f"list the choices, with the printed one: ask: {asked.name}: {key}; another"
        )
    if "exam" in asked.more and len(labels) != 5:
        raise ValueError("the first question needs five choices: give it some, {% if exam %}")
    longer = asked.more.get("labels", {})
    causes = asked.more.get("causes", {})
    return Question(
        str(key),
        _hint(asked),
        choices=[(value, longer.get(value, label)) for value, label in labels.items()],
        causes={value: cause for value, cause in causes.items() if value != str(key)},
    )


def _method(asked: Ask, run: Run) -> Method:
    """What the note says, and what is known of the quantity unless the note says it all."""
    own = [
        (rounding.exact(value) if isinstance(value, str) else value, cause)
        for value, cause in asked.more.get("slips", [])
    ]
    if own and "hint" in asked.more:
        usual = Method()
    else:
        usual = method_for(_quantity(asked), asked.name.rpartition(".")[0], run)
    # Where both know a slip, the note has the words that fit its question.
    others = [slip for slip in usual.slips if not any(values.same(slip[0], x) for x, _ in own)]
    return Method([*asked.more.get("routes", []), *usual.routes], others + own, usual.hint)


def _key(asked: Ask, value: float | Decimal, run: Run) -> float:
    """Unrounded, even if the block only prints it. A route works it out from the question."""
    printed = values.Written(str(value)) if isinstance(value, Decimal) else None
    worked = {route: rounding.exact(route) for route in asked.more.get("routes", [])}
    if worked and printed:
        key = next(iter(worked.values()))
    elif printed:
        key = _unrounded(asked, printed, run)
    else:
        key = float(value)
    if printed and not printed.fits(key):
        raise ValueError(f"the route to {asked.name} gives {key:.8g}, but the block prints {value}")
    for route, result in worked.items():
        if not values.same(result, key):
            raise ValueError(f"the route {route} gives {result:.8g}, but {asked.name} is {key:.8g}")
    return float(f"{key:.13g}")  # The last bits of a fit would round a half the wrong way.


def _unrounded(asked: Ask, printed: values.Written, run: Run) -> float:
    namesake = run.variables.get(_quantity(asked))
    if isinstance(namesake, int | float) and printed.fits(namesake):
        return float(namesake)
    held = {float(number) for number in run.numbers() if printed.fits(number)}
    if len(held) != 1:
        raise ValueError(
            f"ask: {asked.name} is only printed, perhaps rounded. Keep it in a variable called "
            f"{_quantity(asked)}, or give the note a route: line"
        )
    return held.pop()


def _with_a_number(asked: Ask, key: float, method: Method) -> Question:
    whole = QUANTITIES.get(_kind(asked), Quantity()).whole
    slips = [slip for slip in method.slips if not values.same(slip[0], key)]
    if key and not whole and not any(values.same(value, -key) for value, _ in slips):
        sign = "you lost the minus sign." if key < 0 else "the sign is reversed."
        slips.append((-key, sign))
    careful = sorted({key, *rounding.results(method.routes, rounding.CAREFUL)})
    right = [value for value in careful if abs(value - key) <= _RUINED * abs(key)]
    if _kind(asked) == "f" and key != 1:  # Nor does rounding that reverses the verdict earn a tick.
        right = [value for value in right if (value - 1) * (key - 1) > 0]
    hasty = sorted({*careful, *rounding.results(method.routes, rounding.HASTY)})
    gap = _NEIGHBOURS * abs(key)
    wrong = [value for value, _ in slips]
    right_spans = rounding.spans(right, gap, wrong)
    return Question(
        key,
        asked.more.get("hint") or method.hint or _hint(asked),
        slips=slips,
        right=right_spans,
        rough=[span for span in rounding.spans(hasty, gap, wrong) if span not in right_spans],
        fuller=show(key, trim=True),
        share="r2" in _quantity(asked) or "chance" in _quantity(asked),
        whole=whole,
    )


def _in_exam_style(typed: Question, routes: list[str], problem: str) -> Question:
    key = float(typed.key)
    possible = [slip for slip in typed.slips if slip[0] < 1 or not typed.share]
    labels = published.choices().get(problem)
    if not labels:
        near = rounding.results(routes, rounding.Habit(figures=(4,)))
        labels = exam.five_choices(key, near, possible, typed.whole, problem)
    causes = exam.causes(labels, key, possible, typed.whole)
    return Question(
        exam.picked_for(key, labels),
        exam.in_exam_notation(typed.hint),
        choices=[(label, label) for label in labels],
        causes={label: exam.in_exam_notation(cause) for label, cause in causes.items()},
        advice=exam.figures_to_keep(labels, key, routes),
    )


def form(request: str, run: Run) -> str:
    asked = question(request, run)
    answer = dict(asked.choices)[asked.key] if isinstance(asked.key, str) else asked.fuller
    if len(asked.choices) == 5:
        place = [value for value, _ in asked.choices].index(str(asked.key))
        answer = f"({'ABCDE'[place]}) {answer}"
    return render("apps/practice/question.html", question=vars(asked), answer=answer)
