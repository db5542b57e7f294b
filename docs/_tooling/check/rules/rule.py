"""What a rule is."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Any, TypeVar

Subject = TypeVar("Subject")

# The block that stands under a rule's two examples, unless the rule gives another. With it
# F = 0.8333, p = 0.372, and adjusted R² falls from 0.5437 to 0.54.
USUAL_CODE = """\
from adjr2 import compare

print(compare(n=24, k=2, sse_reduced=500, sse_full=480, sst=1200))
"""


class Wrong(Exception):
    """A rule's objection: what is wrong with a claim, and how to mend it."""


class Outcome(Enum):
    """What became of a claim."""

    CHECKED = "checked"  # It was held to what it names.
    LOOSE = "loose"  # It matches something in the example, though perhaps not the right thing.
    LEFT = "left"  # Nothing could be said of it.
    EXEMPT = "exempt"
    WRONG = "wrong"


@dataclass(frozen=True)
class Rule:
    name: str
    subject: type  # The kind of claim that it judges.
    # It raises Wrong, or settles the claim with an Outcome, or returns None to pass the claim on.
    judge: Callable[[Any], Outcome | None]
    passes: str  # Text that is right, in an example whose block is `code`.
    fails: str  # Text to which this rule objects.
    code: str


def rule(
    subject: type[Subject], *, passes: str, fails: str, code: str = USUAL_CODE
) -> Callable[[Callable[[Subject], Outcome | None]], Rule]:
    """Makes a function into the rule of that name."""

    def make(judge: Callable[[Subject], Outcome | None]) -> Rule:
        return Rule(judge.__name__, subject, judge, passes, fails, code)

    return make
