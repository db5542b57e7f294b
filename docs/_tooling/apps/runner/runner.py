"""Runs a reader's code and reports what it printed, or where it went wrong."""

import io
import json
import traceback
from contextlib import redirect_stderr, redirect_stdout

OUTPUT_LIMIT = 20_000
_FILE = "<your code>"


class _TooMuchOutput(BaseException):
    """Not an Exception, so that the reader's own `except` does not swallow it."""


class _CappedOutput(io.StringIO):
    def write(self, text: str) -> int:
        room = OUTPUT_LIMIT - self.tell()
        super().write(text[:room])
        if len(text) > room:
            raise _TooMuchOutput
        return len(text)


def run(code: str) -> str:
    """JSON with `output` and `error`."""
    printed = _CappedOutput()
    problem = ""
    try:
        with redirect_stdout(printed), redirect_stderr(printed):
            exec(compile(code, _FILE, "exec"), {"__name__": "__main__"})
    except _TooMuchOutput:
        problem = f"Stopped: the output is cut at {OUTPUT_LIMIT:,} characters."
    except BaseException as error:
        problem = _explain(error, code)
    return json.dumps({"output": printed.getvalue(), "error": problem[:OUTPUT_LIMIT]})


def _explain(error: BaseException, code: str) -> str:
    """The reader's own line and the message, in place of a traceback."""
    explanation = f"{type(error).__name__}: {_message(error)}"
    lines = code.split("\n")
    number = _line_number(error)
    if number and number <= len(lines):
        return f"Line {number}: {lines[number - 1].strip()}\n{explanation}"
    return explanation


def _message(error: BaseException) -> str:
    if isinstance(error, SyntaxError) and error.filename == _FILE:
        return error.msg
    if isinstance(error, ModuleNotFoundError):
        return f"{error.name} is not here. This page has adjr2, numpy and the standard library."
    return str(error)


def _line_number(error: BaseException) -> int | None:
    """The last line of the reader's code that the error passed through."""
    if isinstance(error, SyntaxError) and error.filename == _FILE:
        return error.lineno
    frames = traceback.extract_tb(error.__traceback__)
    numbers = [frame.lineno for frame in frames if frame.filename == _FILE]
    return numbers[-1] if numbers else None
