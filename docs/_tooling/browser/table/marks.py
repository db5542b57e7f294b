"""Marks that may stand for something else than they say: NA, −999, "not stated", $- or a ditto."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from adjr2._labels import CURRENCY, GAP

from .cells import Floats
from .choices import Meaning
from .grid import Cell, as_text

DITTO_MARKS = {'"', "“", "”", "″", "〃", "''", ",,", "„", "ditto", "do."}
DASHES = {"-", "–", "—", "−"}

_WORD_FOR_MISSING = re.compile(
    r"""(?ix) \W* (
        missing(\ (data|value))? | unknown | unk | unspecified | undefined | unanswered
        | blank | empty | refused | declined | n[./]\ ?[dk] | tb[acd]
        | not[\ _-](stated|known|given|available|applicable|recorded|reported|specified|answered)
        | no[\ _-](data|answer|response|reply|value) | do(n['’]?t|\ not)\ know
        | prefer\ not\ to\ \w+ | k\.\ ?a | keine\ angabe | unbekannt | fehlend
        | inconnu | manquant | desconocido | sin\ datos
    ) \W*"""
)
# The digits that surveys and instruments write for a missing value: 9, 98, 999, 888 or 99.9.
_CODE = re.compile(r"9*[789]|7{2,}|8{2,}|9{2,}\.9+")
_MOST_CODES = 4  # At one end of a column.
_ANSWERS = {"YES", "NO", "TRUE", "FALSE"}


def with_meanings(cells: Sequence[Cell], meanings: Mapping[str, Meaning]) -> list[Cell]:
    """One column, with each mark replaced by what it stands for."""
    meaning_of = {cell: meanings.get(as_text(cell)) for cell in set(cells)}
    replaced: list[Cell] = []
    for cell in cells:
        if meaning_of[cell] is Meaning.MISSING:
            replaced.append("")
        elif meaning_of[cell] is Meaning.ZERO:
            replaced.append(0.0)
        elif meaning_of[cell] is Meaning.DITTO:
            replaced.append(replaced[-1] if replaced else "")
        else:
            replaced.append(cell)
    return replaced


def numbers_meaning(meaning: Meaning, meanings: Mapping[str, Meaning]) -> list[float]:
    """The marks that are numbers, so that −999 can be found however a cell writes it."""
    texts = [text.replace("−", "-") for text in meanings if meanings[text] is meaning]
    return [float(text) for text in texts if re.fullmatch(r"[-+]?\d+(\.\d+)?", text)]


def is_accounting_zero(shape: str) -> bool:
    """A spreadsheet's accounting format shows zero as a dash beside the currency: $-."""
    if "0" in shape or DASHES.isdisjoint(shape):
        return False
    currency = "".join(letter for letter in shape if letter not in DASHES).strip()
    has_sign = len(currency) <= 3 and "Sc" in map(unicodedata.category, currency)
    return has_sign or bool(re.fullmatch(CURRENCY, currency, re.IGNORECASE))


def may_mean_missing(label: str) -> bool:
    if not any(map(str.isalnum, label)):
        return True
    return bool(GAP.fullmatch(label) or _WORD_FOR_MISSING.fullmatch(label))


def could_be_a_label(mark: str, labels: Collection[str], blanks_mark_gaps: bool) -> bool:
    """Of a usual mark for a gap. NA is also North America, Na is sodium, and Nan is a name."""
    if mark.isalpha() and mark.istitle():
        return True
    if mark not in ("NA", "na"):
        return False
    if mark == "NA":
        alike = [x for x in labels if x.isupper() and 2 <= len(x) <= 5 and x not in _ANSWERS]
    else:
        alike = [x for x in labels if x.islower() and len(x) == 2 and x != "no"]
    return blanks_mark_gaps or 2 * len(alike) > len(labels)


def suspected_codes(values: Floats) -> list[float]:
    """The highest or lowest values, if they are written like codes and lie apart from the rest."""
    for sign in (-1, 1):
        rest = sign * values
        peeled: list[float] = []
        while len(peeled) < _MOST_CODES and len(rest):
            extreme = float(rest.max())
            if not _is_written_like_a_code(sign * extreme, outermost=not peeled):
                break
            peeled.append(sign * extreme)
            rest = rest[rest < extreme]
            if _lies_apart(sign * extreme, len(values) - len(rest), sign * rest):
                return peeled
    return []


def _is_written_like_a_code(value: float, outermost: bool) -> bool:
    if value in (7, 8):  # Codes only beside a 9.
        return not outermost
    return value == -1 or bool(_CODE.fullmatch(as_text(abs(value))))


def _lies_apart(code: float, times: int, rest: Floats) -> bool:
    if not len(rest) or rest.min() == rest.max():
        return False
    if code < 0 <= rest.min():
        # A scale may run −1, 0, 1, 2, and a temperature may dip to −1 once.
        on_a_scale = rest.min() < 1 and (times == 1 or len(np.unique(rest)) < 5)
        return code < -1 or not on_a_scale
    gap = float(abs(rest - code).min())
    if gap <= 1:  # The months May to September are 5 to 9.
        return False
    distance = gap / float(np.ptp(rest))
    if len(rest) < 10:
        return distance > 2
    return distance > 0.4 if times > 1 else distance >= 1
