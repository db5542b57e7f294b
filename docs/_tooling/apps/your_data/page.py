"""What the browser calls. It sends a `Request` and gets a `Reply`, both as JSON."""

import json
from dataclasses import dataclass, field

from _tooling.apps.your_data.decision import Decision
from _tooling.apps.your_data.export import clipboard, data_file
from _tooling.apps.your_data.model import Model
from _tooling.apps.your_data.reading import carry, text
from _tooling.apps.your_data.reading.choices import Choices
from _tooling.apps.your_data.reading.messages import Unclear
from _tooling.apps.your_data.reading.table import Table
from _tooling.apps.your_data.sections import (
    answer,
    coefficients,
    each_predictor,
    excerpt,
    predictors,
    preview,
    report,
    reproduce,
    steps,
    subsets,
    trust,
)
from _tooling.apps.your_data.source import Source, open_source
from _tooling.common.templates import render

# The sections that are worked out only while their fold is open. Each fills the part of its name.
_FOLDED_SECTIONS = {
    "trust": trust.section,
    "coefficients": coefficients.section,
    "steps": steps.section,
    "each": each_predictor.section,
    "best": subsets.section,
}


@dataclass(frozen=True)
class Request:
    """The reader's table and choices.

    Attributes:
        kind: "file", "pasted", "course" or "penguins".
        path: Where the worker has put the file or the pasted text.
        name: What the reader calls it.
        choices: What the reader has decided about it.
        open_folds: The `data-fold` of each section that the reader has opened.
        earlier: The text on which the choices were made, if it has been edited since.
        version: The format in which the choices were stored, if that is an older one.
    """

    kind: str
    path: str
    name: str
    choices: Choices
    open_folds: list[str]
    earlier: str | None
    version: int | None

    @staticmethod
    def from_json(request_json: str) -> "Request":
        sent = json.loads(request_json)
        return Request(
            kind=sent["kind"],
            path=sent["path"],
            name=sent["name"],
            choices=sent["choices"],
            open_folds=sent["openFolds"],
            earlier=sent.get("earlier"),
            version=sent.get("version"),
        )


@dataclass
class Reply:
    """What the page is to show. A field that is None is not sent.

    Attributes:
        parts: HTML, by the `data-part` in your-data.html that it fills.
        choices: Those that replace the request's, if they had to be carried over.
        provisional: Whether they were carried over to cells that make no table, as cells may not
            in the middle of an edit.
        copy: The report, by clipboard type.
        spoken: What a screen reader announces.
    """

    parts: dict[str, str] = field(default_factory=dict)
    choices: Choices | None = None
    provisional: bool | None = None
    copy: dict[str, str] | None = None
    spoken: str | None = None

    def as_json(self) -> str:
        return json.dumps({name: value for name, value in vars(self).items() if value is not None})


def show(request_json: str) -> str:
    """Return every part of the page that can be shown, and any question that holds up the rest."""
    request = Request.from_json(request_json)
    source = open_source(request.kind, request.path)
    reply = Reply()
    try:
        _fill_in(reply, source, request)
    except Unclear as question:
        reply.parts["question"] = render("apps/your_data/templates/question.html", words=question)
        reply.parts["remedies"] = render(
            "apps/your_data/templates/remedies.html", remedies=question.remedies
        )
    workbook = source.workbook
    if workbook and len(workbook.sheets) > 1:
        sheets = {name: name for name in workbook.sheets}
        reply.parts["sheet"] = render(
            "apps/your_data/templates/sheet.html", sheets=sheets, chosen=workbook.shown
        )
    return reply.as_json()


def clean_csv(request_json: str) -> str:
    """Return the `name` and `text` of the table as it was read, or neither if there is no model."""
    request = Request.from_json(request_json)
    source = open_source(request.kind, request.path)
    table = source.reading(request.choices).table
    if not table:
        return "{}"
    model = source.model(table, request.choices)
    if not model:
        return "{}"
    return json.dumps({"name": data_file.clean_name(model), "text": data_file.clean_csv(model)})


def _fill_in(reply: Reply, source: Source, request: Request) -> None:
    """Add to the reply step by step, so that what was reached is shown beside any question."""
    choices = request.choices
    if request.earlier is not None or request.version is not None:
        choices = _carried_over(source, request)
        reply.choices = choices

    reading = source.reading(choices)
    reply.provisional = request.earlier is not None and not reading.layout
    if reading.grid and reading.grid.rows:
        reply.parts |= excerpt.parts(reading.grid, reading.layout, reading.table, choices)
    table = reading.table_or_question()

    model = source.model(table, choices)
    reply.parts["preview"] = preview.section(table)
    _require_a_column_of_numbers(table)
    reply.parts["response"] = predictors.choice_of_response(table, model)
    if not model:
        return

    _add_predictors(reply, model)
    decision = source.decision(model, choices)
    if not decision:
        raise Unclear("No predictor can be added: there are too few rows, or too many columns.")
    reply.parts["answer"] = answer.section(decision, choices)
    reply.spoken = answer.spoken(decision)
    _add_open_folds(reply, decision, choices, request)


def _add_open_folds(reply: Reply, decision: Decision, choices: Choices, request: Request) -> None:
    for name, section in _FOLDED_SECTIONS.items():
        if name in request.open_folds:
            reply.parts[name] = section(decision, choices)
    if "report" in request.open_folds:
        contents = report.contents(decision, choices)
        reply.parts["report"] = report.section(contents)
        reply.copy = clipboard.to_copy(contents)
    if "reproduce" in request.open_folds:
        file_name = request.name if request.kind == "file" else ""
        reply.parts |= reproduce.parts(decision, choices, file_name)


def _carried_over(source: Source, request: Request) -> Choices:
    """Return the choices as they apply to this table, in the current format."""
    choices = request.choices
    if request.version is not None:
        choices = carry.from_version(request.version, choices, source.grid(choices))
    if request.earlier is not None:
        earlier = text.read_text(request.earlier, choices)
        choices = carry.after_edit(choices, earlier, source.grid(choices))
    return choices


def _require_a_column_of_numbers(table: Table) -> None:
    if not any(column.role == "number" for column in table.columns):
        raise Unclear("No column was read as numbers, so there is no response to explain.")


def _add_predictors(reply: Reply, model: Model) -> None:
    """Add the list of predictors. If it can have no figures, its ticks are still there to mend."""
    if not model.candidates:
        raise Unclear(
            "No other column can be a predictor. The list below says why each is left out."
        )
    reply.parts["predictors"] = predictors.section_without_a_fit(model)
    model.require_terms_that_exist()
    try:
        reply.parts["predictors"] = predictors.section(model)
    except ValueError as error:
        advice = "Untick some predictors." if model.ticked else ""
        raise Unclear(f"This model cannot be fitted: {error}. {advice}") from None
