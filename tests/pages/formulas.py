"""Reads TeX into trees, and evaluates them on named values."""

import math
import operator
import re
from decimal import Decimal
from functools import cache

from lark import Lark, LarkError, Token

from _tooling.values import AMBIGUOUS, same

SYMBOLS = {
    **{name: name for name in "nkqts"},
    **{"F": "f", "p": "p_value", r"\nu": "df_full", "|t|": "abs_t", "SST": "sst", "TSS": "sst"},
    **{"s_y^2": "mst", "r^2": "partial_r2", r"\alpha": "level"},
    **{f"F_{name}": name.lower() for name in ("Cp", "AIC", "AICc", "BIC")},
    "F_test": "f_test",
    "df_T": "df_total",
    **{
        symbol + subscript: name + model
        for symbol, name in [
            *[("SSE", "sse"), ("RSS", "sse"), ("MSE", "mse"), ("df", "df"), ("s", "s")],
            *[("R^2", "r2"), (r"\bar R^2", "adj_r2")],
        ]
        for subscript, model in [("", ""), ("_R", "_reduced"), ("_F", "_full")]
    },
}

# Notation that a page may use although no result has a field for it.
DERIVED = {
    "abs_t": lambda v: math.sqrt(v("f")),
    "df_total": lambda v: v("n") - 1,
    "gain_per_slope": lambda v: v("sse_change") / v("q"),
    "k_full": lambda v: v("k") + v("q"),
    "parameters": lambda v: v("k_full") + 1,
    "levels": lambda v: v("q") + 1,
    **{
        f"{name}_change": lambda v, name=name: abs(v(f"{name}_full") - v(f"{name}_reduced"))
        for name in ("sse", "mse", "r2", "adj_r2")
    },
    "mst": lambda v: v("sst") / (v("n") - 1),
    "partial_r2": lambda v: 1 - v("sse_full") / v("sse_reduced"),
    "df": lambda v: v("n") - v("k") - 1,
    "mse": lambda v: v("sse") / v("df"),
    "r2": lambda v: 1 - v("sse") / v("sst"),
    "s": lambda v: math.sqrt(v("mse")),
    "s_reduced": lambda v: math.sqrt(v("mse_reduced")),
    "s_full": lambda v: math.sqrt(v("mse_full")),
    "df_full": lambda v: v("n") - v("k") - v("q") - 1,
}

_TIDY = {
    r"\\(?:mathrm|text|operatorname|mathbf)\{([^{}]*)\}": r" \1 ",
    r"\s*_\s*\{\s*(\w+)\s*\}|\s*_\s*(\w+)": r"_\1\2",
    r"_full\b": "_F",
    r"_reduced\b": "_R",
    r"R\^2_adj\b|R_adj\^2": r"\\bar R^2",
    r"^\s*F\s*(?:_\s*\{|\()(\d+),\s*(\d+)[})]": r"q = \1, \\nu = \2, F",
    r"\\(?:bar|overline)\s*\{?R\}?": r"\\bar R",
    r"\^\{2\}": "^2",
    r"R_([RF])\^2": r"R^2_\1",
    r"\\[lr]vert\s*": "|",
    r"(?<=\d)(\{,\}|,|\\,)(?=\d{3}\b)|\\(begin|end)\{(aligned|gathered)\}|&|\{\}": "",
    r"\\\\(\[\w+\])?\s*(?=[-+=<>]|\\(approx|iff|le|ge))": " ",
    r"\\\\(\[\w+\])?|\\q?quad": ",",
    r"\\(left|right|[bB]igg?[lr]?|displaystyle)\b|\\[,;:! ]|[~\u00a0\u202f]": " ",
    r"\\[dt]frac": r"\\frac",
    r"\\([lgn]e)q\b": r"\\\1",
    r",\s*(?=\\iff)|^[\s,]+|[\s.,;]+$": "",
    "−": "-",
}
_SYMBOL = "|".join(map(re.escape, sorted(SYMBOLS, key=len, reverse=True)))
_GRAMMAR = rf"""
    start: statement (","+ statement)*
    statement: chain ("\\iff" chain)*
    chain: sum (RELATION sum)*
    ?sum: product | "-" product -> neg | sum "+" product -> add | sum "-" product -> sub
    ?product: power | numeric | product power -> mul | product "/" operand -> div
        | product ("\\times" | "\\cdot" | "×") operand -> mul
    ?operand: power | numeric
    ?numeric: NUMBER | NUMBER "^" atom -> pow | NUMBER "^" NUMBER -> pow
    ?power: atom | atom "^" atom -> pow | atom "^" NUMBER -> pow | "e" "^" atom -> exp
        | "\\ln" atom -> log | "\\ln" NUMBER -> log | "\\exp" atom -> exp
    ?atom: SYMBOL | "(" sum ")" | "[" sum "]" | "{{" sum "}}" | "\\sqrt" "{{" sum "}}" -> sqrt
        | "\\frac" "{{" sum "}}" "{{" sum "}}" -> div
    RELATION: /[=<>]|\\(approx|le|ge|ne)(?![a-z])/
    NUMBER: /(\d+(\.\d+)?|\.\d+)(\\%)?/
    SYMBOL.2: /{_SYMBOL}/
    %ignore /\s+/
"""
_OPERATIONS = {
    **{name: getattr(operator, name) for name in ("neg", "add", "sub", "mul")},
    **{name: getattr(math, name) for name in ("pow", "exp", "log", "sqrt")},
    "div": operator.truediv,
}
_ORDERS = {"=": {0}, r"\approx": {0}, "<": {-1}, ">": {1}}
_ORDERS |= {r"\le": {-1, 0}, r"\ge": {0, 1}, r"\ne": {-1, 1}}


class Wrong(Exception):
    """What is wrong with a claim, and how to mend it."""


@cache
def _parser():
    return Lark(_GRAMMAR, parser="lalr")


@cache
def read(tex):
    """A formula's statements. Each is a list of chains, joined by `\\iff` on the page."""
    text = tex
    for pattern, replacement in _TIDY.items():
        text = re.sub(pattern, replacement, text)
    try:
        return [statement.children for statement in _parser().parse(text).children]
    except LarkError as error:
        near = " ".join(text[getattr(error, "pos_in_stream", 0) or 0 :].split())[:20]
        raise Wrong(
            f"cannot be read near {near!r}. Use the notation in the contributor guide or, "
            "if it is not about the example, follow it with <!-- exempt: why -->"
        ) from None


def leaves(node, kind):
    found = [node] if isinstance(node, Token) else node.scan_values(lambda _: True)
    return [leaf for leaf in found if leaf.type == kind]


def literal(text):
    """A written number as a Decimal, which keeps its precision."""
    number = Decimal(re.sub(r"[^-\d.e]", "", text.replace("−", "-").replace("–", "-")))
    return number.scaleb(-2) if text.endswith("%") else number


def written(node):
    """The number, if this side of an equation is nothing more."""
    if isinstance(node, Token):
        return literal(node) if node.type == "NUMBER" else None
    inner = written(node.children[0]) if node.data == "neg" else None
    return None if inner is None else -inner


def look_up(name, values):
    if name not in values and name in DERIVED and f"{name}_full" not in values:
        return DERIVED[name](lambda other: float(look_up(other, values)))
    if values.get(name) == AMBIGUOUS:
        options = [key.removesuffix(f"_{name}") for key in values if key.endswith(f"_{name}")]
        raise Wrong(
            f"needs {name}, which has several values here. Keep each result in a variable and "
            f"name one, as in <!-- {(options or ['variable'])[0]} -->"
        )
    if values.get(name) is None or (isinstance(values[name], str) and "verdict" not in name):
        advice = (
            ": say which model, with _R or _F" if values.get(f"{name}_full") is not None else ""
        )
        raise Wrong(f"needs {name}, which the example's block does not compute or print{advice}")
    return values[name]


def evaluate(node, values, number=lambda leaf: float(literal(leaf))):
    if isinstance(node, Token):
        return number(node) if node.type == "NUMBER" else float(look_up(SYMBOLS[node], values))
    try:
        return _OPERATIONS[node.data](*(evaluate(c, values, number) for c in node.children))
    except (ArithmeticError, ValueError):
        raise Wrong("divides by zero, or is otherwise undefined") from None


def holds(left, relation, right):
    return (0 if same(left, right) else 1 if left > right else -1) in _ORDERS[relation]
