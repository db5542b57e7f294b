"""The answer, ready to paste. A document shows each name as it is, and a spreadsheet runs none."""

import json
import re

from _tooling.apps.your_data import answer
from _tooling.apps.your_data.model import Model
from _tooling.common.markup import Html, joined, tag
from adjr2.labels import looks_like_date

_FORMULA_STARTS = ("=", "+", "-", "@")
_WORD = re.compile(r"[^\W\d_]")
_NUMBER_WITH_LETTERS = re.compile(r"(?i)[\d.,]+(e[-+]?\d+| ?[ap]m)")  # 1e5, or 3 PM.
_WORD_JOINER = "\u2060"  # It has no width, and no formula starts with it.


def for_spreadsheet(text: str) -> str:
    """For plain text. After an apostrophe, nothing is taken for a formula, a number or a date."""
    converts = (
        not _WORD.search(text) or _NUMBER_WITH_LETTERS.fullmatch(text) or looks_like_date(text)
    )
    if converts or text.startswith((*_FORMULA_STARTS, "'", '"')):
        return f"'{text}"
    return text


def _name_cell(name: str) -> Html:
    """Excel, LibreOffice and Google Sheets each have their own way to mark a cell as text."""
    shown = _WORD_JOINER + name if name.startswith(_FORMULA_STARTS) else name
    return tag(
        "td",
        shown,
        style="mso-number-format:'\\@'",
        sdnum="1033;0;@",
        data_sheets_value=json.dumps({"1": 2, "2": shown}),
    )


def to_copy(model: Model) -> dict[str, str]:
    """The table and the sentence, by clipboard type: HTML for a document, and tabs for the rest."""
    heads = ["Predictor", "df", *answer.HEADS, "Adding it"]
    html_rows = [tag("tr", [tag("th", head) for head in heads])]
    lines = ["\t".join(heads)]
    for column in model.candidates:
        c = model.comparisons.get(column.name)
        if not c:
            continue
        numbers = [text.replace("−", "-") for text in answer.numbers(c)]
        cells = [str(c.q), *numbers, answer.verdict(model, column)]
        html_rows.append(tag("tr", _name_cell(column.name), [tag("td", cell) for cell in cells]))
        lines.append("\t".join([for_spreadsheet(column.name), *cells]))
    words = answer.sentence(model)
    return {
        "text/html": joined(tag("table", html_rows), tag("p", words)),
        "text/plain": "\n".join([*lines, "", words]),
    }
