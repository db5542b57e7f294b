"""Tell labels, which make a factor, from numbers, dates and missing values that arrived as text.

Labels name kinds. So they repeat, they are not amounts or dates, and no two are spellings of one
word. Every function that takes data checks its columns of text with `objection`. A program that
reads tables can use this module to reach the same decisions. It does not need numpy.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from adjr2._numerals import (
    NumberFormat,
    ascii_forms,
    is_amount,
    is_band,
    is_currency,
    number_format,
)
from adjr2._text import (
    ORDINAL_ENDING,
    has_letter_or_digit,
    is_placeholder,
    looks_like_date,
    may_mean_missing,
    means_missing,
    spelling_key,
    tidy,
    without_invisible,
)

__all__ = [
    "FEW_LEVELS",
    "MAX_LEVELS",
    "NumberFormat",
    "Objection",
    "ascii_forms",
    "has_letter_or_digit",
    "is_currency",
    "looks_like_date",
    "may_mean_missing",
    "means_missing",
    "number_format",
    "objection",
    "tidy",
    "usual_spellings",
    "without_invisible",
]

MAX_LEVELS = 100
"""The most levels that a factor may have."""
FEW_LEVELS = 12
"""Up to this many different numbers may be the levels of a factor. More are measurements."""

_FEWEST_IDENTIFIERS = 4  # Fewer texts than this may each occur once merely by chance.
_DIGIT = re.compile(r"\d")
_FRACTION = re.compile(r"\d[.,]\d")
_NUMBER_THEN_UNIT = re.compile(rf"\d+(?!{ORDINAL_ENDING})\D+")  # 30m, but not 30th.


@dataclass(frozen=True)
class Objection:
    """Why the texts of a column are not labels."""

    text: str
    """A text that shows the fault."""
    reason: str
    """The fault and its remedy, worded to follow the column's name."""


def objection(counts: Mapping[str, int]) -> Objection | None:
    """Return the reason why some texts are not the labels of a factor, or None if they are.

    `counts` maps each `tidy` text to the number of rows that hold it.

    >>> objection({"north": 5, "south": 4}) is None
    True
    >>> objection({"north": 5, "south": 4, "North": 1})
    Objection(text='North', reason="has a second spelling of 'north'. Use one")
    """
    texts = _commonest_first(counts)
    if not any(map(has_letter_or_digit, texts)):
        return None  # Signs alone, such as + and −, can only be labels.
    for text in texts:
        if is_placeholder(text):
            return Objection(text, "may mark a gap with text. Put None for a gap")
        if looks_like_date(text):
            return Objection(text, "holds dates or times. Convert them to numbers")
    example = _sign_of_numbers(texts, counts)
    if example is not None:
        reason = "holds numbers as text. Convert them to numbers, with None for a gap"
        return Objection(example, reason)
    for text, usual in usual_spellings(counts).items():
        if text != usual:
            return Objection(text, f"has a second spelling of {usual!r}. Use one")
    return None


def usual_spellings(counts: Mapping[str, int]) -> dict[str, str]:
    """Map each text to its commonest spelling, whatever the case, accents and punctuation.

    `counts` is as for `objection`. The commonest texts come first in the result.

    >>> usual_spellings({"yes.": 1, "Yes": 5, "No": 4})
    {'Yes': 'Yes', 'No': 'No', 'yes.': 'Yes'}
    """
    first_with_key: dict[str, str] = {}
    usual = {}
    for text in _commonest_first(counts):
        usual[text] = first_with_key.setdefault(spelling_key(text), text)
    return usual


def _commonest_first(counts: Mapping[str, int]) -> list[str]:
    return sorted(counts, key=counts.__getitem__, reverse=True)


def _sign_of_numbers(texts: list[str], counts: Mapping[str, int]) -> str | None:
    """If the texts are numbers rather than labels, return the one that best shows why."""
    with_digits = [text for text in texts if _DIGIT.search(text)]
    if not with_digits:
        return None
    amounts = [text for text in with_digits if is_amount(text)]
    if amounts and not _are_bands(amounts, texts):
        return _cause_of_text(amounts, texts, counts)
    identifiers = _identifiers(with_digits, counts)
    if identifiers:
        return identifiers[0]
    measurements = _measurements(with_digits)
    if measurements:
        return measurements[0]
    return None


def _identifiers(with_digits: list[str], counts: Mapping[str, int]) -> list[str]:
    """Return the texts, such as "lot 17", that occur only once, if they fill half of the rows."""
    unrepeated = [text for text in with_digits if counts[text] == 1]
    if len(unrepeated) >= _FEWEST_IDENTIFIERS and 2 * len(unrepeated) >= sum(counts.values()):
        return unrepeated
    return []


def _measurements(with_digits: list[str]) -> list[str]:
    """Return the texts such as 30m, if there are too many numbers to each unit for labels."""
    measured = [text for text in with_digits if _NUMBER_THEN_UNIT.fullmatch(text)]
    units = {text.lstrip("0123456789") for text in measured}
    if len(measured) > FEW_LEVELS * len(units):
        return measured
    return []


def _are_bands(amounts: list[str], texts: list[str]) -> bool:
    """Say whether the amounts are a few whole numbers beside a band, as in 1, 2 and 3+."""
    if len(texts) > FEW_LEVELS or any(map(_FRACTION.search, amounts)):
        return False
    return any(map(is_band, texts))


def _cause_of_text(amounts: list[str], texts: list[str], counts: Mapping[str, int]) -> str:
    """Return the text that is out of place, in a column that holds amounts.

    Among words, that is an amount. Among amounts, it is whatever kept the column from being read
    as numbers: a word, or else a comma.
    """
    rows_with_amounts = sum(counts[text] for text in amounts)
    if 2 * rows_with_amounts <= sum(counts.values()):
        return amounts[0]
    for text in texts:
        if not _DIGIT.search(text):
            return text
    for text in amounts:
        if "," in text:
            return text
    return amounts[0]
