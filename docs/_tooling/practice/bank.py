"""The practice problems. Each is an ordinary exercise in Markdown, drawn from its topic's file.

That file has front matter, a block of Python that draws the figures, and the exercise as a Jinja
template, with values between << and >>.
"""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from jinja2 import Environment, StrictUndefined, Template

import adjr2
from _tooling.browser import working
from _tooling.browser.notation import show
from _tooling.page.execute import run
from _tooling.page.parts import Unusable
from _tooling.page.source import MARKER
from _tooling.practice.draw import Draw, block

EACH = 45
FOLDER = Path(__file__).with_name("topics")

_PARTS = re.compile(r"---\n(.*?)\n---\s*```python\n(.*?)\n```\n(.*)", re.DOTALL)
_JINJA = Environment(
    variable_start_string="<<",
    variable_end_string=">>",
    trim_blocks=True,
    undefined=StrictUndefined,
)


@dataclass(frozen=True)
class Topic:
    title: str
    place: int  # In the menu.
    draw: str
    template: Template
    redrawn: list[int]  # Problems published with a later draw, once for each draw passed over.


def _read(path: Path) -> Topic:
    parts = _PARTS.match(path.read_text(encoding="utf-8-sig"))
    if not parts:
        raise ValueError(f"{path}:1: a topic starts with front matter and then a ```python draw")
    about, template = yaml.safe_load(parts[1]), _JINJA.from_string(parts[3])
    return Topic(about["title"], about["place"], parts[2], template, about.get("redrawn", []))


_found = {path.stem: _read(path) for path in sorted(FOLDER.glob("*.md"))}
TOPICS = dict(sorted(_found.items(), key=lambda item: item[1].place))


def names(topic: str) -> list[str]:
    return [f"{topic}-{number}" for number in range(1, EACH + 1)]


@cache
def problem(name: str) -> str:
    key, _, number = name.rpartition("-")
    topic, draw = TOPICS[key], Draw(name, int(number))
    try:
        for _ in range(1 + topic.redrawn.count(draw.number)):
            drawn = _fair_draw(topic, draw)
        text = topic.template.render(drawn, working=working, show=show, block=block)
    except Exception as error:
        raise Unusable(f"{name} cannot be drawn: {type(error).__name__}: {error}") from error

    def with_output(fence: re.Match[str]) -> str:
        return f"{fence[0]}\n{MARKER}\n```text\n{run(fence[1]).output}```"

    text = re.sub(r"(?ms)^```python\n(.*?)^```", with_output, text.strip())
    return f"//// exercise | {topic.title}\n{text}\n////\n"


def _fair_draw(topic: Topic, draw: Draw) -> dict[str, Any]:
    for _ in range(1000):
        drawn: dict[str, Any] = {"adjr2": adjr2, "draw": draw, "fair": True}
        exec(topic.draw, drawn)
        if drawn["fair"]:
            return drawn
    raise ValueError("no draw in a thousand was fair")
