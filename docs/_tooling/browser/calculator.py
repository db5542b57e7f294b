"""The calculator's report, written by the same code at build time and in the browser.

The only text that reaches its HTML has been read as a number and written out again.
"""

import json
import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any

import adjr2
from adjr2 import Comparison, format_number
from adjr2.results import show_f

CRITERIA = {
    "adjusted_r2": "Adjusted R²",
    "aic": "AIC",
    "cp": "Cp",
    "aicc": "AICc",
    "bic": "BIC",
    "f_test": "5% test",
}
FIELDS = {
    "n": "n",
    "k": "k",
    "q": "q",
    "sse_reduced": "the reduced model’s SSE",
    "sse_full": "the full model’s SSE",
    "sst": "SST",
    "r2_reduced": "the reduced model’s R²",
    "r2_full": "the full model’s R²",
    "t": "t",
}
HEADLINES = {"rises": "rises ▲", "unchanged": "is unchanged", "falls": "falls ▼"}

Typed = dict[str, Decimal | Fraction]


def choice_of(f: float, bar: float) -> str:
    return "keeps" if f > bar else "drops" if f < bar else "ties"


def answer(request: str) -> str:
    """From JSON of numbers as text, to JSON with `html`, or with a `field` and its `problem`."""
    typed = {name: _number(text) for name, text in json.loads(request).items() if name in FIELDS}
    try:
        return json.dumps({"html": report(typed)})
    except ValueError as error:
        field = str(error).partition("=")[0]
        problem = re.sub(r"(\w+)=([^\s:]+)", lambda m: f"{FIELDS[m[1]]} ({m[2]})", str(error))
        problem = re.sub("^the", "The", problem).replace(" as a decimal", " with its % sign")
        field = field if field in typed else "sse_reduced"  # With k = 0 it is SST as well.
        return json.dumps(
            {"field": field, "problem": problem.removesuffix(".") + "." * (problem[-1] != "?")}
        )


def report(typed: Typed) -> str:
    c = _compare(typed)
    results = {
        "Partial F": "undefined" if c.f is None else _f(c.f),
        "p-value": _p(c.p_value),
        "Adjusted R², reduced": _fixed(c.adj_r2_reduced),
        "Adjusted R², full": _fixed(c.adj_r2_full),
    }
    cells = "".join(f"<div><dt>{name}</dt><dd>{text}</dd></div>" for name, text in results.items())
    steps = "".join(f"<li>{step}</li>" for step in _working(c, typed))
    return (
        f'<p class="verdict" data-value="{c.verdict}">Adjusted R² {HEADLINES[c.verdict]}</p>'
        f'<dl class="results">{cells}</dl>{_rounding_note(typed)}'
        f"<h2>The working</h2><ol>{steps}</ol>{_scale(c)}"
    )


def _number(text: str) -> Decimal | Fraction:
    if "/" in text:
        top, bottom = text.split("/")
        return Fraction(top) / Fraction(bottom)
    return Decimal(text[:-1]).scaleb(-2) if text.endswith("%") else Decimal(text)


def _compare(typed: dict[str, Any]) -> Comparison:
    call: Callable[..., Comparison] = adjr2.compare
    if "t" in typed or "r2_full" in typed:
        call = adjr2.compare_t if "t" in typed else adjr2.compare_r2
    return call(**typed)


def _rounding_note(typed: Typed) -> str:
    """Warn if values that would round to the typed ones give both verdicts."""

    def ends(name: str) -> tuple[Fraction, Fraction]:
        value = typed[name]
        exact = isinstance(value, Fraction) or (name == "r2_reduced" and typed["k"] == 0)
        half = 0 if exact else Fraction(10) ** int(Decimal(str(value)).as_tuple().exponent) / 2
        size = abs(Fraction(value))
        return max(size - half, Fraction(0)), size + half

    sizes: dict[str, Any] = {name: typed[name] for name in "nkq" if name in typed}
    if "t" in typed:
        extremes = [{"t": t} for t in ends("t")]
    elif "r2_full" in typed:
        old, new = ends("r2_reduced"), ends("r2_full")
        extremes = [
            {"r2_reduced": min(old[1], new[0]), "r2_full": new[0]},
            {"r2_reduced": old[0], "r2_full": min(new[1], Fraction(1))},
        ]
    else:
        old, new = ends("sse_reduced"), ends("sse_full")
        extremes = [
            {"sse_reduced": max(old[0], new[1]), "sse_full": new[1]},
            {"sse_reduced": old[1], "sse_full": new[0]},
        ]
    low, high = (_compare(sizes | extreme) for extreme in extremes)
    if low.verdict != "falls" or high.verdict != "rises" or low.f is None:
        return ""
    span = "upwards" if high.f is None else f"to {_f(high.f)}"
    return (
        '<p class="caution"><b>Too close to call, if your figures are rounded.</b> '
        "The result above takes them as exact. "
        f"Values that round to them give any F from {_f(low.f)} {span}, "
        "on both sides of 1. If you know more digits, type them, even zeros.</p>"
    )


def _working(c: Comparison, typed: Typed) -> list[str]:
    given = {name: _as_typed(value) for name, value in typed.items()}
    steps = [
        _step(
            "Count the full model’s degrees of freedom.", f"{c.n} − {c.k} − {c.q} − 1 = {c.df_full}"
        )
    ]
    if c.f is None:
        ending = (
            "The reduced model was perfect too."
            if c.verdict == "unchanged"
            else "The reduced model’s is lower."
        )
        return [
            *steps,
            f"The full model leaves no error, so F would divide by zero. Its adjusted R² is "
            f"1. {ending}",
        ]
    if "t" in given:
        steps.append(
            _step("Square the t ratio.", f"<i>F</i> = ({given['t'].strip('()')})² = {_f(c.f)}")
        )
    else:
        if "r2_full" in given:
            gain, left = f"{given['r2_full']} − {given['r2_reduced']}", f"(1 − {given['r2_full']})"
        else:
            gain, left = f"{given['sse_reduced']} − {given['sse_full']}", given["sse_full"]
        ratio = _fraction(f"({gain}) / {c.q}", f"{left} / {c.df_full}")
        words = "Divide the gain for each added slope by what is left for each degree of freedom."
        steps.append(_step(words, f"<i>F</i> = {ratio} = {_f(c.f)}"))
    side = {"rises": "above", "unchanged": "exactly", "falls": "below"}[c.verdict]
    steps.append(f"F is {side} 1, so adjusted R² {HEADLINES[c.verdict].rstrip(' ▲▼')}.")
    for model in ("reduced", "full"):
        df, adjusted = getattr(c, f"df_{model}"), getattr(c, f"adj_r2_{model}")
        if adjusted is not None and "t" not in given:
            if "r2_full" in given:
                share = f"(1 − {given[f'r2_{model}']}) × {_fraction(str(c.n - 1), str(df))}"
            else:
                total = given.get("sst", given["sse_reduced"])
                share = _fraction(f"{given[f'sse_{model}']} / {df}", f"{total} / {c.n - 1}")
            steps.append(
                _step(f"The {model} model’s adjusted R²:", f"1 − {share} = {_fixed(adjusted)}")
            )
    return steps


def _scale(c: Comparison) -> str:
    if c.f is None:
        return ""
    bars = adjr2.thresholds(n=c.n, k=c.k, q=c.q)
    shown = {name: bar for name, bar in bars.items() if bar is not None and bar < 1e9}
    end = 1.1 * max(*shown.values(), min(c.f, 2 * max(shown.values())))
    rows = ""
    for name in sorted(shown, key=shown.__getitem__):
        choice = choice_of(c.f, shown[name])
        rows += (
            f'<div class="gauge"><span>{CRITERIA[name]}</span><span class="track">'
            f'<span class="fill plain" style="--at: {shown[name] / end:.1%}"></span>'
            f'<span class="mark" style="--at: {min(c.f / end, 1):.1%}"></span></span>'
            f'<span class="reading">{format_number(shown[name], 2)} '
            f'<b data-value="{choice}">{choice}</b></span></div>'
        )
    return (
        "<h2>On the F scale</h2><p>Each bar is the F that a criterion demands before it keeps "
        f'what you added. The upright line is your F.</p><div class="scale">{rows}</div>'
    )


def _step(words: str, formula: str) -> str:
    return f'{words}<p class="working">{formula}</p>'


def _fraction(top: str, bottom: str) -> str:
    parts = f'<span>{top}</span><span class="unseen"> divided by </span><span>{bottom}</span>'
    return f'<span class="fraction">{parts}</span>'


def _as_typed(value: Decimal | Fraction) -> str:
    bracket = isinstance(value, Fraction) and value.denominator != 1
    return (f"({value})" if bracket else str(value)).replace("-", "−")


def _fixed(value: float | None) -> str:
    return "not determined" if value is None else format_number(value).replace("-", "−")


def _f(f: float) -> str:
    text = format_number(f) if f < 1e9 else f"{f:.4e}"
    return show_f(f) if float(text) == 1 != f else text


def _p(p: float | None) -> str:
    return "undefined" if p is None else "below 0.0001" if p < 1e-4 else format_number(p)
