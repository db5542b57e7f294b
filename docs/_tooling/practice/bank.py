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
from jinja2 import Environment, StrictUndefined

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
_MARKS: dict[str, Any] = {"variable_start_string": "<<", "variable_end_string": ">>"}
_compiled = cache(Environment(trim_blocks=True, undefined=StrictUndefined, **_MARKS).from_string)


@dataclass(frozen=True)
class Topic:
    title: str
    place: int  # In the menu.
    draw: str
    template: str
    redrawn: list[int]  # Problems published with a later draw, once for each draw passed over.


def read_topic(path: Path) -> Topic:
    parts = _PARTS.match(path.read_text(encoding="utf-8-sig"))
    about = yaml.safe_load(parts[1]) if parts else {}
    if not (parts and "title" in about and "place" in about):
        raise SystemExit(f"{path}:1: start with a title and a place between ---, then ```python")
    return Topic(about["title"], about["place"], parts[2], parts[3], about.get("redrawn", []))


_found = {path.stem: read_topic(path) for path in sorted(FOLDER.glob("*.md"))}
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
        text = _compiled(topic.template).render(drawn, working=working, show=show, block=block)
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
