"""The calculator's report, written by the same code at build time and in the browser.

The only text that reaches its HTML has been read as a number and written out again.
"""

import json
import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from math import inf
from typing import Any

import adjr2
from adjr2 import Comparison

from . import working
from .notation import CRITERIA, HEADLINES, choice, describe, read_number, show

FIELDS = ("n", "k", "q", "sse_reduced", "sse_full", "sst", "r2_reduced", "r2_full", "t")

Typed = dict[str, Any]  # Each is a Decimal, or a Fraction if it was typed as one.


def answer(request: str) -> str:
    """From JSON of numbers as text, to JSON with `html`, or with a `field` and its `problem`."""
    typed = {name: _number(text) for name, text in json.loads(request).items() if name in FIELDS}
    try:
        return json.dumps({"html": report(typed)})
    except ValueError as error:
        problem = re.sub(r"(\w+)=([^\s:]+)", lambda m: f"{describe(m[1])} ({m[2]})", str(error))
        problem = re.sub("^the", "The", problem).replace(" as a decimal", " with its % sign")
        problem += "." * (problem[-1] != "?")
        return json.dumps({"field": vars(error)["argument"], "problem": problem})


def report(typed: Typed) -> str:
    call: Callable[..., Comparison] = adjr2.compare
    if "t" in typed or "r2_full" in typed:
        call = adjr2.compare_t if "t" in typed else adjr2.compare_r2
    c, given = call(**typed), {name: _as_typed(value) for name, value in typed.items()}
    tiny = c.p_value is not None and c.p_value < 1e-4
    results = {
        "Partial F": show(c.f, f=True),
        "p-value": "below 0.0001" if tiny else show(c.p_value),
    }
    steps = working.solution(c, given)
    for model in ("reduced", "full"):
        score, df = getattr(c, f"adj_r2_{model}"), getattr(c, f"df_{model}")
        results[f"Adjusted R², {model}"] = "not determined" if score is None else show(score)
        if score is not None and c.f is not None and "t" not in given:
            steps.append(working.adjusted(c.n, df, score, given, model))
    cells = "".join(f"<div><dt>{name}</dt><dd>{text}</dd></div>" for name, text in results.items())
    return (
        f'<p class="verdict" data-value="{c.verdict}">Adjusted R² {HEADLINES[c.verdict]}</p>'
        f'<dl class="results">{cells}</dl>{_rounding_note(typed)}'
        f"<h2>The working</h2>{working.as_html(*steps)}{_scale(c)}"
    )


def _number(text: str) -> Decimal | Fraction:
    top, _, bottom = text.partition("/")
    return Fraction(top) / Fraction(bottom) if bottom else read_number(top)


def _rounding_note(typed: Typed) -> str:
    low, high = adjr2.f_range(**{name: value for name, value in typed.items() if name != "sst"})
    if not low < 1 < high:
        return ""
    span = "upwards" if high == inf else f"to {show(high, f=True)}"
    return (
        '<p class="caution"><b>Too close to call, if your figures are rounded.</b> '
        "The result above takes them as exact. "
        f"Values that round to them give any F from {show(low, f=True)} {span}, "
        "on both sides of 1. If you know more digits, type them, even zeros.</p>"
    )


def _scale(c: Comparison) -> str:
    if c.f is None:
        return ""
    bars = adjr2.thresholds(n=c.n, k=c.k, q=c.q)
    shown = {name: bar for name, bar in bars.items() if bar is not None and bar < 1e9}
    end = 1.1 * max(*shown.values(), min(c.f, 2 * max(shown.values())))
    rows = ""
    for name in sorted(shown, key=shown.__getitem__):
        says = choice(c.f, shown[name])
        rows += (
            f'<div class="gauge"><span>{CRITERIA[name]}</span><span class="track">'
            f'<span class="fill plain" style="--at: {shown[name] / end:.1%}"></span>'
            f'<span class="mark" style="--at: {min(c.f / end, 1):.1%}"></span></span>'
            f'<span class="reading">{show(shown[name], 2)} '
            f'<b data-value="{says}">{says}</b></span></div>'
        )
    return (
        "<h2>On the F scale</h2><p>Each bar is the F that a criterion demands before it keeps "
        f'what you added. The upright line is your F.</p><div class="scale">{rows}</div>'
    )


def _as_typed(value: Decimal | Fraction) -> str:
    bracket = isinstance(value, Fraction) and value.denominator != 1
    return (f"({value})" if bracket else str(value)).replace("-", "−")
