"""What is on record of each published problem. `make choices` adds new problems to both files.

People link to problems, and a stored paper holds the choice that was picked, so neither file's
entries may ever change.

- published-choices.json has the five choices of each exam question whose answer is a number. The
  build offers these, although the slips and routes that they were drawn from may have changed.
- published-problems.json has every problem's figures, exam key and choices. A test holds each
  problem to them.
"""

import json
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypedDict

CHOICES_FILE = Path(__file__).with_name("published-choices.json")
RECORDS_FILE = Path(__file__).with_name("published-problems.json")

_FIGURE = re.compile(r"[-−]?\d+(?:\.\d+)?")  # As in 28 or −0.75.


class Record(TypedDict):
    figures: str  # Every number in the problem's text, in order. The words are free to change.
    key: str
    choices: list[str]


def record(text: str, key: str, choices: list[str]) -> Record:
    """The record of a problem with this text, and this key and these choices in an exam."""
    return Record(figures=" ".join(_FIGURE.findall(text)), key=key, choices=choices)


def choices() -> dict[str, list[str]]:
    return _entries(CHOICES_FILE)


def records() -> dict[str, Record]:
    return _entries(RECORDS_FILE)


def add(path: Path, entries: Mapping[str, object]) -> int:
    """Add to a file those entries that it lacks, and return how many they were."""
    old = _entries(path)
    new = {name: entry for name, entry in entries.items() if name not in old}
    # One problem a line, so that a change shows which it touches.
    lines = [
        f"{json.dumps(name)}: {json.dumps(entry, ensure_ascii=False)}"
        for name, entry in (old | new).items()
    ]
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    _entries.cache_clear()
    return len(new)


@cache
def _entries(path: Path) -> dict[str, Any]:
    entries: dict[str, Any] = json.loads(path.read_text(encoding="utf-8"))
    return entries
