"""What the page calls. It sends the file and the reader's choices, and gets each part's HTML."""

import gc
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import adjr2
from _tooling.apps.your_data import answer, charts, clipboard, further, scripts
from _tooling.apps.your_data.controls import button, labelled_select
from _tooling.apps.your_data.excerpt import excerpt
from _tooling.apps.your_data.model import Model
from _tooling.apps.your_data.preview import preview
from _tooling.apps.your_data.reading import carry, text
from _tooling.apps.your_data.reading.choices import Choices, about_reading
from _tooling.apps.your_data.reading.columns import Column
from _tooling.apps.your_data.reading.grid import Grid, Note, Unclear
from _tooling.apps.your_data.reading.layout import Layout, find_table
from _tooling.apps.your_data.reading.table import Table, read_table
from _tooling.apps.your_data.reading.workbook import Workbook, is_workbook
from _tooling.common.markup import Html, joined, tag

_ABOUT_THE_FILE = ("sheet", "separator", "quotes")


@dataclass
class Reading:
    """As far as the reading got: to a table, or else to a question."""

    grid: Grid | None = None
    layout: Layout | None = None
    table: Table | None = None
    question: Unclear | None = None


class Source:
    """A file, pasted cells or the course's data, and the work done on it so far."""

    def __init__(self, kind: str, path: str) -> None:
        self.kind = kind
        self.path = Path(path)
        self.workbook: Workbook | None = None
        # Choices are passed as JSON, which a cache can compare.
        self._last_grid = lru_cache(1)(self._grid)
        self._last_reading = lru_cache(1)(self._reading)
        self._last_model = lru_cache(1)(_model)

    def grid(self, choices: Choices) -> Grid:
        return self._last_grid(json.dumps({x: choices[x] for x in _ABOUT_THE_FILE if x in choices}))

    def reading(self, choices: Choices) -> Reading:
        return self._last_reading(json.dumps(about_reading(choices), sort_keys=True))

    def model(self, table: Table, choices: Choices) -> Model | None:
        ticked = tuple(column for column in table.columns if _is_ticked(column, choices))
        return self._last_model(table, choices.get("response", ""), ticked)

    def _grid(self, about_the_file: str) -> Grid:
        choices = json.loads(about_the_file)
        if self.kind == "course":
            flats = adjr2.flats()
            rows = [flats, *zip(*flats.values(), strict=True)]
            invented = Note("These flats are invented.")
            return Grid([[*map(str, row)] for row in rows], notes=[invented])
        raw = self.path.read_bytes()
        if self.kind == "pasted":
            return text.read_text(raw.decode(), choices)
        if not is_workbook(raw):
            return text.read_file(raw, choices)
        self.workbook = self.workbook or Workbook(self.path)
        return self.workbook.grid(choices.get("sheet", ""))

    def _reading(self, about_the_table: str) -> Reading:
        choices = json.loads(about_the_table)
        reading = Reading()
        try:
            with _no_garbage_collection():
                reading.grid = self.grid(choices)
                reading.layout = find_table(reading.grid, choices)
                reading.table = read_table(reading.grid, reading.layout, choices)
        except Unclear as question:
            reading.question = question
        return reading


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """Looking for cycles among millions of new cells would take as long as reading them."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def _is_ticked(column: Column, choices: Choices) -> bool:
    if f"in {column.index}" in choices:
        return choices[f"in {column.index}"] == "true"
    return "in all" in choices and not column.looks_like


def _model(table: Table, response: str, ticked: tuple[Column, ...]) -> Model | None:
    usable = {str(column.index): column for column in table.columns if column.role != "out"}
    outcome = usable.pop(response, None)
    if not outcome or outcome.role != "number":
        return None
    inside = [column for column in usable.values() if column in ticked]
    outside = [column for column in usable.values() if column not in ticked]
    return Model(outcome, inside, outside)


_source = lru_cache(1)(Source)


def show(request: str) -> str:
    """From JSON with `kind`, `path`, `name` and `choices`, to JSON with `parts` and `copy`.

    If the choices were made on an `earlier` text, or stored in an older `version`, the reply also
    has the `choices` that take their place. They are `provisional` while the cells make no table,
    as they may not in the middle of an edit.
    """
    asked = json.loads(request)
    source = _source(asked["kind"], asked["path"])
    parts: dict[str, Html] = {}
    reply: dict[str, Any] = {"parts": parts}
    choices = asked["choices"]
    try:
        if "earlier" in asked or "version" in asked:
            choices = _carried_over(source, asked)
            reply["choices"] = choices
        reading = source.reading(choices)
        reply["provisional"] = "earlier" in asked and not reading.layout
        if reading.grid and reading.grid.rows:
            parts["excerpt"] = excerpt(reading.grid, reading.layout, reading.table, choices)
        if reading.question:
            raise reading.question
        if reading.table:
            model = source.model(reading.table, choices)
            _answer(reading.table, model, asked | {"choices": choices}, reply)
    except Unclear as question:
        parts["question"] = tag("p", question)
        parts["remedies"] = joined(map(button, question.remedies))
    book = source.workbook
    if book and len(book.sheets) > 1:
        parts["sheet"] = labelled_select("Sheet", "sheet", {x: x for x in book.sheets}, book.shown)
    return json.dumps(reply)


def clean_csv(request: str) -> str:
    asked = json.loads(request)
    source = _source(asked["kind"], asked["path"])
    table = source.reading(asked["choices"]).table
    model = source.model(table, asked["choices"]) if table else None
    if not model:
        return "{}"
    return json.dumps({"name": scripts.clean_name(model), "text": scripts.clean_csv(model)})


def _carried_over(source: Source, asked: dict[str, Any]) -> Choices:
    choices: Choices = asked["choices"]
    if "version" in asked:
        choices = carry.from_version_1(choices, source.grid(choices))
    if "earlier" in asked:
        earlier = text.read_text(asked["earlier"], choices)
        choices = carry.after_edit(choices, earlier, source.grid(choices))
    return choices


def _answer(
    table: Table, model: Model | None, asked: dict[str, Any], reply: dict[str, Any]
) -> None:
    """Adds to the reply as it goes, so that what was reached is shown beside any question."""
    parts = reply["parts"]
    parts["preview"] = preview(table, model.response if model else None)
    if not any(column.role == "number" for column in table.columns):
        raise Unclear("No column was read as numbers, so there is no response to explain.")
    if not model:
        return
    _fit(model, parts)
    parts |= _results(model, asked["choices"])
    parts |= _code(model, table, asked)
    reply["copy"] = clipboard.to_copy(model)
    reply["spoken"] = answer.headline(model)


def _fit(model: Model, parts: dict[str, Html]) -> None:
    if not model.candidates:
        raise Unclear(
            "No other column can be a predictor. The list above says why each is left out."
        )
    try:
        parts["answer"] = answer.answer(model, model.fit)
    except ValueError as error:
        parts["answer"] = answer.answer(model, None)
        advice = "Untick some predictors below." if model.names else ""
        raise Unclear(f"This model cannot be fitted: {error}. {advice}") from None


def _results(model: Model, choices: Choices) -> dict[str, Html]:
    parts = {"scale": charts.f_scale(model), "sentence": joined(answer.sentence(model))}
    if model.comparisons:
        parts["plot"] = charts.added_variable(model, choices.get("plot", ""))
    if model.names:
        parts |= {"block": further.block(model, choices), "best": further.best(model, choices)}
    return parts


def _code(model: Model, table: Table, asked: dict[str, Any]) -> dict[str, Html]:
    file = asked["name"] if asked["kind"] == "file" else ""
    source = scripts.source_for(model, file, table.separator)
    block = further.in_block(model, asked["choices"])
    searched = "best" in vars(model)
    parts = {
        "python": joined(scripts.python(model, source, block, searched)),
        "r": joined(scripts.r(model, source, block)),
    }
    if source and source.is_download:
        words = f"The code reads the table as this page read it, from {source.name}."
        parts["download"] = joined(words)
    return parts
