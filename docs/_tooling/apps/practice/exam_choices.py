"""The five choices of an exam question whose answer is a number.

They are five values, such as "0.250", or five ranges, such as "At least 0.72, but less than 0.76".
One is the key's, and a slip leads to each of the others. A choice is known by its label.
"""

import random
from bisect import bisect_right
from itertools import pairwise
from math import ceil, floor, log10

from _tooling.apps.practice import rounding
from _tooling.apps.practice.rounding import Habit, Span
from _tooling.apps.practice.slips import Slip
from _tooling.common.numbers import read_number, show
from _tooling.page.values import Written

_WRONG_CHOICES = 4
_CHANCE_OF_RANGES = 0.55  # A little over half, so that both forms are practised.
_LEAST_GAP = 0.003  # Values nearer than this share of the key would be one choice.
_LIKELY_FACTOR = 30  # Nobody would pick a value this many times larger or smaller than the key.
_LARGEST_STEP_POWER = 6  # The limits of ranges are multiples of a million at the roundest.
_FIGURES_IN_WORDS = {3: "three", 4: "four", 5: "five", 6: "six"}


def five_choices(
    key: float, near: list[float], slips: list[Slip], whole: bool, seed: str
) -> list[str]:
    """The labels of five values or five ranges, from the lowest up.

    `near` are the right method's answers with rounded steps, which no wrong choice may be close to.
    If the key is `whole`, the choices are whole values.
    """
    draw = random.Random(seed)
    right = Span(min([key, *near]), max([key, *near]))
    wrong = _wrong_values(key, right, [_as_answered(slip, whole) for slip in slips])
    below = [value for value in wrong if value < key]
    above = [value for value in wrong if value > key]
    if draw.random() < _CHANCE_OF_RANGES and not whole:
        return _five_ranges(right, below, above, draw)
    values = _five_values(key, below, above, draw)
    return _shown_apart(values, 0 if whole else _places_for_three_figures(key))


def picked_for(value: float, labels: list[str]) -> str:
    """The choice of someone who got this value: its range, or else the nearest."""
    if not _is_range(labels[0]):
        return min(labels, key=lambda label: abs(float(read_number(label)) - value))
    # Each range but the last ends with its upper limit.
    limits = [float(read_number(label.split()[-1])) for label in labels[:-1]]
    return labels[bisect_right(limits, value)]


def causes(labels: list[str], key: float, slips: list[Slip], whole: bool) -> dict[str, str]:
    """For each wrong choice, words for the slip that leads to it.

    If several slips do, it is the one whose value is nearest to the key.
    """
    right = picked_for(key, labels)
    if not _stands_for(right, key):
        raise ValueError("none of its published choices is the key: its figures must not change")
    wrong = [label for label in labels if label != right]

    found: dict[str, str] = {}
    for slip in sorted(slips, key=lambda slip: abs(slip.value - key)):
        value = _as_answered(slip, whole)
        label = picked_for(value, labels)
        if label in wrong and label not in found and _stands_for(label, value):
            found[label] = _explanation(label, value, slip.cause)

    for label in wrong:
        if label not in found:
            raise ValueError(f"no slip leads to its published choice {label}")
    return found


def figures_to_keep(labels: list[str], key: float, routes: list[str]) -> str:
    """Advice on how many figures to keep, or "" if ordinary rounding gives the right choice."""
    right = picked_for(key, labels)

    def always_picks_right(habit: Habit) -> bool:
        answers = rounding.results(routes, habit)
        extremes = [answers.min(initial=key), answers.max(initial=key)]
        return all(picked_for(answer, labels) == right for answer in extremes)

    if always_picks_right(rounding.CAREFUL):
        return ""
    for figures, word in _FIGURES_IN_WORDS.items():
        if always_picks_right(Habit(figures=(figures, figures + 1))):
            return f"Keep at least {word} significant figures in each step."
    return "Do not round any step."


def _as_answered(slip: Slip, whole: bool) -> float:
    """The slip's value. Someone who knows that the answer is a count would round it."""
    return round(slip.value) if whole else slip.value


def _wrong_values(key: float, right: Span, values: list[float]) -> list[float]:
    """Those values, in order, that can be told from the right answer and from each other."""
    gap = _LEAST_GAP * abs(key)
    distinct: list[float] = []
    for value in values:
        looks_right = right.low - gap <= value <= right.high + gap
        is_repeat = any(abs(value - other) <= gap for other in distinct)
        if not looks_right and not is_repeat:
            distinct.append(value)
    if len(distinct) < _WRONG_CHOICES:
        raise ValueError(f"five choices need four slips that differ, and this has {len(distinct)}")

    likely = [value for value in distinct if _is_likely(value, key)]
    if len(likely) >= _WRONG_CHOICES:
        return sorted(likely)
    return sorted(distinct)


def _is_likely(value: float, key: float) -> bool:
    """Whether the value has the key's sign, and roughly its size."""
    return value * key > 0 and 1 / _LIKELY_FACTOR < value / key < _LIKELY_FACTOR


def _five_values(
    key: float, below: list[float], above: list[float], draw: random.Random
) -> list[float]:
    """The key and four wrong values, in order."""
    fewest_below = max(_WRONG_CHOICES - len(above), 0)
    most_below = min(len(below), _WRONG_CHOICES)
    possible = list(range(fewest_below, most_below + 1))
    # Few questions have enough slips on one side to put the key first or last. In those that do,
    # these places are three times as likely as another, so that no letter is a safe guess.
    first_or_last = [count for count in possible if count in (0, _WRONG_CHOICES)]
    count_below = draw.choice(possible + first_or_last + first_or_last)
    lower = draw.sample(below, count_below)
    higher = draw.sample(above, _WRONG_CHOICES - count_below)
    return sorted([*lower, key, *higher])


def _shown_apart(values: list[float], places: int) -> list[str]:
    """The values to this many decimal places, or to as many more as tell them apart."""
    while True:
        labels = [show(value, places) for value in values]
        if len(set(labels)) == len(labels):
            return labels
        places += 1


def _places_for_three_figures(value: float) -> int:
    """The decimal places that show three significant figures, and at least one place."""
    power_of_ten = floor(log10(abs(value))) if value else 0
    return max(2 - power_of_ten, 1)


def _five_ranges(
    right: Span, below: list[float], above: list[float], draw: random.Random
) -> list[str]:
    """A range that holds the right answers, and four that hold a wrong value each."""
    # The nearest slip on each side gets a range, so that no slip falls in the right one.
    nearest = below[-1:] + above[:1]
    further = below[:-1] + above[1:]
    wrong = nearest + draw.sample(further, _WRONG_CHOICES - len(nearest))
    spans = sorted([right, *(Span(value, value) for value in wrong)])

    limits = _limits_between(spans)
    middle = [f"At least {low}, but less than {high}" for low, high in pairwise(limits)]
    return [f"Less than {limits[0]}", *middle, f"At least {limits[-1]}"]


def _limits_between(spans: list[Span]) -> list[str]:
    """A round number in each gap between the spans."""
    gaps = [Span(before.high, after.low) for before, after in pairwise(spans)]
    # All get the same decimal places, since a limit with more would point to the key.
    places = max(_places_needed(gap) for gap in gaps)
    step = 10.0**-places
    midpoints = [(gap.low + gap.high) / 2 for gap in gaps]
    return [show(step * round(midpoint / step), max(places, 0)) for midpoint in midpoints]


def _places_needed(gap: Span) -> int:
    """The fewest decimal places of a number well inside the gap. For tens it is −1, and so on."""
    margin = (gap.high - gap.low) / 5  # The number must lie in the middle three fifths.
    low = gap.low + margin
    high = gap.high - margin
    places = -_LARGEST_STEP_POWER
    while not _has_a_multiple(10.0**-places, low, high):
        places += 1
    return places


def _has_a_multiple(step: float, low: float, high: float) -> bool:
    """Whether a multiple of `step` lies from `low` to `high`."""
    return ceil(low / step) <= floor(high / step)


def _is_range(label: str) -> bool:
    return label[0].isalpha()  # It starts with "Less than" or "At least".


def _stands_for(label: str, value: float) -> bool:
    """Whether the value's choice is its range or its rounding, and not merely the nearest."""
    return _is_range(label) or Written(label).fits(value)


def _explanation(label: str, value: float, cause: str) -> str:
    if not _is_range(label):
        return f"It seems {cause}"
    four_figures = show(value, _places_for_three_figures(value) + 1, trim=True)
    return f"If you got {four_figures}, {cause}"
