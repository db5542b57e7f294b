"""Reads TeX into chains of sides. A side that cannot be read still gives up its numbers."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from types import CodeType
from typing import NamedTuple

from _tooling.check.scope import Keys
from _tooling.page.numbers import NUMBER
from _tooling.page.values import Written
from _tooling.page.vocabulary import meaning

EQUAL = ("=", r"\approx")
_TIDY = {
    r"\\text\{\s*(and|so|with|where|on|if|or)\s*\}|\\(Rightarrow|implies|q?quad)\b": ",",
    r"\\(?:math\w+|text\w*|operatorname|boxed)\s*\{([^{}]*)\}": r" \1 ",
    r"\b[Aa]dj(usted|\.)?\W{,3}R\b|\\(?:bar|tilde|overline)\s*(\{\s*R\s*\}|R)": r"\\bar R",
    r"\\(?:wide)?hat\s*\{?\\sigma\}?": r"\\hat\\sigma",
    r"\^\{\s*2\s*\}": "^2",
    r"\\[lr]?vert\b": "|",
    r"(?<=\d)(\{,\}|\\,)(?=\d{3})|\\(begin|end)\{\w+\*?\}|&|\{\}|\\(?=%)|(?<=\\)[dt](?=frac)": "",
    r"\\\\(\[\w+\])?\s*(?=[-+=<>]|\\(approx|iff|le|ge))": " ",
    r"\\\\(\[\w+\])?": ",",
    r"\\(left|right|[bB]igg?[lr]?|displaystyle)\b|\\[,;:! ]|[~\u00a0\u202f]": " ",
    r"\\frac\s*(\d)(\d)": r"\\frac{\1}{\2}",
    r"\\(ln|log|exp|sqrt)\s*([\w.]+)": r"\\\1(\2)",
    r"\\(Longl|L)eftrightarrow": r"\\iff",
    r"(?<=\\[lgn]e)q\b|,\s*(?=\\iff)|[\s.,;]+$": "",
    "−": "-",
}
_TOKEN = re.compile(
    r"(?P<function>\\(ln|log|exp|sqrt|frac)\b|e(?=\^))"
    r"|(?P<symbol>(?P<base>(\\Delta *)?(\\bar R|\\hat\\sigma|\\Sigma *z\b|[qn](?=[A-Z])|[A-Za-z]+"
    r"|\\nu|\\alpha))"
    r"(?P<marks>(\s*(\^2(?![\d.])|\^\*|_\s*\{[^{}]*\}|_\s*[A-Za-z]+|_\s*\\?\w|\(\s*[A-Za-z ]{3,}\))"
    r"|(?<=[Ft}])\s*\([\d\s,.;]+\)|(?<=[A-Z]{2})\s*\([A-Z][^()]*\))*))"
    rf"|(?P<number>{NUMBER}%?)|\\[A-Za-z]+|_\s*(\{{[^{{}}]*\}}|\d)|\S"
)
_OPERATORS = {"^": "**", r"\times": "*", r"\cdot": "*", "×": "*"} | {sign: sign for sign in "+-/"}
_FUNCTIONS = vars(math) | {"ln": math.log, "frac": lambda top: lambda bottom: top / bottom}
_Tokens = list[re.Match[str]]


class Side(NamedTuple):
    symbols: tuple[Keys, ...]
    numbers: tuple[Written, ...]
    code: CodeType | None  # None if it cannot be read.
    lone: bool  # Just one symbol, or one number.
    dfs: tuple[int, ...] = ()  # As in F(1, 20).

    @property
    def number(self) -> Written | None:
        return self.numbers[0] if self.lone and self.numbers else None

    def evaluate(self, meant: dict[Keys, float], figures: tuple[float, ...] = ()) -> float | None:
        with suppress(ArithmeticError, ValueError, TypeError, KeyError):
            s, n = [meant[symbol] for symbol in self.symbols], [n.value for n in self.numbers]
            return float(eval(self.code or "None", _FUNCTIONS, {"s": s, "n": figures or n}))
        return None


class Chain(NamedTuple):
    sides: tuple[Side, ...]
    relations: tuple[str, ...]


@cache
def read(tex: str) -> list[list[Chain]]:
    """A formula's statements. Each is a list of chains, joined by `\\iff` on the page."""
    for pattern, replacement in _TIDY.items():
        tex = re.sub(pattern, replacement, tex)
    statements = _split(list(_TOKEN.finditer(tex)), ",", ";")
    return [[_chain(part) for _, part in _split(tokens, r"\iff")] for _, tokens in statements]


def _split(tokens: _Tokens, *marks: str) -> Iterator[tuple[str, _Tokens]]:
    """The parts between marks that are outside all brackets, each with the mark before it."""
    depth, start, mark = 0, 0, ""
    for at, token in enumerate(tokens):
        depth += (token[0] in "({[") - (token[0] in ")}]")
        if not depth and token[0] in marks:
            yield mark, tokens[start:at]
            start, mark = at + 1, token[0]
    yield mark, tokens[start:]


def _chain(tokens: _Tokens) -> Chain:
    relations, parts = zip(*_split(tokens, *EQUAL, "<", ">", r"\le", r"\ge", r"\ne"), strict=True)
    return Chain(tuple(map(_side, parts, relations)), relations[1:])


def _side(tokens: _Tokens, relation: str) -> Side:
    """Translates it to Python, in which s and n list the values of its symbols and numbers."""
    if re.fullmatch(f"-?{NUMBER}%?", text := " ".join(t[0] for t in tokens).replace("- ", "-")):
        return Side((), (Written(text, relation == EQUAL[1]),), compile("n[0]", "", "eval"), True)
    symbols: list[Keys] = []
    numbers: list[Written] = []
    python, opened, operand, dfs, code = "", [], False, tuple[int, ...](), None
    for token in tokens:
        text, times, operand = token[0], "*" * operand, bool(token["number"] or token["symbol"])
        if token["number"]:
            python += f"{'?' if python.endswith(']') else times}n[{len(numbers)}]"
            numbers.append(Written(text))
        elif token["symbol"]:
            keys, squared, marked = meaning(token["base"], token["marks"])
            python += f"{times}s[{len(symbols)}]{'**2' * squared}" if keys else "?"
            symbols, dfs = symbols + [keys] * bool(keys), dfs or marked
        elif text == r"\pi":
            python, operand = f"{python}{times}pi", True
        elif token["function"]:
            python += times + text.lstrip("\\")
        elif text in "({[" or (text == "|" and "|" not in opened):
            opened.append("frac" if python.endswith("frac") else text)
            python += times + ("abs(" if text == "|" else "(")
        elif text in ")}]|" and opened:
            python, operand = python + ")", opened.pop() != "frac"
        else:
            python += _OPERATORS.get(text, "?")
    with suppress(SyntaxError):
        code = compile(python, "", "eval")
    return Side(tuple(symbols), tuple(numbers), code, python == "s[0]", dfs)
