"""The table that is open, and the work done on it so far.

The page asks again after every choice. Its cells, its reading and its model are each kept until a
choice changes them, so that ticking a predictor does not read a large file again.
"""

import gc
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import adjr2
from _tooling.apps.your_data.model import Model
from _tooling.apps.your_data.reading import text
from _tooling.apps.your_data.reading.choices import Choices, about_reading
from _tooling.apps.your_data.reading.columns import Column
from _tooling.apps.your_data.reading.grid import Cell, Grid
from _tooling.apps.your_data.reading.layout import Layout, find_table
from _tooling.apps.your_data.reading.messages import Note, Unclear
from _tooling.apps.your_data.reading.table import Table, read_table
from _tooling.apps.your_data.reading.workbook import Workbook, is_workbook

# The choices that decide how a file is split into cells.
_ABOUT_THE_FILE = ("sheet", "separator", "quotes")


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
    """A file, pasted cells or the course's data, as `kind` says: "file", "pasted" or "course"."""

    def __init__(self, kind: str, path: str) -> None:
        self.kind = kind
        self.path = Path(path)
        self.workbook: Workbook | None = None
        # A cache cannot take a dict as its key, so the first two are given the choices as JSON.
        self._cached_grid = lru_cache(maxsize=1)(self._read_grid)
        self._cached_reading = lru_cache(maxsize=1)(self._read_table)
        self._cached_model = lru_cache(maxsize=1)(_model_for)

    def grid(self, choices: Choices) -> Grid:
        about_the_file = {key: choices[key] for key in _ABOUT_THE_FILE if key in choices}
        return self._cached_grid(json.dumps(about_the_file))

    def reading(self, choices: Choices) -> Reading:
        return self._cached_reading(json.dumps(about_reading(choices), sort_keys=True))

    def model(self, table: Table, choices: Choices) -> Model | None:
        """Return the model, or None until a column of numbers is chosen as the response."""
        ticked = tuple(column for column in table.columns if _is_ticked(column, choices))
        return self._cached_model(table, choices.get("response", ""), ticked)

    def _read_grid(self, choices_json: str) -> Grid:
        if self.kind == "course":
            return _course_grid()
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


def _course_grid() -> Grid:
    flats = adjr2.flats()
    rows: list[list[Cell]] = [list(flats)]
    for flat in zip(*flats.values(), strict=True):
        rows.append([str(value) for value in flat])
    return Grid(rows, notes=[Note("These flats are invented.")])


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """Looking for cycles among millions of new cells would take as long as reading them."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def _is_ticked(column: Column, choices: Choices) -> bool:
    own_choice = choices.get(f"in {column.index}")
    if own_choice is not None:
        return own_choice == "true"
    return "in all" in choices and not column.looks_like


def _model_for(table: Table, response_index: str, ticked: tuple[Column, ...]) -> Model | None:
    usable = {str(column.index): column for column in table.columns if column.role != "out"}
    response = usable.pop(response_index, None)
    if not response or response.role != "number":
        return None
    return Model(response, candidates=list(usable.values()), ticked=ticked)
