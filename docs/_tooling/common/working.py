"""The worked solution of a comparison, for the practice problems and the calculator alike.

Each step is words and a formula, in the little TeX that `as_html` knows too.
"""

import re
from collections.abc import Mapping

from _tooling.common.notation import HEADLINES
from _tooling.common.numbers import show
from adjr2 import Comparison

Step = tuple[str, str]
Given = Mapping[str, object]  # The figures, as they are to be written.

_SIDES = {"rises": "above", "unchanged": "exactly", "falls": "below"}
_HTML = {
    r"\\frac\{([^{}]*)\}\{([^{}]*)\}": '<span class="fraction"><span>\\1</span>'
    '<span class="unseen"> divided by </span><span>\\2</span></span>',
    r"\\bar R\^2(_[RF])?": "adjusted R²",
    r"\\times": "×",
    r"\\approx": "≈",
    r"\\nu": "<i>ν</i>",
    r"\^2": "²",
    r"\bF\b": "<i>F</i>",
    " - ": " − ",
}


def solution(c: Comparison, given: Given) -> list[Step]:
    """From the degrees of freedom to the verdict."""
    counted = rf"\nu = {c.n} - {c.k} - {c.q} - 1 = {c.df_full}"
    return [("Count the full model’s degrees of freedom.", counted), *from_f(c, given)]


def from_f(c: Comparison, given: Given) -> list[Step]:
    moves = HEADLINES[c.verdict].rstrip(" ▲▼")
    if c.f is None:
        before = "was perfect too" if c.verdict == "unchanged" else "left some error"
        return [
            ("The full model leaves no error, so F would divide by zero: it is undefined.", ""),
            ("A perfect fit has the top score.", r"\bar R^2_F = 1"),
            (f"The reduced model {before}, so adjusted R² {moves}.", ""),
        ]
    return [*_partial_f(c, given), (f"F is {_SIDES[c.verdict]} 1, so adjusted R² {moves}.", "")]


def _partial_f(c: Comparison, given: Given) -> list[Step]:
    result = equals(c.f or 0, f=True)
    if "f" in given:
        return [("The F statistic needs no more work.", f"F = {given['f']}")]
    if "t" in given:
        return [("Square the t ratio.", f"F = ({str(given['t']).strip('()')})^2 {result}")]
    if "r2_full" in given:
        gain, left = f"{given['r2_full']} - {given['r2_reduced']}", f"(1 - {given['r2_full']})"
    elif "sse_full" in given:
        gain, left = f"{given['sse_reduced']} - {given['sse_full']}", f"{given['sse_full']}"
    else:
        return _from_mean_squares(c, given)
    each, gain = ("", gain) if c.q == 1 else (" for each added slope", f"({gain})/{c.q}")
    words = f"Divide the gain{each} by what is left for each degree of freedom."
    return [(words, rf"F = \frac{{{gain}}}{{{left}/{c.df_full}}} {result}")]


def _from_mean_squares(c: Comparison, given: Given) -> list[Step]:
    if "s_full" in given:
        why = "A squared standard error is a mean square"
        old, new = (f"{given[f's_{model}']}^2" for model in ("reduced", "full"))
    else:
        why = "One minus adjusted R² is in proportion to the mean square"
        old, new = (f"1 - {given[f'adj_r2_{model}']}" for model in ("reduced", "full"))
    if not c.f:
        return [("These figures leave the added slopes nothing to explain.", "F = 0")]
    ratio = rf"ratio = \frac{{{old}}}{{{new}}} {equals(1 + (c.f - 1) * c.q / c.df_reduced)}"
    times = c.df_reduced if c.q == 1 else rf"\frac{{{c.df_reduced}}}{{{c.q}}}"
    return [
        (f"{why}, so divide the reduced model’s by the full model’s.", ratio),
        (
            "Scale the excess over 1 by the reduced model’s degrees of freedom, per added slope.",
            rf"F = 1 + (ratio - 1) \times {times} {equals(c.f, f=True)}",
        ),
    ]


def one_model(c: Comparison, given: Given) -> list[Step]:
    """From one figure of a model, given as the full one beside the mean alone, to the other two."""
    n, k, df, r2, score = c.n, c.q, c.df_full, c.r2_full or 0, c.adj_r2_full or 0
    steps = [("Count the residual degrees of freedom.", rf"\nu = {n} - {k} - 1 = {df}")]
    if "f" in given:
        share = rf"\frac{{{k} \times {given['f']}}}{{{k} \times {given['f']} + {df}}}"
        steps.append(("Solve the formula of the overall F for R².", f"R^2 = {share} {equals(r2)}"))
    elif "adj_r2_full" in given and r2:
        share = rf"(1 - {given['adj_r2_full']}) \times \frac{{{df}}}{{{n - 1}}}"
        steps.append(("Undo the adjustment.", f"R^2 = 1 - {share} {equals(r2)}"))
    elif "adj_r2_full" in given:
        steps.append(("That is the lowest score possible with these counts.", "R^2 = 0"))
    known = given.get("r2_full", "R^2")
    if "adj_r2_full" not in given:
        steps.append(("Charge for the slopes.", adjusted(n, df, score, {"r2": known})[1]))
    if c.f is None:
        return [*steps, ("The fit is perfect, so F would divide by zero: it is undefined.", "")]
    if "f" not in given:
        ratio = rf"F = \frac{{{known}/{k}}}{{(1 - {known})/{df}}} {equals(c.f, f=True)}"
        steps.append(("Compare what each slope explains with what is left.", ratio))
    side = _SIDES[c.verdict]
    return [*steps, (f"F is {side} 1, so adjusted R² is {side} 0, the score of the mean.", "")]


def adjusted(n: int, df: int, result: float, given: Given, model: str = "") -> Step:
    """Adjusted R² of the "reduced" or the "full" model, or of the only one."""
    suffix = model and f"_{model}"
    if r2 := f"{given.get(f'r2{suffix}', '')}":
        share = rf"(1 - {r2}) \times \frac{{{n - 1}}}{{{df}}}"
    else:
        total = given.get("sst", given.get("sse_reduced"))
        share = rf"\frac{{{given[f'sse{suffix}']}/{df}}}{{{total}/{n - 1}}}"
    words = f"For the {model} model:" if model else "Put that in the formula."
    return words, rf"\bar R^2{suffix[:2].upper()} = 1 - {share} {equals(result)}"


def equals(value: float, f: bool = False) -> str:
    exact = abs(round(value, 4) - value) < 1e-12
    return f"= {show(value, trim=True, f=f)}" if exact else rf"\approx {show(value, f=f)}"


def as_markdown(*steps: Step) -> str:
    return "\n\n".join(words + (tex and f"\n\n$$\n{tex}\n$$") for words, tex in steps)


def as_html(*steps: Step) -> str:
    items = ""
    for words, formula in steps:
        for pattern, html in _HTML.items():
            formula = re.sub(pattern, html, formula)
        items += f"<li>{words}" + (formula and f'<p class="working">{formula}</p>') + "</li>"
    return f"<ol>{items}</ol>"
