"""The library as a wheel that the site serves, and the words that say how to install it."""

import re
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

from hatchling.builders.wheel import WheelBuilder

from _tooling.page.store import ROOT

# <!-- install: pandas statsmodels -->
_INSTALL_NOTE = re.compile(r"^<!-- install:(?P<packages>.*)-->$", re.MULTILINE)


class Wheel(NamedTuple):
    name: str
    content: bytes


@cache
def built() -> Wheel:
    with tempfile.TemporaryDirectory() as folder:
        (address,) = WheelBuilder(str(ROOT)).build(directory=folder, versions=["standard"])
        path = Path(address)
        return Wheel(path.name, path.read_bytes())


def with_instructions(markdown: str, *, site_url: str | None, in_notebook: bool) -> str:
    """The Markdown, with each `install:` note replaced by how to install adjr2 and its packages."""

    def instructions(note: re.Match[str]) -> str:
        return _instructions(note["packages"].strip(), site_url, in_notebook)

    return _INSTALL_NOTE.sub(instructions, markdown)


def _instructions(packages: str, site_url: str | None, in_notebook: bool) -> str:
    wheel = built().name
    pip = "%pip" if in_notebook else "pip"
    step = "run this in a cell" if in_notebook else "run this"
    if site_url:
        wheel = f"{site_url.rstrip('/')}/assets/{wheel}"
    elif in_notebook:  # A downloaded notebook has no links into the site.
        step = f"download its wheel from this lab's page, put it beside this file, and {step}"
    else:
        step = f"download [its wheel](/assets/{wheel}){{ download }}, and {step} in the same folder"
    command = f"{pip} install {wheel} {packages}".strip()
    return f"To install adjr2 on your own computer, {step}:\n\n```console\n{command}\n```"
