"""Turns a notebook into an ordinary page, so that it is styled, linked and checked like one."""

import json
import os
import re
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, TypedDict
from unittest.mock import patch

import jupytext
import nbformat
from bs4 import BeautifulSoup, Tag
from mkdocs_jupyter.convert import nb2html
from nbformat.v4 import new_code_cell, new_notebook

from _tooling.page.notes import COMMENT
from _tooling.page.parts import Unusable
from _tooling.page.source import MARKER
from _tooling.page.store import TOOLING, cached

_SET_UP = f"""
%matplotlib inline
%config InlineBackend.figure_formats = ["svg"]
import matplotlib.style
matplotlib.style.use({str(TOOLING / "figures/site.mplstyle")!r})
"""

# Changing these changes what a lab shows.
_USES = ["page/labs.py", "figures/site.mplstyle"]

_CELL_MARK = re.compile(r"\s*#\s*%%([\s[]|$)")  # "# %%", or "# %% [markdown]"
_CELL_MARK_WITHOUT_SPACE = re.compile(r"^#\s*%%(?=\[)", re.MULTILINE)  # "#%%[markdown]"
_LINK_INTO_THE_SITE = re.compile(r"\[(?P<words>[^]]+)\]\((?!https?:)[^)]+\)")  # [a lesson](a.md)


class Lab(NamedTuple):
    markdown: str
    line_numbers: list[int]  # For each line of the Markdown, its line in the script.


class _Output(TypedDict):
    """What one cell shows. It is a dict so that it can be cached as JSON."""

    text: str
    plots: list[str]  # Each is an SVG in base 64.


def as_markdown(name: str, script: str) -> Lab:
    """The page for a script in jupytext's percent format, with the outputs of its cells."""
    script = script.removeprefix("\ufeff").replace("\r\n", "\n")
    cells = _read(script).cells
    starts = _lines_that_start_cells(script)
    if len(starts) != len(cells):
        raise Unusable(f"{name}:1: start every cell, the first too, with # %% or # %% [markdown]")
    code = [cell.source for cell in cells if cell.cell_type == "code"]
    # The build names a lab without its .py, and the check with it. Both must see one run.
    cache_name = f"lab-outputs-{Path(name).stem}"
    outputs = iter(cached(cache_name, repr(code), lambda: _execute(name, code), folders=_USES))
    lines: list[str] = []
    line_numbers: list[int] = []
    for start, cell in zip(starts, cells, strict=True):
        if cell.cell_type == "markdown":
            own_lines = [*cell.source.split("\n"), ""]
            line_numbers += range(start + 1, start + 1 + len(own_lines))
        else:
            own_lines = _code_as_markdown(cell, next(outputs), f"{name}:{start}").split("\n")
            line_numbers += [start] * len(own_lines)
        lines += own_lines
    return Lab("\n".join(lines), line_numbers)


def as_download(script: str, expand: Callable[[str], str]) -> str:
    """The notebook for a reader to run, without the checker's notes or links into the site.

    `expand` is applied to each cell of text first, for the notes that stand for something.
    """
    notebook = _read(script.removeprefix("\ufeff"))
    notebook.metadata = {
        "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}
    }
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        if cell.cell_type == "markdown":
            text = COMMENT.sub("", expand(cell.source))
            cell.source = _LINK_INTO_THE_SITE.sub(r"\g<words>", text)
    return str(nbformat.writes(notebook))


def _read(script: str) -> Any:
    # Editors take #%%[markdown] for a cell, but jupytext needs the second space.
    return jupytext.reads(_CELL_MARK_WITHOUT_SPACE.sub("# %% ", script), "py:percent")


def _lines_that_start_cells(script: str) -> list[int]:
    return [number for number, line in enumerate(script.split("\n"), 1) if _CELL_MARK.match(line)]


def _code_as_markdown(cell: Any, output: _Output, where: str) -> str:
    markdown = f"```python\n{cell.source}\n```\n"
    printed = output["text"].rstrip()
    if printed:
        markdown += f"{MARKER}\n```text\n{printed}\n```\n"
    for plot in output["plots"]:
        if not cell.metadata.get("alt"):
            raise Unusable(f'{where}: describe this plot: # %% alt="What it shows"')
        markdown += f"\n/// figure\n![{cell.metadata.alt}](svg:{plot})\n///\n"
    if cell.metadata.get("fold"):
        return f"//// details | {cell.metadata.fold}\n{markdown}////\n"
    return markdown


def _execute(name: str, code: list[str]) -> list[_Output]:
    """mkdocs-jupyter runs the cells and gives its own HTML, from which the outputs are taken."""
    page = BeautifulSoup(_run_notebook(name, [_SET_UP, *code]), "html.parser")
    _set_up, *cells = page.select(".jp-CodeCell:not(.jp-CodeCell *)")
    return [_output_of(cell, name) for cell in cells]


def _run_notebook(name: str, code: list[str]) -> str:
    notebook = new_notebook(cells=[new_code_cell(source) for source in code])
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "lab.ipynb")
        nbformat.write(notebook, path)
        # The kernel talks through files in the folder, and opens no network port.
        kernel = {"KernelManager": {"transport": "ipc", "ip": str(Path(folder, "kernel"))}}
        Path(folder, "jupyter_nbconvert_config.json").write_text(json.dumps(kernel))
        try:
            with patch.dict(os.environ, JUPYTER_CONFIG_DIR=folder):
                html = nb2html(str(path), execute=True, allow_errors=False, kernel_name="python3")
        except Exception as error:
            raise Unusable(f"{name} does not run: {error}") from error
    return str(html)


def _output_of(cell: Tag, name: str) -> _Output:
    output = _Output(text="", plots=[])
    for shown in cell.select(".jp-OutputArea-output"):
        kind = shown.get("data-mime-type")
        if kind == "text/plain" and shown.pre:
            output["text"] += shown.pre.get_text()
        elif kind == "image/svg+xml" and shown.img:
            _, _, plot = str(shown.img["src"]).partition("base64,")
            output["plots"].append(plot)
        else:
            rule = "a lab may only print text and draw plots, without warnings"
            raise Unusable(f"{name} shows {kind}; {rule}: {shown.get_text().strip()[:500]}")
    return output
