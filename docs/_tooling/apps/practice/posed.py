"""Each problem as a reader meets it: its text without the answer, and its questions.

The tests and `make choices` go through every problem, so a topic's are kept on disk until
something that they depend on changes.
"""

from dataclasses import dataclass
from functools import cache
from typing import Any

from _tooling.apps.practice import bank, request
from _tooling.apps.practice.questions import Choice, Question, question
from _tooling.apps.practice.rounding import Span
from _tooling.apps.practice.slips import Slip
from _tooling.page import source
from _tooling.page.execute import run
from _tooling.page.notes import COMMENT, asks
from _tooling.page.store import cached

_USES = ["apps/practice", "page", "common"]

Json = dict[str, Any]


@dataclass(frozen=True)
class Posed:
    text: str  # Markdown, without its notes.
    questions: dict[str, Question]  # By the name that each asks for.

    @property
    def first_question(self) -> Question:
        return next(iter(self.questions.values()))


@dataclass(frozen=True)
class Problem:
    name: str
    practice: Posed
    exam: Posed


@cache
def problems_of(topic: str) -> list[Problem]:
    def as_json() -> list[Json]:
        return [
            {
                "name": name,
                "practice": _pose(name, as_exam=False),
                "exam": _pose(name, as_exam=True),
            }
            for name in bank.names(topic)
        ]

    stored = cached(f"posed-{topic}", bank.TOPICS[topic].text, as_json, folders=_USES)
    return [
        Problem(each["name"], _read_posed(each["practice"]), _read_posed(each["exam"]))
        for each in stored
    ]


def _pose(name: str, as_exam: bool) -> Json:
    exercise = bank.problem(name, as_exam)
    page = source.parse(exercise)
    questions = {}
    for passage in page.passages:
        for note in asks(passage.text):
            block = run(page.code_beside(passage))
            questions[request.read(note).name] = vars(question(note, block))
    before_the_answer = exercise.partition("/// answer")[0]
    return {"text": COMMENT.sub("", before_the_answer), "questions": questions}


def _read_posed(stored: Json) -> Posed:
    questions = {name: _read_question(fields) for name, fields in stored["questions"].items()}
    return Posed(stored["text"], questions)


def _read_question(fields: Json) -> Question:
    """JSON has a list for each pair, and this gives them back their names."""
    pairs: Json = {
        "choices": [Choice(*pair) for pair in fields["choices"]],
        "slips": [Slip(*pair) for pair in fields["slips"]],
        "right": [Span(*pair) for pair in fields["right"]],
        "rough": [Span(*pair) for pair in fields["rough"]],
    }
    return Question(**(fields | pairs))
