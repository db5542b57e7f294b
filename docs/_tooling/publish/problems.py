"""The practice problems, checked and rendered. A topic is done again only when it changes."""

import json
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import cpu_count, get_context

from markdown import Markdown

from _tooling import check
from _tooling.apps.practice import bank
from _tooling.page.store import cached

_USES = [
    "publish",
    "check",
    "apps/practice",
    "apps/runner",
    "figures",
    "page",
    "common",
]


@cache
def files() -> dict[str, str]:
    pages = (item for built, _ in _all_topics() for item in built.items())
    return {f"problems/{n}.json": json.dumps({"html": h}, ensure_ascii=False) for n, h in pages}


def faults() -> list[str]:
    return [fault for _, found in _all_topics() for fault in found]


@cache
def _all_topics() -> list[tuple[dict[str, str], list[str]]]:
    # Spawned, since a fork would share this process's pipe to KaTeX.
    with ProcessPoolExecutor(min(cpu_count(), 4), get_context("spawn")) as pool:
        return list(pool.map(_built, bank.TOPICS))


def _built(topic: str) -> tuple[dict[str, str], list[str]]:
    path = bank.FOLDER / f"{topic}.md"

    def build() -> tuple[dict[str, str], list[str]]:
        found = check.check_file(path).lines(path)
        renderer = Markdown(extensions=["_tooling.publish.extension", "tables", "smarty"])
        sound = [] if found else bank.names(topic)
        pages = {name: bank.problem(name) for name in sound}
        pages |= {f"exam/{name}": bank.problem(name, True) for name in sound}
        return {name: renderer.reset().convert(text) for name, text in pages.items()}, found

    return cached(f"topic-{topic}", path.read_text(encoding="utf-8"), build, folders=_USES)
