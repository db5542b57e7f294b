"""The worked solution of a comparison, for the practice problems and the calculator alike.

Formulas are in TeX. Use only the commands that apps/calculator/typeset.py knows, and put no
fraction inside another. As in the lessons, `c` is a comparison of a reduced model with a full one.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from _tooling.common.numbers import show
from adjr2 import Comparison, formulas

# The figures that the question gives, by adjr2's names for them, such as {"sse_full": "360"}.
# They go into a formula as they stand, so that it shows the reader's own digits.
Given = Mapping[str, object]

_SIDE_OF_ONE = {"rises": "above", "unchanged": "exactly", "falls": "below"}
_MOVES = {"rises": "rises", "unchanged": "is unchanged", "falls": "falls"}
_SUBSCRIPT = {"reduced": "R", "full": "F"}
# A value this close to a number of four decimal places is that number, but for rounding error.
_TOLERANCE = 1e-12


@dataclass(frozen=True)
class Step:
    """What to do, in words, and the formula that does it, if there is one."""

    words: str
    formula: str = ""


def solution(c: Comparison, given: Given) -> list[Step]:
    """The steps from the degrees of freedom to the verdict."""
    count = Step(
        "Count the full model’s degrees of freedom.",
        rf"\nu = {c.n} - {c.k} - {c.q} - 1 = {c.df_full}",
    )
    return [count, *from_f(c, given)]


def from_f(c: Comparison, given: Given) -> list[Step]:
    """The steps from the partial F to the verdict."""
    moves = _MOVES[c.verdict]
    if c.f is None:
        before = "was perfect too" if c.verdict == "unchanged" else "was not perfect"
        return [
            Step("The full model’s SSE is zero, so F would divide by zero: it is undefined."),
            Step("A perfect fit has the top score.", r"\bar R^2_F = 1"),
            Step(f"The reduced model {before}, so adjusted R² {moves}."),
        ]
    verdict = Step(f"F is {_SIDE_OF_ONE[c.verdict]} 1, so adjusted R² {moves}.")
    return [*_partial_f(c, c.f, given), verdict]


def _partial_f(c: Comparison, f: float, given: Given) -> list[Step]:
    """The steps to F, by the shortest way from what is given."""
    if "f" in given:
        return [Step("The F statistic needs no more work.", f"F = {given['f']}")]
    if "t" in given:
        t = str(given["t"]).strip("()")  # The calculator gives a negative t in brackets.
        return [Step("Square the t statistic.", f"F = ({t})^2 {equals(f, f=True)}")]
    if "r2_full" in given:
        gain = f"{given['r2_full']} - {given['r2_reduced']}"
        return [_f_from_gain(c, f, gain, residual=f"(1 - {given['r2_full']})")]
    if "sse_full" in given:
        gain = f"{given['sse_reduced']} - {given['sse_full']}"
        return [_f_from_gain(c, f, gain, residual=f"{given['sse_full']}")]
    return _f_from_mean_squares(c, f, given)


def _f_from_gain(c: Comparison, f: float, gain: str, residual: str) -> Step:
    """The step to F. `gain` is what the added slopes explain, and `residual` what is left."""
    if c.q == 1:
        words = "Divide the gain by what is left for each degree of freedom."
        top = gain
    else:
        words = "Divide the gain for each added slope by what is left for each degree of freedom."
        top = f"({gain})/{c.q}"
    ratio = _fraction(top, f"{residual}/{c.df_full}")
    return Step(words, f"F = {ratio} {equals(f, f=True)}")


def _f_from_mean_squares(c: Comparison, f: float, given: Given) -> list[Step]:
    """F from two standard errors or two adjusted R², which give the ratio of the mean squares."""
    if f == 0:
        return [Step("These figures leave the added slopes nothing to explain.", "F = 0")]
    if "s_full" in given:
        reason = "A squared standard error is a mean square"
        ratio = _fraction(f"{given['s_reduced']}^2", f"{given['s_full']}^2")
    else:
        reason = "One minus adjusted R² is in proportion to the mean square"
        ratio = _fraction(f"1 - {given['adj_r2_reduced']}", f"1 - {given['adj_r2_full']}")
    ratio_value = formulas.mse_ratio(f=f, q=c.q, df_reduced=c.df_reduced)
    scale = c.df_reduced if c.q == 1 else _fraction(c.df_reduced, c.q)
    return [
        Step(
            f"{reason}, so divide the reduced model’s by the full model’s.",
            f"ratio = {ratio} {equals(ratio_value)}",
        ),
        Step(
            "Scale the excess over 1 by the reduced model’s degrees of freedom, per added slope.",
            rf"F = 1 + (ratio - 1) \times {scale} {equals(f, f=True)}",
        ),
    ]


def one_model(c: Comparison, given: Given) -> list[Step]:
    """The steps from one of a model's R², adjusted R² and overall F to the other two.

    The model is the full one of `c`, and the reduced one is the mean. So it has `c.q` slopes.
    """
    assert c.r2_full is not None and c.adj_r2_full is not None  # Known, as the reduced R² is 0.
    k = c.q
    df = c.df_full
    steps = [Step("Count the residual degrees of freedom.", rf"\nu = {c.n} - {k} - 1 = {df}")]
    if "r2_full" not in given:
        steps.append(_r2_of_one_model(c, c.r2_full, given))
    r2 = given.get("r2_full", "R^2")  # The number if it was given, and otherwise the symbol.
    if "adj_r2_full" not in given:
        adjustment = adjusted(c.n, df, c.adj_r2_full, {"r2": r2})
        steps.append(Step("Charge for the slopes.", adjustment.formula))
    if c.f is None:
        steps.append(Step("The fit is perfect, so F would divide by zero: it is undefined."))
        return steps
    if "f" not in given:
        ratio = _fraction(f"{r2}/{k}", f"(1 - {r2})/{df}")
        words = "Compare what each slope explains with what is left."
        steps.append(Step(words, f"F = {ratio} {equals(c.f, f=True)}"))
    side = _SIDE_OF_ONE[c.verdict]
    steps.append(Step(f"F is {side} 1, so adjusted R² is {side} 0, the score of the mean."))
    return steps


def _r2_of_one_model(c: Comparison, r2: float, given: Given) -> Step:
    """R² from the overall F or from adjusted R²."""
    if "f" in given:
        explained = rf"{c.q} \times {given['f']}"
        share = _fraction(explained, f"{explained} + {c.df_full}")
        return Step("Solve the formula of the overall F for R².", f"R^2 = {share} {equals(r2)}")
    if r2 == 0:
        return Step("That is the lowest score possible with these counts.", "R^2 = 0")
    unexplained = rf"(1 - {given['adj_r2_full']}) \times {_fraction(c.df_full, c.n - 1)}"
    return Step("Undo the adjustment.", f"R^2 = 1 - {unexplained} {equals(r2)}")


def adjusted(n: int, df: int, result: float, given: Given, model: str = "") -> Step:
    """The step to adjusted R², whose value is `result`.

    `model` is "reduced" or "full", or empty if there is only one. `df` is that model's residual
    degrees of freedom.
    """
    if model:
        words = f"For the {model} model:"
        symbol = rf"\bar R^2_{_SUBSCRIPT[model]}"
        suffix = f"_{model}"
    else:
        words = "Put that in the formula."
        symbol = r"\bar R^2"
        suffix = ""
    if "r2" + suffix in given:
        r2 = given["r2" + suffix]
        unexplained = rf"(1 - {r2}) \times {_fraction(n - 1, df)}"
    else:
        sse = given["sse" + suffix]
        sst = given.get("sst", given.get("sse_reduced"))  # With no slopes, SSE is SST.
        unexplained = _fraction(f"{sse}/{df}", f"{sst}/{n - 1}")
    return Step(words, f"{symbol} = 1 - {unexplained} {equals(result)}")


def equals(value: float, f: bool = False) -> str:
    """The end of a formula: "= 2.5" if four places hold the value, and otherwise "≈ 2.7778".

    `f` says that the value is an F statistic, as for `show`.
    """
    if abs(round(value, 4) - value) < _TOLERANCE:
        return f"= {show(value, trim=True, f=f)}"
    return rf"\approx {show(value, f=f)}"


def as_markdown(*steps: Step) -> str:
    """The steps as paragraphs, each with its formula displayed under it."""
    paragraphs = []
    for step in steps:
        paragraphs.append(step.words)
        if step.formula:
            paragraphs.append(f"$$\n{step.formula}\n$$")
    return "\n\n".join(paragraphs)


def _fraction(top: object, bottom: object) -> str:
    return rf"\frac{{{top}}}{{{bottom}}}"
