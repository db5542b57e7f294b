"""From the calculator's fields to a comparison, and from an error back to its field.

Most fields are named as adjr2's arguments are, and are passed straight on. Two of the form's
choices have fields of their own, which are translated first:

- "One model", known by its field `slopes`, is compared with the model that has only the mean.
- "An F", known by its field `df1`, gives degrees of freedom in place of n, k and q.
"""

import json
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any

import adjr2
from _tooling.apps.calculator import report
from _tooling.common.notation import describe
from _tooling.common.numbers import read_number

# Numbers by the name of their field. Each is a Decimal, or a Fraction if it was typed as one.
Typed = dict[str, Any]

# Each of adjr2's functions, by an argument that only it takes.
_FUNCTIONS: dict[str, Callable[..., adjr2.Comparison]] = {
    "t": adjr2.compare_t,
    "r2_full": adjr2.compare_r2,
    "adj_r2_full": adjr2.compare_adjusted,
    "s_full": adjr2.compare_s,
    "f": adjr2.compare_f,
    "sse_full": adjr2.compare,
}
# For "One model": from an argument of adjr2 to the field in which it is typed.
_FIGURES_OF_ONE_MODEL = {"r2_full": "r2", "adj_r2_full": "adj_r2", "f": "f_overall"}
_FIELDS_OF_ONE_MODEL = _FIGURES_OF_ONE_MODEL | {"k": "slopes", "q": "slopes"}
# What a message calls the fields that are not named as in adjr2.
_LABELS = {"slopes": "k", "rows": "n", "df1": "the first df", "df2": "the second df"}

_LARGEST_COUNT = 10**9  # As in adjr2.
_LARGEST_DF = 10**8  # So that the rows that two of them imply are within that limit.


def answer(request: str) -> str:
    """What calculator.js calls. The request is JSON, such as {"n": "30", "k": "3", "t": "1.2"}.

    The reply is JSON too. It has the report as `html`, or else a `field` and its `problem`.
    """
    typed = {name: _number(text) for name, text in json.loads(request).items()}
    try:
        return json.dumps({"html": write(typed)})
    except adjr2.InputError as error:
        field = _field_for(typed, error.argument)
        return json.dumps({"field": field, "problem": _problem(error, typed)})


def write(typed: Typed) -> str:
    """The report on the numbers, as HTML."""
    if "slopes" in typed:
        arguments = _arguments_for_one_model(typed)
        return report.of_one_model(_compare(arguments), arguments)
    arguments = _arguments_for_an_f(typed) if "df1" in typed else typed
    rows_known = "n" in typed or "rows" in typed
    return report.of_two_models(_compare(arguments), arguments, rows_known)


def _number(text: str) -> Decimal | Fraction:
    top, _, bottom = text.partition("/")
    if bottom:
        return Fraction(top) / Fraction(bottom)
    return read_number(top)


def _compare(arguments: Typed) -> adjr2.Comparison:
    """The comparison, from the function that takes these arguments."""
    name = next(name for name in _FUNCTIONS if name in arguments)
    return _FUNCTIONS[name](**arguments)


def _arguments_for_one_model(typed: Typed) -> Typed:
    """The model as a full one, beside a reduced one that is the mean."""
    given = [name for name, field in _FIGURES_OF_ONE_MODEL.items() if field in typed]
    if len(given) != 1:
        at_fault = given[0] if given else "r2_full"
        message = "Fill in just one of R², adjusted R² and F: it settles the other two"
        raise adjr2.InputError(at_fault, message)
    (name,) = given

    slopes = _count("slopes", typed["slopes"], _LARGEST_COUNT)
    # Called only to check n and k. The comparison would word their errors for two models.
    adjr2.adjusted_r2(n=typed["n"], k=slopes, r2=0)

    figure = typed[_FIGURES_OF_ONE_MODEL[name]]
    arguments = {"n": typed["n"], "k": 0, "q": slopes, name: figure}
    if name == "r2_full":
        arguments["r2_reduced"] = 0
    elif name == "adj_r2_full":
        arguments["adj_r2_reduced"] = 0
    return arguments


def _arguments_for_an_f(typed: Typed) -> Typed:
    """The counts that the two degrees of freedom imply, with the F."""
    q = _count("df1", typed["df1"], _LARGEST_DF)
    df = _count("df2", typed["df2"], _LARGEST_DF)
    fewest_rows = q + df + 1
    if "rows" in typed:
        n = _count("rows", typed["rows"], _LARGEST_COUNT)
    else:
        # Nothing that depends on k is reported, so it is taken to be 1. With k = 0, adjr2 would
        # know that the reduced R² is 0, and the report would show figures that follow from that.
        n = fewest_rows + 1
    if n < fewest_rows:
        hint = f"these degrees of freedom take {fewest_rows} rows"
        raise adjr2.InputError("rows", f"{_field_with_value('rows', n)} is too few", hint=hint)
    return {"n": n, "k": n - fewest_rows, "q": q, "f": typed["f"]}


def _count(field: str, value: Decimal | Fraction, most: int) -> int:
    """The value as a count. adjr2 does not see this field, so it could not word the error."""
    if not 1 <= value <= most or value != int(value):
        message = f"{_field_with_value(field, value)} must be a whole number from 1 to {most:,}"
        raise adjr2.InputError(field, message)
    return int(value)


def _field_for(typed: Typed, argument: str) -> str:
    """The field in which one of adjr2's arguments was typed."""
    if "slopes" in typed:
        return _FIELDS_OF_ONE_MODEL.get(argument, argument)
    return argument


def _field_with_value(field: str, value: object) -> str:
    """A field and its value, as in "the full model’s SSE (1.3)"."""
    label = _LABELS.get(field, describe(field))
    return f"{label} ({value})"


def _problem(error: adjr2.InputError, typed: Typed) -> str:
    """The error as a sentence, in the form's own terms."""

    def mention(argument: str, value: str) -> str:
        return _field_with_value(_field_for(typed, argument), value)

    hint = error.hint
    field = _field_for(typed, error.argument)
    if hint and "r2" in field and typed[field] > 1:
        hint = "write a percentage with its % sign"  # The form takes one, though adjr2 does not.
    problem = error.reword(mention, hint)
    if problem.startswith(("the ", "adjusted ")):  # A symbol such as n keeps its case.
        problem = problem[0].upper() + problem[1:]
    return problem if problem.endswith("?") else f"{problem}."
