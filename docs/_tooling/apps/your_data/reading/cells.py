"""The numbers in a column's cells, however they are written.

A cell's *shape* is its text with every digit made 0, so $1,250 and $3,999 both have the shape
$0,000. A long column has few shapes. Each is examined once, and that makes a large table quick.
For the same reason the texts of a column are often joined, changed in one call, and split again.
"""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from _tooling.apps.your_data.reading.grid import Cell, as_text
from adjr2.labels import (
    NumberFormat,
    ascii_forms,
    is_currency,
    means_missing,
    number_format,
    without_invisible,
)

Floats = np.typing.NDArray[np.float64]

_BETWEEN_CELLS = "\0"  # `_normalised` takes this character out of any cell that holds it.
_DIGITS_TO_ZERO = str.maketrans("123456789", "000000000")
_PLAIN_NUMBER = re.compile(
    r"""
    \ * [-+]?
    (?: \d+ \.? \d* | \. \d+ )     # 12, 12.5 or .5
    (?: [eE] [-+]? \d+ )? \ *      # e-3
    """,
    re.ASCII | re.VERBOSE,
)
# Finds, in joined cells, the comma of 0,125 or the point of -$0.125.
_MARK_AFTER_LEADING_ZERO = re.compile(
    r"""
    \0                # The start of a cell
    [^\d\0]*          # Any sign or currency
    0 ([.,]) \d
    """,
    re.VERBOSE,
)
# For each decimal mark, a translation that removes the marks for thousands and leaves a point.
_TO_PLAIN_DIGITS: dict[str, dict[int, Any]] = {
    ".": str.maketrans({",": None, " ": None, "'": None}),
    ",": str.maketrans({".": None, " ": None, "'": None, ",": "."}),
}
_LONGEST_ABBREVIATION = 3  # Up to this length, a final s is no plural: "ms" is not "m".

GAPS_THAT_SOFTWARE_READS = frozenset(["", "NA"])  # In pandas and in R.

# How a shape is written as a number, or None if it is no number.
_format_of_shape = lru_cache(4096)(number_format)


def is_number(cell: Cell) -> bool:
    if not isinstance(cell, str):
        return True
    return _format_of_shape(cell.translate(_DIGITS_TO_ZERO)) is not None


def is_word(cell: Cell) -> bool:
    """Say whether a cell is neither a number nor a usual mark for a missing value."""
    return not is_number(cell) and not means_missing(as_text(cell))


def is_plain_number(text: str) -> bool:
    """Say whether a text is a number as programs write it, with no unit and no grouped digits."""
    return bool(_PLAIN_NUMBER.fullmatch(text))


def all_whole(values: Floats) -> bool:
    return not (values % 1).any()


class Cells:
    """One column's cells, grouped by shape.

    A *gap* is a cell that is blank, or has a mark such as NA. The marks that are `kept` do not
    count as gaps, because the reader has said that they are values.

    Attributes:
        raw: The cells as they were given.
        texts: Those that are text, with ASCII digits and signs. A workbook's numbers are not.
        shapes: How many of the texts have each shape, gaps aside.
        gaps: How many gaps have each shape.
        filled: How many cells are not gaps.
        units: How many numbers have each unit. That of a bare number is the empty text.
        mostly_numbers: Whether over half of the filled cells are numbers.
    """

    def __init__(self, cells: Sequence[Cell], kept: Collection[str] = ()) -> None:
        self.raw = cells
        self._stored = _separate_stored_numbers(cells)
        self.texts = _normalised(self._stored.texts)
        self._text_shapes = _translate_all(self.texts, _DIGITS_TO_ZERO)

        self.shapes = Counter(self._text_shapes)
        self.gaps: dict[str, int] = {}
        for shape in list(self.shapes):
            if means_missing(shape.strip()) and shape.strip() not in kept:
                self.gaps[shape] = self.shapes.pop(shape)
        self.filled = len(cells) - sum(self.gaps.values())

        self._formats = _number_formats(self.shapes)
        stored_numbers = len(cells) - len(self.texts)
        self.units: Counter[str] = Counter({"": stored_numbers})
        for shape, written in self._formats.items():
            self.units[written.unit] += self.shapes[shape]
        self.mostly_numbers = self.units.total() > self.filled / 2
        self._numbers_by_mark: dict[str, Floats] = {}

    def where(self, shapes: Collection[str]) -> list[int]:
        """Return the positions of the cells that have any of these shapes."""
        if not shapes:
            return []
        matches = [shape in shapes for shape in self._text_shapes]
        positions: list[int] = self._stored.text_positions[matches].tolist()
        return positions

    @cached_property
    def unit(self) -> str:
        """The commonest unit, as it was written."""
        unit = self._commonest_unit
        if not unit.endswith("0"):
            return unit
        # In a shape, m2 and m3 are both m0. So the last digit is taken from a cell.
        shape = next(shape for shape, written in self._formats.items() if written.unit == unit)
        example = self.texts[self._text_shapes.index(shape)]
        return unit.removesuffix("0") + example.rstrip()[-1]

    @cached_property
    def ambiguous(self) -> set[str]:
        """The shapes of 1,200 and 1.200, which are either a little over one or twelve hundred."""
        return {shape for shape, written in self._formats.items() if len(written.decimal_marks) > 1}

    @cached_property
    def decimal_marks(self) -> set[str]:
        """The marks that some cell shows to be decimal, as 1,5 does."""
        marks = {written.decimal_marks for written in self._formats.values()} & {".", ","}
        if marks or not self.ambiguous:
            return marks
        # Shapes cannot tell 0,123 from 1,123, but a comma after a lone 0 must be decimal.
        joined = _BETWEEN_CELLS + _BETWEEN_CELLS.join(self.texts)
        return set(_MARK_AFTER_LEADING_ZERO.findall(joined))

    @cached_property
    def strays(self) -> set[str]:
        """The shapes that are no number, or that have another unit than most."""
        usual_units = self._usual_units()
        usual_shapes = {
            shape
            for shape, written in self._formats.items()
            if _singular(written.unit) in usual_units
        }
        return self.shapes.keys() - usual_shapes

    @property
    def as_software_writes(self) -> bool:
        """Whether pandas and R would read these numbers and gaps from the cells as they stand."""
        unchanged = self.texts is self._stored.texts
        return unchanged and self._all_plain and set(self.gaps) <= GAPS_THAT_SOFTWARE_READS

    def numbers(self, decimal_mark: str) -> Floats:
        """Return the values, with NaN for gaps and strays. The mark settles ambiguous cells."""
        if not self.ambiguous:
            decimal_mark = "."  # Either gives the same values, so they are computed only once.
        if decimal_mark not in self._numbers_by_mark:
            values = self._stored.numbers.copy()
            texts = self._texts_for_float(decimal_mark)
            values[self._stored.text_positions] = np.fromiter(map(float, texts), float)
            self._numbers_by_mark[decimal_mark] = values
        return self._numbers_by_mark[decimal_mark]

    @property
    def _commonest_unit(self) -> str:
        return max(self.units, key=self.units.__getitem__)

    @property
    def _all_plain(self) -> bool:
        return all(map(is_plain_number, self.shapes))

    def _usual_units(self) -> set[str]:
        """Return the units that a number may have here without being a stray.

        Bare numbers mix with one currency sign, since people leave that off. They mix with no other
        unit: 12 among 5% and 7% might be anything.
        """
        signs = [unit for unit in self.units if len(unit) == 1 and is_currency(unit)]
        sign = max(signs, key=self.units.__getitem__, default="")
        if self._commonest_unit in ("", sign):
            return {"", sign}
        return {_singular(self._commonest_unit)}

    def _texts_for_float(self, decimal_mark: str) -> Sequence[str]:
        """Return the texts as Python's `float` reads them, with "nan" for gaps and strays."""
        formats = {shape: self._formats[shape] for shape in self._formats.keys() - self.strays}
        mark_of = {
            shape: decimal_mark if shape in self.ambiguous else written.decimal_marks
            for shape, written in formats.items()
        }
        marks = set(mark_of.values()) - {""}
        has_units = any(written.unit for written in formats.values())
        has_brackets = any("(" in shape for shape in formats)  # Accountants write −5 as (5).
        if len(marks) > 1 or has_units or has_brackets:
            return self._rewrite_each(formats, mark_of)
        only_mark = marks.pop() if marks else "."
        return self._rewrite_together(formats, only_mark)

    def _rewrite_each(self, formats: dict[str, NumberFormat], mark_of: dict[str, str]) -> list[str]:
        """The slow way, which suits any column: cut the digits out of each text in turn."""
        rewritten = []
        for text, shape in zip(self.texts, self._text_shapes, strict=True):
            written = formats.get(shape)
            if written is None:
                rewritten.append("nan")
                continue
            digits = text[written.digits]
            mark = mark_of[shape]
            digits = digits.translate(_TO_PLAIN_DIGITS[mark if mark else "."])
            rewritten.append(f"-{digits}" if written.negative else digits)
        return rewritten

    def _rewrite_together(self, readable: Collection[str], decimal_mark: str) -> Sequence[str]:
        """The quick way, for bare numbers with one decimal mark: translate all in one call."""
        texts = self.texts
        if decimal_mark != "." or not self._all_plain:
            texts = _translate_all(texts, _TO_PLAIN_DIGITS[decimal_mark])
        if not self.gaps and not self.strays:
            return texts
        pairs = zip(texts, self._text_shapes, strict=True)
        return [text if shape in readable else "nan" for text, shape in pairs]


class _Stored(NamedTuple):
    """A column, parted into the numbers that a workbook stores as such and the texts."""

    numbers: Floats  # As long as the column, with NaN where a cell is text.
    text_positions: np.typing.NDArray[np.intp]
    texts: Sequence[str]


def _separate_stored_numbers(cells: Sequence[Any]) -> _Stored:
    kinds = set(map(type, cells))
    if float not in kinds:
        return _Stored(np.full(len(cells), np.nan), np.arange(len(cells)), cells)
    if str not in kinds:
        return _Stored(np.array(cells), np.arange(0), [])
    numbers = np.array([np.nan if type(cell) is str else cell for cell in cells])
    positions = np.flatnonzero([type(cell) is str for cell in cells])
    return _Stored(numbers, positions, [cells[position] for position in positions.tolist()])


def _normalised(texts: Sequence[str]) -> Sequence[str]:
    """Return the texts with ASCII digits and signs: the very same object, if nothing changes."""
    joined = _BETWEEN_CELLS.join(texts)
    if texts and joined.count(_BETWEEN_CELLS) >= len(texts):  # A cell holds that character.
        texts = list(map(as_text, texts))
        joined = _BETWEEN_CELLS.join(texts)
    if joined.isascii() and "\t" not in joined and "\n" not in joined:
        return texts
    normalised = ascii_forms(without_invisible(joined))
    return texts if normalised == joined else normalised.split(_BETWEEN_CELLS)


def _translate_all(texts: Sequence[str], table: dict[int, Any]) -> list[str]:
    """Return `text.translate(table)` for each text, computed in one call."""
    if not texts:
        return []
    return _BETWEEN_CELLS.join(texts).translate(table).split(_BETWEEN_CELLS)


def _number_formats(shapes: Collection[str]) -> dict[str, NumberFormat]:
    """Return how each shape is written, for those that are numbers."""
    formats = {}
    for shape in shapes:
        if "0" not in shape:
            continue  # A column of names has many shapes, and this spares examining them.
        written = _format_of_shape(shape)
        if written is not None:
            formats[shape] = written
    return formats


def _singular(unit: str) -> str:
    return unit.removesuffix("s") if len(unit) > _LONGEST_ABBREVIATION else unit
