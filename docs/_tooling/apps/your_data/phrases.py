"""Small pieces of English for the page's messages: lists, counts, and rows and columns by name."""

from collections.abc import Iterable, Sequence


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
