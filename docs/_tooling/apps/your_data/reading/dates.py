"""Dates that were saved as numbers. Those written as text are known by `adjr2.labels`."""

import re

import numpy as np

from _tooling.apps.your_data.reading.cells import Floats, all_whole

_NAMES_A_DATE = re.compile(
    r"""
      (?: ^ | [\W_] ) (?: date | datum | fecha | timestamp ) (?: [\W_] | $ )    # sale_date
    | ^ day $
    | (?-i: [a-z] Date $ )                                                      # SaleDate
    """,
    re.IGNORECASE | re.VERBOSE,
)
_RANGES_OF_DATES = [
    (20_000, 60_000),  # Days, as a spreadsheet counts them.
    (1900_00_00, 2100_00_00),  # Digits such as 20240131.
    (5e8, 5e12),  # Seconds or milliseconds since 1970.
]
# The years 2000 to 2039, as a spreadsheet counts their days.
_FIRST_RECENT_DAY = 36_526
_LAST_RECENT_DAY = 51_136


def are_dates(name: str, values: Floats) -> bool:
    """Say whether both the column's name and its values are those of dates."""
    if not _NAMES_A_DATE.search(name) or not all_whole(values):
        return False
    return any(low < values.min() and values.max() < high for low, high in _RANGES_OF_DATES)


def could_be_dates(values: Floats) -> bool:
    """Say whether the values alone suggest dates. Salaries lie there too, but are often round."""
    if values.min() < _FIRST_RECENT_DAY or values.max() > _LAST_RECENT_DAY:
        return False
    share_round = float(np.mean(values % 10 == 0))
    return all_whole(values) and share_round < 0.5
