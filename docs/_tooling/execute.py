"""Runs a block, noting what it prints and every call that it makes to adjr2."""

import ast
import difflib
import io
import subprocess
import sys
import traceback
import warnings
from collections.abc import Callable
from contextlib import ExitStack, redirect_stdout
from dataclasses import dataclass, field
from functools import cache
from typing import Any
from unittest.mock import patch

import adjr2
from _tooling import values
from _tooling.source import Block, Fault

IN_BROWSER = {"adjr2", "numpy", *sys.stdlib_module_names}
_TABLES = (adjr2.Comparison, adjr2.Fit)
_RECORDED = [name for name in adjr2.__all__ if name.islower() and name != "format_number"]


@dataclass
class Run:
    output: str = ""
    error: Fault | None = None  # Its line counts from the fence.
    calls: list[tuple[str, dict[str, Any], Any]] = field(default_factory=list)
    variables: dict[str, Any] = field(default_factory=dict)
    named: values.Values = field(default_factory=dict)

    @property
    def comparisons(self) -> list[adjr2.Comparison]:
        return [result for _, _, result in self.calls if isinstance(result, adjr2.Comparison)]


def run(code: str, language: str = "python") -> Run:
    # Caching this function itself would run a block once with the default and once without.
    return _run(code, language)


@cache
def _run(code: str, language: str) -> Run:
    if language == "r":
        done = subprocess.run(
            ["Rscript", "--vanilla", "-"], input=code, capture_output=True, encoding="utf-8"
        )
        failed = done.returncode or done.stderr
        return Run(_trimmed(done.stdout), Fault(0, done.stderr) if failed else None)
    record, printed = Run(), io.StringIO()
    try:
        with ExitStack() as stack:
            stack.enter_context(redirect_stdout(printed))
            stack.enter_context(warnings.catch_warnings(action="error"))
            for name in _RECORDED:
                stack.enter_context(patch.object(adjr2, name, _recording(name, record)))
            exec(compile(code, "<block>", "exec"), record.variables)
    except (Exception, SystemExit) as error:
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == "<block>"]
        line = frames[-1].lineno if frames else getattr(error, "lineno", 0)
        record.error = Fault(line or 0, f"{type(error).__name__}: {error}")
    record.output = printed.getvalue() if language == "python" else _trimmed(printed.getvalue())
    record.named = _name_values(record)
    return record


def faults_of(block: Block) -> list[Fault]:
    """Why this block, with the output that its page shows, must not be published."""
    result = run(block.code, block.language)
    if result.error:
        return [Fault(block.line + result.error.line, f"the block fails: {result.error.message}")]
    problems = [Fault(block.line, advice) for advice in _unfit(block, result)]
    if block.output is not None and block.output.expandtabs(4) != result.output.expandtabs(4):
        shown, printed = block.output.splitlines(), result.output.splitlines()
        diff = "\n".join(difflib.unified_diff(shown, printed, "page", "printed", lineterm=""))
        only_spaces = block.output.split() == result.output.split()
        cause = "differs only in its spaces from" if only_spaces else "is not"
        advice = "If the block is right, run `make refresh`."
        problems.append(Fault(block.output_line, f"this {cause} what is printed. {advice}\n{diff}"))
    return problems


def _unfit(block: Block, result: Run) -> list[str]:
    if block.language == "r":
        return []
    nodes = list(ast.walk(ast.parse(block.code)))
    modules = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    modules += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    heavy = sorted({module.split(".")[0] for module in modules} - IN_BROWSER)
    python = block.language == "python"
    rules = {
        f"a browser cannot import {', '.join(heavy)}: use a lab, or ```ipython": python and heavy,
        "this block can run in a browser: write ```python": not python and not heavy,
        "the body of a __main__ guard is not run: remove the guard": "__main__" in block.code,
        "print options leak into later blocks: use format_number": "set_printoptions" in block.code,
        "this block prints nothing to check: print its result": not result.output.strip(),
        "this block does not call adjr2: compute the result with it": (
            python and block.example and not result.calls
        ),
    }
    return [advice for advice, broken in rules.items() if broken]


def _recording(name: str, record: Run) -> Callable[..., Any]:
    function = getattr(adjr2, name)

    def call(*data: Any, **arguments: Any) -> Any:
        result = function(*data, **arguments)
        record.calls.append((name, arguments, result))
        return result

    return call


def _name_values(record: Run) -> values.Values:
    named = values.merge(values.of_call(*call) for call in record.calls)
    for variable, held in record.variables.items():
        calls = (values.of_call(*call) for call in record.calls if call[2] is held)
        for name, value in next(calls, values.of_result(held)).items():
            named[f"{values.slug(variable)}_{name}"] = value
    printed = record.output
    results = (result for _, _, result in record.calls if isinstance(result, _TABLES))
    shown = [result for result in results if str(result) in printed]
    for result in shown:
        printed = printed.replace(str(result), "")
    if len(shown) == 1:  # The one result that is printed whole is what the example is about.
        whole = values.of_result(shown[0])
        named |= {name: v for name, v in whole.items() if v is not None and name not in "nkq"}
    # The unrounded value is kept where there is one, so that nothing is rounded twice.
    for name, value in values.of_output(printed).items():
        if name not in named or not values.same(named[name], value):
            named[name] = value
    return named


def _trimmed(output: str) -> str:
    """Other programs pad their lines with spaces, which editors would strip from the page."""
    return "".join(f"{line.rstrip()}\n" for line in output.strip("\n").splitlines())
