"""The claims that a formula makes: its conditions, equations and inequalities.

These classes work out what a claim comes to, and `rules` decides whether it is wrong. A key is the
name of one of the example's values, such as sse_full. A note is an author's <!-- comment -->.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import islice, product
from typing import Any

from _tooling.check import theory
from _tooling.check.claims import LEVELS, Claim, Number
from _tooling.check.formulas import Chain, Side, Statement, read
from _tooling.check.keys import Keys
from _tooling.page.derived import MANY
from _tooling.page.values import Written, same
from _tooling.page.vocabulary import QUANTITIES

# A formula in symbols with a rounded constant in it, such as 3.84, holds only to this share.
_ROUNDED_CONSTANT_TOLERANCE = 0.02
# Any other formula holds to this share, which is rounding error alone.
_FLOAT_TOLERANCE = 1e-10
# Near zero the tolerance stops shrinking, since a difference keeps the error of its terms.
_SMALLEST_SIZE = 0.01
# Each rounded input doubles the combinations of extremes, so only so many are tried.
_MOST_COMBINATIONS = 256


@dataclass(frozen=True)
class Formula(Claim):
    """A whole formula, or a comparison in words such as "F exceeds 1"."""

    tex: str
    is_supposed: bool  # Whether it is about other figures than the example's, as after "Suppose".
    is_asserted: bool  # Whether an inequality is said to hold, and is not just a condition.
    may_be_false: bool  # Whether it may be wrong on purpose, or true only on some condition.
    assumptions: tuple[Chain, ...]  # What its paragraph has set to zero so far, such as k.

    @property
    def statements(self) -> tuple[Statement, ...]:
        return read(self.tex)

    @property
    def last_side(self) -> Side:
        return self.statements[-1].chains[-1].sides[-1]


@dataclass(frozen=True)
class Condition(Claim):
    """A relation that the text does not assert of the example, as in "it rises when F > 1"."""

    chain: Chain
    equivalents: tuple[Chain, ...]  # The chains that are said to be true exactly when it is.


@dataclass(frozen=True)
class Range:
    low: float
    high: float


def _range_of(value: Any) -> Range:
    """A printed value, which is a Decimal, stands for all that round to it."""
    rounding_error = Written(str(value)).tolerance if isinstance(value, Decimal) else 0
    return Range(float(value) - rounding_error, float(value) + rounding_error)


def _agree(values: list[float], tolerance: float) -> bool:
    """Whether the values differ by no more than this share of their size."""
    size = max(abs(values[0]), _SMALLEST_SIZE)
    return max(values) - min(values) <= tolerance * size


def overlap(*ranges: Range) -> bool:
    """Whether some number is in all of them."""
    if not ranges:
        return True
    return theory.holds(max(r.low for r in ranges), r"\le", min(r.high for r in ranges))


@dataclass(frozen=True)
class Equation(Claim):
    """Sides that are said to be equal. There may be just one, at an end of an inequality.

    In F = (SSE_R − SSE_F)/MSE = 20/24 ≈ 0.83:

    - the first two sides are `in_symbols`;
    - 20/24 is one of the `steps` of arithmetic, and 20 and 24 are its `inputs`;
    - 0.83 is one of the `results`;
    - the F that the example's block computes is one of the `targets`, which the steps must reach.
    """

    formula: Formula
    sides: tuple[Side, ...]
    keys_in_words: Keys = ()  # Of the quantity that the sentence says it is.
    is_end_of_inequality: bool = False
    is_limit: bool = False  # Whether it is a limit of an interval.
    margin: float | None = None  # Half the width of that interval, if its arithmetic is shown.

    @cached_property
    def in_symbols(self) -> list[Side]:
        return [side for side in self.sides if side.symbols and side.code]

    @cached_property
    def steps(self) -> list[Side]:
        return [side for side in self.sides if side.is_numerical and not side.is_lone]

    @cached_property
    def results(self) -> list[Written]:
        return [side.number for side in self.sides if side.number]

    @cached_property
    def step_values(self) -> list[float]:
        """What each step comes to, or nothing if one of them is undefined."""
        return theory.evaluate(self.steps, {}, {})

    @cached_property
    def step_ranges(self) -> list[Range]:
        """The least and the most that each step can come to, since its inputs may be rounded."""
        return [self._range(step) for step in self.steps] if self.step_values else []

    @cached_property
    def named_keys(self) -> Keys:
        """The keys of the quantity that it names: by a symbol, a printed label, or the sentence."""
        for side in self.sides:
            if side.is_lone and side.symbols:
                return side.symbols[0].keys
            label = side.abbreviation.lower()
            if label and label not in QUANTITIES and label in self.example.computed.printed:
                return (label,)
        return self.keys_in_words if self.sides[0].is_numerical else ()

    @property
    def keys(self) -> Keys:
        """The keys of the value that it must equal. A supposition or a limit need equal none."""
        return () if self.formula.is_supposed or self.is_limit else self.named_keys

    @cached_property
    def agreed_values(self) -> list[float]:
        """What its sides in symbols come to with the example's values, wherever they all agree."""
        if all(side.is_lone for side in self.in_symbols):
            return []
        tolerance = _ROUNDED_CONSTANT_TOLERANCE if self.has_rounded_constant else _FLOAT_TOLERANCE
        agreed = []
        for result in self.example.results[:MANY]:
            if isinstance(result.get("n"), Decimal):
                continue  # Printed values are too rough to put in a formula.
            for reading in theory.readings(self.in_symbols, result):
                values = theory.evaluate(self.in_symbols, result, reading)
                if values and _agree(values, tolerance):
                    agreed.append(values[0])
        return agreed

    @property
    def has_rounded_constant(self) -> bool:
        """Whether a side in symbols has a decimal with several figures, unlike 0.5."""
        numbers = [number for side in self.in_symbols for number in side.numbers]
        return any(not number.whole and len(number.text.strip("0.")) > 1 for number in numbers)

    @cached_property
    def formula_values(self) -> list[float]:
        """The `agreed_values`, if they are exact and are meant of the example."""
        if self.formula.is_supposed or self.has_rounded_constant:
            return []
        return self.agreed_values

    @cached_property
    def targets(self) -> list[Any]:
        """The values of the example that it may be about."""
        if self.formula_values:
            return self.formula_values
        return self.example.values(self.keys)

    @cached_property
    def targets_reached(self) -> list[Any]:
        """The targets that its steps come to, within the rounding of their inputs."""
        return [target for target in self.targets if overlap(_range_of(target), *self.step_ranges)]

    @property
    def values(self) -> list[float]:
        """What it may come to as one end of an inequality, from the best evidence that it has."""
        if self.step_values and self.targets_reached:
            return [float(self.targets_reached[0])]
        if self.results:
            return [result.value for result in self.results]
        if self.step_values:
            return self.step_values
        return [float(target) for target in self.targets]

    @cached_property
    def has_checked_outcome(self) -> bool:
        """Whether its steps are held to anything, so that a wrong input would show."""
        if not self.step_values:
            return False
        if self.results or self.targets or self.is_limit or len(self.steps) > 1:
            return True
        # A lone step may come to a value of the example. A whole number could do so by chance.
        not_whole = [float(value) for value in self.example.computed.derived if value % 1 != 0]
        return any(same(value, self.step_values[0]) for value in not_whole)

    @property
    def inputs(self) -> list[float]:
        """The numbers that its outcome depends on, with each sign that they may be quoted with."""
        sizes = {number.written.value for number in self.numbers if number.is_input}
        signed = [value for step in self.steps for value in step.signed_numbers]
        return [value for value in signed if abs(value) in sizes]

    @cached_property
    def numbers(self) -> list[Number]:
        """Its numbers as claims of their own. The results of steps are judged with the equation."""
        numbers: list[Number] = []
        for side in self.sides:
            if side.number is None:
                numbers += self._numbers_in(side)
            elif not self.step_values and self._needs_a_value(side.number):
                numbers.append(self._stated_number(side.number))
        return numbers

    def _stated_number(self, number: Written) -> Number:
        """The claim of a number that no arithmetic leads to, as in F = 3."""
        # Authors write F = 1 for the tie, even in an example that has another F.
        is_the_tie = number.text == "1" and bool({"f", "t"} & set(self.keys))
        if is_the_tie and not number.fits_any(self.targets):
            return Number(self.span, self.example, number, keys=())
        return Number(self.span, self.example, number, self.keys)

    def _numbers_in(self, side: Side) -> Iterator[Number]:
        """The claims of the numbers inside a longer side, such as 20/24 or n − 1."""
        is_checked_step = side in self.steps and self.has_checked_outcome
        reaches_a_known_value = bool(self.targets_reached or self.formula.value_note)
        is_in_a_tested_identity = self._is_in_a_tested_identity(side)
        for number in side.numbers:
            makes_a_percentage = number.value == 100
            is_a_level = side.code is None and number.value in LEVELS  # As in z(0.975).
            if makes_a_percentage or is_a_level:
                continue
            is_input = is_checked_step and side.depends_on(number)
            yield Number(
                self.span,
                self.example,
                number,
                keys=(),
                is_input=is_input,
                is_confirmed=reaches_a_known_value if is_input else is_in_a_tested_identity,
            )

    def _is_in_a_tested_identity(self, side: Side) -> bool:
        """Whether the side is in symbols, and is tested against a note or on random comparisons."""
        if side not in self.in_symbols or self.formula.may_be_false:
            return False
        if self.formula.value_note:
            return True
        return len(self.in_symbols) > 1 and theory.can_be_tried(self.identity)

    @property
    def identity(self) -> Chain:
        """The chain of its sides in symbols."""
        return Chain(tuple(self.in_symbols), ("=",) * (len(self.in_symbols) - 1))

    def _needs_a_value(self, number: Written) -> bool:
        """Whether a side that is just this number has yet to be matched to a value of the example.

        The 1 of F > 1 and the 0.05 of p < 0.05 are customary thresholds, and need no match.
        """
        if number.fits_any(self.formula_values):
            return False
        if self.formula.value_note and number is self.formula.last_side.number:
            return False  # The note names its value.
        if self.is_end_of_inequality and len(self.sides) == 1:
            return number.value not in (0, 1, *LEVELS)
        return not ("level" in self.named_keys and number.value in LEVELS)

    def _range(self, step: Side) -> Range:
        extremes = [self._extremes(number) for number in step.numbers]
        combinations = islice(product(*extremes), _MOST_COMBINATIONS)
        values = [step.evaluate(), *(step.evaluate(numbers=numbers) for numbers in combinations)]
        defined = [value for value in values if value is not None]
        return Range(min(defined), max(defined))

    def _extremes(self, number: Written) -> list[float]:
        """The least and the most that an input stands for, or just itself if it is exact."""
        if number.tolerance == 0:
            return [number.value]
        low = number.value - number.tolerance
        high = number.value + number.tolerance
        rounding_to_it = [size for size in self.example.computed.sizes if low <= size <= high]
        is_exact = any(same(number.value, size) for size in rounding_to_it)
        # A whole number is taken as exact, unless the example has a value that rounds to it.
        if is_exact or (number.whole and not rounding_to_it):
            return [number.value]
        return [low, high]


@dataclass(frozen=True)
class Inequality(Claim):
    """Two ends and the relation between them. In F = 20/24 < 1, the left end is F = 20/24."""

    formula: Formula
    left: Equation
    relation: str
    right: Equation
