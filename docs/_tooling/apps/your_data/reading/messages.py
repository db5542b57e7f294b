"""What the reading of a table says to the reader: notes, questions, and the buttons with them."""

from typing import NamedTuple

from _tooling.apps.your_data.phrases import rows_named
from _tooling.apps.your_data.reading.choices import Choices, row_key


class Remedy(NamedTuple):
    """A button, and the choices that pressing it makes."""

    label: str
    choices: Choices


class Note(NamedTuple):
    """Something that was done to the table, with a button to undo it if that is possible."""

    words: str
    remedy: Remedy | None = None


class Unclear(Exception):
    """A question or a refusal. The reader gets its cause, and any remedies as buttons."""

    def __init__(self, message: str, *remedies: Remedy) -> None:
        super().__init__(message)
        self.remedies = remedies


def leave_out(*numbers: int) -> Remedy:
    """Return a button that skips the rows with these numbers."""
    choices = {row_key(number): "skip" for number in numbers}
    return Remedy(f"Leave out {rows_named(numbers)}", choices)


def keep(label: str, *numbers: int) -> Remedy:
    """Return a button that takes the rows with these numbers as observations."""
    return Remedy(label, {row_key(number): "keep" for number in numbers})


def start_at(label: str, number: int) -> Remedy:
    """Return a button that starts the table at this row."""
    return Remedy(label, {"first row": str(number)})


def end_at(label: str, number: int) -> Remedy:
    """Return a button that ends the table at this row."""
    return Remedy(label, {"last row": str(number)})
