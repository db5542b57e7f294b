"""A small correct page, for tests to spoil."""

from _tooling.check import check
from _tooling.page.source import MARKER
from _tooling.publish.refresh import refreshed

CALL = "compare(n=24, k=2, sse_reduced=500, sse_full=480, sst=1200)"
CODE = f"from adjr2 import compare\n\nprint({CALL})"


def block(code=CODE):
    """The code in a fence, followed by what it prints."""
    without_output = f"```python\n{code}\n```\n{MARKER}\n```text\n```\n"
    return refreshed(without_output.encode()).decode()


def example(prose="", code=CODE):
    """A page with one worked example, whose prose starts on line 4."""
    return f"# Title\n\n/// example | Claims\n{prose}\n\n{block(code)}///\n"


def faults(text):
    """Each fault of the page, as "LINE: message"."""
    return [f"{fault.line}: {fault.message}" for fault in check(text).faults]
