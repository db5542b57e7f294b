"""Columns that label the rows and measure nothing. The order of the rows plays no part."""

import re

import numpy as np

from _tooling.apps.your_data.reading.cells import Floats

# ID, "ID number", user_id, CustomerID, "zip code".
_ALWAYS = re.compile(
    r"(?i:(^|[\W_])(id|uuid|identifier|zip.?code|post(al)?.?code)([\W_]|$)"
    r"|^(zip|phone|phone.number|subject|participant|respondent)$)"
    r"|[a-z]I[Dd]$"
)
# Patient, "order no.", "store code", StudentNo, userid. These can also name a count or a kind.
_IF_UNIQUE = re.compile(
    r"(?i)^(#|s/n|serial|index|idx|rows?|row.?names?|obs\w*|case|patient|student|customer|person"
    r"|record|sample|item|house|flat|account|invoice|unnamed: 0|ssn|mrn|seqn)$"
    r"|(^|[\W_])(no|nr|num|number|code|key|ref|#)\.?$"
    r"|(?-i:[a-z](No|Nr|Num|Number|Code|Key)$)"
    r"|^(?!\w*(aid|acid|bid|lipid|solid|liquid|fluid|oid)$)\w+id$"
)
# What may well run 1, 2, 3 and still be a measurement.
_MAY_COUNT_UP = re.compile(
    r"(?i)^[txyz]\d?$|time|trend|period|year|quarter|month|week|day|hour|minute|age|rank|dose"
    r"|height|weight|length|size|temp"
)
_FEWEST_TO_TELL = 10  # A shorter run of consecutive numbers may well be chance.


def named_like_an_identifier(name: str) -> bool:
    return bool(_ALWAYS.search(name))


def numbers_the_rows(name: str, values: Floats, unnamed_and_first: bool) -> bool:
    if (values % 1).any():
        return False
    if named_like_an_identifier(name):
        return True
    different = len(np.unique(values))
    if different < 0.9 * len(values):  # A few rows may have been entered twice.
        return False
    if unnamed_and_first or _IF_UNIQUE.search(name):
        return True
    consecutive = np.ptp(values) + 1 <= 1.1 * different
    return bool(consecutive) and different >= _FEWEST_TO_TELL and not _MAY_COUNT_UP.search(name)
