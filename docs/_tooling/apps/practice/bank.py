"""The practice problems. Each is an ordinary exercise in Markdown, drawn from its topic's file.

That file has front matter, a block of Python that draws the figures, and the exercise as a Jinja
template, with values between << and >>.
"""

import re
from functools import cache, cached_property
from pathlib import Path
from types import CodeType
from typing import Any

from jinja2 import Environment, StrictUndefined, Template

import adjr2
from _tooling.apps.practice import exam, questions, routes, slips
from _tooling.apps.practice.draw import Draw, block
from _tooling.common import working
from _tooling.common.numbers import show
from _tooling.page.execute import failure, run
from _tooling.page.parts import Unusable
from _tooling.page.source import MARKER
from _tooling.page.store import ROOT

EACH = 45
FOLDER = ROOT / "docs/_problems"

_PARTS = re.compile(r"---\n.*?\n---\s*```python\n(.*?)\n```\n(.*)", re.DOTALL)
_NAV = (ROOT / "mkdocs.yml").read_text(encoding="utf-8")
_LESSONS = {page: title for title, page in re.findall(r"- (.*): lessons/(.*)\.md", _NAV)}
_MARKS: dict[str, Any] = {"variable_start_string": "<<", "variable_end_string": ">>"}
_JINJA = Environment(trim_blocks=True, undefined=StrictUndefined, **_MARKS)


class Topic:
    """A malformed file still makes one, so that only its own problems fail."""

    def __init__(self, path: Path) -> None:
        self.text = path.read_text(encoding="utf-8-sig")
        about = dict(re.findall(r"(?m)^(\w+): *(.*)", self.text.partition("```")[0]))
        self.title, self.place = about.get("title", ""), re.sub(r"\D", "", about.get("place", ""))
        # Problems published with a later draw, once for each draw passed over.
        self.redrawn = re.findall(r"\d+", about.get("redrawn", ""))
        self.alternates = about.get("verdicts") == "alternate"
        self.lesson, _, self.section = about.get("lesson", "").partition("#")

    @property
    def taught(self) -> dict[str, Any]:
        """The address of its lesson from the practice page, its title, and whether it is core."""
        title = _LESSONS.get(self.lesson, "")
        address = f"../lessons/{self.lesson}/" + f"#{self.section}" * bool(self.section)
        return {
            "lesson": re.sub(r"^\d\. ", "", title),
            "address": address,
            "core": title[:1].isdigit(),
        }

    @cached_property
    def parts(self) -> tuple[CodeType, Template]:
        """Each is padded, so that an error's line is its line in the file."""
        if not (self.title and self.place):
            raise ValueError("start with `title:` and `place:`, a number, between lines of ---")
        if self.lesson not in _LESSONS:
            raise ValueError(f"name its `lesson:` in the front matter: {', '.join(_LESSONS)}")
        if not (found := _PARTS.match(self.text)):
            raise ValueError("close the front matter with ---, and follow it with ```python")
        code, text = ("\n" * self.text.count("\n", 0, found.start(i)) + found[i] for i in (1, 2))
        return compile(code, "<template>", "exec"), _JINJA.from_string(text)


_found = {path.stem: Topic(path) for path in sorted(FOLDER.glob("*.md"))}
TOPICS = dict(sorted(_found.items(), key=lambda item: int(item[1].place or 0)))


def names(topic: str) -> list[str]:
    return [f"{topic}-{number}" for number in range(1, EACH + 1)]


@cache
def problem(name: str, as_exam: bool = False) -> str:
    topic = TOPICS[name.rpartition("-")[0]]
    try:
        tools = {"working": working, "block": block, "ask": questions.ask, "exam": as_exam}
        drawn = _drawn(name)
        drawn["draw"].wording.seed(f"{name} wording")  # So that both styles tell one story.
        text = topic.parts[1].render(drawn, **tools)
    except Exception as error:
        fault = failure(error, "<template>")
        raise Unusable(f"{name} cannot be drawn: {fault.message}", fault.line) from error

    def with_output(fence: re.Match[str]) -> str:
        return f"{fence[0]}\n{MARKER}\n```text\n{run(fence[1]).output}```"

    text = re.sub(r"(?ms)^```python\n(.*?)^```", with_output, text.strip())
    text = f"//// exercise | {topic.title}\n{text}\n////\n"
    return exam.restyled(text, name) if as_exam else text


@cache
def _drawn(name: str) -> dict[str, Any]:
    key, _, number = name.rpartition("-")
    topic = TOPICS[key]
    draw = Draw(name, int(number), topic.alternates)
    return [_fair_draw(topic.parts[0], draw) for _ in range(1 + topic.redrawn.count(number))][-1]


def _fair_draw(code: CodeType, draw: Draw) -> dict[str, Any]:
    for _ in range(1000):
        drawn: dict[str, Any] = {"adjr2": adjr2, "draw": draw, "show": show, "fair": True}
        drawn |= {"usual": routes, "known": slips}
        exec(code, drawn)
        if drawn["fair"]:
            return drawn
    raise ValueError("no draw in a thousand was fair")
