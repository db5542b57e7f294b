"""Holds formulas without figures against adjr2, on random rational comparisons."""

import random
from fractions import Fraction
from functools import cache

import adjr2
from _tooling.values import of_result, same

from .formulas import Wrong, evaluate, holds, leaves, read, written

# What a page may suppose, and the conditions that it may name without proving them.
SETTINGS = r"q = 1, k = 0, \nu > 0, SST > 0, SSE_F = 0, SSE_F > 0, SSE_R = 0, SSE_R > 0"
CONDITIONS = (
    r"MSE_F < MSE_R, MSE_F = MSE_R, MSE_F > MSE_R, \bar R^2 < 0, F > F_AIC, F > F_BIC, F > F_test"
)


@cache
def _cases():
    draw, cases = random.Random(0), []
    for k, q in [(0, 1), (1, 1), (3, 1), (6, 1), (0, 2), (2, 3), (5, 4)]:
        df = draw.randint(4, 40)
        sizes = {"n": df + k + q + 1, "k": k, "q": q}
        bars = adjr2.thresholds(**sizes)
        edges = [Fraction(bar) * side for bar in bars.values() for side in (0.99, 1.01)]
        ratios = [0, 1, *(Fraction(draw.randint(1, 300), 40) for _ in range(4)), *edges]
        for f, perfect in [*((f, False) for f in ratios), (3, True), (0, True)]:
            mean_square = Fraction(draw.randint(1, 999), draw.randint(1, 99))
            full = 0 if perfect else mean_square * df
            reduced = full + mean_square * q * Fraction(f)
            sst = reduced + mean_square * k * Fraction(draw.randint(1, 300), 100)
            if sst:
                result = adjr2.compare(**sizes, sse_reduced=reduced, sse_full=full, sst=sst)
                case = of_result(result) | bars
                # A symbol without a subscript belongs to a model with k slopes.
                case |= {name: case[f"{name}_reduced"] for name in ("sse", "mse", "r2", "adj_r2")}
                t = draw.choice([-1, 1]) * result.f**0.5 if q == 1 and not perfect else None
                cases.append(
                    case
                    | {
                        "place": len(cases),
                        "t": t,
                        "df": result.df_reduced,
                        "df_total": sizes["n"] - 1,
                    }
                )
    return cases


def cases(settings=()):
    settings = list(settings)
    return [case for case in _cases() if all(truth(chain, case) for chain in settings)]


def is_general(statement, in_example):
    """Is it about every comparison? Not if it has an example's figures in it."""
    sides = [side for chain in statement for side in chain.children[::2]]
    mixed = any(leaves(s, "SYMBOL") and leaves(s, "NUMBER") for s in sides) and not in_example
    plain = all(leaf in ("0", "1", "2") for side in sides for leaf in leaves(side, "NUMBER"))
    return len(statement) > 1 or mixed or (plain and all((written(s) or 0) >= 0 for s in sides))


def is_setting(chain):
    return [chain] in read(SETTINGS)


def is_identity(chain):
    return {truth(chain, case) for case in _cases()} - {None} == {True}


def truth(chain, case):
    """True or false, or None where the formula is undefined."""
    return _truths(chain)[case["place"]]


@cache
def _truths(chain):
    return [_truth(chain, case) for case in _cases()]


def _truth(chain, case):
    try:
        sides = [evaluate(side, case) for side in chain.children[::2]]
    except (Wrong, ArithmeticError):
        return None
    return all(map(holds, sides, chain.children[1::2], sides[1:]))


def counterexample(first, second, among):
    """A case on which two conditions differ, ignoring those where either is undefined."""
    verdicts = [({truth(first, case), truth(second, case)}, case) for case in among]
    if all(None in pair for pair, _ in verdicts):
        raise Wrong("cannot be evaluated in general. Put it inside an example")
    return next((case for pair, case in verdicts if pair == {True, False}), None)


def describe(case):
    names = ("n", "k", "q", "sse_reduced", "sse_full", "sst")
    return ", ".join(f"{name}={case[name]:.6g}" for name in names)


def check_statement(statement, among, step):
    """Return the chain if it is a condition, true of some comparisons and not of others.

    Only a simple relation may be one, unless it is a `step` of a proof.
    """
    first = statement[0]
    for other in statement[1:]:
        if case := counterexample(first, other, among):
            raise Wrong(f"joins conditions that differ at {describe(case)}")
    if len(first.children) == 1:
        return _check_quantity(first.children[0], among)
    failure = counterexample(first, read("1 = 1")[0][0], among)
    known = (condition for (condition,) in read(CONDITIONS))
    possible = any(truth(first, case) for case in among)
    simple = step or all(isinstance(side, str) for side in first.children)
    condition = failure and possible and simple
    condition = condition and not all(counterexample(first, c, among) for c in known)
    if step and not failure and "=" not in first.children:
        raise Wrong("is true of every comparison, so it does not follow the step before it")
    if failure and len(statement) == 1 and not condition:
        raise Wrong(
            f"is false at {describe(failure)}, and is not a form of the rule. Correct it, or "
            "state what it supposes (such as $q = 1$) earlier in the paragraph"
        )
    return first if failure else None


def _check_quantity(expression, among):
    """An expression with a number in it, and no equals sign, must be some known quantity."""
    usable = [case for case in among if case["f"]]
    names = [name for name in usable[0] if usable[0][name] is not None]
    results = [(evaluate(expression, case), case) for case in usable]
    if not any(all(same(result, case[name]) for result, case in results) for name in names):
        raise Wrong("is not a quantity that adjr2 knows. Say what it equals")
