"""Turns a notebook into an ordinary page, so that it is styled, linked and checked like one."""

import json
import os
import re
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any
from unittest.mock import patch

import jupytext
import nbformat
from bs4 import BeautifulSoup
from mkdocs_jupyter.convert import nb2html
from nbformat.v4 import new_code_cell, new_notebook

from _tooling.page.parts import COMMENT, Unusable
from _tooling.page.source import MARKER
from _tooling.page.store import TOOLING, cached

_SET_UP = f"""
%matplotlib inline
%config InlineBackend.figure_formats = ["svg"]
import matplotlib.style
matplotlib.style.use({str(TOOLING / "figures/site.mplstyle")!r})
"""

_CELL = re.compile(r"\s*#\s*%%([\s[]|$)")

Outputs = list[tuple[str, str]]


def as_markdown(name: str, script: str) -> tuple[str, list[int]]:
    """The page for a percent-format script, and the script's line for each of the page's."""
    script = script.removeprefix("\ufeff").replace("\r\n", "\n")
    cells = _read(script).cells
    starts = [n for n, line in enumerate(script.split("\n"), 1) if _CELL.match(line)]
    if len(starts) != len(cells):
        raise Unusable(f"{name}:1: start every cell, the first too, with # %% or # %% [markdown]")
    code = [cell.source for cell in cells if cell.cell_type == "code"]
    uses = ["page/labs.py", "figures/site.mplstyle"]
    outputs = iter(cached(f"lab-{name}", repr(code), lambda: _execute(name, code), folders=uses))
    lines: list[tuple[int, str]] = []
    for start, cell in zip(starts, cells, strict=True):
        if cell.cell_type == "markdown":
            lines += enumerate([*cell.source.split("\n"), ""], start + 1)
            continue
        shown = next(outputs)
        parts = [f"```python\n{cell.source}\n```"]
        if text := "".join(content for kind, content in shown if kind == "text").rstrip():
            parts.append(f"{MARKER}\n```text\n{text}\n```")
        for svg in (content for kind, content in shown if kind == "svg"):
            if not cell.metadata.get("alt"):
                raise Unusable(f'{name}:{start}: describe this plot: # %% alt="What it shows"')
            parts.append(f"\n/// figure\n![{cell.metadata.alt}](svg:{svg})\n///")
        lines += [(start, line) for line in "\n".join([*parts, ""]).split("\n")]
    return "\n".join(line for _, line in lines), [number for number, _ in lines]


def as_download(script: str, expand: Callable[[str], str]) -> str:
    """The notebook for a reader to run, without the checker's notes or links into the site."""
    notebook = _read(script.removeprefix("\ufeff"))
    notebook.metadata = {
        "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}
    }
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        if cell.cell_type == "markdown":
            text = COMMENT.sub("", expand(cell.source))
            cell.source = re.sub(r"\[([^]]+)\]\((?!https?:)[^)]+\)", r"\1", text)
    return str(nbformat.writes(notebook))


def _read(script: str) -> Any:
    # Editors take #%%[markdown] for a cell, but jupytext needs the second space.
    return jupytext.reads(re.sub(r"(?m)^#\s*%%(?=\[)", "# %% ", script), "py:percent")


def _execute(name: str, code: list[str]) -> list[Outputs]:
    cells = [new_code_cell(source) for source in [_SET_UP, *code]]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "lab.ipynb")
        nbformat.write(new_notebook(cells=cells), path)
        # The kernel talks through files in the folder, and opens no network port.
        kernel = {"KernelManager": {"transport": "ipc", "ip": str(Path(folder, "kernel"))}}
        Path(folder, "jupyter_nbconvert_config.json").write_text(json.dumps(kernel))
        try:
            with patch.dict(os.environ, JUPYTER_CONFIG_DIR=folder):
                html = nb2html(str(path), execute=True, allow_errors=False, kernel_name="python3")
        except Exception as error:
            raise Unusable(f"{name} does not run: {error}") from error
    results = []
    for cell in BeautifulSoup(html, "html.parser").select(".jp-CodeCell:not(.jp-CodeCell *)")[1:]:
        shown: Outputs = []
        for output in cell.select(".jp-OutputArea-output"):
            kind = output["data-mime-type"] if output.has_attr("data-mime-type") else None
            if kind == "text/plain" and output.pre:
                shown.append(("text", output.pre.get_text()))
            elif kind == "image/svg+xml" and output.img:
                shown.append(("svg", str(output.img["src"]).partition("base64,")[2]))
            else:
                rule = "a lab may only print text and draw plots, without warnings"
                raise Unusable(f"{name} shows {kind}; {rule}: {output.get_text().strip()[:500]}")
        results.append(shown)
    return results
