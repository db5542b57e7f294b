"""Numbers such as −999, which surveys and instruments write for a missing value.

A number is suspected if it is written like such a code, and also lies apart from the other values.
"""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from _tooling.apps.your_data.reading.cells import Floats
from _tooling.apps.your_data.reading.grid import as_text

_DIGITS_OF_A_CODE = re.compile(
    r"""
      9 [789]                      # 97, 98, 99
    | 9{2,} \d? (?: \. \d+ )?      # 999, 996, 999.25
    | 7{2,} | 8{2,}                # 77, 888
    | 3276[78] | 65535             # The ends of a 16-bit integer
    """,
    re.VERBOSE,
)
_ONE_DIGIT_CODES = {-9, -8, -7, -6, -5, -4, -3, -2, -1, 7, 8, 9}
_COMMONEST_NEGATIVE_CODES = (-1, -9)
_MOST_CODES = 4  # At one end of a column, as with 96, 97, 98 and 99.

# How far a longer code must lie from the nearest other value, as a multiple of the others' range.
_RANGES_IF_REPEATED = 0.4  # An extreme value that repeats is already suspicious.
_RANGES_IF_ALONE = 1
_RANGES_IN_A_SMALL_SAMPLE = 2  # The range of a few values understates their spread.
_SMALL_SAMPLE = 10

# How far a code of one digit must lie from the nearest other value. On a scale from 1 to 5, a 7
# is at a distance of 2 and skips one point, and a 9 is at a distance of 4 and skips three.
_ONE_POINT_SKIPPED = 2
_THREE_POINTS_SKIPPED = 4
_MANY_VALUES = 5  # Beside so many different values from 0 up, a repeated −1 is out of place.


def suspected_codes(values: Floats) -> list[float]:
    """Return the lowest values, or else the highest, if they may be codes."""
    lowest = _codes_at_one_end(values, np.min)
    if lowest:
        return lowest
    return _codes_at_one_end(values, np.max)


def _codes_at_one_end(values: Floats, extreme: Callable[[Floats], Any]) -> list[float]:
    """Set aside one extreme value after another, until those set aside lie apart from the rest."""
    codes: list[float] = []
    rest = values
    while len(codes) < _MOST_CODES:
        code = float(extreme(rest))
        if not _is_written_like_a_code(code):
            break
        codes.append(code)
        rest = rest[rest != code]
        if len(rest) == 0:
            break
        rows_set_aside = len(values) - len(rest)
        if _lies_apart(code, rest, repeated=rows_set_aside > 1):
            return codes
    return []


def _is_written_like_a_code(value: float) -> bool:
    return value in _ONE_DIGIT_CODES or bool(_DIGITS_OF_A_CODE.fullmatch(as_text(abs(value))))


def _lies_apart(code: float, rest: Floats, repeated: bool) -> bool:
    """Say whether the code is too far from the `rest` to be one of them.

    It is `repeated` if more than one row holds it, or a code beyond it.
    """
    distance = float(abs(rest - code).min())
    if code in _ONE_DIGIT_CODES:
        return _digit_lies_apart(code, np.unique(rest), distance, repeated)
    is_the_only_negative = code < 0 and rest.min() >= 0
    if is_the_only_negative:
        return True
    range_of_rest = float(np.ptp(rest))
    if len(rest) < _SMALL_SAMPLE:
        return distance > _RANGES_IN_A_SMALL_SAMPLE * range_of_rest
    if repeated:
        return distance > _RANGES_IF_REPEATED * range_of_rest
    return distance >= _RANGES_IF_ALONE * range_of_rest


def _digit_lies_apart(code: float, others: Floats, distance: float, repeated: bool) -> bool:
    """Judge a code of one digit against the `others`, which are the different values, sorted.

    This takes more evidence, since such a value is often real: cars have 4, 6 or 8 cylinders, a
    scale may run −1, 0, 1, and a temperature may dip to −3.
    """
    if len(others) < 2:
        return False
    if code > 0:
        needed = _ONE_POINT_SKIPPED if repeated else _THREE_POINTS_SKIPPED
        return _is_a_scale(others, code) and distance >= needed
    if others[0] < 0:
        return False  # Negative values are ordinary in this column.
    if repeated:
        return distance >= _ONE_POINT_SKIPPED or len(others) >= _MANY_VALUES
    return code in _COMMONEST_NEGATIVE_CODES and distance >= _ONE_POINT_SKIPPED


def _is_a_scale(points: Floats, code: float) -> bool:
    """Say whether the points run 1, 2, 3 and so on, as the answers to a survey do."""
    # What starts at 0 is often a count, which may well jump to 7 or 8. Only a 9 is suspect there.
    starts = (0, 1) if code == 9 else (1,)
    return points[0] in starts and bool((np.diff(points) == 1).all())
