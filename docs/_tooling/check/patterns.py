"""The one way in which the check writes a regular expression."""

import re


def pattern(source: str, *, example: str, match_case: bool = False) -> re.Pattern[str]:
    """Compiles a verbose pattern, which must find something in its example."""
    flags = re.VERBOSE if match_case else re.VERBOSE | re.IGNORECASE
    compiled = re.compile(source, flags)
    if not compiled.search(example):
        raise ValueError(f"this pattern does not match its example, {example!r}:\n{source}")
    return compiled
