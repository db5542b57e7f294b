"""From the calculator's fields to a comparison, and from an error back to its field."""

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

# The argument that tells which kind of figures were given, and the function that takes them.
_FUNCTIONS: dict[str, Callable[..., adjr2.Comparison]] = {
    "t": adjr2.compare_t,
    "r2_full": adjr2.compare_r2,
    "adj_r2_full": adjr2.compare_adjusted,
    "s_full": adjr2.compare_s,
    "f": adjr2.compare_f,
    "sse_full": adjr2.compare,
}
# One model is worked as a comparison with the mean alone. These give the field for each argument.
_FIGURES_OF_ONE_MODEL = {"r2_full": "r2", "adj_r2_full": "adj_r2", "f": "f_overall"}
_FIELDS_OF_ONE_MODEL = _FIGURES_OF_ONE_MODEL | {"k": "slopes", "q": "slopes"}
# What a message calls the fields that are not named as in adjr2.
_LABELS = {"slopes": "k", "rows": "n", "df1": "the first df", "df2": "the second df"}

_LARGEST_COUNT = 10**9  # As in adjr2.
_LARGEST_DF = 10**8  # So that the rows that two of them imply are within that limit.


def answer(request: str) -> str:
    """From JSON of numbers as text, to JSON with `html`, or with a `field` and its `problem`."""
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
    kind = next(name for name in _FUNCTIONS if name in arguments)
    return _FUNCTIONS[kind](**arguments)


def _arguments_for_one_model(typed: Typed) -> Typed:
    """The model as a full one, beside a reduced one that is the mean."""
    given = [name for name, field in _FIGURES_OF_ONE_MODEL.items() if field in typed]
    if len(given) != 1:
        at_fault = given[0] if given else "r2_full"
        message = "Fill in just one of R², adjusted R² and F: it settles the other two"
        raise adjr2.InputError(at_fault, message)
    (name,) = given

    slopes = _count("slopes", typed["slopes"], _LARGEST_COUNT)
    # Checked as one model first, so that a message about the counts speaks of one.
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
        # Any k but 0 will do, since nothing that depends on it is reported. This makes it 1.
        n = fewest_rows + 1
    if n < fewest_rows:
        hint = f"these degrees of freedom take {fewest_rows} rows"
        raise adjr2.InputError("rows", f"{_quoted('rows', n)} is too few", hint=hint)
    return {"n": n, "k": n - fewest_rows, "q": q, "f": typed["f"]}


def _count(field: str, value: Decimal | Fraction, most: int) -> int:
    """A count that adjr2 cannot check, because it is not passed on under its own name."""
    if not 1 <= value <= most or value != int(value):
        message = f"{_quoted(field, value)} must be a whole number from 1 to {most:,}"
        raise adjr2.InputError(field, message)
    return int(value)


def _field_for(typed: Typed, argument: str) -> str:
    """The field in which one of adjr2's arguments was typed."""
    if "slopes" in typed:
        return _FIELDS_OF_ONE_MODEL.get(argument, argument)
    return argument


def _quoted(field: str, value: object) -> str:
    """A field and its value, as in "the full model’s SSE (1.3)"."""
    label = _LABELS.get(field, describe(field))
    return f"{label} ({value})"


def _problem(error: adjr2.InputError, typed: Typed) -> str:
    """The error as a sentence, in the form's own terms."""

    def mention(argument: str, value: str) -> str:
        return _quoted(_field_for(typed, argument), value)

    hint = error.hint
    field = _field_for(typed, error.argument)
    if hint and "r2" in field and typed[field] > 1:
        hint = "write a percentage with its % sign"  # The form takes one, though adjr2 does not.
    problem = error.reword(mention, hint)
    if problem.startswith(("the ", "adjusted ")):  # A symbol such as n keeps its case.
        problem = problem[0].upper() + problem[1:]
    return problem if problem.endswith("?") else f"{problem}."
