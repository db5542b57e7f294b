r"""Reads TeX into statements, chains and sides.

The formula `F = 20/24 < 1, q = 1` has two statements. A statement is one chain, or several joined
by `\iff`. The first chain here has three sides, and two relations between them. Each side is
translated into Python, so that it can be evaluated. If a side has notation that is not known here,
it has no value, but its numbers are still listed.

`read` respells the TeX in one standard way, cuts it into tokens, and groups the tokens.
"""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from types import CodeType

from _tooling.check.patterns import pattern
from _tooling.check.symbols import Symbol, read_symbol
from _tooling.page.numbers import NUMBER
from _tooling.page.values import Written

EQUAL = ("=", r"\approx")
_RELATIONS = (*EQUAL, "<", ">", r"\le", r"\ge", r"\ne")
_PLUS_OR_MINUS = r"\pm"

_CONNECTIVE = pattern(
    r"""
      \\text\{ \s* (and|so|with|where|on|if|or) \s* \}
    | \\(Rightarrow|implies|q?quad)\b
    """,
    example=r"n = 24 \text{ and } k = 2",
)
_FONT = pattern(
    r"\\(?: math\w+ | text\w* | operatorname | boxed ) \s* \{ ([^{}]*) \}",
    example=r"\mathrm{SSE}",
)
_ADJUSTED_R = pattern(
    r"""
      \b[Aa]dj(usted|\.)? \W{,3} R\b
    | \\(bar|tilde|overline) \s* ( \{\s*R\s*\} | R )
    """,
    example=r"\overline{R}",
    match_case=True,
)
_SIGMA_HAT = pattern(
    r"\\(wide)?hat \s* \{? \\sigma \}?", example=r"\widehat{\sigma}", match_case=True
)
_BRACED_SQUARE = pattern(r"\^ \{ \s* 2 \s* \}", example="R^{2}")
_VERTICAL_BAR = pattern(r"\\[lr]?vert\b", example=r"\lvert t \rvert")
_THOUSANDS_MARK = pattern(r"(?<=\d) ( \{,\} | \\, ) (?=\d{3})", example="1{,}200")
_LAYOUT = pattern(
    r"""
      \\(begin|end) \{\w+\*?\} | & | \{\}
    | \\(?=%)                   # the backslash of \%
    | (?<=\\) [dt] (?=frac)     # the d of \dfrac
    """,
    example=r"\begin{aligned}",
)
_LINE_BREAK = pattern(r"\\\\ (\[\w+\])?", example=r"a = 1 \\[2ex] b = 2")
_LINE_BREAK_IN_A_CHAIN = pattern(
    rf"{_LINE_BREAK.pattern} \s* (?= [-+=<>] | \\(approx|iff|le|ge) )",
    example=r"F = 20/24 \\ \approx 0.83",
)
_SPACING = pattern(
    r"\\(left|right|bigg?[lr]?|displaystyle)\b | \\[,;:! ] | [~\u00a0\u202f]",
    example=r"\left( a \, b \right)",
)
_BARE_FRACTION = pattern(r"\\frac \s* (\d) (\d)", example=r"\frac12")
_BARE_ARGUMENT = pattern(r"\\(ln|log|exp|sqrt) \s* ([\w.]+)", example=r"\ln 30")
_DOUBLE_ARROW = pattern(r"\\(Longl|L)eftrightarrow", example=r"\Leftrightarrow", match_case=True)
_LONG_RELATION = pattern(r"(\\[lgn]e) q\b", example=r"\leq")
_PUNCTUATION = pattern(r", \s* (?=\\iff) | [\s.,;]+ $", example="F = 3.")

# Applied in this order, these leave one spelling of everything that has a meaning.
_RESPELLINGS = (
    (_CONNECTIVE, ","),
    (_FONT, r" \1 "),
    (_ADJUSTED_R, r"\\bar R"),
    (_SIGMA_HAT, r"\\hat\\sigma"),
    (_BRACED_SQUARE, "^2"),
    (_VERTICAL_BAR, "|"),
    (_THOUSANDS_MARK, ""),
    (_LAYOUT, ""),
    (_LINE_BREAK_IN_A_CHAIN, " "),
    (_LINE_BREAK, ","),
    (_SPACING, " "),
    (_BARE_FRACTION, r"\\frac{\1}{\2}"),
    (_BARE_ARGUMENT, r"\\\1(\2)"),
    (_DOUBLE_ARROW, r"\\iff"),
    (_LONG_RELATION, r"\1"),
    (_PUNCTUATION, ""),
)

# A symbol is a `base`, such as SSE, followed by any `marks`, such as _{full} or ^2.
_TOKEN = pattern(
    r"""
      (?P<function> \\(ln|log|exp|sqrt|frac)\b | e(?=\^) )
    | (?P<base>
        (\\Delta[ ]*)?
        ( \\bar[ ]R | \\hat\\sigma | \\Sigma[ ]*e?z\b | \\nu | \\alpha
        | [qn](?=[A-Z])                             # the q of qF
        | [A-Za-z]+
        )
      )
      (?P<marks> (
          \s* ( \^2(?![\d.]) | \^\* )               # t^2, F^*
        | \s* _ \s* ( \{[^{}]*\} | [A-Za-z]+ | \\?\w )
        | \s* \( \s* [A-Za-z ]{3,} \)               # R^2(full)
        | (?<=[Ft}]) \s* \( [\d\s,.;]+ \)           # F(1, 20)
        | (?<=[A-Z]{2}) \s* \( [A-Z][^()]* \)       # SSE(X_1, X_2)
      )* )
    | \\[A-Za-z]+                                   # any other command
    | _ \s* ( \{[^{}]*\} | \d )                     # a subscript on something else
    """
    rf"| (?P<number> {NUMBER} %? ) | \S",
    example=r"SSE_{full}",
    match_case=True,
)
_ONE_NUMBER = pattern(f"-? {NUMBER} %?", example="-0.25", match_case=True)
_ABBREVIATION = pattern(r"[A-Z]{3,}", example="PRESS", match_case=True)

_OPENING = ("(", "{", "[")
_CLOSING = (")", "}", "]")
_OPERATORS = {
    "+": "+",
    "-": "-",
    "/": "/",
    r"\div": "/",
    r"\times": "*",
    r"\cdot": "*",
    "×": "*",
    "^": "**",
}
_FUNCTIONS = {
    "abs": abs,
    "e": math.e,
    "exp": math.exp,
    "ln": math.log,
    "log": math.log,
    "pi": math.pi,
    "sqrt": math.sqrt,
    # \frac{a}{b} is translated into frac(a)(b).
    "frac": lambda top: lambda bottom: top / bottom,
}


@dataclass(frozen=True)
class Side:
    """An expression between relations."""

    symbols: tuple[Symbol, ...]
    numbers: tuple[Written, ...]
    code: CodeType | None  # Its compiled Python, or None if it cannot be read.
    is_lone: bool = False  # Whether it is just one symbol, or one number.
    dfs: tuple[int, ...] = ()  # The degrees of freedom that are written on an F, as in F(1, 20).
    signed_numbers: tuple[float, ...] = ()  # Its numbers, with each sign that they may have.
    abbreviation: str = ""  # The letters, if it is just a name in capitals, such as VIF.

    @property
    def number(self) -> Written | None:
        """The number, if that is all there is."""
        return self.numbers[0] if self.is_lone and self.numbers else None

    @property
    def is_numerical(self) -> bool:
        """Whether it can be evaluated as it stands."""
        return self.code is not None and not self.symbols

    def depends_on(self, number: Written) -> bool:
        """Whether changing this number changes the value. In 0/9, the 9 could be anything."""
        changed = [other.value + 1 if other is number else other.value for other in self.numbers]
        return self.evaluate(numbers=changed) != self.evaluate()

    def evaluate(
        self, symbols: Mapping[Symbol, float] | None = None, numbers: Sequence[float] = ()
    ) -> float | None:
        """Its value, or None where it has none. `numbers` stand in for those that are written."""
        if self.code is None:
            return None
        symbols = symbols or {}
        try:
            values = {
                "symbols": [symbols[symbol] for symbol in self.symbols],
                "numbers": numbers or [number.value for number in self.numbers],
            }
            return float(eval(self.code, _FUNCTIONS, values))
        except (ArithmeticError, ValueError, TypeError, KeyError):
            return None


@dataclass(frozen=True)
class Chain:
    """Sides, and the relations between them."""

    sides: tuple[Side, ...]
    relations: tuple[str, ...]

    @property
    def is_equation(self) -> bool:
        return all(relation in EQUAL for relation in self.relations)


@dataclass(frozen=True)
class Interval:
    """A chain that has ± or a pair of limits in it, as a chain for each limit."""

    lower: Chain
    upper: Chain

    @property
    def margin(self) -> float | None:
        """Half its width, from the first side that shows arithmetic: 1.5 for 1.8 ± 2 × 0.75."""
        for lower, upper in zip(self.lower.sides, self.upper.sides, strict=True):
            low = lower.evaluate()
            high = upper.evaluate()
            if low is not None and high is not None and not lower.is_lone:
                return (high - low) / 2
        return None


@dataclass(frozen=True)
class Statement:
    """The part of a formula between two commas, or words such as "and"."""

    chains: tuple[Chain, ...]  # Said to be equivalent, if there are several.
    interval: Interval | None = None  # The first chain, if it can be read as an interval.


@dataclass(frozen=True)
class _Token:
    text: str
    kind: str = ""  # "function", "symbol" or "number", or "" for anything else.
    base: str = ""  # The SSE of the symbol SSE_{full}.
    marks: str = ""  # Its _{full}.


@dataclass
class _Piece:
    """The tokens between two separators."""

    separator: str  # The one before it, or "" for the first piece.
    tokens: list[_Token] = field(default_factory=list)


@cache
def read(tex: str) -> tuple[Statement, ...]:
    """The statements of a formula. There is always at least one."""
    tex = tex.replace("−", "-").replace("±", r"\pm ")
    for spelling, replacement in _RESPELLINGS:
        tex = spelling.sub(replacement, tex)
    tokens = [_token(found) for found in _TOKEN.finditer(tex)]
    return tuple(_statement(piece.tokens) for piece in _split(tokens, ",", ";"))


def _token(found: re.Match[str]) -> _Token:
    if found["base"]:
        return _Token(found[0], "symbol", found["base"], found["marks"])
    return _Token(found[0], found.lastgroup or "")


def _split(tokens: list[_Token], *separators: str) -> list[_Piece]:
    """Cuts at the separators that are outside all brackets."""
    pieces = [_Piece("")]
    depth = 0
    for token in tokens:
        if token.text in _OPENING:
            depth += 1
        elif token.text in _CLOSING:
            depth -= 1
        if depth == 0 and token.text in separators:
            pieces.append(_Piece(token.text))
        else:
            pieces[-1].tokens.append(token)
    return pieces


def _statement(tokens: list[_Token]) -> Statement:
    pieces_by_chain = [_split(chain.tokens, *_RELATIONS) for chain in _split(tokens, r"\iff")]
    chains = tuple(_chain(pieces) for pieces in pieces_by_chain)
    if len(chains) > 1 or not chains[0].is_equation:
        return Statement(chains)
    return Statement(chains, _interval(pieces_by_chain[0]))


def _chain(pieces: list[_Piece]) -> Chain:
    sides = tuple(_side(piece) for piece in pieces)
    return Chain(sides, tuple(piece.separator for piece in pieces[1:]))


def _interval(pieces: list[_Piece]) -> Interval | None:
    """Reads `a ± b = (c, d)` as `a - b = c` and `a + b = d`.

    A side that only names the interval, such as CI, is passed over. If a side comes to a single
    number, the chain is no interval.
    """
    lower = []
    upper = []
    for piece in pieces:
        limits = _limits(piece.tokens)
        if limits:
            lower_tokens, upper_tokens = limits
            lower.append(_Piece(piece.separator, lower_tokens))
            upper.append(_Piece(piece.separator, upper_tokens))
        elif _side(piece).is_numerical:
            return None
    if not lower:
        return None
    return Interval(_chain(lower), _chain(upper))


def _limits(tokens: list[_Token]) -> tuple[list[_Token], list[_Token]] | None:
    """The tokens of the lower and the upper limit, if the side is `a ± b` or `(a, b)`."""
    texts = [token.text for token in tokens]
    if texts.count(_PLUS_OR_MINUS) == 1 and texts[0] != _PLUS_OR_MINUS:
        at = texts.index(_PLUS_OR_MINUS)
        centre = tokens[:at]
        margin = tokens[at + 1 :]
        return [*centre, _Token("-"), *margin], [*centre, _Token("+"), *margin]
    if texts and texts[0] in ("(", "[") and texts[-1] in (")", "]"):
        entries = _split(tokens[1:-1], ",")
        if len(entries) == 2:
            return entries[0].tokens, entries[1].tokens
    return None


def _side(piece: _Piece) -> Side:
    text = " ".join(token.text for token in piece.tokens).replace("- ", "-")
    if _ONE_NUMBER.fullmatch(text):
        number = Written(text, roughly=piece.separator == r"\approx")
        return Side((), (number,), _compiled("numbers[0]"), is_lone=True)
    translation = _Translation()
    for token in piece.tokens:
        translation.add(token)
    return Side(
        symbols=tuple(translation.symbols),
        numbers=tuple(translation.numbers),
        code=_compiled(translation.python),
        is_lone=translation.python == "symbols[0]",
        dfs=translation.dfs,
        signed_numbers=_signed_numbers(piece.tokens),
        abbreviation=text if _ABBREVIATION.fullmatch(text) else "",
    )


def _signed_numbers(tokens: list[_Token]) -> tuple[float, ...]:
    """Each number, with every sign that it may have where the text quotes it.

    The 3 of `5 - 3` or of `3^2` may be quoted as 3 or −3. That of `(-3)` is only −3.
    """
    text_at = {at: token.text for at, token in enumerate(tokens)}
    signed = []
    for at, token in enumerate(tokens):
        if token.kind != "number":
            continue
        size = Written(token.text).value
        follows_minus = text_at.get(at - 1) == "-"
        has_power = text_at.get(at + 1) == "^"
        # A minus at the start of the side or of a bracket subtracts from nothing.
        is_negative = follows_minus and (at == 1 or text_at[at - 2] in _OPENING)
        if follows_minus or has_power:
            signed.append(-size)
        if not is_negative:
            signed.append(size)
    return tuple(signed)


@cache
def _compiled(python: str) -> CodeType | None:
    try:
        return compile(python, "<formula>", "eval")
    except SyntaxError:
        return None


class _Translation:
    """Builds the Python for a side, a token at a time.

    Values are looked up in two lists, so `2(n - 1)` becomes `numbers[0]*(symbols[0]-numbers[1])`.
    """

    UNREADABLE = "?"  # A syntax error, wherever it stands.
    NUMERATOR = "numerator"  # Stands in `open_brackets` for the first brace of a fraction.

    def __init__(self) -> None:
        self.python = ""
        self.symbols: list[Symbol] = []
        self.numbers: list[Written] = []
        self.dfs: tuple[int, ...] = ()
        self.open_brackets: list[str] = []
        self.after_operand = False

    def add(self, token: _Token) -> None:
        text = token.text
        if token.kind == "number":
            self.add_number(text)
        elif token.kind == "symbol":
            self.add_symbol(token)
        elif token.kind == "function":
            self.start_operand(text.removeprefix("\\"))
        elif text == r"\pi":
            self.add_operand("pi")
        elif text in _OPENING or (text == "|" and "|" not in self.open_brackets):
            self.open_bracket(text)
        elif text in (*_CLOSING, "|") and self.open_brackets:
            self.close_bracket()
        else:
            self.python += _OPERATORS.get(text, self.UNREADABLE)
            self.after_operand = False

    def start_operand(self, python: str) -> None:
        """Two operands side by side are multiplied."""
        if self.after_operand:
            self.python += "*"
        self.python += python
        self.after_operand = False

    def add_operand(self, python: str) -> None:
        self.start_operand(python)
        self.after_operand = True

    def add_number(self, text: str) -> None:
        follows_symbol_or_number = self.python.endswith("]")
        if follows_symbol_or_number:
            self.python += self.UNREADABLE  # Nobody writes a product as "x 2" or "3 2".
        self.add_operand(f"numbers[{len(self.numbers)}]")
        self.numbers.append(Written(text))

    def add_symbol(self, token: _Token) -> None:
        marked = read_symbol(token.base, token.marks)
        if not self.dfs:
            self.dfs = marked.dfs
        if not marked.symbol.keys:
            self.add_operand(self.UNREADABLE)
            return
        power = "**2" if marked.squared else ""
        self.add_operand(f"symbols[{len(self.symbols)}]{power}")
        self.symbols.append(marked.symbol)

    def open_bracket(self, bracket: str) -> None:
        self.open_brackets.append(self.NUMERATOR if self.python.endswith("frac") else bracket)
        self.start_operand("abs(" if bracket == "|" else "(")

    def close_bracket(self) -> None:
        self.python += ")"
        # The denominator follows a numerator, with no multiplication between them.
        self.after_operand = self.open_brackets.pop() != self.NUMERATOR
