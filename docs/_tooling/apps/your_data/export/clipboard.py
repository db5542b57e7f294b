"""The answer, ready to paste. A document shows each name as it is, and a spreadsheet runs none."""

from dataclasses import dataclass

from _tooling.apps.your_data import wording
from _tooling.apps.your_data.export import spreadsheet
from _tooling.apps.your_data.model import Model
from _tooling.common.numbers import with_hyphens
from _tooling.common.templates import render

_HEADS = ["Predictor", "df", *wording.STATISTICS, "Adding it"]


@dataclass(frozen=True)
class Row:
    name: str
    cells: list[str]  # Those after the name.

    @property
    def name_in_html(self) -> str:
        return spreadsheet.guarded_invisibly(self.name)


def to_copy(model: Model) -> dict[str, str]:
    """Return the table and the sentence, by clipboard type."""
    rows = _rows(model)
    sentence = wording.sentence(model)
    html = render(
        "apps/your_data/templates/clipboard.html", heads=_HEADS, rows=rows, sentence=sentence
    )
    return {"text/html": html, "text/plain": _with_tabs(rows, sentence)}


def _rows(model: Model) -> list[Row]:
    rows = []
    for column in model.candidates:
        comparison = model.comparisons.get(column.name)
        if not comparison:
            continue
        # A spreadsheet takes only a hyphen for a minus sign.
        statistics = [with_hyphens(text) for text in wording.statistics(comparison)]
        effect = wording.effect_of_adding(column, model)
        rows.append(Row(column.name, [str(comparison.q), *statistics, effect]))
    return rows


def _with_tabs(rows: list[Row], sentence: str) -> str:
    lines = ["\t".join(_HEADS)]
    for row in rows:
        lines.append("\t".join([spreadsheet.guarded(row.name), *row.cells]))
    return "\n".join([*lines, "", sentence])
