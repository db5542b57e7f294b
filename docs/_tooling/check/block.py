"""All that the blocks of one example compute."""

import math
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from functools import cache, cached_property, lru_cache
from numbers import Real
from typing import Any

import adjr2
from _tooling.check.keys import Keys, present
from _tooling.check.patterns import pattern
from _tooling.common.numbers import read_number
from _tooling.page.derived import MANY, cases_of
from _tooling.page.execute import Run
from _tooling.page.numbers import NUMBER
from _tooling.page.values import Values, Written, is_column, of_output, slug

# Formulas are full of these, so they need no computing.
CONSTANTS = (0, 1, 2)
_TEST_LEVELS = (0.1, 0.05, 0.01)
# So many results would match almost any number, and only the first is kept.
_TOO_MANY_RESULTS = 6 * MANY

_DIGIT_GROUPING = pattern(r"(?<=\d) _ (?=\d)", example="48_600")
_NUMBER_SHOWN = pattern(rf"(?<![\w.]) -? {NUMBER} %?", example="t=-1.4", match_case=True)


class Computed:
    """The values of some runs, whose code and output are `shown` on the page."""

    def __init__(self, runs: tuple[Run, ...], shown: str) -> None:
        self.runs = runs
        self.shown = shown
        # The values of each result of adjr2, and of each printed line, by name.
        self.results: list[Values] = [result for run in runs for result in cases_of(run)]

    @cached_property
    def named(self) -> Values:
        """What a note may name. The nearest block comes first, and outranks the others."""
        named: Values = {"level": 0.05}
        for run in reversed(self.runs):
            named |= run.named
        return named | {"bar": 1.0}

    @cached_property
    def printed(self) -> Values:
        """The numbers that are printed with a label."""
        printed: Values = {}
        for run in reversed(self.runs):
            printed |= of_output(run.output)
        return {label: value for label, value in printed.items() if isinstance(value, Decimal)}

    @cached_property
    def arguments(self) -> list[Any]:
        """The numbers that were passed to adjr2."""
        calls = [call for run in self.runs for call in run.calls]
        return [v for call in calls for v in call.arguments.values() if isinstance(v, Real)]

    @cached_property
    def visible(self) -> list[str]:
        """The numbers in the code and the output, as they are written there."""
        # In code a comma parts two numbers, and never groups thousands.
        text = _DIGIT_GROUPING.sub("", self.shown).replace(",", ", ")
        return list(dict.fromkeys(_NUMBER_SHOWN.findall(text)))

    @cached_property
    def unnamed(self) -> list[Any]:
        """The numbers in the code, the output and the variables."""
        variables = [number for run in self.runs for number in run.numbers()]
        return [*map(read_number, self.visible), *variables]

    @cached_property
    def derived(self) -> list[Any]:
        """Every number in the results."""
        if len(self.results) > _TOO_MANY_RESULTS:
            return numbers_in(self.results[:1])
        return numbers_in(self.results)

    @cached_property
    def sizes(self) -> set[float]:
        """The size of every number in the results that was not rounded for printing."""
        values = [value for result in self.results for value in result.values()]
        return {abs(value) for value in values if isinstance(value, int | float)}

    @cached_property
    def columns(self) -> list[list[float]]:
        """The short columns of numbers in the variables, and in the data given to adjr2."""
        held: list[Any] = []
        for run in self.runs:
            held += run.variables.values()
            held += [call.arguments.get("data") for call in run.calls[:MANY]]
        columns = []
        for value in held:
            candidates = value.values() if isinstance(value, dict) else [value]
            columns += [list(each) for each in candidates if _is_short_column_of_numbers(each)]
        return columns

    @cached_property
    def entries(self) -> list[float]:
        """The numbers in those columns, unless they have enough fractions to match by chance."""
        entries = {entry for column in self.columns for entry in column}
        fractions = [entry for entry in entries if not float(entry).is_integer()]
        return list(entries) if len(fractions) <= MANY else []

    @cached_property
    def critical_t(self) -> list[float]:
        """The critical values of t for each fit, which its confidence intervals use."""
        results = [call.result for run in self.runs for call in run.calls[:MANY]]
        dfs = {result.df for result in results if isinstance(result, adjr2.Fit) and result.df > 0}
        return [_critical_t(df, level) for df in dfs for level in _TEST_LEVELS]

    @cached_property
    def by_subject(self) -> dict[str, list[Values]]:
        """The results under the names that a sentence may call them by.

        Those are the names of the variables that hold them, and of the predictors that they test.
        """
        subjects = defaultdict(list)
        for run in self.runs:
            if len(run.results) <= MANY:
                for name, result in _subjects(run):
                    subjects[slug(name, plain=True)].append(result)
        return dict(subjects)

    def has(self, number: Written, signed: bool, derived: list[Any] | None = None) -> bool:
        """Whether the number is one of these values or, unless it is `signed`, the size of one."""
        values = [*CONSTANTS, *self.unnamed, *(self.derived if derived is None else derived)]
        if matches(number, values, signed):
            return True
        if number.is_percentage:  # A block may hold 19% as 19.
            return number.fits_any(float(v) / 100 for v in self.unnamed if v > max(CONSTANTS))
        if number.whole:
            return False
        return matches(number, self.entries, signed) or number.fits_any(self.critical_t)


@lru_cache(100)
def computed_by(runs: tuple[Run, ...], shown: str) -> Computed:
    return Computed(runs, shown)


def matches(number: Written, values: list[Any], signed: bool) -> bool:
    """Whether the number is one of the values or, unless it is `signed`, the size of one."""
    if number.fits_any(values):
        return True
    return not signed and number.fits_any(-value for value in values if value < 0)


def values_in(results: list[Values], keys: Keys) -> Iterator[tuple[str, Any]]:
    """Each value that the keys have in the results, with its key."""
    for result in results:
        for key in present(keys, result):
            yield key, result[key]
            # A change may be told either way round, and a t that comes from F has no sign.
            if key.endswith("_change") or (key == "t" and not result.get("signed_t")):
                yield key, -result[key]


def numbers_in(results: list[Values]) -> list[Any]:
    numbers = []
    for result in results:
        numbers += [value for _, value in values_in([result], tuple(result))]
    return numbers


def _is_short_column_of_numbers(value: Any) -> bool:
    if not is_column(value) or len(value) > MANY:
        return False
    return all(isinstance(entry, Real) for entry in value)


@cache
def _critical_t(df: int, level: float) -> float:
    critical_f = adjr2.thresholds(n=df + 2, k=0, level=level)["f_test"]
    return math.sqrt(critical_f or 0)


def _subjects(run: Run) -> Iterator[tuple[str, Values]]:
    # The derived values start with those of each result, in order.
    for result, values in zip(run.results, cases_of(run), strict=False):
        if result.holder[:1].isalpha():
            yield result.holder, values
    for call in run.calls:
        if isinstance(call.result, adjr2.Fit):
            for name, t in call.result.t.items():
                test = {"t": t, "signed_t": True, "p_value": call.result.p_values[name]}
                yield name, test
