"""Tells labels, which make a factor, from numbers, dates and gaps that arrived as text."""

import re
from decimal import Decimal
from numbers import Real
from typing import Any

# Generous on purpose: "3,5", "$1 200", "(4.5)", "12%" and "<0.1" are all numbers gone astray.
_NUMBER = r"[-+−–(<>$€£¥\s]*[.,]?\d[\d.,'’\s]*(?:[eE][-+−]?\d+)?[%)$€£¥\s]*"
_DATE_OR_TIME = r"\s*(\d{1,4}[-/ ](\d\d?|[A-Za-z]{3})[-/ ]\d{2,4}\b|\d{4}-\d\d-\d\d|\d\d?:\d\d)"
_GAPS = {"na", "n/a", "#n/a", "nan", "null", "?", "."}


def require_labels(name: str, cells: list[Any]) -> None:
    """Refuse a column that is not plainly one of labels. None marks a missing cell."""
    for position, cell in enumerate(cells):
        if not isinstance(cell, str | Real | Decimal | None):
            raise ValueError(
                f"column {name!r} has {cell!r} at position {position}: not a number or a label"
            )
    distinct = [cell for cell in dict.fromkeys(cells) if cell is not None]
    texts = [cell for cell in distinct if isinstance(cell, str)]
    labels = [text for text in texts if not re.fullmatch(_NUMBER, text)]
    units = {re.sub(f"^{_NUMBER}(?=[^\\W\\d]|°)", "", text).strip() for text in texts}

    if len(labels) < len(distinct) or len(units) == 1 < len({text.strip() for text in texts}):
        culprit = (labels or [text for text in texts if "," in text] or texts)[0]
        problem, remedy = "holds numbers as text", "Convert it to numbers, with None for a gap"
    elif dates := [text for text in texts if re.match(_DATE_OR_TIME, text)]:
        culprit, problem, remedy = dates[0], "holds dates or times", "Convert it to numbers"
    elif gaps := [text for text in texts if text.strip().lower() in _GAPS]:
        culprit, problem, remedy = gaps[0], "may mark gaps with text", "Put None for a gap"
    else:
        return
    raise ValueError(
        f"column {name!r} {problem}: see {culprit!r} at position {cells.index(culprit)}. {remedy}; "
        "or, if these are all categories, give the column a categorical type"
    )
