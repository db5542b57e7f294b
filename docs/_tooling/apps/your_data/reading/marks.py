"""Marks that may stand for something else than they say: NA, −999, "not stated", $- or a ditto."""

import re
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from _tooling.apps.your_data.reading.cells import Floats
from _tooling.apps.your_data.reading.choices import Meaning
from _tooling.apps.your_data.reading.grid import Cell, as_text
from adjr2.labels import is_currency

DITTO_MARKS = {'"', "“", "”", "″", "〃", "''", ",,", "„", "ditto", "do."}
DASHES = {"-", "–", "—", "−"}

# The digits that surveys and instruments write for a missing value: 98, 996, 888, 999.25, or
# the ends of a 16-bit integer. A single digit can be one too, beside a scale.
_CODE = re.compile(r"9[789]|9{2,}\d?(\.\d+)?|7{2,}|8{2,}|3276[78]|65535")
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
    beside_the_dash = "".join(letter for letter in shape if letter not in DASHES)
    return is_currency(beside_the_dash.strip())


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
            if not _is_written_like_a_code(sign * extreme):
                break
            peeled.append(sign * extreme)
            rest = rest[rest < extreme]
            if _lies_apart(sign * extreme, len(values) - len(rest), sign * rest):
                return peeled
    return []


def _is_written_like_a_code(value: float) -> bool:
    one_digit = value in (7, 8, 9) or value in range(-9, 0)
    return one_digit or bool(_CODE.fullmatch(as_text(abs(value))))


def _lies_apart(code: float, times: int, rest: Floats) -> bool:
    if not len(rest):
        return False
    gap = float(abs(rest - code).min())
    if abs(code) < 10:
        return _digit_lies_apart(code, times, gap, np.unique(rest))
    if code < 0 <= rest.min():
        return True
    spread = float(np.ptp(rest))
    if len(rest) < 10:
        return gap > 2 * spread
    return gap > 0.4 * spread if times > 1 else gap >= spread


def _digit_lies_apart(code: float, times: int, gap: float, others: Floats) -> bool:
    """Cars have 4, 6 or 8 cylinders, a scale may run −1, 0, 1, and a temperature may dip to −3."""
    if len(others) < 2:
        return False
    if code > 0:
        # What starts at 0 is often a count, which may well jump to 7 or 8.
        starts = (0, 1) if code == 9 else (1,)
        on_a_scale = others[0] in starts and (np.diff(others) == 1).all()
        return bool(on_a_scale) and (gap >= 2 if times > 1 else gap >= 4)
    if others[0] < 0:
        return False
    if times == 1:
        return code in (-1, -9) and gap >= 2
    return gap >= 2 or len(others) >= 5
