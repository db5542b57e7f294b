"""Numbers that are written as text, such as 1,200.50, ($30) or 12 kg.

One pattern splits a text into a number and what stands around it. Two questions are then asked of
the parts:

- `number_format`: can its value be read? That needs well-formed digits, and allows any short unit.
- `is_amount`: would it be a mistake to take it for a label? That allows any digits, but 1st and
  4G, which could be read as numbers with a unit, are names.
"""

import re
import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

from adjr2._text import ORDINAL_ENDING, has_letter_or_digit, looks_like_date

# East Asian text has a wide form of each ASCII character, at a fixed distance in Unicode.
_WIDE_TO_ASCII = {code + 0xFEE0: chr(code) for code in range(ord("!"), ord("~") + 1)}
_TO_ASCII = _WIDE_TO_ASCII | {ord("−"): "-", ord("–"): "-", ord("’"): "'"}
_TO_ASCII |= {ord(space): " " for space in "\u00a0\u202f\u2009\u3000\t\n"}

_ONE_NUMBER = re.compile(
    r"""
    (?P<before> \D*? )                                     # -$
    (?P<mantissa> [.,]? \d (?: [\d.,' ]* \d )? \.? )       # 1,200.50
    (?P<exponent> (?: e [-+]? \d+ )? )                     # e-3
    (?P<after> \D* (?: (?<=m)\d | (?<=ft)\d )? \s* )       # kg, or a unit with a power: m2
    """,
    re.IGNORECASE | re.VERBOSE,
)
# For each decimal mark, the digits that make sense with it.
_MANTISSAS = {
    ".": re.compile(
        r"""
        (?: \d*                                                       # 1200
          | \d{1,3} (?P<mark>[, ']) \d{3} (?: (?P=mark) \d{3} )*      # 1,200,000 or 1'200
          | \d{1,2} (?: ,\d\d )+ ,\d{3}                               # 12,00,000, as in India
        )
        (?: \. \d* )?
        """,
        re.ASCII | re.VERBOSE,
    ),
    ",": re.compile(
        r"""
        (?: \d*                                                       # 1200
          | \d{1,3} (?P<mark>[. ']) \d{3} (?: (?P=mark) \d{3} )*      # 1.200.000 or 1 200
        )
        (?: , \d* )?
        """,
        re.ASCII | re.VERBOSE,
    ),
}
_LONGEST_NUMBER = 60  # Characters. A longer text is prose, and not worth searching.
_CONTROL_SPACE = re.compile(r"[^\S ]")  # White space other than a space, such as a form feed.
_SIGN = re.compile("[-+]")

_CURRENCY_CODE = re.compile(
    r"(?:usd|eur|gbp|jpy|cny|inr|chf|cad|aud|nzd|brl|mxn|zar|sek|nok|dkk|pln|rs|kr)\.? ?",
    re.IGNORECASE,
)
_LONGEST_CURRENCY = 3  # Characters in a name with a sign, such as US$.
# One character from outside ASCII, such as 円, unless it says that the number is not exact.
_FOREIGN_UNIT = re.compile("[^\0-~≤≥≈±]", re.IGNORECASE)
_UNIT = re.compile(
    r"""
    [^-+*?.,:)/'"]     # It does not start with punctuation, as the end of 5- or 5' does.
    [^+*?]{0,11}       # It is short, and has no mark of a bound or a doubt: 5 kg+, 5 kg?
    """,
    re.VERBOSE,
)

_BAND = re.compile(
    r"""
      ^ [<>≤≥]                                   # <18
    | \d \w? \ ? \+                              # 65+, $50k+
    | \d \w? \ ? (?: - | to ) \ ? \W? \d         # 18-64, $25k to $50k
    """,
    re.VERBOSE,
)
# More than a currency and a short unit: a word of four letters, or several words.
_PHRASE = re.compile(r"[^\W\d]{4}|\w \w+ ")
_UNIT_OF_A_MEASUREMENT = re.compile(
    rf"""
      \W* (?: °[CF] )?                           # Nothing, or signs: 12%, 12°C
    | \ \S+                                      # One word after a space: 12 miles
    | (?!{ORDINAL_ENDING}) [a-z]{{2,}}           # 12kg, but not 12th, 4G or 720p
    """,
    re.VERBOSE,
)
_THOUSANDS_OR_MILLIONS = ("k", "K", "M")


@dataclass(frozen=True)
class NumberFormat:
    """How a number is written, which is the same for all texts that differ only in their digits."""

    digits: slice
    """Where the digits are in the text, with their marks and any exponent."""
    negative: bool
    """Whether it has a minus sign, or the brackets that accountants write for one."""
    unit: str
    """Its currency or unit, or the empty text."""
    decimal_marks: str
    """The decimal marks that make sense of it: `.` for 1.5, `.,` for 1,200, and none for 12."""


class _Parts(NamedTuple):
    """A text that holds one number. Joined in order, the parts give the text."""

    before: str
    mantissa: str
    exponent: str
    after: str


def ascii_forms(text: str) -> str:
    """Return the text with ASCII for the other digits, signs and spaces that numbers are typed in.

    Each character keeps its position.

    >>> ascii_forms("−１２．５")
    '-12.5'
    """
    return text.translate(_TO_ASCII)


def is_currency(text: str) -> bool:
    """Say whether a text names a currency, as $, US$ and CHF do."""
    if len(text) <= _LONGEST_CURRENCY and _has_currency_sign(text):
        return True
    return bool(_CURRENCY_CODE.fullmatch(text))


def number_format(text: str) -> NumberFormat | None:
    """Return how the number in a text is written, or None if the text is not one exact number.

    >>> number_format("($1,200.50)")
    NumberFormat(digits=slice(2, 10, None), negative=True, unit='$', decimal_marks='.')
    >>> number_format("about 50") is None
    True
    """
    text = ascii_forms(text)
    if len(text) > _LONGEST_NUMBER or _CONTROL_SPACE.search(text):
        return None
    parts = _split(text)
    if parts is None or looks_like_date(text):
        return None
    decimal_marks = _decimal_marks(parts.mantissa)
    if decimal_marks is None:
        return None

    before = parts.before.strip()
    after = parts.after.strip()
    bracketed = "(" in before and after.endswith(")")
    if bracketed:
        before = before.replace("(", "", 1)
        after = after.removesuffix(")")
    currency = _SIGN.sub("", before, count=1).strip()
    if not _could_be_units(currency, after):
        return None
    return NumberFormat(
        digits=slice(len(parts.before), len(text) - len(parts.after)),
        negative=bracketed or "-" in before,
        unit=currency + after,
        decimal_marks=decimal_marks,
    )


def is_band(text: str) -> bool:
    """Say whether a text gives a range of numbers, such as <18, 18-64 or 65+."""
    return bool(_BAND.search(ascii_forms(text)))


def is_amount(text: str) -> bool:
    """Say whether a text is one number: alone, as money or with the unit of a measurement."""
    parts = _split(ascii_forms(text))
    if parts is None or is_band(text):
        return False
    number = parts.mantissa + parts.exponent
    after = parts.after
    if number.endswith("."):  # In 1. Klasse, the point is punctuation.
        number = number.removesuffix(".")
        after = f".{after}"

    if _has_currency_sign(text) or _CURRENCY_CODE.fullmatch(parts.before):
        return not _PHRASE.search(parts.before + after)
    if has_letter_or_digit(parts.before) or parts.before == "#":
        return False  # In Site 2 or #3, the number only names.
    return _is_measurement(number, after)


def _is_measurement(number: str, after: str) -> bool:
    if not number.isdigit() or _UNIT_OF_A_MEASUREMENT.fullmatch(after):
        return True
    return len(number) > 1 and after in _THOUSANDS_OR_MILLIONS  # 25K, but 4K is a kind of screen.


def _split(text: str) -> _Parts | None:
    match = _ONE_NUMBER.fullmatch(text)
    if match is None:
        return None
    return _Parts(match["before"], match["mantissa"], match["exponent"], match["after"])


def _decimal_marks(mantissa: str) -> str | None:
    """Return the decimal marks that make sense of these digits, or None if they are malformed."""
    marks = [mark for mark, pattern in _MANTISSAS.items() if pattern.fullmatch(mantissa)]
    if not marks:
        return None
    if "." not in mantissa and "," not in mantissa:
        return ""
    return "".join(marks)


def _could_be_units(before: str, after: str) -> bool:
    if before and not (is_currency(before) or _FOREIGN_UNIT.fullmatch(before)):
        return False
    return not after or bool(_UNIT.fullmatch(after))


def _has_currency_sign(text: str) -> bool:
    return "Sc" in map(unicodedata.category, text)  # Unicode's category "Symbol, currency".
