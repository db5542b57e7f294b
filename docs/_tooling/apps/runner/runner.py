"""Runs a reader's code and reports what it printed, or where it went wrong."""

import io
import json
import traceback
from contextlib import redirect_stderr, redirect_stdout

OUTPUT_LIMIT = 20_000
_FILE = "<your code>"


class _TooMuchOutput(BaseException):
    """Not an Exception, so that the reader's own `except` does not swallow it."""


class _Capped(io.StringIO):
    def write(self, text: str) -> int:
        room = OUTPUT_LIMIT - self.tell()
        super().write(text[:room])
        if len(text) > room:
            raise _TooMuchOutput
        return len(text)


def run(code: str) -> str:
    """JSON with `output` and `error`."""
    printed, problem = _Capped(), ""
    try:
        with redirect_stdout(printed), redirect_stderr(printed):
            exec(compile(code, _FILE, "exec"), {"__name__": "__main__"})
    except _TooMuchOutput:
        problem = f"Stopped: the output is cut at {OUTPUT_LIMIT:,} characters."
    except BaseException as error:
        problem = _explain(error, code)
    return json.dumps({"output": printed.getvalue(), "error": problem[:OUTPUT_LIMIT]})


def _explain(error: BaseException, code: str) -> str:
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == _FILE]
    line, message = frames[-1].lineno if frames else None, str(error)
    if isinstance(error, SyntaxError) and error.filename == _FILE:
        line, message = error.lineno, error.msg
    if isinstance(error, ModuleNotFoundError):
        message = f"{error.name} is not here. This page has adjr2, numpy and the standard library."
    lines = code.split("\n")
    where = f"Line {line}: {lines[line - 1].strip()}\n" if line and line <= len(lines) else ""
    return f"{where}{type(error).__name__}: {message}"
