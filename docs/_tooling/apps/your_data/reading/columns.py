"""Decides what each column is: numbers, a factor, or something to leave out."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from _tooling.apps.your_data.reading import decimals, identifiers, marks
from _tooling.apps.your_data.reading.cells import Cells, Floats, is_number
from _tooling.apps.your_data.reading.choices import Choices, Meaning, meaning_key
from _tooling.apps.your_data.reading.grid import (
    Cell,
    Remedy,
    Unclear,
    as_text,
    counted,
    leave_out,
    listed,
    quoted,
)
from adjr2.labels import (
    MAX_LEVELS,
    looks_like_date,
    may_mean_missing,
    means_missing,
    objection,
    usual_spellings,
)

Labels = list[str | None]

_NAMES_A_DATE = re.compile(
    r"(?i)(^|[\W_])(date|datum|fecha|timestamp)([\W_]|$)|^day$|(?-i:[a-z]Date$)"
)
# Days as a spreadsheet counts them, digits such as 20240131, and seconds since 1970.
_DATES_AS_NUMBERS = [(20_000, 60_000), (1900_00_00, 2100_00_00), (5e8, 5e12)]
_RECENT_DAYS = (36_526, 51_136)  # The years 2000 to 2039, as a spreadsheet counts their days.
_HAS_DECIMALS = re.compile("[.,]0")  # Of a cell's shape.


@dataclass(eq=False)
class Column:
    index: int
    name: str
    cells: Sequence[Cell]
    role: str = "out"  # Or "number", or "factor".
    why: str = ""  # Why it is left out.
    roles: tuple[str, ...] = ("out",)  # Those that the reader may give it.
    values: Any = None  # Floats with NaN for a gap, or labels with None.
    levels: list[str] = field(default_factory=list)
    unit: str = ""
    marks: dict[str, Meaning] = field(default_factory=dict)  # Each with how it was read.
    looks_like: str = ""  # "an identifier" or "dates", if it may be no measurement.
    plain: bool = False  # Other software would read the same values from the file.

    @property
    def gaps(self) -> np.typing.NDArray[np.bool_]:
        number = self.role == "number"
        return np.asarray(np.isnan(self.values) if number else ~self.values.astype(bool))


@dataclass
class Setting:
    """What the rest of the table tells about any one column."""

    numbers: list[int]  # Of the rows, in the file.
    choices: Choices
    usual_mark: str
    doubts_thousands: bool  # Nothing in the file shows which mark is the decimal one.
    unnamed: set[int]  # Columns that a header leaves without a name.
    first: int  # The first column that is not empty.
    wordy_start: bool  # The first row has words over most columns of numbers.
    blanks_mark_gaps: set[int]  # Columns in which a gap would be blank, and not say NA.


class Reader:
    def __init__(
        self, index: int, name: str, cells: Cells, meanings: dict[str, Meaning], setting: Setting
    ) -> None:
        self.cells = cells
        self.meanings = meanings
        self.setting = setting
        self.numbers = setting.numbers
        self.choices = setting.choices
        self.asked = self.choices.get(f"role {index}")
        usual_marks = sorted({text.strip() for text in cells.gaps} - {""})
        found = dict.fromkeys(usual_marks, Meaning.MISSING) | meanings
        self.column = Column(index, name, cells.raw, marks=found)

    def read(self) -> Column:
        column, cells = self.column, self.cells
        if not cells.filled:
            column.why = "empty"
            return column
        column.roles = ("number", "factor", "out") if cells.units.total() else ("factor", "out")
        if self.asked == "out":
            column.why = "your choice"
        elif not self.asked:
            column.why = self._unusable()
        if column.why:
            return column
        if self.asked == "number" or (cells.mostly_numbers and not self._numbered_labels()):
            self._as_numbers()
        else:
            self._as_labels(self._labels())
        if self.meanings:
            column.plain = False
        return column

    def _unusable(self) -> str:
        cells, column = self.cells, self.column
        if 4 * cells.filled < len(cells.raw):
            return f"mostly empty, with {counted(cells.filled, 'value')}"
        dates = sum(
            times for shape, times in cells.shapes.most_common(300) if looks_like_date(shape)
        )
        if 2 * dates > cells.filled:
            return "a date or a time"
        if column.index in self.setting.unnamed and 2 * cells.filled <= len(cells.raw):
            return "no name, and mostly empty"
        if self._may_be_an_identifier() and cells.mostly_numbers and cells.strays():
            return "a name or id"
        return ""

    def _unnamed_and_first(self) -> bool:
        return self.column.index == self.setting.first and self.column.index in self.setting.unnamed

    def _may_be_an_identifier(self) -> bool:
        if self.cells.mostly_numbers and any(map(_HAS_DECIMALS.search, self.cells.shapes)):
            return False
        return identifiers.named_like_an_identifier(self.column.name)

    def _numbered_labels(self) -> bool:
        """Such as 1st, 2nd and 3rd, or a factor, by the reader's choice, that has words in it."""
        if not self.cells.strays():
            return False
        if self.asked == "factor":
            return True
        few = len(set(self.cells.texts)) <= 12 and not self.cells.units[""]
        return few and not objection(Counter(filter(None, self._labels())))

    def _as_numbers(self) -> None:
        column, cells = self.column, self.cells
        if self.choices.get(self._key("strays")) != "gaps" and cells.strays():
            raise self._question_strays(cells.where(cells.strays()))
        mark = self._decimal_mark()
        values = cells.numbers(mark)
        codes = marks.numbers_meaning(Meaning.MISSING, self.meanings)
        values = np.where(np.isin(values, codes), np.nan, values)
        self._question_huge_values(values)
        if self.asked == "factor":
            self._as_labels([None if x != x else as_text(x) for x in values.tolist()])
            column.levels.sort(key=float)
            return
        present = values[~np.isnan(values)]
        if not len(present) or present.min() == present.max():
            column.why = "a constant"
            return
        if not self.asked and _holds_dates(column.name, present):
            column.why = "a date or a time"
            return
        column.role = "number"
        column.values = values
        column.unit = cells.unit
        column.plain = cells.as_software_writes and (mark == "." or not cells.two_ways())
        if not self.asked:
            column.looks_like = self._likeness(present)
        if not column.looks_like:
            self._question_codes(values, present)

    def _likeness(self, values: Floats) -> str:
        if identifiers.numbers_the_rows(self.column.name, values, self._unnamed_and_first()):
            return "an identifier"
        if not self.cells.unit and _could_be_dates(values):
            return "dates"
        return ""

    def _decimal_mark(self) -> str:
        chosen = self.choices.get(self._key("decimal"))
        mark = chosen or decimals.mark_of(
            self.cells, self.setting.usual_mark, self.setting.doubts_thousands
        )
        if not mark:
            raise decimals.question(self.cells, self.column.name, self.column.index, self.numbers)
        return mark

    def _labels(self) -> Labels:
        label_of: dict[Cell, str | None] = {}
        for cell in set(self.cells.raw):
            text = as_text(cell)
            is_gap = means_missing(text) and self.meanings.get(text) is not Meaning.VALUE
            label_of[cell] = None if is_gap else text
        return list(map(label_of.__getitem__, self.cells.raw))

    def _as_labels(self, labels: Labels) -> None:
        column = self.column
        counts = Counter(filter(None, labels))
        column.why = self._too_many_levels(counts)
        if column.why:
            return
        labels = self._one_spelling(labels, counts)
        counts = Counter(filter(None, labels))
        self._question_usual_marks(counts)
        if not self.asked:
            self._question_odd_labels(labels, counts)
        if len(counts) < 2:
            column.why = "a constant"
        elif len(counts) == counts.total() and not self.asked:
            column.why = "a name or id"
        else:
            column.role = "factor"
            column.levels = sorted(counts)
            column.values = np.array(labels, object)
            # A "subject" may be S01 and S02, or maths and physics.
            numbered = any(map(str.isdigit, "".join(counts))) or len(counts) > 12
            if not self.asked and numbered and self._may_be_an_identifier():
                column.looks_like = "an identifier"
            column.plain = set(self.cells.raw) - {"", "NA"} == set(counts)

    def _too_many_levels(self, counts: Counter[str]) -> str:
        # Telling spellings apart is slow, and cannot save a column with so many labels.
        hopeless = len(counts) > 10 * MAX_LEVELS
        different = len(counts) if hopeless else len(set(usual_spellings(counts).values()))
        if not self.asked and different > min(MAX_LEVELS, max(counts.total() / 2, 3)):
            return f"a name or id, with {different:,} different values"
        if different > MAX_LEVELS:
            return f"{different:,} levels, where a factor may have {MAX_LEVELS}"
        return ""

    def _one_spelling(self, labels: Labels, counts: Counter[str]) -> Labels:
        usual = usual_spellings(counts)
        odd = [label for label in usual if usual[label] != label]
        key = self._key("spellings")
        if not odd or self.choices.get(key) == "differ":
            return labels
        if self.choices.get(key) == "merge":
            return [None if label is None else usual[label] for label in labels]
        raise self._question(
            labels.index(odd[0]),
            f"where others have {quoted(usual[odd[0]])}. Are these two spellings of one level?",
            Remedy("Yes, merge such spellings", {key: "merge"}),
            Remedy("No, they differ", {key: "differ"}),
        )

    def _question_huge_values(self, values: Floats) -> None:
        huge = np.flatnonzero(abs(values) > 1e100).tolist()
        if huge:
            cause = "which is too large to be a measurement."
            raise self._question(huge[0], cause, leave_out(self.numbers[huge[0]]))

    def _question_codes(self, values: Floats, present: Floats) -> None:
        accepted = marks.numbers_meaning(Meaning.VALUE, self.meanings)
        codes = [code for code in marks.suspected_codes(present) if code not in accepted]
        if not codes:
            return
        texts = list(map(as_text, codes))
        raise self._question(
            int(np.argmax(values == codes[0])),
            "which lies apart from its other values. It may be a code for a missing value.",
            self._as_missing(*texts),
            self._means("It is a real value", Meaning.VALUE, *texts),
        )

    def _question_usual_marks(self, counts: Counter[str]) -> None:
        blanks = self.column.index in self.setting.blanks_mark_gaps
        for shape in self.cells.gaps:
            mark = shape.strip()
            if mark not in self.meanings and marks.could_be_a_label(mark, counts, blanks):
                raise self._question(
                    self.cells.where({shape})[0],
                    "which could be a label like the others, or a missing value.",
                    self._means("It is a level", Meaning.VALUE, mark),
                    self._means("It is missing", Meaning.MISSING, mark),
                )

    def _question_odd_labels(self, labels: Labels, counts: Counter[str]) -> None:
        if not any(map(str.isalnum, "".join(counts))):
            return  # Signs alone, such as + and −, can only be labels.
        undecided = [label for label in counts if label not in self.meanings]
        for label in undecided:
            as_level = self._means("It is a level", Meaning.VALUE, label)
            if label in marks.DITTO_MARKS:
                cause = "which may be a ditto mark."
                raise self._question(labels.index(label), cause, self._as_ditto(label), as_level)
            if may_mean_missing(label):
                cause = "which may mark a missing value."
                raise self._question(labels.index(label), cause, self._as_missing(label), as_level)
        numbers = list(filter(is_number, undecided))
        if numbers and objection({label: counts[label] for label in undecided}):
            only_numbers = {self._key("role"): "number", self._key("strays"): "gaps"}
            raise self._question(
                labels.index(numbers[0]),
                "which is a number among words.",
                self._as_missing(numbers[0]),
                self._means("It is a level", Meaning.VALUE, *numbers),
                Remedy("Keep the numbers, and treat the words as missing", only_numbers),
            )

    def _question_strays(self, places: list[int]) -> Unclear:
        at = places[0]
        cell = as_text(self.cells.raw[at])
        if is_number(cell):
            cause = "which has another unit than the numbers around it."
        else:
            cause = "which is not a number."
        remedies = [leave_out(self.numbers[at]), *self._meanings_of_strays(cell, places)]
        if at == 0 and self.setting.wordy_start:
            cause += " Is this a row of units, or a second row of names?"
            remedies.insert(1, Remedy("It has the names", {"first row": str(self.numbers[0])}))
            return self._question(at, cause, *remedies)
        if len(places) > 1:
            cause += f" The column has {len(places):,} such cells."
        if len(set(self.cells.raw)) <= min(MAX_LEVELS, len(self.cells.raw) / 2):
            remedies.append(Remedy("Read the column as a factor", {self._key("role"): "factor"}))
        return self._question(at, cause, *remedies)

    def _meanings_of_strays(self, first: str, places: list[int]) -> list[Remedy]:
        if len({self.cells.raw[place] for place in places}) == 1:
            remedies = [self._as_missing(first)]
        else:
            label = f"Treat {counted(len(places), 'such cell')} as missing"
            remedies = [Remedy(label, {self._key("strays"): "gaps"})]
        if first in marks.DASHES:
            remedies.append(self._means(f"Treat {quoted(first)} as zero", Meaning.ZERO, first))
        if first in marks.DITTO_MARKS:
            remedies.append(self._as_ditto(first))
        return remedies

    def _as_missing(self, *texts: str) -> Remedy:
        label = f"Treat {listed(map(quoted, texts))} as missing"
        return self._means(label, Meaning.MISSING, *texts)

    def _as_ditto(self, text: str) -> Remedy:
        return self._means("It repeats the cell above", Meaning.DITTO, text)

    def _means(self, label: str, meaning: Meaning, *texts: str) -> Remedy:
        return Remedy(label, {meaning_key(self.column.index, text): meaning for text in texts})

    def _key(self, subject: str) -> str:
        return f"{subject} {self.column.index}"

    def _question(self, at: int, cause: str, *remedies: Remedy) -> Unclear:
        where = f"Row {self.numbers[at]} has {quoted(self.cells.raw[at])}"
        return Unclear(
            f"{where} in the column {quoted(self.column.name)}, {cause}",
            *remedies,
            Remedy("Leave out the column", {self._key("role"): "out"}),
        )


def _holds_dates(name: str, values: Floats) -> bool:
    if not _NAMES_A_DATE.search(name) or (values % 1).any():
        return False
    return any(low < values.min() and values.max() < high for low, high in _DATES_AS_NUMBERS)


def _could_be_dates(values: Floats) -> bool:
    """Whatever the column is called. Salaries can lie in this range too, but are often round."""
    first, last = _RECENT_DAYS
    if values.min() < first or values.max() > last or (values % 1).any():
        return False
    return bool(np.mean(values % 10 == 0) < 0.5)
