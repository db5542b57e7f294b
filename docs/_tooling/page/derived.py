"""The values that follow from a block's results, by the names that a page or a note may use.

A case is the named values of one result, or of one printed line. All the arithmetic here is done
by `adjr2`, mostly by its formula sheet.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from inspect import signature
from itertools import permutations

import adjr2
from _tooling.page.execute import Call, Run
from _tooling.page.values import Values, of_output, of_result
from adjr2 import formulas

Formula = Callable[..., float]

MANY = 30  # A block with more results is a simulation, which a page does not quote one by one.
_MOST_MODELS_PAIRED = 6  # Pairs grow as the square of the models.
_OTHER_LEVELS = (0.01, 0.1)  # A page may quote these critical values beside the one at 5%.

# A formula's result takes the formula's name, and its arguments are looked up by theirs. So each
# formula must come after those that it needs.
_OF_EACH_MODEL: list[Formula] = [
    formulas.df,
    formulas.parameters,
    formulas.mse,
    formulas.s,
    formulas.r2,
    formulas.ssr,
    formulas.msr,
    formulas.unexplained,
    formulas.adj_unexplained,
    formulas.f_overall,
    formulas.shrinkage,
    formulas.inflation,
    formulas.likelihood,
    formulas.r2_of_noise,
]
_OF_THE_WHOLE: list[Formula] = [
    formulas.sse_change,
    formulas.mse_change,
    formulas.adj_r2_change,
    formulas.df_total,
    formulas.log_n,
    formulas.levels,
    formulas.mst,
    formulas.s_y,
    formulas.gain_per_slope,
    formulas.r2_per_slope,
    formulas.r2_per_df,
    formulas.share_to_remove,
    formulas.r2_to_gain,
    formulas.r2_break_even,
    formulas.f_sequential,
    formulas.t,
    formulas.coefficient,
    formulas.se,
    formulas.t_test,
]
# The arguments that the pages call something else.
_NAME_IN_A_PAGE = {"sse_x": "leftover_ss"}


def completed(case: Values) -> Values:
    """A copy of the case, with every value that follows from those it has."""
    # A t that is derived from F has lost its sign.
    case = case | {"signed_t": "t" in case}
    if "adj_r2" in case:  # One model's F is its overall F, and is derived under that name.
        case.pop("f", None)
    if _is_of_two_models(case):
        n = int(case["n"])
        k = int(case["k"])
        q = int(case.get("q", 1))
        case = _thresholds(n, k, q) | {"q": q, "k_reduced": k, "k_full": k + q} | case
        _derive(case, _OF_EACH_MODEL, "_reduced")
        _derive(case, _OF_EACH_MODEL, "_full")
    else:
        _derive(case, _OF_EACH_MODEL)
    _derive(case, _OF_THE_WHOLE)
    return case


@cache
def cases_of(run: Run) -> list[Values]:
    """The results, what follows from them, and what is printed under names that they lack."""
    cases = [named for _, named in run.results]
    if len(cases) <= MANY:
        cases = [completed(case) for case in cases]
        for call in run.calls:
            cases += _of_coefficients(call)
        cases += _of_pairs_of_models(cases)
        cases += _at_other_levels(cases)
    return cases + _of_printed(run, cases)


def _is_of_two_models(case: Values) -> bool:
    """Whether it is a comparison, or the thresholds or the chance of a rise for one."""
    has_sizes = "n" in case and "k" in case
    return has_sizes and any(name in case for name in ("q", "cp", "chance"))


def _derive(case: Values, sheet: list[Formula], suffix: str = "") -> None:
    """Add to the case each result that it lacks and has the arguments for.

    With a suffix such as "_full", results take it, and arguments that have it are preferred.
    """
    for formula in sheet:
        name = formula.__name__ + suffix
        if name in case:
            continue
        # An argument may be missing, or the formula undefined, as F is for a perfect fit.
        with suppress(KeyError, ArithmeticError, ValueError):
            arguments = {each: _look_up(case, each, suffix) for each in _arguments_of(formula)}
            case[name] = formula(**arguments)


@cache
def _arguments_of(formula: Formula) -> list[str]:
    return list(signature(formula).parameters)


def _look_up(case: Values, argument: str, suffix: str) -> float:
    name = _NAME_IN_A_PAGE.get(argument, argument)
    if name + suffix in case:
        return float(case[name + suffix])
    return float(case[name])


@cache
def _thresholds(n: int, k: int, q: int, level: float = 0.05) -> Values:
    """Each criterion's threshold and the chance of a rise, or nothing for impossible counts."""
    try:
        thresholds = adjr2.thresholds(n=n, k=k, q=q, level=level)
    except adjr2.InputError:
        return {}
    defined = {name: value for name, value in thresholds.items() if value is not None}
    return defined | {"chance": adjr2.chance_of_rise(n=n, k=k, q=q)}


def _at_other_levels(cases: list[Values]) -> list[Values]:
    """A case for each other critical value of each comparison."""
    sizes = {(case["n"], case["k"], case["q"]) for case in cases if "cp" in case}
    found = []
    for n, k, q in sizes:
        for level in _OTHER_LEVELS:
            found.append(completed({"f_test": _thresholds(n, k, q, level).get("f_test")}))
    return found


def _of_pairs_of_models(cases: list[Values]) -> list[Values]:
    """A case for each two single models whose figures allow one to be nested in the other."""
    models = [case for case in cases if "adj_r2" in case]
    found = []
    for reduced, full in permutations(models[:_MOST_MODELS_PAIRED], 2):
        if reduced["n"] == full["n"]:
            with suppress(adjr2.InputError):
                found.append(completed(of_result(_compare(reduced, full))))
    return found


def _compare(reduced: Values, full: Values) -> adjr2.Comparison:
    n = reduced["n"]
    k = reduced["k"]
    q = full["k"] - k
    if "sse" in reduced and "sse" in full:
        return adjr2.compare(
            n=n, k=k, q=q, sse_reduced=reduced["sse"], sse_full=full["sse"], sst=reduced["sst"]
        )
    return adjr2.compare_r2(n=n, k=k, q=q, r2_reduced=reduced["r2"], r2_full=full["r2"])


def _of_coefficients(call: Call) -> list[Values]:
    """A case for each coefficient of the call's models and, if it returned a fit, for each test."""
    found: list[Values] = []
    for fit in _fits_of(call):
        for name, t in fit.t.items():
            estimate = fit.coefficients[name]
            found.append({"coefficient": estimate, "se": fit.se[name], "t": t, "signed_t": True})
            if t and fit.k > 0 and fit is call.result:
                found.append({"f": formulas.f(t=t), "p_value": fit.p_values[name]})
    return found


def _fits_of(call: Call) -> list[adjr2.Fit]:
    """The fit that the call returned, or the two that it compared."""
    if isinstance(call.result, adjr2.Fit):
        return [call.result]
    if call.function != "compare_data":
        return []
    given = call.arguments
    reduced = given["reduced"]
    full = [*reduced, *given["added"]]
    return [
        adjr2.fit(given["data"], response=given["response"], predictors=predictors)
        for predictors in (reduced, full)
    ]


def _of_printed(run: Run, cases: list[Values]) -> list[Values]:
    """A case for the whole output and for each line, without the names that the results have."""
    taken = {name.removesuffix("_full") for case in cases for name in case}
    found = []
    for text in (run.output, *run.output.splitlines()):
        printed = of_output(text)
        own = {name: value for name, value in printed.items() if _quantity(name) not in taken}
        # A block that never calls the library has only what it prints to derive values from.
        found.append(own if run.calls else completed(own))
    return found


def _quantity(name: str) -> str:
    """The name without its model: sse for both sse_reduced and sse_full."""
    if name.endswith("_reduced"):
        return name.removesuffix("_reduced")
    return name.removesuffix("_full")
