"""The report, ready to paste. A document shows each name as it is, and a spreadsheet runs none."""

from _tooling.apps.your_data.export import spreadsheet
from _tooling.apps.your_data.sections.report import Report
from _tooling.apps.your_data.sections.tables import Figures
from _tooling.common.numbers import with_hyphens
from _tooling.common.templates import render


def to_copy(report: Report) -> dict[str, str]:
    """Return the tables and the paragraph, by clipboard type."""
    html = render(
        "apps/your_data/templates/clipboard.html",
        report=report,
        guarded=spreadsheet.guarded_invisibly,
        with_hyphens=with_hyphens,  # A spreadsheet takes only a hyphen for a minus sign.
    )
    pieces = [*map(_with_tabs, report.tables), report.paragraph]
    return {"text/html": html, "text/plain": "\n\n".join(pieces)}


def _with_tabs(table: Figures) -> str:
    rows = [table.heads]
    if table.spanners:
        above = [""]
        for spanner in table.spanners:
            above += [spanner.text] + [""] * (spanner.columns - 1)
        rows.insert(0, above)
    for row in table.rows:
        rows.append([spreadsheet.guarded(row.name), *map(with_hyphens, row.cells)])
    return "\n".join([table.title, *("\t".join(row) for row in rows), table.note])
