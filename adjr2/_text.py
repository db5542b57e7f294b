"""What one piece of text is: a date, a mark for a missing value, or a spelling of a label.

`adjr2.labels` publishes these judgements. Those about numbers are in `_numerals.py`.
"""

import re
import unicodedata

# A soft hyphen, spaces and joiners of no width, marks of writing direction and the byte order mark.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")

ORDINAL_ENDING = "(?:st|nd|rd|th)"
_MONTH = r"""
    (?<![a-z])
    (?: jan(?:uary)? | feb(?:ruary)? | mar(?:ch)? | apr(?:il)? | may | june? | july?
      | aug(?:ust)? | sep(?:t|tember)? | oct(?:ober)? | nov(?:ember)? | dec(?:ember)? )
    (?![a-z])
"""
_DATE_OR_TIME = re.compile(
    rf"""
      \d+ (?P<mark>[-/.]) \d\d? (?P=mark) \d{{2,4}} (?!\d)   # 2024-01-05, 5/1/24
    | ^ \d{{4}} [-/] (?: 0\d | 1[0-2] ) $                    # 2024-01, but not 2019-20
    | ^ \d\d? : \d\d [^-–]* $                                # 9:30, but not 9:00-12:00
    | {_MONTH} (?: \W* \d\d | \W+ \d )                       # Jan24, January 5
    | \d {ORDINAL_ENDING}? \W* {_MONTH}                      # 5 Jan, 1st May
    """,
    re.IGNORECASE | re.VERBOSE,
)

_USUAL_MISSING_MARKS = frozenset(
    ["", ".", "na", "n/a", "n.a.", "n.a", "<na>", "nan", "null", "#n/a", "#null!"]
)
_MARK_FROM_SOFTWARE = re.compile(
    r"""
      n \.? [/ ]? a \.?                     # NA, n/a, n.a.
    | <na> | nan | nat | null               # As pandas and databases write it
    | \#[a-z/0]+[!?] | \#n/a | err:\d+      # A spreadsheet's errors: #DIV/0!, Err:502
    | \#+                                   # A spreadsheet's cell that was too narrow
    """,
    re.IGNORECASE | re.VERBOSE,
)
# Such as "Not stated" or "(unknown)".
_WORDS_FOR_MISSING = re.compile(
    r"""
    \W*
    (?: missing (?:\ data|\ value)? | unknown | unk | unspecified | undefined | unanswered
      | blank | empty | refused | declined
      | n[./]\ ?[dk] | tb[acd]                                # n.d., n/k, TBC
      | not [\ _-] (?:stated|known|given|available|applicable|recorded|reported|specified|answered)
      | no [\ _-] (?:data|answer|response|reply|value)
      | do (?:n['’]?t|\ not) \ know
      | prefer\ not\ to\ \w+
      | k\.\ ?a | keine\ angabe | unbekannt | fehlend         # German
      | inconnu | manquant | desconocido | sin\ datos         # French and Spanish
    )
    \W*
    """,
    re.IGNORECASE | re.VERBOSE,
)

_ANY_DASH = re.compile(" ?[-‐–—−] ?")
_NO_PART_OF_A_SPELLING = re.compile(
    r"""
      (?<!\d) [.,:/ ] | [.,:/ ] (?!\d)   # A stop or a space, unless it is between digits: 1.5
    | (?<=[^\W\d]) - (?=\w)              # A hyphen after a letter: not-sure, Q-1, but not A-
    | (?<=\d) - (?=[^\W\d])              # A hyphen before a letter: 2-door, but not 1-2
    | [\u0300-\u036f]                    # Accents
    | [_;!?*'’"“”()。]
    """,
    re.VERBOSE,
)


def without_invisible(text: str) -> str:
    """Return the text without the characters that take no room, such as a byte order mark."""
    return _INVISIBLE.sub("", text)


def tidy(text: str) -> str:
    """Return one spelling for all texts that look the same on a screen.

    Accents are joined to their letters, invisible characters are removed, and words are parted by
    single spaces.

    >>> tidy("  New   York ")
    'New York'
    """
    composed = unicodedata.normalize("NFC", without_invisible(text))
    return " ".join(composed.split())


def has_letter_or_digit(text: str) -> bool:
    """Say whether a text is more than signs, such as `+` or `?`, and spaces."""
    return any(map(str.isalnum, text))


def looks_like_date(text: str) -> bool:
    """Say whether a text holds a date or a time of day.

    >>> looks_like_date("5 Jan 2024"), looks_like_date("9:30"), looks_like_date("January")
    (True, True, False)
    """
    return bool(_DATE_OR_TIME.search(text))


def means_missing(text: str) -> bool:
    """Say whether a text is empty, or one of the usual marks for a missing value, such as NA."""
    return text.lower() in _USUAL_MISSING_MARKS


def is_placeholder(text: str) -> bool:
    """Say whether a text is what stands in for a value: signs alone, NULL or #DIV/0!."""
    return not has_letter_or_digit(text) or bool(_MARK_FROM_SOFTWARE.fullmatch(text))


def may_mean_missing(text: str) -> bool:
    """Say whether a text might stand for a missing value, so that it is worth asking.

    Besides the usual marks, these are signs alone, a spreadsheet's errors, and certain words.

    >>> may_mean_missing("?"), may_mean_missing("Not stated"), may_mean_missing("None")
    (True, True, False)
    """
    return is_placeholder(text) or bool(_WORDS_FOR_MISSING.fullmatch(text))


def spelling_key(text: str) -> str:
    """Return what all spellings of a label share: the text without case, accents or punctuation.

    Signs that tell labels apart are kept, as in A+, A- and 1-2, or in * and **.
    """
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    with_hyphens = _ANY_DASH.sub("-", decomposed)
    key = _NO_PART_OF_A_SPELLING.sub("", with_hyphens)
    return key if key else text
