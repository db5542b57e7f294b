"""Columns that label the rows and measure nothing. The order of the rows plays no part."""

import re

import numpy as np

from _tooling.apps.your_data.reading.cells import Cells, Floats, all_whole

_NAMES_AN_IDENTIFIER = re.compile(
    r"""
      (?: ^ | [\W_] )
      (?: id | uuid | identifier | zip.?code | post(?:al)?.?code )      # "ID number", user_id
      (?: [\W_] | $ )
    | ^ (?: zip | phone | phone.number | subject | participant | respondent ) $
    | (?-i: [a-z] I[Dd] $ )                                             # CustomerID
    """,
    re.IGNORECASE | re.VERBOSE,
)
# These can also name a count or a kind, so they mean an identifier only if no value repeats.
_MAY_NAME_AN_IDENTIFIER = re.compile(
    r"""
      ^ (?: \# | s/n | serial | index | idx | rows? | row.?names? | obs\w* | case | patient
          | student | customer | person | record | sample | item | house | flat | account
          | invoice | unnamed:\ 0 | ssn | mrn | seqn ) $
    | (?: ^ | [\W_] ) (?: no | nr | num | number | code | key | ref | \# ) \.? $    # "order no."
    | (?-i: [a-z] (?: No | Nr | Num | Number | Code | Key ) $ )                     # StudentNo
    | ^ (?! \w* (?: aid | acid | bid | lipid | solid | liquid | fluid | oid ) $ )
      \w+ id $                                                          # userid, but not paid
    """,
    re.IGNORECASE | re.VERBOSE,
)
# What may well run 1, 2, 3 and still be a measurement.
_MAY_COUNT_UP = re.compile(
    r"""
      ^ [txyz] \d? $
    | time | trend | period | year | quarter | month | week | day | hour | minute
    | age | rank | dose | height | weight | length | size | temp
    """,
    re.IGNORECASE | re.VERBOSE,
)
_LEAST_SHARE_DIFFERENT = 0.9  # A few rows may have been entered twice.
_MOST_NUMBERS_PER_ROW = 1.1  # And a few may have been deleted, which leaves holes in the run.
_SHORTEST_RUN = 10  # A shorter run of consecutive numbers may well be chance.


def may_be_an_identifier(name: str, cells: Cells) -> bool:
    """Say whether the name is that of an identifier, and the cells are not decimal numbers."""
    if not _NAMES_AN_IDENTIFIER.search(name):
        return False
    if not cells.mostly_numbers:
        return True
    return not any(".0" in shape or ",0" in shape for shape in cells.shapes)


def numbers_the_rows(name: str, values: Floats, unnamed_and_first: bool) -> bool:
    """Say whether a column of numbers is an identifier, by its name and its values."""
    if not all_whole(values):
        return False
    if _NAMES_AN_IDENTIFIER.search(name):
        return True
    different = len(np.unique(values))
    if different < _LEAST_SHARE_DIFFERENT * len(values):
        return False
    if unnamed_and_first or _MAY_NAME_AN_IDENTIFIER.search(name):
        return True
    if different < _SHORTEST_RUN or _MAY_COUNT_UP.search(name):
        return False
    numbers_spanned = float(np.ptp(values)) + 1
    return numbers_spanned <= _MOST_NUMBERS_PER_ROW * different
