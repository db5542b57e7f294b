"""Small pieces of English for the page's messages: lists, counts, and rows and columns by name."""

import re
from collections.abc import Iterable, Sequence

_MOST_WORDS_UNQUOTED = 4
_PUNCTUATION = re.compile(r"[,;?!]|\.$")  # That of a sentence. The stop in Solar.R is none.


def shortened(text: str, most: int = 40) -> str:
    """Return the text, cut to `most` characters with an ellipsis if it is longer."""
    return text if len(text) <= most else f"{text[: most - 1]}…"


def listed(items: Iterable[object], most: int = 200) -> str:
    """Return "a, b and c", or "a, b and 7 more" if two or more items are past the first `most`."""
    words = [str(item) for item in items]
    if len(words) > most + 1:
        words[most:] = [f"{len(words) - most:,} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} and {words[-1]}"


def counted(count: int, noun: str) -> str:
    """Return "1 row" or "1,200 rows"."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def rows_named(numbers: Sequence[int]) -> str:
    """Return "row 4", "rows 4 to 9" or "rows 4, 6 and 9", for numbers that are in order."""
    if len(numbers) == 1:
        return f"row {numbers[0]}"
    consecutive = numbers[-1] - numbers[0] == len(numbers) - 1
    if consecutive and len(numbers) > 2:
        return f"rows {numbers[0]} to {numbers[-1]}"
    return f"rows {listed(numbers, most=5)}"


def column_letters(index: int) -> str:
    """Return a spreadsheet's name for a column: 0 is A, and 26 is AA."""
    earlier, last = divmod(index, 26)
    start = column_letters(earlier - 1) if earlier else ""
    return start + chr(ord("A") + last)


def every_row_named(numbers: Sequence[int], most: int) -> str:
    """Return "rows 2, 6 to 9 and 11", with "and 70 more" after the first `most` of those runs."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    items = []
    for run in runs[:most]:
        if len(run) > 2:
            items.append(f"{run[0]} to {run[-1]}")
        else:
            items += map(str, run)
    unnamed = sum(map(len, runs[most:]))
    if unnamed:
        items.append(f"{unnamed:,} more")
    noun = "row" if len(numbers) == 1 else "rows"
    return f"{noun} {listed(items, most=len(items))}"


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, this leaves the rest of the text as it is."""
    return text[:1].upper() + text[1:]


def in_a_sentence(name: str) -> str:
    """Return a name in quotation marks, if a reader could not otherwise see where it ends."""
    if len(name.split()) > _MOST_WORDS_UNQUOTED or _PUNCTUATION.search(name):
        return f"“{name}”"
    return name
