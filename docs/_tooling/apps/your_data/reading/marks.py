"""Marks that may stand for something other than they say: NA, $- or a ditto mark."""

from collections.abc import Collection, Mapping, Sequence

from _tooling.apps.your_data.reading.cells import is_plain_number
from _tooling.apps.your_data.reading.choices import Meaning
from _tooling.apps.your_data.reading.grid import Cell, as_text
from adjr2.labels import ascii_forms, is_currency

DITTO_MARKS = {'"', "“", "”", "″", "〃", "''", ",,", "„", "ditto", "do."}
DASHES = {"-", "–", "—", "−"}

_ABBREVIATION_LENGTHS = range(2, 6)  # From EU to LATAM.
_ANSWERS_IN_CAPITALS = {"YES", "NO", "TRUE", "FALSE"}  # These are no abbreviations.


def with_meanings(cells: Sequence[Cell], meanings: Mapping[str, Meaning]) -> list[Cell]:
    """Return one column, with each mark replaced by what it stands for."""
    meaning_of = {cell: meanings.get(as_text(cell)) for cell in set(cells)}
    replaced: list[Cell] = []
    for cell in cells:
        meaning = meaning_of[cell]
        if meaning is Meaning.MISSING:
            replaced.append("")
        elif meaning is Meaning.ZERO:
            replaced.append(0.0)
        elif meaning is Meaning.DITTO:
            replaced.append(replaced[-1] if replaced else "")
        else:
            replaced.append(cell)
    return replaced


def numbers_meaning(meaning: Meaning, meanings: Mapping[str, Meaning]) -> list[float]:
    """Return the marks that are numbers, so that −999 can be found however a cell writes it."""
    texts = [ascii_forms(text) for text in meanings if meanings[text] is meaning]
    return [float(text) for text in texts if is_plain_number(text)]


def is_accounting_zero(shape: str) -> bool:
    """Say whether it is a dash beside a currency, as a spreadsheet's accounts show zero: $-."""
    if "0" in shape or DASHES.isdisjoint(shape):
        return False
    beside_the_dash = "".join(character for character in shape if character not in DASHES)
    return is_currency(beside_the_dash.strip())


def could_be_a_label(mark: str, labels: Collection[str], gaps_are_blank: bool) -> bool:
    """Say whether a usual mark for a missing value may be one of these labels instead.

    NA is also North America, na is Namibia, Na is sodium, and Nan is a name.
    """
    if mark.isalpha() and mark.istitle():
        return True
    if mark == "NA":
        alike = sum(map(_is_abbreviation, labels))
    elif mark == "na":
        alike = sum(map(_is_two_letter_code, labels))
    else:
        return False
    return gaps_are_blank or alike > len(labels) / 2


def _is_abbreviation(label: str) -> bool:
    if label in _ANSWERS_IN_CAPITALS:
        return False
    return label.isupper() and len(label) in _ABBREVIATION_LENGTHS


def _is_two_letter_code(label: str) -> bool:
    return label.islower() and len(label) == 2 and label != "no"
