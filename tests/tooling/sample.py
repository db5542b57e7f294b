"""A small correct page, for tests to spoil."""

from _tooling.check import check
from _tooling.page.source import MARKER
from _tooling.publish.refresh import refreshed

CALL = "compare(n=24, k=2, sse_reduced=500, sse_full=480, sst=1200)"
CODE = f"from adjr2 import compare\n\nprint({CALL})"


def block(code=CODE):
    return refreshed(f"```python\n{code}\n```\n{MARKER}\n```text\n```\n".encode()).decode()


def example(prose="", code=CODE):
    """The prose starts on line 4."""
    return f"# Title\n\n/// example | Claims\n{prose}\n\n{block(code)}///\n"


def faults(text):
    return [f"{fault.line}: {fault.message}" for fault in check(text).faults]
