"""The worked solution of a comparison, for the practice problems and the calculator alike.

Each step is words and a formula, in the little TeX that `as_html` knows too.
"""

import re
from collections.abc import Mapping

from adjr2 import Comparison

from .notation import HEADLINES, show

Step = tuple[str, str]
Given = Mapping[str, object]  # The figures, as they are to be written.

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
    if "t" in given:
        words, formula = "Square the t ratio.", f"({str(given['t']).strip('()')})^2"
    else:
        if "r2_full" in given:
            gain, left = f"{given['r2_full']} - {given['r2_reduced']}", f"(1 - {given['r2_full']})"
        else:
            gain, left = f"{given['sse_reduced']} - {given['sse_full']}", f"{given['sse_full']}"
        each, gain = ("", gain) if c.q == 1 else (" for each added slope", f"({gain})/{c.q}")
        words = f"Divide the gain{each} by what is left for each degree of freedom."
        formula = rf"\frac{{{gain}}}{{{left}/{c.df_full}}}"
    side = {"rises": "above", "unchanged": "exactly", "falls": "below"}[c.verdict]
    verdict = f"F is {side} 1, so adjusted R² {moves}."
    return [(words, f"F = {formula} {equals(c.f, f=True)}"), (verdict, "")]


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
