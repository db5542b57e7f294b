"""The practice problems, checked and rendered. A topic is done again only when it changes."""

import json
from functools import cache

from markdown import Markdown

from _tooling import check
from _tooling.page.store import cached
from _tooling.practice import bank

_USES = "browser/*.py page/*.* check/*.py practice/*.* publish/*.py publish/templates/block.html"
_USES += " figures/*.*"


def files() -> dict[str, str]:
    pages = (item for topic in bank.TOPICS for item in _built(topic)[0].items())
    return {f"problems/{n}.json": json.dumps({"html": h}, ensure_ascii=False) for n, h in pages}


def faults() -> list[str]:
    return [fault for topic in bank.TOPICS for fault in _built(topic)[1]]


@cache
def _built(topic: str) -> tuple[dict[str, str], list[str]]:
    path = bank.FOLDER / f"{topic}.md"

    def build() -> tuple[dict[str, str], list[str]]:
        found = check.check_file(path).lines(path)
        renderer = Markdown(extensions=["_tooling.publish.extension", "tables", "smarty"])
        sound = [] if found else bank.names(topic)
        pages = {name: bank.problem(name) for name in sound}
        pages |= {f"exam/{name}": bank.problem(name, True) for name in sound}
        return {name: renderer.reset().convert(text) for name, text in pages.items()}, found

    return cached(f"topic-{topic}", path.read_text(encoding="utf-8"), build, tooling=_USES)
