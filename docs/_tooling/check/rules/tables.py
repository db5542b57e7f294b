"""Rules on a number that fills a cell of a table."""

from _tooling.check.claims import ProseNumber, Span
from _tooling.check.patterns import pattern
from _tooling.check.rules.notes import require_value
from _tooling.check.rules.rule import Outcome, Wrong, rule
from _tooling.page.numbers import NUMBER
from _tooling.page.parts import Passage
from _tooling.page.values import Written, slug

# The field of a Fit that each head stands for, in a table of coefficients.
_FIELD_OF_HEAD = {
    "coefficient": "coefficients",
    "estimate": "coefficients",
    "standard_error": "se",
    "std_error": "se",
    "se": "se",
    "t": "t",
}
# Fewer cells than this could agree with some column of the block by chance.
_ENOUGH_CELLS = 3

_NUMBER_CELL = pattern(rf"^[\s*$]* (?P<number> [-−–]? {NUMBER} %? ) [\s*$]* $", example=" −1.36 ")

_FIT = """\
from adjr2 import fit, flats

model = fit(flats(), response="rent", predictors=["area", "walk"])
errors = [2.09, -2.89, -0.87, 2.15]
print(model.n)
"""


@rule(
    ProseNumber,
    passes="| Flat | Rent |\n|---|---|\n| C | 16 |",
    fails="| Flat | Rent |\n|---|---|\n| C | 12 |",
    code=_FIT,
)
def named_cell(number: ProseNumber) -> Outcome | None:
    """A cell is the value with its row and its column, in the data, the output or a fit."""
    cell = number.span.cell
    if cell is None:
        return None
    names = [slug(f"{cell.row} {cell.column}")]
    field = _FIELD_OF_HEAD.get(slug(cell.column))
    if field and cell.row:
        names.append(slug(f"{field} {cell.row}", plain=True))
    for name in names:
        if name in number.example.named:
            require_value(number.written, number.example, name)
            return Outcome.CHECKED
    return None


@rule(
    ProseNumber,
    passes="| Error |\n|---|\n| 2.09 |\n| −2.89 |\n| −0.87 |\n| 2.15 |",
    fails="| Error |\n|---|\n| 2.09 |\n| −2.89 |\n| −0.87 |\n| 2.09 |",
    code=_FIT,
)
def column_of_the_block(number: ProseNumber) -> Outcome | None:
    """If the rest of its column is a list or an array of the block, a cell is the entry in it."""
    span = number.span
    rows = len(span.paragraph.table)
    if span.cell is None or rows < _ENOUGH_CELLS:
        return None
    entries = _entries_expected(span, number.example.computed.columns)
    if number.written.fits_any(entries):
        return Outcome.CHECKED
    if entries and rows - 1 >= _ENOUGH_CELLS:
        raise Wrong(f"is in a column that the block computes, which has {entries[0]:.8g} here")
    return None


def _entries_expected(cell: Span, columns: list[list[float]]) -> list[float]:
    """The entry at a cell's place in each of the columns that agrees with the rest of its own."""
    rows = cell.paragraph.table
    place = rows.index(cell.passage)
    column = cell.passage.said.count("|", 0, cell.start)
    other_cells = [_number_at(row, column) for row in rows if row is not cell.passage]
    entries = []
    for values in columns:
        if len(values) == len(rows) and _agree(other_cells, values[:place] + values[place + 1 :]):
            entries.append(values[place])
    return entries


def _number_at(row: Passage, column: int) -> Written | None:
    cells = row.said.split("|")
    found = _NUMBER_CELL.match(cells[column]) if column < len(cells) else None
    return Written(found["number"]) if found else None


def _agree(cells: list[Written | None], values: list[float]) -> bool:
    pairs = zip(cells, values, strict=True)
    return all(cell is not None and cell.fits(value) for cell, value in pairs)
