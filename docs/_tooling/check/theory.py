"""Tries formulas in symbols on comparisons that adjr2 works out from random sums of squares.

A symbol may mean several values: SSE may be sse_reduced or sse_full, which are its keys. A reading
picks one key for each symbol. A formula counts as false only if every reading has a counterexample.

A chain is a run of sides with relations between them, such as 0 < F < 1. A function that looks for
a counterexample returns its figures as text for a message, or "" if it finds none.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import product

import adjr2
from _tooling.check.formulas import Chain, Side
from _tooling.check.keys import present
from _tooling.check.symbols import Symbol
from _tooling.page.derived import completed
from _tooling.page.values import Values, of_result, same

Reading = dict[Symbol, str]  # The key that each symbol is taken to mean.
# Whether a comparison bears a claim out, given which of the claim's chains are true of it.
Test = Callable[[Values, list[bool]], bool]

_SIZES = [(3, 1), (0, 1), (1, 1), (6, 1), (0, 2), (2, 3), (5, 4)]  # Each is k and q.
_SHOWN = ("n", "k", "q", "sse_reduced", "sse_full", "sst")  # Enough to reproduce a comparison.


@cache
def _comparisons() -> list[Values]:
    """The comparisons that every formula is tried on, which are the same in every run.

    For each size, F is put just either side of every criterion's threshold, so that a wrong
    threshold shows. There are also a tie, a useless predictor, and perfect fits.
    """
    draw = random.Random(0)
    results = []
    for k, q in _SIZES:
        n = draw.randint(4, 40) + k + q + 1
        thresholds = [f or 0 for f in adjr2.thresholds(n=n, k=k, q=q).values()]
        beside_thresholds = [f * factor for f in thresholds for factor in (0.99, 1.01)]
        for f in [*beside_thresholds, 0, 0.2, 1, 30]:
            results.append(_comparison(draw, n, k, q, f, perfect=False))
        # The full model alone is perfect, and then both are.
        for f in (3, 0):
            results.append(_comparison(draw, n, k, q, f, perfect=True))
    return [
        _with_a_new_predictor(result, size=place + 2.5)
        for place, result in enumerate(results)
        if result is not None
    ]


def _with_a_new_predictor(result: adjr2.Comparison, size: float) -> Values:
    """The values of a comparison, with those that depend on the added column itself.

    Any `size` above 1 will do. It is taken for Σz², which only sets the units of the coefficient,
    and for the VIF, which no other value depends on.
    """
    values = completed(of_result(result) | {"leftover_ss": size, "vif": size, "r2_z": 1 - 1 / size})
    if "coefficient" in values:
        values["cross_product"] = values["coefficient"] * size
    return values


def _comparison(
    draw: random.Random, n: int, k: int, q: int, f: float, perfect: bool
) -> adjr2.Comparison | None:
    """A comparison with this F, or with a `perfect` full model. None if SST would be zero.

    The sums of squares are worked backwards from F, in fractions, so that a tie is exact.
    """
    df_full = n - k - q - 1
    mse = Fraction(draw.randint(1, 999), draw.randint(1, 99))
    # The reduced model's own F decides the sign of its adjusted R², so it is on either side of 1.
    overall_f = Fraction(draw.choice([30, 99, 101, 300]), 100)
    sse_full = Fraction(0) if perfect else mse * df_full
    sse_reduced = sse_full + mse * q * Fraction(f)
    mse_reduced = sse_reduced / (df_full + q) if sse_reduced else mse
    sst = sse_reduced + mse_reduced * k * overall_f
    if sst == 0:
        return None
    return adjr2.compare(n=n, k=k, q=q, sse_reduced=sse_reduced, sse_full=sse_full, sst=sst)


def holds(left: float, relation: str, right: float) -> bool:
    """Whether a relation, written in TeX, is true of two numbers."""
    if same(left, right):
        return relation in ("=", r"\approx", r"\le", r"\ge")
    if left < right:
        return relation in ("<", r"\le", r"\ne")
    return relation in (">", r"\ge", r"\ne")


def readings(sides: Sequence[Side], result: Values) -> Iterator[Reading]:
    """Every way to read those symbols of the sides that the result has values for."""
    options = {}
    for side in sides:
        for symbol in side.symbols:
            keys = present(symbol.keys, result)
            if keys:
                options[symbol] = keys
    without_subscript = [symbol for symbol in options if _names_no_model(symbol)]
    for chosen in product(*options.values()):
        reading = dict(zip(options, chosen, strict=True))
        endings = {reading[symbol].rpartition("_")[2] for symbol in without_subscript}
        mixes_models = endings.issuperset(("reduced", "full"))
        # Symbols without a subscript speak of one model, unless q shows that there are two.
        if "q" in chosen or not mixes_models:
            yield reading


def _names_no_model(symbol: Symbol) -> bool:
    """Whether it is like SSE, which may be of either model, and unlike SSE_F, SSE_1 or n."""
    has_reduced = any(key.endswith("_reduced") for key in symbol.keys)
    has_full = any(key.endswith("_full") for key in symbol.keys)
    return has_reduced and has_full and not symbol.label


def evaluate(sides: Sequence[Side], result: Values, reading: Reading) -> list[float]:
    """The value of every side, or nothing if one of them is undefined."""
    symbols = {symbol: float(result[key]) for symbol, key in reading.items() if key in result}
    values = []
    for side in sides:
        value = side.evaluate(symbols)
        if value is None:
            return []
        values.append(value)
    return values


def counterexample(chains: Sequence[Chain], test: Test) -> str:
    """Describes a comparison that fails the test, or is "" if some reading passes on all."""
    sides = _sides_of(chains)
    comparisons = _comparisons_for(sides)
    failures = []
    for reading in readings(sides, comparisons[0]):
        failure = _first_failure(chains, test, reading, comparisons)
        if failure is None:
            return ""
        failures.append(failure)
    return _described(failures[0]) if failures else ""


def where_it_does_not_follow(
    premises: Sequence[Chain], conclusion: Callable[[Values], bool]
) -> str:
    """Describes a comparison that meets the premises and not the conclusion, if there is one."""
    sides = _sides_of(premises)
    comparisons = _comparisons_for(sides)
    failures = []
    for reading in readings(sides, comparisons[0]):
        relevant = [each for each in comparisons if _all_true(premises, each, reading)]
        failing = [each for each in relevant if not conclusion(each)]
        # A reading on which no comparison meets the premises proves nothing.
        if relevant and not failing:
            return ""
        failures += failing
    return _described(failures[0]) if failures else ""


def _all_true(chains: Sequence[Chain], comparison: Values, reading: Reading) -> bool:
    truths = _truths(chains, comparison, reading)
    return truths is not None and all(truths)


def _described(comparison: Values) -> str:
    return ", ".join(f"{name}={comparison[name]:.6g}" for name in _SHOWN)


def _sides_of(chains: Sequence[Chain]) -> list[Side]:
    return [side for chain in chains for side in chain.sides]


def _comparisons_for(sides: list[Side]) -> list[Values]:
    """All the comparisons if the formula has a q, and otherwise those that add one predictor."""
    # The symbol df may mean q too, but only a symbol for q itself has that as its last key.
    if any(symbol.keys[-1] == "q" for side in sides for symbol in side.symbols):
        return _comparisons()
    return [comparison for comparison in _comparisons() if comparison["q"] == 1]


def _first_failure(
    chains: Sequence[Chain], test: Test, reading: Reading, comparisons: list[Values]
) -> Values | None:
    for comparison in comparisons:
        truths = _truths(chains, comparison, reading)
        if truths is not None and not test(comparison, truths):
            return comparison
    return None


def _truths(chains: Sequence[Chain], comparison: Values, reading: Reading) -> list[bool] | None:
    """Whether each chain is true of the comparison. None if one of them is undefined."""
    truths = []
    for chain in chains:
        values = evaluate(chain.sides, comparison, reading)
        if not values:
            return None
        truths.append(all(map(holds, values, chain.relations, values[1:])))
    return truths


@cache
def can_be_tried(chain: Chain) -> bool:
    """Whether every side has a value in a comparison."""
    comparison = _comparisons()[0]
    options = readings(chain.sides, comparison)
    return any(evaluate(chain.sides, comparison, reading) for reading in options)


@cache
def where_they_differ(first: Chain, second: Chain) -> str:
    """Describes a comparison of which only one of two conditions is true, if there is one."""
    return counterexample([first, second], lambda _, truths: truths[0] == truths[1])


@cache
def where_it_fails(equation: Chain, assumptions: tuple[Chain, ...]) -> str:
    """Describes a comparison of which an equation is false.

    Two kinds of equation pass without being identities: one that follows from an assumption, such
    as k = 0, and one that is true exactly at a tie, such as MSE_R = MSE_F.
    """

    def true_at_ties(comparison: Values, truths: list[bool]) -> bool:
        is_a_tie: bool = comparison["verdict"] == "unchanged"
        return truths[0] == is_a_tie

    def follows(_: Values, truths: list[bool]) -> bool:
        assumption_holds, equation_holds = truths
        return equation_holds or not assumption_holds

    failure = counterexample([equation], lambda _, truths: truths[0])
    if not failure:
        return ""
    # A wrong formula for F may be right at a tie, where the two mean squares are equal.
    defines_f = any("f" in symbol.keys for side in equation.sides for symbol in side.symbols)
    if not defines_f and not counterexample([equation], true_at_ties):
        return ""
    if any(not counterexample([assumption, equation], follows) for assumption in assumptions):
        return ""
    return failure
