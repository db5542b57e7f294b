"""Keeps a reader's text as text, when it is pasted into a spreadsheet or opened in one."""

import re

from adjr2.labels import looks_like_date

_FORMULA_STARTS = ("=", "+", "-", "@")
_QUOTATION_MARKS = ("'", '"')
_WORD_JOINER = "\u2060"  # It has no width, and no formula starts with it.

_LETTER = re.compile(r"[^\W\d_]")  # Of any alphabet: a word character, but no digit or underscore.
_NUMBER_WITH_LETTERS = re.compile(
    r"""
    [\d.,]+
    ( e[-+]?\d+     # 1e5
    | [ ]?[ap]m     # 3 PM
    )
    """,
    re.IGNORECASE | re.VERBOSE,
)


def guarded(text: str) -> str:
    """Return the text with an apostrophe in front, if a spreadsheet would otherwise alter it."""
    if text.startswith(_FORMULA_STARTS + _QUOTATION_MARKS) or _would_be_converted(text):
        return f"'{text}"
    return text


def guarded_invisibly(text: str) -> str:
    """Return text that is no formula, and that looks the same if it is pasted into a document."""
    if text.startswith(_FORMULA_STARTS):
        return _WORD_JOINER + text
    return text


def _would_be_converted(text: str) -> bool:
    """Say whether a spreadsheet may take the text for a number, a time or a date."""
    if not _LETTER.search(text) or _NUMBER_WITH_LETTERS.fullmatch(text):
        return True
    return looks_like_date(text)
