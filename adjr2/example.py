"""The data set that runs through the course."""

from typing import Any


def flats() -> dict[str, list[Any]]:
    """Twelve invented flats, as a fresh dict of columns that is yours to change.

    `flat` is a name, `rent` is in hundreds a month and `area` in square metres. `walk` is the
    minutes to the station, `door` the number on the door, and `district` a factor.

    Examples:
        >>> flats()["rent"][:3]
        [9, 12, 16]
    """
    return {
        "flat": list("ABCDEFGHIJKL"),
        "rent": [9, 12, 16, 10, 11, 17, 16, 19, 21, 17, 20, 24],
        "area": [40, 45, 50, 55, 60, 65, 75, 80, 85, 90, 95, 100],
        "walk": [11, 11, 2, 9, 16, 14, 9, 20, 17, 26, 18, 15],
        "door": [15, 10, 8, 15, 13, 22, 4, 2, 24, 12, 1, 22],
        "rooms": [1, 1, 1, 2, 2, 3, 4, 3, 4, 5, 4, 6],
        "district": [
            "north",
            "west",
            "west",
            "east",
            "north",
            "east",
            "west",
            "north",
            "east",
            "north",
            "east",
            "west",
        ],
    }
