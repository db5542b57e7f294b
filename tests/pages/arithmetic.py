"""Holds written numbers and chains of arithmetic against the values of one example."""

from contextlib import suppress
from decimal import Decimal

from lark import Token

import adjr2
from _tooling.values import same, slack

from .formulas import (
    DERIVED,
    SYMBOLS,
    Wrong,
    evaluate,
    holds,
    leaves,
    literal,
    look_up,
    read,
    written,
)

LANDMARKS = ("bar", "level", "cp", "aic", "aicc", "bic", "f_test")
# Numbers written in one of these shapes must each be in the right place, whatever they come to.
FORMS = {
    "F": r"\frac{(SSE_R - SSE_F)/q}{SSE_F/\nu}",
    **{
        rf"\bar R^2{model}": rf"1 - \frac{{SSE{model}/df{model}}}{{SST/df_T}}"
        for model in ("", "_R", "_F")
    },
}


def agrees(number, value, roughly=False):
    """Is `number` the value, rounded as written? A whole number is exact unless said `roughly`."""
    places = -number.as_tuple().exponent
    if isinstance(value, str | bool) or (not places and not (roughly and number)):
        return not isinstance(value, str | bool) and same(float(number), float(value))
    if slack(value) and value.as_tuple().exponent != -places:
        # Rounded once already: both ends of its range must round to what is written.
        ends = [float(value) + side * slack(value) * 0.999 for side in (-1, 1)]
        return all(agrees(number, end, roughly) for end in ends)
    return Decimal(adjr2.format_number(float(f"{float(value):.13g}"), max(places, 0))) == number


def require(number, value, name, roughly=False):
    if not agrees(number, value, roughly):
        shown = value if isinstance(value, str | Decimal) else f"{value:.8g}"
        digits = ", or print more digits in the block" if same(number, value) else ""
        raise Wrong(f"has {number} for {name}, which is {shown}. Correct it{digits}")


def check_chain(chain, values, steps):
    """`steps` gathers the results of the example's arithmetic, which later lines may quote."""
    sides, relations = chain.children[::2], chain.children[1::2]
    if not relations and not any(same(evaluate(sides[0], values), v) for v in _known(values)):
        raise Wrong("is not a value of this example. Say what it equals")
    groups, between = [[sides[0]]], []
    for relation, side in zip(relations, sides[1:], strict=True):
        if relation in ("=", r"\approx"):
            groups[-1].append(side)
        else:
            groups.append([side])
            between.append(relation)
    roughly = r"\approx" in relations
    results = [float(_equal_sides(group, values, steps, roughly)) for group in groups]
    for left, relation, right in zip(results, between, results[1:], strict=False):
        if not holds(left, relation, right):
            raise Wrong(f"claims {left:.6g} {relation} {right:.6g}, which is false")


def _equal_sides(sides, values, steps, roughly):
    worked = [side for side in sides if written(side) is None]
    if not worked:
        numbers = set(map(written, sides))
        marks = [0, *(values[name] for name in LANDMARKS if values.get(name))]
        if len(numbers) > 1 or not any(_is_quoted(written(sides[0]), mark) for mark in marks):
            raise Wrong(f"compares with {written(sides[0])}. Say what that is: write SYMBOL = it")
        return numbers.pop()
    symbols = [side for side in worked if isinstance(side, Token)]
    target = look_up(SYMBOLS[symbols[0]], values) if symbols else None
    for before, side in zip([None, *worked], worked, strict=False):
        unrounded = {leaf: _source(leaf, values, steps) for leaf in leaves(side, "NUMBER")}
        if before is not None and not isinstance(before, Token):
            for symbol, filled in _filled_in(before, side) or []:
                if (number := written(filled)) is not None:
                    require(number, look_up(SYMBOLS[symbol], values), symbol)
        for form in (FORMS[symbol] for symbol in symbols if symbol in FORMS):
            places = _filled_in(read(form)[0][0].children[0], side) or []
            if all(written(filled) is not None for _, filled in places):
                for symbol, filled in places:
                    require(written(filled), look_up(SYMBOLS[symbol], values), symbol)
        result = evaluate(side, values, unrounded.get)
        target = result if target is None else target
        if not same(result, target) and not same(evaluate(side, values), target):
            raise Wrong(f"has a step that comes to {result:.8g}, not {float(target):.8g}")
        if not isinstance(side, Token):
            steps += [evaluate(part, values, unrounded.get) for part in side.iter_subtrees()]
            target = result if slack(target) else target
    for number in (written(side) for side in sides if side not in worked):
        if symbols or not agrees(number, evaluate(worked[-1], values), roughly):
            require(number, target, symbols[0] if symbols else "its result", roughly)
    return target


def _source(leaf, values, steps):
    """The unrounded value that a number inside a calculation stands for."""
    number = literal(leaf)
    sizes = [abs(value) for value in [*reversed(steps), *_known(values), 0, 1, 2]]
    if any(same(float(number), float(size)) and not slack(size) for size in sizes):
        return float(number)
    for size in sizes:
        if _is_quoted(number, size):
            return float(size)
    raise Wrong(
        f"uses {leaf}, which is neither a value of the example nor an earlier result. "
        "Correct it, or show how it was reached"
    )


def _is_quoted(number, value):
    """One significant digit is too few to tell which value is meant."""
    return agrees(number, value) and (
        len(number.as_tuple().digits) > 1 or same(float(number), value)
    )


def _known(values):
    known = [v for v in values.values() if isinstance(v, int | float | Decimal)]
    for name in DERIVED:
        with suppress(Wrong, ArithmeticError):
            known.append(look_up(name, values))
    return known


def _filled_in(formula, numbers):
    """Each symbol with what replaces it, if `numbers` has the shape of `formula`."""
    if isinstance(formula, Token):
        if formula.type == "SYMBOL":
            return [(formula, numbers)]
        return [] if formula == numbers else None
    if isinstance(numbers, Token) or numbers.data != formula.data:
        return [] if isinstance(numbers, Token) else None
    parts = [_filled_in(*pair) for pair in zip(formula.children, numbers.children, strict=True)]
    return None if None in parts else [pair for part in parts for pair in part]
