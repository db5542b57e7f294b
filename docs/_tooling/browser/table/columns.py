"""Decides what each column is: numbers, a factor, or something to leave out."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from adjr2._columns import MAX_LEVELS
from adjr2._labels import DATE, GAP, bare, suspect

from . import decimals
from .cells import GAPS, Cells, Floats, is_number
from .grid import Choices, Remedy, Unclear, as_text, counted, leave_out, quoted

_ID = re.compile(
    r"(?i:(^|[\W_])(id|uuid|zip.?code|post(al)?.?code)\W*$|^id_|^(zip|phone|phone.number)$)"
    r"|[a-z]I[Dd]$"
)
_COUNTER = re.compile(
    r"(?i)^(#|s/n|serial|index|idx|key|rows?|row.?names?|obs\w*|case|subject|participant"
    r"|patient|respondent|student|customer|person|record|sample|item|house|flat)$"
    r"|(^|[\W_])(no|nr|num|number)\.?$"
)
_TREND = re.compile(r"(?i)^[txy]\d?$|time|trend|period|year|quarter|month|week|day|hour|age|rank")
_DATED = re.compile(r"(?i)(^|[\W_])(date|datum|fecha|timestamp)([\W_]|$)|^day$|(?-i:[a-z]Date$)")


@dataclass(eq=False)
class Column:
    index: int
    name: str
    role: str = "out"  # Or "number", or "factor".
    why: str = ""  # Why it is left out.
    roles: tuple[str, ...] = ("out",)  # Those that the reader may give it.
    values: Any = None  # Floats with NaN for a gap, or labels with None.
    levels: list[str] = field(default_factory=list)
    unit: str = ""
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
    first: int  # The first column that is not empty.
    wordy_start: bool  # The first row has words over most columns of numbers.


class Reader:
    def __init__(self, index: int, name: str, cells: Cells, setting: Setting) -> None:
        self.column, self.cells, self.setting = Column(index, name), cells, setting
        self.numbers, self.choices = setting.numbers, setting.choices
        self.asked = self.choices.get(f"role {index}")

    def read(self) -> Column:
        column, cells = self.column, self.cells
        if not cells.filled:
            column.why = "empty"
            return column
        column.roles = ("number",) * bool(cells.units.total()) + ("factor", "out")
        if self.asked == "out":
            column.why = "your choice"
        elif not self.asked and (why := self._unusable()):
            column.why = why
        elif self.asked == "number" or (cells.mostly_numbers and not self._numbered_labels()):
            self._as_numbers()
        else:
            self._as_labels(self._labels())
        return column

    def _unusable(self) -> str:
        cells = self.cells
        if 4 * cells.filled < len(cells.raw):
            return f"mostly empty, with {counted(cells.filled, 'value')}"
        common = cells.shapes.most_common(300)
        if 2 * sum(times for x, times in common if DATE.search(x)) > cells.filled:
            return "a date or a time"
        name, index = self.column.name, self.column.index
        if name in (f"column {index + 1}", "Unnamed: 0") and "unnamed" not in self.choices:
            if len(set(cells.raw)) == len(cells.raw) and self.setting.first == index:
                return "a name or id: it labels the rows"
            if 2 * cells.filled <= len(cells.raw):
                return "no name, and mostly empty"
        measured = cells.mostly_numbers and any(re.search("[.,]0", x) for x in cells.shapes)
        return "a name or id" if _ID.search(name) and not measured else ""

    def _numbered_labels(self) -> bool:
        """Such as 1st, 2nd and 3rd, or a factor, by the reader's choice, that has words in it."""
        if not self.cells.strays():
            return False
        if self.asked == "factor":
            return True
        few = len(set(self.cells.texts)) <= 12 and not self.cells.units[""]
        return few and not suspect(Counter(filter(None, self._labels())))

    def _as_numbers(self) -> None:
        column, cells = self.column, self.cells
        if strays := cells.where(cells.strays()) * (
            self.choices.get(self._key("strays")) != "gaps"
        ):
            raise self._stray(strays)
        mark = self.choices.get(self._key("decimal")) or decimals.mark_of(
            cells, self.setting.usual_mark
        )
        if not mark:
            raise decimals.question(cells, column.name, column.index, self.numbers)
        values = cells.numbers(mark)
        for at in np.flatnonzero(abs(values) > 1e100).tolist()[:1]:
            raise self._question(
                at, "which is too large to be a measurement", leave_out(self.numbers[at])
            )
        present = values[~np.isnan(values)]
        if self.asked == "factor":
            self._as_labels([None if x != x else as_text(x) for x in values.tolist()])
            column.levels.sort(key=float)
        elif not len(present) or present.min() == present.max():
            column.why = "a constant"
        elif self.asked or not (why := _no_measurement(column.name, present)):
            column.role, column.values, column.unit = "number", values, cells.unit
            column.plain = cells.plain and set(cells.gaps) <= {"", "NA"}
            column.plain &= mark == "." or not cells.two_ways()
        else:
            column.why = why

    def _labels(self) -> list[str | None]:
        texts = {cell: as_text(cell) for cell in set(self.cells.raw)}
        gaps = {x for x in texts.values() if f"missing {x}" in self.choices or x.lower() in GAPS}
        if self.choices.get(self._key("NA")) == "NA":
            gaps.discard("NA")
        label_of = {cell: None if x in gaps else x for cell, x in texts.items()}
        return list(map(label_of.__getitem__, self.cells.raw))

    def _as_labels(self, labels: list[str | None]) -> None:
        column, counts = self.column, Counter(filter(None, labels))
        different = len(counts) if len(counts) > 10 * MAX_LEVELS else len(set(map(bare, counts)))
        if not self.asked and different > min(MAX_LEVELS, max(counts.total() / 2, 3)):
            column.why = f"a name or id, with {different:,} different values"
            return
        if len(counts) > 10 * MAX_LEVELS or different > MAX_LEVELS:
            column.why = f"{different:,} levels, where a factor may have {MAX_LEVELS}"
            return
        labels = self._one_spelling(labels, counts)
        counts = Counter(filter(None, labels))
        if not self.asked:
            self._question_odd_labels(labels, counts)
        if len(counts) < 2:
            column.why = "a constant"
        elif len(counts) == counts.total() and not self.asked:
            column.why = "a name or id"
        else:
            column.role, column.levels = "factor", sorted(counts)
            column.values = np.array(labels, object)
            column.plain = set(self.cells.raw) - {"", "NA"} == set(counts)

    def _one_spelling(self, labels: list[str | None], counts: Counter[str]) -> list[str | None]:
        first: dict[str, str] = {}
        usual = {x: first.setdefault(bare(x) or x, x) for x, _ in counts.most_common()}
        odd = [label for label in usual if usual[label] != label]
        if not odd or (choice := self.choices.get(key := self._key("spellings"))) == "differ":
            return labels
        if choice:
            return [label and usual[label] for label in labels]
        raise self._question(
            labels.index(odd[0]),
            f"where others have {quoted(usual[odd[0]])}. Are these two spellings of one level?",
            ("Yes, merge such spellings", {key: "merge"}),
            ("No, they differ", {key: "differ"}),
        )

    def _question_odd_labels(self, labels: list[str | None], counts: Counter[str]) -> None:
        codes = len(counts) > 2 and all(len(x) == 2 and x.isupper() for x in counts)
        if codes and "NA" in self.cells.gaps and (key := self._key("NA")) not in self.choices:
            raise self._question(
                self.cells.where({"NA"})[0],
                "which could be a code like the others, or a missing value",
                ("It is a level", {key: "NA"}),
                ("It is missing", {key: "gap"}),
            )
        if any(map(str.isalnum, "".join(counts))):
            marks = [x for x in counts if not any(map(str.isalnum, x)) or GAP.fullmatch(x)]
            numbers = [x for x in counts if is_number(x)] * bool(suspect(counts))
            for label in [x for x in marks + numbers if x != "NA"][:1]:
                cause = "may mark a missing value" if label in marks else "is a number among words"
                remedies = [self._as_gap(label), ("It is a level", {self._key("role"): "factor"})]
                if label not in marks:
                    choice = {self._key("role"): "number", self._key("strays"): "gaps"}
                    remedies.append(("Keep the numbers, and treat the words as missing", choice))
                raise self._question(labels.index(label), f"which {cause}", *remedies)

    def _stray(self, places: list[int]) -> Unclear:
        at, cells = places[0], self.cells
        cell, key = as_text(cells.raw[at]), self._key("strays")
        cause = (
            "has another unit than the numbers around it" if is_number(cell) else "is not a number"
        )
        if heading := at == 0 and self.setting.wordy_start:
            cause += ". Is this a row of units, or a second row of names?"
        elif len(places) > 1:
            cause += f". The column has {len(places):,} such cells"
        one_kind = len({cells.raw[place] for place in places}) == 1 and not re.search(r"\d", cell)
        all_gaps = f"Treat {counted(len(places), 'such cell')} as missing", {key: "gaps"}
        remedies: list[Remedy] = [leave_out(self.numbers[at])]
        remedies.append(self._as_gap(cell) if one_kind else all_gaps)
        if heading:
            remedies[1:1] = [("It has the names", {"header": str(self.numbers[0])})]
        elif len(set(cells.raw)) <= min(MAX_LEVELS, len(cells.raw) / 2):
            remedies.append(("Read the column as a factor", {self._key("role"): "factor"}))
        return self._question(at, f"which {cause}", *remedies)

    def _as_gap(self, text: str) -> Remedy:
        return f"Treat {quoted(text)} as missing", {f"missing {text}": "true"}

    def _key(self, subject: str) -> str:
        return f"{subject} {self.column.index}"

    def _question(self, at: int, cause: str, *remedies: Remedy) -> Unclear:
        where = f"Row {self.numbers[at]} has {quoted(self.cells.raw[at])}"
        return Unclear(
            f"{where} in the column {quoted(self.column.name)}, {cause}{'.' * (cause[-1] != '?')}",
            *remedies,
            ("Leave out the column", {self._key("role"): "out"}),
        )


def _no_measurement(name: str, values: Floats) -> str:
    if (values % 1).any():
        return ""
    # Days as a spreadsheet counts them, digits such as 20240131, or seconds since 1970.
    spans = [(20_000, 60_000), (1900_00_00, 2100_00_00), (5e8, 5e12)]
    if _DATED.search(name) and any(a < values.min() and values.max() < b for a, b in spans):
        return "a date or a time"
    steps = np.diff(values)
    if (steps > 0).all() and _COUNTER.search(name) and np.median(steps) <= 3:
        return "a name or id"
    counts_rows = len(values) >= 30 and values[0] in (0, 1) and (steps == 1).all()
    return "an id: it numbers the rows" if counts_rows and not _TREND.search(name) else ""
