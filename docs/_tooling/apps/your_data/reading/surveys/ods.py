"""Surveys the sheets of an .ods workbook. A cell has no address there, so all must be counted."""

import zipfile

from _tooling.apps.your_data.reading.surveys import Merge, Survey, address, pieces

CONTENT = "content.xml"
_SHEET_ROWS = 2**20  # No spreadsheet has more.


class _Walk:
    """Follows the XML through its sheets, rows and cells. Rows and columns count from 0."""

    def __init__(self) -> None:
        self.surveys: dict[str, Survey] = {}
        self.survey = Survey()
        self.rows = range(0)  # Those of the current element, since equal rows are written once.
        self.column = 0

    def start(self, element: str, attributes: dict[str, str]) -> None:
        if element in ("table:table-cell", "table:covered-table-cell"):
            self._cell(attributes)
        elif element == "table:table-row":
            self._row(attributes)
        elif element == "table:table":
            self.survey = Survey()
            self.surveys[attributes.get("table:name", "")] = self.survey
            self.rows = range(0)

    def _row(self, attributes: dict[str, str]) -> None:
        repeats = int(attributes.get("table:number-rows-repeated", 1))
        self.rows = range(self.rows.stop, self.rows.stop + repeats)
        self.column = 0
        if attributes.get("table:visibility", "visible") != "visible":
            last = min(self.rows.stop, _SHEET_ROWS)
            self.survey.hidden_rows.extend(range(self.rows.start + 1, last + 1))

    def _cell(self, attributes: dict[str, str]) -> None:
        top = self.rows.start
        left = self.column
        self.column += int(attributes.get("table:number-columns-repeated", 1))
        if "office:value-type" in attributes:
            self.survey.height = self.rows.stop
            self.survey.width = max(self.survey.width, self.column)
        elif "table:formula" in attributes:
            self.survey.unsaved_formulas.append(address(top, left))
        bottom = top + int(attributes.get("table:number-rows-spanned", 1)) - 1
        right = left + int(attributes.get("table:number-columns-spanned", 1)) - 1
        if bottom > top or right > left:
            self.survey.merges.append(Merge(top, left, bottom, right))


def survey_all(archive: zipfile.ZipFile) -> dict[str, Survey]:
    from xml.parsers import expat  # It is downloaded with calamine.

    walk = _Walk()
    parser = expat.ParserCreate()
    parser.StartElementHandler = walk.start
    for piece in pieces(archive, CONTENT):
        parser.Parse(piece)
    return walk.surveys
