"""The numbers in a column's cells, however they are written.

A cell's *shape* is its text with every digit made 0. A long column has few shapes, so each is
worked out once, and that is what makes a large table quick.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from _tooling.apps.your_data.reading.grid import Cell, as_text
from adjr2.labels import NumberFormat, ascii_forms, means_missing, number_format

_ZEROS = str.maketrans("123456789", "0" * 9)
_PLAIN = re.compile(r" *[-+]?(0+\.?0*|\.0+)([eE][-+]?0+)? *")
_TO_PLAIN = {".": str.maketrans("", "", " ',"), ",": str.maketrans(",", ".", " '.")}
Floats = np.typing.NDArray[np.float64]


@lru_cache(4096)
def _form(shape: str) -> NumberFormat | None:
    return number_format(shape.replace("0", "2"))


def is_number(cell: Cell) -> bool:
    return not isinstance(cell, str) or bool(_form(ascii_forms(cell).translate(_ZEROS)))


def is_word(cell: Cell) -> bool:
    return not is_number(cell) and not means_missing(as_text(cell))


class Cells:
    """One column. `shapes` counts its cells, but for the `gaps` and a workbook's own numbers.

    The marks that are `kept` do not count as gaps, although they usually would.
    """

    def __init__(self, cells: Sequence[Any], kept: Collection[str] = ()) -> None:
        self.raw, self.stored = cells, np.full(len(cells), np.nan)
        self.places = np.arange(len(cells))
        texts = cells
        if float in set(map(type, cells)):
            self.places = np.flatnonzero([type(cell) is str for cell in cells])
            texts = [cells[at] for at in self.places.tolist()]
            self.stored = np.array(
                [np.nan if type(x) is str else x for x in cells] if texts else cells
            )
        whole = "\0".join(texts)
        as_written = whole
        if whole.count("\0") >= len(texts) > 0:
            texts = list(map(as_text, texts))
            whole = "\0".join(texts)
        if not whole.isascii() or "\t" in whole or "\n" in whole:
            whole = ascii_forms(re.sub("[\u200b\u200e\u200f\ufeff]", "", whole))
            texts = whole.split("\0")
        self._mended = whole != as_written
        self._numbers: dict[str, Floats] = {}
        self.texts: Sequence[str] = texts
        self.shape_of = whole.translate(_ZEROS).split("\0") if texts else []
        self.shapes = Counter(self.shape_of)
        gaps = [x for x in self.shapes if means_missing(x.strip()) and x.strip() not in kept]
        self.gaps = {shape: self.shapes.pop(shape) for shape in gaps}
        self.filled = len(cells) - sum(self.gaps.values())
        self.forms = {x: form for x in self.shapes if "0" in x and (form := _form(x))}
        self.units: Counter[str] = Counter({"": len(cells) - len(texts)})
        for shape, form in self.forms.items():
            self.units[form.unit] += self.shapes[shape]
        self.mostly_numbers = 2 * self.units.total() > self.filled
        self.marks = {
            form.decimal_marks for form in self.forms.values() if len(form.decimal_marks) == 1
        }
        # No number starts 0,123 if the comma marks thousands.
        if not self.marks and self.two_ways():
            self.marks = set(re.findall(r"\0[^\d\0]*0([.,])\d", "\0" + whole))

    @property
    def unit(self) -> str:
        return self.units.most_common(1)[0][0]

    @property
    def plain(self) -> bool:
        """Python's `float` reads every cell that is not a gap."""
        return all(map(_PLAIN.fullmatch, self.shapes))

    @property
    def as_software_writes(self) -> bool:
        """pandas and R would read these numbers, and these gaps, from the cells as they stand."""
        return self.plain and not self._mended and set(self.gaps) <= {"", "NA"}

    def where(self, shapes: Collection[str]) -> list[int]:
        return self.places[[x in shapes for x in self.shape_of]].tolist() if shapes else []

    def two_ways(self) -> set[str]:
        """The shapes of 1,200 and 1.200, which are either a little over one or twelve hundred."""
        return {shape for shape, form in self.forms.items() if len(form.decimal_marks) == 2}

    def strays(self) -> set[str]:
        """The shapes that are no number, or that have another unit than most."""

        def kind(unit: str) -> str:
            return unit.removesuffix("s") if len(unit) > 3 else unit

        def is_money(unit: str) -> bool:
            return len(unit) == 1 and unicodedata.category(unit) == "Sc"

        # People leave off a currency sign, but 12 among 5% and 7% might be anything.
        sign = next((unit for unit, _ in self.units.most_common() if is_money(unit)), "")
        usual = {"", sign} if self.unit in ("", sign) else {kind(self.unit)}
        return {
            x for x in self.shapes if x not in self.forms or kind(self.forms[x].unit) not in usual
        }

    def numbers(self, mark: str) -> Floats:
        """NaN for gaps and strays. `mark` is the decimal one where a cell could have either."""
        if (mark := mark if self.two_ways() else ".") not in self._numbers:
            self._numbers[mark] = values = self.stored.copy()
            values[self.places] = np.fromiter(map(float, self._for_float(mark)), float)
        return self._numbers[mark]

    def _for_float(self, mark: str) -> Sequence[str]:
        forms = {x: self.forms[x] for x in self.forms.keys() - self.strays()}
        marks = {
            x: mark if len(form.decimal_marks) == 2 else form.decimal_marks
            for x, form in forms.items()
        }
        used, texts = set(marks.values()) - {""}, self.texts
        if len(used) > 1 or any(form.unit or "(" in x for x, form in forms.items()):
            texts = [
                "-" * form.negative + text[form.digits].translate(_TO_PLAIN[marks[shape] or "."])
                if (form := forms.get(shape))
                else ""
                for text, shape in zip(texts, self.shape_of, strict=True)
            ]
        elif texts and not (self.plain and used <= {"."}):
            texts = "\0".join(texts).translate(_TO_PLAIN[min(used, default=".")]).split("\0")
        if self.gaps or len(forms) < len(self.shapes):
            pairs = zip(texts, self.shape_of, strict=True)
            return [text if shape in forms else "nan" for text, shape in pairs]
        return texts
