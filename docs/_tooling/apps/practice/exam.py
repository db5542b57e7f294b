"""A problem in the style of an exam: one question, five choices, and RSS and TSS for the sums."""

import random
import re
from bisect import bisect_right
from itertools import count, pairwise
from math import ceil, floor, log10

from _tooling.apps.practice import rounding
from _tooling.apps.practice.slips import Slip
from _tooling.common.numbers import read_number, show
from _tooling.page.parts import Ask, asks
from _tooling.page.values import Written

_APART = 0.003  # Values nearer than this share of the key are one choice.


def in_exam_notation(text: str) -> str:
    return re.sub(r"\bSS[ET](?=s?\b|_)", lambda x: "RSS" if x[0] == "SSE" else "TSS", text)


def restyled(exercise: str, name: str) -> str:
    """Only its first question is kept. Code and its output stay as they are."""
    first, *later = [part for part in exercise.split("\n\n") if asks(part)]
    for paragraph in later:
        exercise = exercise.replace(f"{paragraph}\n\n", "")
    ask = Ask.read(note := asks(first)[0])
    exercise = exercise.replace(f"ask: {note}", f"ask: {ask.written(exam=name)}")
    parts = re.split(r"(?ms)(^```.*?^```$)", exercise)
    parts[::2] = map(in_exam_notation, parts[::2])
    return "".join(parts)


def five_choices(
    key: float, near: list[float], slips: list[Slip], whole: bool, seed: str
) -> list[str]:
    """Values or ranges. The right one also holds all that is `near`, from rounding on the way."""
    draw = random.Random(seed)
    low, high = min([key, *near]), max([key, *near])
    wrong = _wrong_values(key, low, high, [round(x) if whole else x for x, _ in slips])
    below = [value for value in wrong if value < key]
    above = [value for value in wrong if value > key]
    if draw.random() < 0.55 and not whole:
        # The nearest slips are among the choices, so that none falls in the right range.
        nearest = below[-1:] + above[:1]
        others = draw.sample([value for value in wrong if value not in nearest], 4 - len(nearest))
        return _ranges(sorted([(low, high), *((value, value) for value in nearest + others)]))
    places = [place for place in range(5) if place <= len(below) and 4 - place <= len(above)]
    place = draw.choice(places + [end for end in places if end in (0, 4)] * 2)
    picked = sorted([*draw.sample(below, place), key, *draw.sample(above, 4 - place)])
    digits = 0 if whole else _digits(key)
    while len({show(value, digits) for value in picked}) < 5:
        digits += 1
    return [show(value, digits) for value in picked]


def _wrong_values(key: float, low: float, high: float, values: list[float]) -> list[float]:
    gap = _APART * abs(key)
    wrong: list[float] = []
    for value in values:
        if not low - gap <= value <= high + gap and all(abs(value - x) > gap for x in wrong):
            wrong.append(value)
    if len(wrong) < 4:
        raise ValueError(f"five choices need four slips that differ, and this has {len(wrong)}")
    # Nobody would pick a value of the wrong sign or size, so those are a last resort.
    likely = [value for value in wrong if value * key > 0 and 1 / 30 < value / key < 30]
    return sorted(likely if len(likely) > 3 else wrong)


def picked_for(value: float, labels: list[str]) -> str:
    """The choice of someone who got this value: its range, or else the nearest."""
    if not _is_range(labels[0]):
        return min(labels, key=lambda label: abs(float(read_number(label)) - value))
    # Each range but the last ends with its upper limit.
    limits = [float(read_number(label.split()[-1])) for label in labels[:-1]]
    return labels[bisect_right(limits, value)]


def causes(labels: list[str], key: float, slips: list[Slip], whole: bool) -> dict[str, str]:
    """For each wrong choice, the slip that leads to it. Of several, that nearest to the key."""
    right = picked_for(key, labels)
    if not _shows(right, key):
        raise ValueError("none of its published choices is the key: its figures must not change")
    found: dict[str, str] = {}
    for value, cause in sorted(slips, key=lambda slip: abs(slip[0] - key)):
        value = round(value) if whole else value
        label = picked_for(value, labels)
        if label == right or not _shows(label, value):
            continue
        if _is_range(label):
            got = show(value, _digits(value) + 1, trim=True)
            found.setdefault(label, f"If you got {got}, {cause}")
        else:
            found.setdefault(label, f"It seems {cause}")
    for label in labels:
        if label != right and label not in found:
            raise ValueError(f"no slip leads to its published choice {label}")
    return found


def figures_to_keep(labels: list[str], key: float, routes: list[str]) -> str:
    """A sentence for the question, if ordinary rounding could lead to another choice."""
    right = picked_for(key, labels)

    def is_safe(habit: rounding.Habit) -> bool:
        found = [key, *rounding.results(routes, habit)]
        return picked_for(min(found), labels) == picked_for(max(found), labels) == right

    if is_safe(rounding.CAREFUL):
        return ""
    for figures, word in enumerate(["three", "four", "five", "six"], 3):
        if is_safe(rounding.Habit(figures=(figures, figures + 1))):
            return f"Keep at least {word} significant figures in each step."
    return "Do not round any step."


def _is_range(label: str) -> bool:
    return label[0].isalpha()


def _shows(label: str, value: float) -> bool:
    """Of the choice that was picked for this value."""
    return _is_range(label) or Written(label).fits(value)


def _digits(value: float) -> int:
    """The decimal places of three figures."""
    return max(2 - floor(log10(abs(value) or 1)), 1)


def _ranges(spans: list[rounding.Span]) -> list[str]:
    gaps = [(left, right) for (_, left), (right, _) in pairwise(spans)]
    # All are equally fine, since one finer than the rest would point to the key.
    step = min(_coarsest_step(*gap) for gap in gaps)
    places = max(-floor(log10(step) + 1e-9), 0)
    cuts = [show(step * round((left + right) / 2 / step), places) for left, right in gaps]
    labels = [f"Less than {cuts[0]}"]
    labels += [f"At least {a}, but less than {b}" for a, b in pairwise(cuts)]
    return [*labels, f"At least {cuts[-1]}"]


def _coarsest_step(left: float, right: float) -> float:
    """The largest power of ten that has a multiple between them, well clear of both."""
    left, right = left + (right - left) / 5, right - (right - left) / 5
    steps = (10.0**-places for places in count(-6))
    return next(step for step in steps if ceil(left / step) <= floor(right / step))
