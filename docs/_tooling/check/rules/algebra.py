"""Rules on formulas in symbols, which are tried on random comparisons."""

from _tooling.check import theory
from _tooling.check.mathematics import Condition, Equation, Formula
from _tooling.check.patterns import pattern
from _tooling.check.rules.rule import Wrong, rule

_POWER_THAT_IS_NO_SQUARE = pattern(
    r"""
    ( \\sigma | \\Sigma [ ]* ( \w | \([^()]*\) ) | \bR )     # a variance, a sum of squares or R²
    \^ (?!2) \d
    """,
    example=r"\sigma^3",
    match_case=True,
)


@rule(Formula, passes=r"The variance is $\sigma^2$.", fails=r"The variance is $\sigma^1$.")
def only_squares(formula: Formula) -> None:
    """A symbol that has a meaning only as a square has no other power."""
    power = _POWER_THAT_IS_NO_SQUARE.search(formula.tex)
    if power:
        raise Wrong(f"has {power[0]}, where only a square has a meaning")


@rule(
    Equation,
    passes=r"$F = (SSE_R - SSE_F)/(SSE_F/\nu)$",
    fails=r"$F = (SSE_R - SSE_F)/(SSE_R/\nu)$",
)
def identity_holds(equation: Equation) -> None:
    """An equation in symbols is true of the example, or else of every comparison."""
    if all(side.is_lone for side in equation.in_symbols):
        return
    if equation.formula.may_be_false or equation.agreed_values:
        return
    failure = theory.where_it_fails(equation.identity, equation.formula.assumptions)
    if failure:
        raise Wrong(f"is false at {failure}")


@rule(Condition, passes=r"$F > 1 \iff s_F < s_R$", fails=r"$F \ge 1 \iff s_F < s_R$")
def conditions_are_equivalent(condition: Condition) -> None:
    """Conditions that are said to be the same, as the steps of a proof are, never disagree."""
    for other in condition.equivalents:
        failure = theory.where_they_differ(condition.chain, other)
        if failure:
            raise Wrong(f"is not equivalent to the condition beside it, as at {failure}")
