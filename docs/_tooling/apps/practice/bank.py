"""The practice problems. Each is an ordinary exercise in Markdown, drawn from its topic's file.

A problem's name is its topic's and a number, as in "sums-7". The name seeds its draw.
"""

import re
from functools import cache
from types import CodeType
from typing import Any

import adjr2
from _tooling.apps.practice import exam, routes, slips
from _tooling.apps.practice.draw import Draw
from _tooling.apps.practice.template_tools import ask, block
from _tooling.apps.practice.topic import FILE_IN_TRACEBACKS, Topic
from _tooling.common import working
from _tooling.common.numbers import show
from _tooling.page.execute import failure, run
from _tooling.page.parts import Unusable
from _tooling.page.source import MARKER
from _tooling.page.store import ROOT

EACH = 45  # The number of problems in a topic.
FOLDER = ROOT / "docs/_problems"

_MOST_DRAWS = 1000  # A topic that needs more asks for something that its figures cannot give.
# A whole block, from the line ```python to its closing fence.
_PYTHON_BLOCK = re.compile(r"^```python\n(?P<code>.*?)^```", re.MULTILINE | re.DOTALL)

Variables = dict[str, Any]


def _topics_in_menu_order() -> dict[str, Topic]:
    topics = {path.stem: Topic(path) for path in sorted(FOLDER.glob("*.md"))}
    order = sorted(topics, key=lambda name: topics[name].place or 0)
    return {name: topics[name] for name in order}


TOPICS = _topics_in_menu_order()


def names(topic: str) -> list[str]:
    return [f"{topic}-{number}" for number in range(1, EACH + 1)]


def topic_of(name: str) -> str:
    """The name of a problem's topic: "break-even" for "break-even-7"."""
    return name.rpartition("-")[0]


def problem(name: str, as_exam: bool = False) -> str:
    """The problem's Markdown, with its outputs filled in. Raises Unusable if its topic fails."""
    # Caching this function itself would write a problem once with the default and once without.
    return _problem(name, as_exam)


@cache
def _problem(name: str, as_exam: bool) -> str:
    topic = TOPICS[topic_of(name)]
    try:
        variables = _drawn(name)
        variables["draw"].restart_wording()  # So that both styles tell one story.
        text = topic.compiled.exercise.render(
            variables, working=working, block=block, ask=ask, exam=as_exam
        )
    except Exception as error:
        fault = failure(error, FILE_IN_TRACEBACKS)
        raise Unusable(f"{name} cannot be drawn: {fault.message}", fault.line) from error

    text = _PYTHON_BLOCK.sub(_with_output, text.strip())
    exercise = f"//// exercise | {topic.title}\n{text}\n////\n"
    if as_exam:
        return exam.restyled(exercise, name)
    return exercise


def _with_output(python_block: re.Match[str]) -> str:
    output = run(python_block["code"]).output
    return f"{python_block[0]}\n{MARKER}\n```text\n{output}```"


@cache
def _drawn(name: str) -> Variables:
    """The variables that the topic's Python leaves for this problem."""
    topic = TOPICS[topic_of(name)]
    number = int(name.rpartition("-")[2])
    draw = Draw(name, number, topic.alternates)
    draws_passed_over = topic.redrawn.count(number)
    for _ in range(draws_passed_over):
        _next_fair_draw(topic.compiled.drawing, draw)
    return _next_fair_draw(topic.compiled.drawing, draw)


def _next_fair_draw(drawing: CodeType, draw: Draw) -> Variables:
    """Run the topic's Python until it leaves `fair` true."""
    for _ in range(_MOST_DRAWS):
        variables: Variables = {
            "adjr2": adjr2,
            "draw": draw,
            "show": show,
            "usual": routes,
            "known": slips,
            "fair": True,
        }
        exec(drawing, variables)
        if variables["fair"]:
            return variables
    raise ValueError("no draw in a thousand was fair")
