"""Runs a block, noting what it prints and every call that it makes to adjr2."""

import io
import subprocess
import sys
import traceback
import warnings
from collections import defaultdict
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from functools import cache, cached_property
from numbers import Real
from typing import Any, NamedTuple
from unittest.mock import patch

import adjr2
from _tooling.page import values
from _tooling.page.parts import Fault
from _tooling.page.store import cached, digest
from _tooling.page.values import Values

_COMMANDS = {"r": ["Rscript", "--vanilla", "-"], "ipython": [sys.executable, "-Xutf8", "-Werror"]}
_FILE = "<block>"  # What a traceback calls the block.
_LONG_LIST = 30  # A list this long is a simulation, whose entries a page does not quote.
_FEW_COMPARISONS = 9  # Only the first few are looked for in the output, for the same reason.
_HELPERS = {"f_density", "flats", "format_number", "penguins", "product"}
# The functions that compute a result. Classes begin with a capital.
_RECORDED = {name for name in adjr2.__all__ if name.islower()} - _HELPERS


class Call(NamedTuple):
    function: str
    arguments: dict[str, Any]  # With the table as `data`.
    result: Any


class Result(NamedTuple):
    holder: str  # The name of its variable, or of its row in a table of results. It may be empty.
    values: Values


@dataclass(eq=False)
class Run:
    """What happened when a block was run."""

    output: str = ""
    error: Fault | None = None  # Its line counts from the fence.
    calls: list[Call] = field(default_factory=list)
    variables: dict[str, Any] = field(default_factory=dict)

    @property
    def comparisons(self) -> list[adjr2.Comparison]:
        return [call.result for call in self.calls if isinstance(call.result, adjr2.Comparison)]

    def numbers(self) -> list[Any]:
        """The numbers in its variables, alone or in short lists and dicts."""
        found: list[Any] = []
        for variable in self.variables.values():
            if isinstance(variable, dict):
                variable = list(variable.values())
            if isinstance(variable, list | tuple) and len(variable) < _LONG_LIST:
                found += variable
            else:
                found.append(variable)
        return [item for item in found if isinstance(item, Real)]

    @cached_property
    def results(self) -> list[Result]:
        """The values of each result that adjr2 gave."""
        first_variable_holding: dict[int, str] = {}
        for name, variable in self.variables.items():
            first_variable_holding.setdefault(id(variable), name.lower())
        found = []
        for call in self.calls:
            variable_name = first_variable_holding.get(id(call.result), "")
            rows = values.of_call(call.function, call.arguments, call.result)
            for row, named in rows.items():
                found.append(Result(row or variable_name, named))
        return found

    @cached_property
    def named(self) -> Values:
        """Each name that has one value. The library's outrank a printed label or a variable."""
        from_library = self._values_by_name()
        from_block = self._named_by_variables() | values.of_output(self.output)
        named = {name: value for name, value in from_block.items() if name not in from_library}
        for name, options in from_library.items():
            if len(options) == 1:
                named[name] = options.pop()
        # The one result that is printed whole is what the example is about.
        printed = [c for c in self.comparisons[:_FEW_COMPARISONS] if str(c) in self.output]
        if len(printed) == 1:
            named |= values.of_result(printed[0])
        return named

    def _values_by_name(self) -> dict[str, set[Any]]:
        """Each result's values, under names such as `f` and, for the result `first`, `first_f`."""
        found: dict[str, set[Any]] = defaultdict(set)
        for result in self.results:
            for name, value in result.values.items():
                found[name].add(value)
                if result.holder:
                    found[f"{result.holder}_{name}"].add(value)
        return found

    def _named_by_variables(self) -> Values:
        """Variables that are numbers, the lengths of lists, and the cells of the first table."""
        named: Values = {}
        for name, variable in self.variables.items():
            if isinstance(variable, Real):
                named[name] = variable
        for name, variable in self.variables.items():
            if isinstance(variable, list):
                named[f"len_{name}"] = len(variable)
        tables = [call.arguments["data"] for call in self.calls if "data" in call.arguments]
        if tables:
            named |= values.of_cells(tables[0], self.variables)
        return named


def run(code: str, language: str = "python") -> Run:
    """Each block is run once, however often it is asked for."""
    # Caching this function itself would run a block once with the default and once without.
    return _run(code, language)


def failure(error: BaseException, file: str) -> Fault:
    """The error, at the last line of `file` that it passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == file]
    # An error of syntax passes through no line, but has a `lineno` and a bare `msg` of its own.
    line = lines[-1] if lines else getattr(error, "lineno", None)
    message = getattr(error, "msg", error)
    return Fault(line or 0, f"{type(error).__name__}: {message}")


@cache
def _run(code: str, language: str) -> Run:
    if language == "python":
        return _run_python(code)
    name = f"{language}-{digest(code)}"
    try:
        output = cached(name, code, lambda: _output_of_program(code, language), folders=[])
    except ChildProcessError as error:
        return Run(error=Fault(0, str(error)))
    return Run(output)


def _output_of_program(code: str, language: str) -> str:
    done = subprocess.run(_COMMANDS[language], input=code, capture_output=True, encoding="utf-8")
    if done.returncode or done.stderr:
        raise ChildProcessError(done.stderr)
    # Other programs pad their lines with spaces, which editors would strip from the page.
    lines = done.stdout.strip("\n").splitlines()
    return "".join(f"{line.rstrip()}\n" for line in lines)


def _run_python(code: str) -> Run:
    record = Run()
    printed = io.StringIO()
    recorders: dict[str, Any] = {name: _recording(name, record.calls) for name in _RECORDED}
    try:
        with (
            redirect_stdout(printed),
            warnings.catch_warnings(action="error"),
            patch.multiple(adjr2, **recorders),
        ):
            exec(compile(code, _FILE, "exec"), record.variables)
    except (Exception, SystemExit) as error:
        record.error = failure(error, _FILE)
    record.output = printed.getvalue()
    return record


def _recording(name: str, calls: list[Call]) -> Callable[..., Any]:
    """A stand-in for one of adjr2's functions, which adds each call to `calls`."""
    function = getattr(adjr2, name)

    def call(*positional: Any, **arguments: Any) -> Any:
        result = function(*positional, **arguments)
        if positional:  # Only a table is ever passed without its name.
            arguments = {"data": positional[0], **arguments}
        calls.append(Call(name, arguments, result))
        return result

    return call
