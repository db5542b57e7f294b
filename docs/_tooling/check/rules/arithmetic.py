"""Rules on arithmetic that is shown. Each step may be out by the rounding of its inputs."""

from itertools import product

from _tooling.check import theory
from _tooling.check.mathematics import Equation, Inequality, Range, overlap
from _tooling.check.rules.rule import Wrong, rule
from _tooling.page.values import Written

# The keys of the two degrees of freedom of each F that a result may have.
_DF_KEYS = [("q", "df_full"), ("k_full", "df_full"), ("k_reduced", "df_reduced"), ("k", "df")]


@rule(Equation, passes="$F(1, 20) = 0.83$", fails="$F(1, 21) = 0.83$")
def degrees_of_freedom(equation: Equation) -> None:
    """The degrees of freedom on an F are those of a test in the example."""
    written = [side.dfs for side in equation.sides if len(side.dfs) == 2]
    if not written or equation.formula.is_supposed:
        return
    pairs = []
    for top, bottom in _DF_KEYS:
        tests = equation.example.results_with((top, bottom))
        pairs += [(test[top], test[bottom]) for test in tests]
    if pairs and any(dfs not in pairs for dfs in written):
        raise Wrong("has other degrees of freedom than {:g} and {:g}".format(*pairs[0]))


@rule(Equation, passes="$20/(21 - 20) = 20$", fails="$20/(20 - 20) = 20$")
def steps_are_defined(equation: Equation) -> None:
    """Arithmetic that is said to have a value has one."""
    if equation.steps and not equation.step_values and (equation.results or equation.targets):
        raise Wrong("divides by zero, or is otherwise undefined")


@rule(Equation, passes="$(500 - 480)/24 = 20/24$", fails="$(500 - 480)/24 = 21/24$")
def steps_agree(equation: Equation) -> None:
    """Every step comes to the same value."""
    if not overlap(*equation.step_ranges):
        values = " and ".join(f"{value:.8g}" for value in equation.step_values)
        raise Wrong(f"has steps that come to {values}")


@rule(Equation, passes=r"$F = 20/24 \approx 0.83$", fails=r"$F = 20/21 \approx 0.95$")
def steps_reach_the_value(equation: Equation) -> None:
    """Arithmetic for a quantity comes to the example's value of it."""
    if equation.targets and not equation.targets_reached:
        meant = equation.example.explain(equation.keys)
        meant = meant or f"a formula that gives {equation.targets[0]:.8g}"
        raise Wrong(f"comes to {equation.step_values[0]:.8g} for {meant}")


@rule(
    Equation,
    passes=r"$-4.2 \pm 2.056 \times 2.605 = (-9.56, 1.16)$",
    fails=r"$-4.2 \pm 2.056 \times 2.605 = (-9.56, -1.16)$",
)
def result_follows(equation: Equation) -> None:
    """A result is what its arithmetic comes to."""
    if not equation.step_values:
        return
    # What was given to the library is exact, so arithmetic must lead back to just that.
    arguments = equation.example.computed.arguments
    exact = [target for target in equation.targets_reached if target in arguments]
    right = exact or [*equation.step_values, *equation.targets_reached]
    for result in equation.results:
        if not result.fits_any(right) and not _is_within_rounding(result, equation):
            raise Wrong(f"has {result.text} for its result, which is {float(right[0]):.8g}")


@rule(Inequality, passes=r"$F \approx 0.83 < 1$", fails=r"$F \approx 0.83 > 1$")
def inequality_holds(inequality: Inequality) -> None:
    """An inequality between numbers is true, and so is one that is asserted of the example."""
    formula = inequality.formula
    has_numbers = _has_a_number(inequality.left) and _has_a_number(inequality.right)
    if not has_numbers and (formula.is_supposed or not formula.is_asserted):
        return
    relation = inequality.relation
    pairs = list(product(inequality.left.values, inequality.right.values))
    if pairs and not any(theory.holds(left, relation, right) for left, right in pairs):
        left, right = pairs[0]
        raise Wrong(f"claims {left:.6g} {relation} {right:.6g}, which is false")


def _is_within_rounding(result: Written, equation: Equation) -> bool:
    """Where the example has the exact value, the rounding of the inputs is no excuse."""
    if equation.targets_reached:
        return False
    rounded = Range(result.value - result.tolerance, result.value + result.tolerance)
    return overlap(rounded, *equation.step_ranges)


def _has_a_number(equation: Equation) -> bool:
    return any(not side.symbols for side in equation.sides)
