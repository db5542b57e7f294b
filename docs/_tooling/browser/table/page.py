"""What the page calls. It sends the file and the reader's choices, and gets each part's HTML."""

import gc
import json
from functools import lru_cache
from pathlib import Path
from typing import Any

import adjr2

from ..markup import Html, joined, tag
from . import answer, charts, further, scripts, text
from .grid import Choices, Grid, Unclear
from .model import Model
from .preview import labelled_select, preview
from .reading import Table, read_table
from .workbook import Workbook

_ABOUT_THE_MODEL = ("response", "in ", "block ", "plot", "search")
_OLD_EXCEL = (
    "This is an old .xls workbook, or one with a password. Save it as a plain .xlsx or CSV."
)


class Source:
    """A file, pasted cells or the course's data, and the work done on it so far."""

    def __init__(self, kind: str, path: str) -> None:
        self.kind, self.path = kind, Path(path)
        self.workbook: Workbook | None = None
        self.grid, self.table = lru_cache(1)(self._grid), lru_cache(1)(self._table)
        self.model = lru_cache(1)(self._model)

    def _grid(self, sheet: str) -> Grid:
        if self.kind == "course":
            flats = adjr2.flats()
            rows = [flats, *zip(*flats.values(), strict=True)]
            return Grid([[*map(str, row)] for row in rows], notes=["These flats are invented."])
        raw = self.path.read_bytes()
        if self.kind == "pasted":
            return text.read_text(raw.decode())
        if raw.startswith(b"\xd0\xcf\x11\xe0"):
            raise Unclear(_OLD_EXCEL)
        if not raw.startswith(b"PK\3\4"):
            return text.read_file(raw)
        self.workbook = self.workbook or Workbook(self.path)
        return self.workbook.grid(sheet)

    def _table(self, about_reading: str) -> Table:
        choices = json.loads(about_reading)
        # Looking for cycles among millions of new cells would take as long as reading them.
        gc.disable()
        try:
            return read_table(self.grid(choices.get("sheet", "")), choices)
        finally:
            gc.enable()

    def _model(self, table: Table, response: str, unticked: frozenset[str]) -> Model | None:
        usable = {str(column.index): column for column in table.columns if column.role != "out"}
        if not (outcome := usable.pop(response, None)) or outcome.role != "number":
            return None
        ticked = [column for index, column in usable.items() if f"in {index}" not in unticked]
        return Model(
            outcome, ticked, [column for column in usable.values() if column not in ticked]
        )

    def chosen(self, choices: Choices) -> tuple[Table, Model | None]:
        about_reading = {x: choices[x] for x in choices if not x.startswith(_ABOUT_THE_MODEL)}
        table = self.table(json.dumps(about_reading, sort_keys=True))
        unticked = frozenset(key for key in choices if key[:3] == "in " and choices[key] == "false")
        return table, self.model(table, choices.get("response", ""), unticked)


_source = lru_cache(1)(Source)


def show(request: str) -> str:
    """From JSON with `kind`, `path`, `name` and `choices`, to JSON with `parts` and `copy`."""
    asked, parts = json.loads(request), dict[str, Html]()
    source, choices = _source(asked["kind"], asked["path"]), asked["choices"]
    reply: dict[str, Any] = {"parts": parts}
    try:
        table, model = source.chosen(choices)
        parts["preview"] = preview(table, model.response if model else None)
        if not any(column.role == "number" for column in table.columns):
            raise Unclear("No column was read as numbers, so there is no response to explain.")
        if model:
            _fit(model, parts)
            parts |= _results(model, choices) | _code(model, table, asked)
            reply |= {"copy": answer.to_copy(model), "spoken": answer.headline(model)}
    except Unclear as question:
        buttons = [further.button(*remedy) for remedy in question.remedies]
        parts["question"] = tag("p", question)
        parts["remedies"] = joined(buttons)
    if (book := source.workbook) and len(book.sheets) > 1:
        parts["sheet"] = labelled_select("Sheet", "sheet", {x: x for x in book.sheets}, book.shown)
    return json.dumps(reply)


def clean_csv(request: str) -> str:
    asked = json.loads(request)
    _, model = _source(asked["kind"], asked["path"]).chosen(asked["choices"])
    return json.dumps({"name": scripts.CLEAN_FILE, "text": model and scripts.clean_csv(model)})


def _fit(model: Model, parts: dict[str, Html]) -> None:
    if not model.candidates:
        raise Unclear("No other column can be a predictor. The preview says why each is left out.")
    try:
        parts["answer"] = answer.answer(model, model.fit)
    except ValueError as error:
        parts["answer"] = answer.answer(model, None)
        advice = "Untick some predictors below." * bool(model.names)
        raise Unclear(f"This model cannot be fitted: {error}. {advice}") from None


def _results(model: Model, choices: Choices) -> dict[str, Html]:
    parts = {"scale": charts.f_scale(model), "sentence": joined(answer.sentence(model))}
    if model.comparisons:
        parts["plot"] = charts.added_variable(model, choices.get("plot", ""))
    if model.names:
        parts |= {"block": further.block(model, choices), "best": further.best(model, choices)}
    return parts


def _code(model: Model, table: Table, asked: dict[str, Any]) -> dict[str, Html]:
    source = scripts.source_for(model, asked["name"] * (asked["kind"] == "file"), table.separator)
    block, search = further.in_block(model, asked["choices"]), "best" in vars(model)
    parts = {"python": joined(scripts.python(model, source, block, search))}
    parts["r"] = joined(scripts.r(model, source, block))
    if source and source.name == scripts.CLEAN_FILE:
        parts["download"] = joined(
            f"The code reads the table as this page read it, from {source.name}."
        )
    return parts
