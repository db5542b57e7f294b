"""The answer box under a question. Its key is a named value of the exercise's own block."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np

import adjr2
from _tooling.apps.practice import exam, exam_choices, hints, keys, published, request, rounding
from _tooling.apps.practice.methods import Method, method_for
from _tooling.apps.practice.request import Request
from _tooling.apps.practice.rounding import Span
from _tooling.apps.practice.slips import Slip
from _tooling.common.numbers import show
from _tooling.common.templates import render
from _tooling.page import values
from _tooling.page.execute import Run
from _tooling.page.vocabulary import QUANTITIES

_LETTERS = "ABCDE"  # Five choices are lettered, as in an exam.
# Where two right answers differ by no more than this share of the key, all between them is right
# too, since some route that is not listed would give it.
_JOINING_DISTANCE = 0.003
# An answer that rounding has moved by more than this share of the key is not marked right.
_LARGEST_ROUNDING_ERROR = 1 / 3


class Choice(NamedTuple):
    value: str  # What the form sends, and a stored paper holds.
    label: str


@dataclass(frozen=True)
class Question:
    """All that marking.js needs, which it gets as JSON. Without choices, the answer is a number."""

    key: float | str
    hint: str
    choices: list[Choice] = field(default_factory=list)
    causes: dict[str, str] = field(default_factory=dict)  # What leads to a wrong choice.
    slips: list[Slip] = field(default_factory=list)
    right: list[Span] = field(default_factory=list)  # What careful work by hand can give.
    rough: list[Span] = field(default_factory=list)  # What hasty rounding can give as well.
    fuller: str = ""  # The key as text, for a reply such as "More fully, it is 2.7778".
    share: bool = False  # Whether the answer may be typed as a percentage.
    whole: bool = False  # Whether the answer is a count.
    advice: str = ""  # Shown with the question.


@lru_cache(1000)  # The build checks a page or a whole topic, and then renders the same questions.
def question(note: str, block: Run) -> Question:
    """The question of a note, which is what follows `ask:`, about a block that has been run."""
    asked = request.read(note)
    value = block.named.get(values.slug(asked.name))
    if value is None:
        nearest = values.nearest(asked.name, block.named)
        raise ValueError(
            f"ask: {asked.name} is not one value of this exercise's block. "
            f"The nearest names: {nearest}"
        )
    if isinstance(value, bool | str):
        return _with_choices(asked, value)
    key = keys.key_of(asked, value, block)
    method = _method(asked, key, block)
    if asked.exam_problem:
        return _in_exam_style(asked, key, method)
    return _with_a_field(asked, key, method)


def form(note: str, block: Run) -> str:
    """The HTML of a note's answer box."""
    asked = question(note, block)
    return render(
        "apps/practice/question.html",
        question=vars(asked),
        answer=_right_answer(asked),
        letters=_LETTERS if _is_lettered(asked) else "",
    )


def _is_lettered(asked: Question) -> bool:
    return len(asked.choices) == len(_LETTERS)


def _right_answer(asked: Question) -> str:
    """The answer as a marked paper or an answer sheet prints it."""
    if not asked.choices:
        return asked.fuller
    place = [choice.value for choice in asked.choices].index(str(asked.key))
    label = asked.choices[place].label
    if _is_lettered(asked):
        return f"({_LETTERS[place]}) {label}"
    return label


# An answer in words


def _with_choices(asked: Request, key: bool | str) -> Question:
    """The question whose answer is yes or no, a verdict, or one of the note's options."""
    labels = _plain_labels(asked, key)
    if asked.exam_problem and len(labels) != len(_LETTERS):
        raise ValueError("the first question needs five choices: give it some, {% if exam %}")
    return Question(
        key=str(key),
        hint=asked.hint or hints.usual(asked.kind),
        choices=[Choice(value, asked.labels.get(value, label)) for value, label in labels.items()],
        causes={value: cause for value, cause in asked.causes.items() if value != str(key)},
    )


def _plain_labels(asked: Request, key: bool | str) -> dict[str, str]:
    """The usual label of each choice, by its value. The note may replace any of them."""
    if isinstance(key, bool):
        return {"True": "Yes", "False": "No"}
    if key in list(adjr2.Verdict):
        return {str(verdict): verdict.capitalize() for verdict in adjr2.Verdict}
    if key in asked.options and len(asked.options) > 1:
        return {option: option for option in asked.options}
    raise ValueError(f"list the choices, with the printed one: ask: {asked.name}: {key}; another")


# An answer that is a number


def _method(asked: Request, key: float, block: Run) -> Method:
    """The note's routes, slips and hint, with the usual ones unless it has slips and a hint."""
    if asked.slips and asked.hint:
        usual = Method()
    else:
        usual = method_for(asked.quantity, asked.variable, block)

    return Method(
        routes=asked.routes + usual.routes,
        slips=_slips(asked, key, usual.slips),
        hint=asked.hint or usual.hint or hints.usual(asked.kind),
    )


def _slips(asked: Request, key: float, usual: list[Slip]) -> list[Slip]:
    """The usual slips, the note's own and a wrong sign, without any that gives the key."""
    # Where both know a slip, the note has the words that fit its question.
    others = [slip for slip in usual if not _is_among(slip.value, asked.slips)]
    slips = [slip for slip in others + asked.slips if not values.same(slip.value, key)]
    if key != 0 and not _is_count(asked) and not _is_among(-key, slips):
        cause = "you lost the minus sign." if key < 0 else "the sign is reversed."
        slips.append(Slip(-key, cause))
    return slips


def _is_among(value: float, slips: list[Slip]) -> bool:
    return any(values.same(value, slip.value) for slip in slips)


def _is_count(asked: Request) -> bool:
    return asked.kind in QUANTITIES and QUANTITIES[asked.kind].is_count


def _is_share(asked: Request) -> bool:
    """Whether the answer is a proportion, as an R² or a probability is."""
    return "r2" in asked.quantity or "chance" in asked.quantity


def _with_a_field(asked: Request, key: float, method: Method) -> Question:
    """The question whose answer is typed, with the answers that rounded steps can lead to."""
    careful = np.union1d([key], rounding.results(method.routes, rounding.CAREFUL))
    hasty = np.union1d(careful, rounding.results(method.routes, rounding.HASTY))

    is_right = abs(careful - key) <= _LARGEST_ROUNDING_ERROR * abs(key)
    if asked.kind == "f" and key != 1:  # Rounding must not carry F to 1 or past it.
        is_right &= np.sign(careful - 1) == np.sign(key - 1)

    join_within = _JOINING_DISTANCE * abs(key)
    wrong = [slip.value for slip in method.slips]
    right = rounding.spans(careful[is_right], join_within, apart_at=wrong)
    reachable = rounding.spans(hasty, join_within, apart_at=wrong)
    return Question(
        key=key,
        hint=method.hint,
        slips=method.slips,
        right=right,
        rough=[span for span in reachable if span not in right],
        fuller=show(key, trim=True),
        share=_is_share(asked),
        whole=_is_count(asked),
    )


def _in_exam_style(asked: Request, key: float, method: Method) -> Question:
    """The question with five choices: those that are published, or else newly drawn ones."""
    whole = _is_count(asked)
    slips = method.slips
    if _is_share(asked):  # Nobody would pick a share above 1.
        slips = [slip for slip in slips if slip.value < 1]

    labels = published.choices().get(asked.exam_problem)
    if not labels:
        # The right choice must hold what anyone gets who keeps four figures in each step.
        near = rounding.results(method.routes, rounding.Habit(figures=(4,))).tolist()
        labels = exam_choices.five_choices(key, near, slips, whole, seed=asked.exam_problem)
    causes = exam_choices.causes(labels, key, slips, whole)
    return Question(
        key=exam_choices.picked_for(key, labels),
        hint=exam.in_exam_notation(method.hint),
        choices=[Choice(label, label) for label in labels],
        causes={label: exam.in_exam_notation(cause) for label, cause in causes.items()},
        advice=exam_choices.figures_to_keep(labels, key, method.routes),
    )
