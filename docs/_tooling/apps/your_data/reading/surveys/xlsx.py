"""Surveys a sheet of an .xlsx workbook by searching its XML, which is far quicker than parsing."""

import re
import zipfile
from pathlib import PurePosixPath

from _tooling.apps.your_data.limits import MAX_CELLS
from _tooling.apps.your_data.reading.surveys import Survey, pieces

_WORKBOOK = "xl/workbook.xml"
_RELATIONS = "xl/_rels/workbook.xml.rels"
_ROW_OF_ADDRESS = re.compile(rb' r="[A-Z]*(\d+)"')
# The letters of a cell that has content, as in <c r="AB12" t="n"> but not <c r="AB12" s="1"/>.
_ANY_COLUMN = re.compile(rb' r="([A-Z]+)\d+"[^>/]*>')
_COLUMN_PAST_Z = re.compile(rb' r="([A-Z]{2,})\d+"[^>/]*>')
_HIDDEN_ROW = re.compile(rb'row( [^>]*hidden="(?:1|true)"[^>]*)>')
# <c r="E3"><f>1+1</f><v/></c>. With t="str", an empty value is a result: the empty text.
_UNSAVED_FORMULA = re.compile(
    rb'c r="(\w+)"(?![^>]*t="str")[^>]*>'
    rb"<f(?:[^>]*/>|[^>]*>[^<]*</f>)"
    rb"(?:<v ?/>|<v></v>)?</c>"
)


def parts_of_sheets(archive: zipfile.ZipFile) -> dict[str, str]:
    """For each sheet's name, the part of the archive that holds it."""
    from xml.etree import ElementTree  # It is downloaded with calamine.

    def elements(part: str, name: str) -> list[dict[str, str]]:
        root = ElementTree.fromstring(b"".join(pieces(archive, part)))
        return [element.attrib for element in root.iterfind(f".//{{*}}{name}")]

    targets = {link["Id"]: link["Target"] for link in elements(_RELATIONS, "Relationship")}
    parts = {}
    for sheet in elements(_WORKBOOK, "sheet"):
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        if link in targets:  # A hidden sheet of macros may have no part.
            parts[sheet["name"]] = str(PurePosixPath("/xl", targets[link])).removeprefix("/")
    return parts


def survey(archive: zipfile.ZipFile, part: str) -> Survey:
    xml = bytearray()
    for piece in pieces(archive, part):
        xml += piece
    height = _last_filled_row(xml)
    found = Survey(height=height, width=_width(xml, height))
    if b'hidden="1"' in xml or b'hidden="true"' in xml:
        numbers = map(_ROW_OF_ADDRESS.search, _HIDDEN_ROW.findall(xml))
        found.hidden_rows = [int(number[1]) for number in numbers if number]
    if b"</f>" in xml:
        found.unsaved_formulas = [cell.decode() for cell in _UNSAVED_FORMULA.findall(xml)]
    return found


def _last_filled_row(xml: bytearray) -> int:
    """The size that a sheet states may be wrong either way, so its last value is looked for."""
    cells_end = xml.rfind(b"sheetData>")
    last_value = max(xml.rfind(b"v>", 0, cells_end), xml.rfind(b"is>", 0, cells_end), 0)
    found = _ROW_OF_ADDRESS.match(xml, xml.rfind(b' r="', 0, last_value))
    return int(found[1]) if found else 0


def _width(xml: bytearray, height: int) -> int:
    """Where A to Z are within the limit anyway, the search passes over their cells."""
    if height * 26 <= MAX_CELLS:
        return max(map(_column_count, set(_COLUMN_PAST_Z.findall(xml))), default=26)
    return max(map(_column_count, set(_ANY_COLUMN.findall(xml))), default=1)


def _column_count(letters: bytes) -> int:
    count = 0
    for letter in letters:
        count = 26 * count + letter - ord("A") + 1
    return count
