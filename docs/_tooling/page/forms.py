"""Why a block or a passage, whatever its numbers, must not be published."""

import ast
import difflib
import re
import sys
from collections.abc import Iterator

from _tooling.page import tex
from _tooling.page.execute import Run, run
from _tooling.page.notes import COMMENT, asks
from _tooling.page.parts import IMAGE, Block, Fault, Passage

IN_BROWSER = {"adjr2", "numpy", *sys.stdlib_module_names}

_TEX_IN_A_HEADING = re.compile(r"#.*\$")  # ## Why $R^2$ rises
_POWER_WITHOUT_BRACES = re.compile(r"\^(?P<power>(-\d|\d\.?\d)[\d.]*)")  # x^-1, x^0.5, x^10


def faults_of(block: Block) -> list[Fault]:
    """Runs a block, and holds it to the rules for blocks and to the output that the page shows."""
    result = run(block.code, block.language)
    if result.error:
        return [Fault(block.line + result.error.line, f"the block fails: {result.error.message}")]
    faults = [Fault(block.line, advice) for advice in _advice_on(block, result)]
    if block.output is not None and block.output.expandtabs(4) != result.output.expandtabs(4):
        faults.append(Fault(block.output_line, _difference(block.output, result.output)))
    return faults


def require_renderable(passage: Passage) -> None:
    """Raises a ValueError that says how to mend the first formula, figure or question at fault."""
    for found in tex.MATH.finditer(COMMENT.sub("", passage.text)):
        formula = found["display"] or found["inline"]
        if formula:
            _require_sound_tex(formula, passage, display=bool(found["display"]))
    for image in IMAGE.finditer(passage.text):
        if image["kind"] and not image["alt"]:
            raise ValueError("describe this figure: ![What it shows](figure:name)")
    if asks(passage.text) and not passage.example:
        raise ValueError("a question with <!-- ask: NAME --> belongs inside an exercise")


def _require_sound_tex(formula: str, passage: Passage, display: bool) -> None:
    if _TEX_IN_A_HEADING.match(passage.text):
        raise ValueError("TeX in a heading shows raw in the contents: write R², not $R^2$")
    unbraced = _POWER_WITHOUT_BRACES.search(formula)
    if unbraced:
        raise ValueError(f"TeX raises one character only: write ^{{{unbraced['power']}}}")
    tex.typeset(formula, display=display)


def _advice_on(block: Block, result: Run) -> Iterator[str]:
    if block.language == "r":
        return
    unavailable = sorted(_packages_imported(block.code) - IN_BROWSER)
    if block.language == "python" and unavailable:
        yield f"a browser cannot import {', '.join(unavailable)}: use a lab, or ```ipython"
    if block.language == "ipython" and not unavailable:
        yield "this block can run in a browser: write ```python"
    if "__main__" in block.code:
        yield "the body of a __main__ guard is not run: remove the guard"
    if "set_printoptions" in block.code:
        yield "print options leak into later blocks: use format_number"
    if not result.output.strip():
        yield "this block prints nothing to check: print its result"
    if block.language == "python" and block.example and not result.calls:
        yield "this block does not call adjr2: compute the result with it"


def _packages_imported(code: str) -> set[str]:
    modules = []
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            modules.append(node.module or "")
    return {module.split(".")[0] for module in modules}


def _difference(shown: str, printed: str) -> str:
    only_spaces = shown.split() == printed.split()
    how = "differs only in its spaces from" if only_spaces else "is not"
    diff = difflib.unified_diff(
        shown.splitlines(), printed.splitlines(), "page", "printed", lineterm=""
    )
    advice = f"this {how} what is printed. If the block is right, run `make refresh`."
    return "\n".join([advice, *diff])
