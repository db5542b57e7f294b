"""A problem in the style of an exam: one question, five choices, and RSS and TSS for the sums."""

import random
import re
from itertools import count, pairwise
from math import ceil, floor, log10

from _tooling.browser.notation import show
from _tooling.page.parts import Ask, asks
from _tooling.practice.slips import Slip

Choices = list[tuple[str, str]]  # Each label, and the slip that leads to it. The key has none.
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
) -> Choices:
    """Values or ranges. The right one also holds all that is `near`, from rounding on the way."""
    draw, gap = random.Random(seed), _APART * abs(key)
    low, high = min([key, *near]), max([key, *near])
    wrong: list[Slip] = []
    for value, cause in [(round(value) if whole else value, cause) for value, cause in slips]:
        if not low - gap <= value <= high + gap and all(abs(value - x) > gap for x, _ in wrong):
            wrong.append((value, cause))
    if len(wrong) < 4:
        raise ValueError(f"five choices need four slips that differ, and this has {len(wrong)}")
    # Nobody would pick a value of the wrong sign or size, so those are a last resort.
    likely = [slip for slip in wrong if slip[0] * key > 0 and 1 / 30 < slip[0] / key < 30]
    wrong = sorted(likely if len(likely) > 3 else wrong)
    below, above = [s for s in wrong if s[0] < key], [s for s in wrong if s[0] > key]
    if draw.random() < 0.55 and not whole:
        # The nearest slips are among the choices, so that none falls in the right range.
        nearest = below[-1:] + above[:1]
        others = draw.sample([slip for slip in wrong if slip not in nearest], 4 - len(nearest))
        return _ranges(sorted([*nearest, *others, (key, "")]), low, high)
    places = [place for place in range(5) if place <= len(below) and 4 - place <= len(above)]
    place = draw.choice(places + [end for end in places if end in (0, 4)] * 2)
    picked = sorted([*draw.sample(below, place), (key, ""), *draw.sample(above, 4 - place)])
    digits = (
        0
        if whole
        else next(d for d in count(_digits(key)) if len({show(x, d) for x, _ in picked}) == 5)
    )
    return [(show(value, digits), cause and f"It seems {cause}") for value, cause in picked]


def _digits(value: float) -> int:
    """The decimal places of three figures."""
    return max(2 - floor(log10(abs(value) or 1)), 1)


def _ranges(picked: list[Slip], low: float, high: float) -> Choices:
    spans = [(value, value) if cause else (low, high) for value, cause in picked]
    gaps = [(left, right) for (_, left), (right, _) in pairwise(spans)]
    # All are equally fine, since one finer than the rest would point to the key.
    step = min(_coarsest_step(*gap) for gap in gaps)
    places = max(-floor(log10(step) + 1e-9), 0)
    cuts = [show(step * round((left + right) / 2 / step), places) for left, right in gaps]
    labels = [f"Less than {cuts[0]}"]
    labels += [f"At least {a}, but less than {b}" for a, b in pairwise(cuts)]
    labels += [f"At least {cuts[-1]}"]
    return [
        (label, cause and f"If you got {show(value, _digits(value) + 1, trim=True)}, {cause}")
        for label, (value, cause) in zip(labels, picked, strict=True)
    ]


def _coarsest_step(left: float, right: float) -> float:
    """The largest power of ten that has a multiple between them, well clear of both."""
    left, right = left + (right - left) / 5, right - (right - left) / 5
    steps = (10.0**-places for places in count(-6))
    return next(step for step in steps if ceil(left / step) <= floor(right / step))
