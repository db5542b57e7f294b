"""From the calculator's fields to a comparison, and from a refusal back to its field."""

import json
import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any

import adjr2
from _tooling.apps.calculator import report
from _tooling.common.notation import describe
from _tooling.common.numbers import read_number
from adjr2._numbers import impossible, refusal, whole

Typed = dict[str, Any]  # Each is a Decimal, or a Fraction if it was typed as one.

# The field that tells which kind of figures were given, and the function that takes them.
_CALLS: dict[str, Callable[..., adjr2.Comparison]] = {
    "t": adjr2.compare_t,
    "r2_full": adjr2.compare_r2,
    "adj_r2_full": adjr2.compare_adjusted,
    "s_full": adjr2.compare_s,
    "f": adjr2.compare_f,
    "sse_full": adjr2.compare,
}
# One model is a comparison with the mean alone. These are its fields, by their names there.
_ONE_MODEL = {"r2_full": "r2", "adj_r2_full": "adj_r2", "f": "f_overall", "q": "slopes"}
_LABELS = {"slopes": "k", "rows": "n", "df1": "the first df", "df2": "the second df"}


def answer(request: str) -> str:
    """From JSON of numbers as text, to JSON with `html`, or with a `field` and its `problem`."""
    typed = {name: _number(text) for name, text in json.loads(request).items()}
    try:
        return json.dumps({"html": write(typed)})
    except ValueError as error:
        fields = _ONE_MODEL | {"k": "slopes"} if "slopes" in typed else {}

        def in_words(named: re.Match[str]) -> str:
            field = fields.get(named[1], named[1])
            return f"{_LABELS.get(field) or describe(field)} ({named[2]})"

        problem = re.sub(r"(\w+)=([^\s:]+)", in_words, str(error))
        problem = re.sub("^(the|adj)", lambda start: start[0].title(), problem)
        problem = problem.replace(" as a decimal", " with its % sign") + "." * (problem[-1] != "?")
        argument = vars(error)["argument"]
        return json.dumps({"field": fields.get(argument, argument), "problem": problem})


def write(typed: Typed) -> str:
    if "slopes" in typed:
        arguments = _one_model(typed)
        return report.of_one_model(_compare(arguments), arguments)
    arguments = _an_f(typed) if "df1" in typed else typed
    return report.of_two_models(_compare(arguments), arguments, "n" in typed or "rows" in typed)


def _compare(arguments: Typed) -> adjr2.Comparison:
    return next(call for field, call in _CALLS.items() if field in arguments)(**arguments)


def _one_model(typed: Typed) -> Typed:
    arguments = {name: typed[field] for name, field in _ONE_MODEL.items() if field in typed}
    if len(arguments) != 2:
        field = _ONE_MODEL[next(iter(arguments))] if len(arguments) > 2 else "r2"
        raise refusal(field, "Fill in just one of R², adjusted R² and F: it settles the other two")
    # Checked as one model first, so that a message about the counts speaks of one.
    adjr2.adjusted_r2(n=typed["n"], k=whole("q", typed["slopes"], 1), r2=0)
    mean = {name.replace("full", "reduced"): 0 for name in arguments if "full" in name}
    return arguments | mean | {"n": typed["n"], "k": 0}


def _an_f(typed: Typed) -> Typed:
    """Without the rows, any k but 0 will do: nothing that depends on it is reported."""
    q, df = (whole(name, typed[name], 1, 10**8) for name in ("df1", "df2"))
    n = whole("rows", typed.get("rows", q + df + 2), 1)
    if n <= q + df:
        raise impossible("rows", n, f"is too few: these degrees of freedom take {q + df + 1} rows")
    return {"n": n, "k": n - q - df - 1, "q": q, "f": typed["f"]}


def _number(text: str) -> Decimal | Fraction:
    top, _, bottom = text.partition("/")
    return Fraction(top) / Fraction(bottom) if bottom else read_number(top)
