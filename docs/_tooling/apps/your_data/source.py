"""The table that is open, and the work done on it so far.

The page asks again after every choice. Its cells, its reading, its model and its evidence are each
kept until a choice changes them, so that ticking a predictor does not read a large file again.
"""

import gc
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import adjr2
from _tooling.apps.your_data.decision import Decision, chosen_focus, questions
from _tooling.apps.your_data.model import Model, specification
from _tooling.apps.your_data.reading import text
from _tooling.apps.your_data.reading.choices import Choices, about_reading
from _tooling.apps.your_data.reading.grid import Cell, Grid
from _tooling.apps.your_data.reading.layout import Layout, find_table
from _tooling.apps.your_data.reading.messages import Note, Unclear
from _tooling.apps.your_data.reading.table import Table, read_table
from _tooling.apps.your_data.reading.workbook import Workbook, is_workbook

# The choices that decide how a file is split into cells.
_ABOUT_THE_FILE = ("sheet", "separator", "quotes")
_PENGUINS_CREDIT = (
    "These are the Palmer penguins whose records are complete. Kristen Gorman and the Palmer "
    "Station LTER collected them, and Horst, Hill and Gorman published them under CC0."
)


@dataclass
class Reading:
    """As far as the reading got: to a table, or else to a question."""

    grid: Grid | None = None
    layout: Layout | None = None
    table: Table | None = None
    question: Unclear | None = None

    def table_or_question(self) -> Table:
        """Return the table, or raise the question that stopped its reading."""
        if self.question:
            raise self.question
        assert self.table
        return self.table


class Source:
    """A table of some `kind`: "file", "pasted", "course" (the flats) or "penguins"."""

    def __init__(self, kind: str, path: str) -> None:
        self.kind = kind
        self.path = Path(path)
        self.workbook: Workbook | None = None
        # A cache cannot take a dict as its key, so the first two are given the choices as JSON.
        self._cached_grid = lru_cache(maxsize=1)(self._read_grid)
        self._cached_reading = lru_cache(maxsize=1)(self._read_table)
        self._cached_model = lru_cache(maxsize=1)(Model)
        self._cached_decision = lru_cache(maxsize=1)(Decision)

    def grid(self, choices: Choices) -> Grid:
        about_the_file = {key: choices[key] for key in _ABOUT_THE_FILE if key in choices}
        return self._cached_grid(json.dumps(about_the_file))

    def reading(self, choices: Choices) -> Reading:
        return self._cached_reading(json.dumps(about_reading(choices), sort_keys=True))

    def model(self, table: Table, choices: Choices) -> Model | None:
        """Return the model, or None until a column of numbers is chosen as the response."""
        specified = specification(table, choices)
        if not specified:
            return None
        return self._cached_model(specified)

    def decision(self, model: Model, choices: Choices) -> Decision | None:
        """Return what the reader is asking about, or None if no term can be tested."""
        focus = chosen_focus(model, choices)
        if focus is None:
            return None
        return self._cached_decision(model, questions(model, choices)[focus])

    def _read_grid(self, choices_json: str) -> Grid:
        if self.kind == "course":
            return _grid_of_an_example(adjr2.flats(), "These flats are invented.")
        if self.kind == "penguins":
            return _grid_of_an_example(adjr2.penguins(), _PENGUINS_CREDIT)
        choices = json.loads(choices_json)
        contents = self.path.read_bytes()
        if self.kind == "pasted":
            return text.read_text(contents.decode(), choices)
        if not is_workbook(contents):
            return text.read_file(contents, choices)
        if not self.workbook:
            self.workbook = Workbook(self.path)
        return self.workbook.grid(choices.get("sheet", ""))

    def _read_table(self, choices_json: str) -> Reading:
        choices = json.loads(choices_json)
        reading = Reading()
        try:
            with _no_garbage_collection():
                reading.grid = self.grid(choices)
                reading.layout = find_table(reading.grid, choices)
                reading.table = read_table(reading.grid, reading.layout, choices)
        except Unclear as question:
            reading.question = question
        return reading


@lru_cache(maxsize=1)
def open_source(kind: str, path: str) -> Source:
    """Return the same `Source` for as long as the page asks about the same path."""
    return Source(kind, path)


def _grid_of_an_example(columns: Mapping[str, Any], credit: str) -> Grid:
    rows: list[list[Cell]] = [list(columns)]
    for observation in zip(*columns.values(), strict=True):
        rows.append([str(value) for value in observation])
    return Grid(rows, notes=[Note(credit)])


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """Looking for cycles among millions of new cells would take as long as reading them."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
