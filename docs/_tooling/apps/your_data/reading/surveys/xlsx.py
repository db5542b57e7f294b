"""Surveys a sheet of an .xlsx workbook by searching its XML, which is far quicker than parsing."""

import re
import zipfile
from pathlib import PurePosixPath

from _tooling.apps.your_data.limits import MAX_CELLS
from _tooling.apps.your_data.reading.surveys import Survey, pieces

_WORKBOOK = "xl/workbook.xml"
_RELATIONS = "xl/_rels/workbook.xml.rels"
_LETTERS = 26

# The number in the address of a row or a cell: r="12" or r="AB12".
_ROW_OF_ADDRESS = re.compile(rb' r="[A-Z]*(\d+)"')
# The letters of a cell that has content, as in <c r="AB12" t="n"> but not <c r="AB12" s="1"/>.
_ANY_COLUMN = re.compile(rb' r="([A-Z]+)\d+"[^>/]*>')
_COLUMN_PAST_Z = re.compile(rb' r="([A-Z]{2,})\d+"[^>/]*>')
# The attributes in <row r="4" hidden="1">.
_HIDDEN_ROW = re.compile(rb'row( [^>]*hidden="(?:1|true)"[^>]*)>')
# The address in <c r="E3"><f>1+1</f><v/></c>.
_UNSAVED_FORMULA = re.compile(
    rb"""
    c\ r="(\w+)"
    (?! [^>]* t="str" ) [^>]* >                # With t="str", an empty value is the empty text.
    <f (?: [^>]* /> | [^>]* > [^<]* </f> )     # The formula
    (?: <v\ ?/> | <v></v> )? </c>              # An empty value, or none
    """,
    re.VERBOSE,
)


def parts_of_sheets(archive: zipfile.ZipFile) -> dict[str, str]:
    """Return, for each sheet's name, the part of the archive that holds it."""
    links = _attributes(archive, _RELATIONS, "Relationship")
    targets = {link["Id"]: link["Target"] for link in links}
    parts = {}
    for sheet in _attributes(archive, _WORKBOOK, "sheet"):
        # The attribute r:id, whose prefix the parser spells out as {a namespace}.
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        if link in targets:  # A hidden sheet of macros may have no part.
            path = PurePosixPath("/xl", targets[link])  # The target may be absolute or relative.
            parts[sheet["name"]] = str(path).removeprefix("/")
    return parts


def _attributes(archive: zipfile.ZipFile, part: str, element_name: str) -> list[dict[str, str]]:
    """Return the attributes of each element of this name, in any namespace."""
    from xml.etree import ElementTree  # It is downloaded with calamine.

    root = ElementTree.fromstring(b"".join(pieces(archive, part)))
    return [element.attrib for element in root.iterfind(".//{*}" + element_name)]


def survey(archive: zipfile.ZipFile, part: str) -> Survey:
    xml = bytearray()
    for piece in pieces(archive, part):
        xml += piece
    height = _last_filled_row(xml)
    return Survey(
        height=height,
        width=_width(xml, height),
        hidden_rows=_hidden_rows(xml),
        unsaved_formulas=_unsaved_formulas(xml),
    )


def _hidden_rows(xml: bytearray) -> list[int]:
    if b'hidden="1"' not in xml and b'hidden="true"' not in xml:
        return []  # This search is far quicker than the pattern's.
    addresses = map(_ROW_OF_ADDRESS.search, _HIDDEN_ROW.findall(xml))
    return [int(address[1]) for address in addresses if address]


def _unsaved_formulas(xml: bytearray) -> list[str]:
    if b"</f>" not in xml:
        return []
    return [address.decode() for address in _UNSAVED_FORMULA.findall(xml)]


def _last_filled_row(xml: bytearray) -> int:
    """Find the row of the last value, since the size that a sheet states may be wrong."""
    end_of_cells = xml.rfind(b"sheetData>")
    last_value = xml.rfind(b"v>", 0, end_of_cells)
    last_inline_text = xml.rfind(b"is>", 0, end_of_cells)
    last_address = xml.rfind(b' r="', 0, max(last_value, last_inline_text, 0))
    address = _ROW_OF_ADDRESS.match(xml, last_address)
    return int(address[1]) if address else 0


def _width(xml: bytearray, height: int) -> int:
    """Find the last column with content. If A to Z are within the limit, they count as filled."""
    if height * _LETTERS <= MAX_CELLS:
        columns = set(_COLUMN_PAST_Z.findall(xml))  # Passing over A to Z is much quicker.
        return max(map(_column_number, columns), default=_LETTERS)
    columns = set(_ANY_COLUMN.findall(xml))
    return max(map(_column_number, columns), default=1)


def _column_number(letters: bytes) -> int:
    """Return 1 for A, and 27 for AA."""
    number = 0
    for letter in letters:
        number = _LETTERS * number + letter - ord("A") + 1
    return number
