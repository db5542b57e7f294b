"""The five choices of each published problem whose answer is a number.

A stored paper holds the choice that was picked, so these must never change, although the slips and
routes that they were drawn from may. `make choices` adds those of new problems.
"""

import json
from functools import cache
from pathlib import Path

FILE = Path(__file__).with_name("published-choices.json")


@cache
def choices() -> dict[str, list[str]]:
    found: dict[str, list[str]] = json.loads(FILE.read_text(encoding="utf-8"))
    return found


def add(new: dict[str, list[str]]) -> None:
    """One problem a line, so that a change shows which it touches."""
    lines = [
        f"{json.dumps(name)}: {json.dumps(labels, ensure_ascii=False)}"
        for name, labels in (choices() | new).items()
    ]
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
