"""Runs a block, noting what it prints and every call that it makes to adjr2."""

import io
import subprocess
import sys
import traceback
import warnings
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack, redirect_stdout
from dataclasses import dataclass, field
from functools import cache, cached_property
from numbers import Real
from typing import Any, NamedTuple
from unittest.mock import patch

import adjr2
from _tooling.page import values
from _tooling.page.parts import Fault
from _tooling.page.store import cached, digest

_COMMANDS = {"r": ["Rscript", "--vanilla", "-"], "ipython": [sys.executable, "-Xutf8", "-Werror"]}
_HELPERS = {"f_density", "flats", "format_number", "formulas", "labels"}
_RECORDED = set(filter(str.islower, adjr2.__all__)) - _HELPERS


class Call(NamedTuple):
    function: str
    arguments: dict[str, Any]  # With the table as `data`.
    result: Any


@dataclass(eq=False)
class Run:
    output: str = ""
    error: Fault | None = None  # Its line counts from the fence.
    calls: list[Call] = field(default_factory=list)
    variables: dict[str, Any] = field(default_factory=dict)

    @property
    def comparisons(self) -> list[adjr2.Comparison]:
        return [result for _, _, result in self.calls if isinstance(result, adjr2.Comparison)]

    def numbers(self) -> list[Any]:
        """Those in its variables, alone or in short lists."""
        held = [list(v.values()) if isinstance(v, dict) else v for v in self.variables.values()]
        short = [v if isinstance(v, list | tuple) and len(v) < 30 else [v] for v in held]
        return [item for items in short for item in items if isinstance(item, Real)]

    @cached_property
    def results(self) -> list[tuple[str, values.Values]]:
        """The values of each result, with the name of its variable or of its row, if it has one."""
        held = {id(value): name.lower() for name, value in reversed(self.variables.items())}
        return [
            (row or held.get(id(call.result), ""), named)
            for call in self.calls
            for row, named in values.of_call(*call).items()
        ]

    @cached_property
    def named(self) -> values.Values:
        """Each name that has one value. The library's outrank a printed label or a variable."""
        found: dict[str, set[Any]] = defaultdict(set)
        for holder, named in self.results:
            for name, value in named.items():
                found[name].add(value)
                found[f"{holder}_{name}" if holder else name].add(value)
        # The one result that is printed whole is what the example is about.
        shown = [c for c in self.comparisons[:9] if str(c) in self.output]
        own: values.Values = {name: v for name, v in self.variables.items() if isinstance(v, Real)}
        own |= {f"len_{name}": len(v) for name, v in self.variables.items() if isinstance(v, list)}
        tables = [call.arguments["data"] for call in self.calls if "data" in call.arguments]
        own |= values.of_cells(tables[0], self.variables) if tables else {}
        others = own | values.of_output(self.output)
        return (
            {name: value for name, value in others.items() if name not in found}
            | {name: options.pop() for name, options in found.items() if len(options) == 1}
            | (values.of_result(shown[0]) if len(shown) == 1 else {})
        )


def run(code: str, language: str = "python") -> Run:
    # Caching this function itself would run a block once with the default and once without.
    return _run(code, language)


@cache
def _run(code: str, language: str) -> Run:
    if language == "python":
        return _run_python(code)

    def run_slowly() -> str:
        done = subprocess.run(
            _COMMANDS[language], input=code, capture_output=True, encoding="utf-8"
        )
        if done.returncode or done.stderr:
            raise ChildProcessError(done.stderr)
        # Other programs pad their lines with spaces, which editors would strip from the page.
        return "".join(f"{line.rstrip()}\n" for line in done.stdout.strip("\n").splitlines())

    try:
        return Run(cached(f"{language}-{digest(code)}", code, run_slowly, folders=[]))
    except ChildProcessError as error:
        return Run(error=Fault(0, str(error)))


def _run_python(code: str) -> Run:
    record, printed = Run(), io.StringIO()
    try:
        with ExitStack() as stack:
            stack.enter_context(redirect_stdout(printed))
            stack.enter_context(warnings.catch_warnings(action="error"))
            for name in _RECORDED:
                stack.enter_context(patch.object(adjr2, name, _recording(name, record)))
            exec(compile(code, "<block>", "exec"), record.variables)
    except (Exception, SystemExit) as error:
        record.error = failure(error, "<block>")
    record.output = printed.getvalue()
    return record


def failure(error: BaseException, file: str) -> Fault:
    """The error, at the last line of `file` that it passed through."""
    lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == file]
    line = lines[-1] if lines else getattr(error, "lineno", 0)
    return Fault(line or 0, f"{type(error).__name__}: {getattr(error, 'msg', error)}")


def _recording(name: str, record: Run) -> Callable[..., Any]:
    function = getattr(adjr2, name)

    def call(*data: Any, **arguments: Any) -> Any:
        result = function(*data, **arguments)
        record.calls.append(Call(name, dict(zip(["data"], data, strict=False)) | arguments, result))
        return result

    return call
