"""The practice problems, checked and rendered. A topic is done again only when it changes."""

import json
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import cpu_count, get_context
from pathlib import Path
from typing import TypedDict

from markdown import Markdown

from _tooling import check
from _tooling.apps.practice import bank, posed
from _tooling.page.store import cached

_MOST_PROCESSES = 4
# Changing anything in these folders may change a problem.
_USES = [
    "publish",
    "check",
    "apps/practice",
    "apps/runner",
    "figures",
    "page",
    "common",
]


class _BuiltTopic(TypedDict):
    """A dict, so that it can be cached as JSON."""

    pages: dict[str, str]  # The HTML of each problem, by names such as sums-7 and exam/sums-7.
    faults: list[str]


@cache
def files() -> dict[str, str]:
    """The JSON that the practice page fetches for each problem, by its address under assets/."""
    served = {}
    for topic in _all_topics():
        for name, html in topic["pages"].items():
            served[f"problems/{name}.json"] = json.dumps({"html": html}, ensure_ascii=False)
    return served


def faults() -> list[str]:
    return [fault for topic in _all_topics() for fault in topic["faults"]]


@cache
def _all_topics() -> list[_BuiltTopic]:
    # Spawned, since a fork would share this process's pipe to KaTeX.
    with ProcessPoolExecutor(min(cpu_count(), _MOST_PROCESSES), get_context("spawn")) as pool:
        return list(pool.map(_built_or_kept, bank.TOPICS))


def _built_or_kept(topic: str) -> _BuiltTopic:
    path = bank.FOLDER / f"{topic}.md"
    text = path.read_text(encoding="utf-8")
    return cached(f"problems-{topic}", text, lambda: _built(path), folders=_USES)


def _built(path: Path) -> _BuiltTopic:
    """A topic with a fault has no pages."""
    faults = check.check_file(path).lines(path)
    if faults:
        return _BuiltTopic(pages={}, faults=faults)
    # The tests go through every question. Keeping them now, while they are in memory, is cheap.
    posed.problems_of(path.stem)
    renderer = Markdown(extensions=["_tooling.publish.extension", "tables", "smarty"])
    pages = {}
    for name in bank.names(path.stem):
        pages[name] = renderer.reset().convert(bank.problem(name))
        pages[f"exam/{name}"] = renderer.reset().convert(bank.problem(name, as_exam=True))
    return _BuiltTopic(pages=pages, faults=[])
