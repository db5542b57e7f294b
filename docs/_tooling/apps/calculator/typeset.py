"""Cuts a formula of `common/working.py` into pieces that the report shows as plain HTML.

Those formulas use only a few commands of TeX, so the browser need not download KaTeX for them.
"""

import re
from dataclasses import dataclass
from typing import Literal

# Replaced in this order, since some begin with others.
_PLAIN_TEXT = {
    r"\bar R^2_R": "adjusted R²",
    r"\bar R^2_F": "adjusted R²",
    r"\bar R^2": "adjusted R²",
    r"\times": "×",
    r"\approx": "≈",
    r"\nu": "ν",
    "^2": "²",
    " - ": " − ",
}
# What needs markup of its own. In "F = \frac{40}{360/25}", these are the F and the fraction.
_SYMBOL_OR_FRACTION = re.compile(
    r"""
      (?P<symbol> ν | \bF\b )
    | \\frac \{ (?P<top> [^{}]* ) \} \{ (?P<bottom> [^{}]* ) \}
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Piece:
    """A part of a formula. A fraction's `text` is its top, and only a fraction has a `bottom`."""

    kind: Literal["text", "symbol", "fraction"]
    text: str
    bottom: str = ""


def pieces(formula: str) -> list[Piece]:
    """The parts of a formula, in order."""
    for tex, text in _PLAIN_TEXT.items():
        formula = formula.replace(tex, text)
    found = []
    position = 0
    for match in _SYMBOL_OR_FRACTION.finditer(formula):
        found.append(Piece("text", formula[position : match.start()]))
        if match["symbol"]:
            found.append(Piece("symbol", match["symbol"]))
        else:
            found.append(Piece("fraction", match["top"], match["bottom"]))
        position = match.end()
    found.append(Piece("text", formula[position:]))
    return found
