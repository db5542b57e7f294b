"""The practice problems. Each is an ordinary exercise in Markdown, generated from its name."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import islice

from markdown import Markdown

from _tooling import source
from _tooling.bank import judging, reading, sums
from _tooling.bank.draft import Draft, Draw
from _tooling.execute import run
from _tooling.store import cached

EACH = 45
# These are published with a later draw, since a slip came too near the key in the first.
_REDRAWN = [
    *("sums-24", "sums-25", "sums-45", "r2-3", "r2-4", "r2-5", "r2-23", "r2-23", "r2-23", "rse-2"),
    *("rse-10", "rse-14", "rse-34", "rse-36", "anova-18", "anova-31", "r-output-3", "r-output-19"),
]


@dataclass(frozen=True)
class Topic:
    title: str
    write: Callable[[Draw], Draft]


TOPICS = {
    "adjusted": Topic("Adjusted R² of one model", sums.one_model),
    "sums": Topic("From sums of squares", sums.sums_of_squares),
    "ties": Topic("Ties and perfect fits", sums.ties),
    "break-even": Topic("The break-even SSE", sums.break_even),
    "r2": Topic("From R²", reading.r_squared),
    "t": Topic("From a coefficient table", reading.t_table),
    "rse": Topic("From residual standard errors", reading.standard_errors),
    "anova": Topic("From an ANOVA table", reading.anova),
    "r-output": Topic("From R output", reading.r_output),
    "blocks": Topic("Blocks and factors", sums.blocks),
    "criteria": Topic("Criteria that disagree", judging.criteria),
    "statements": Topic("Which statements are true?", judging.statements),
}
NAMES = [f"{topic}-{number}" for topic in TOPICS for number in range(1, EACH + 1)]


@cache
def problem(name: str) -> str:
    topic, _, number = name.rpartition("-")
    draw = Draw(name, int(number))
    drafts = (TOPICS[topic].write(draw) for _ in range(1000))
    draft = [*islice((d for d in drafts if d.fair), 1 + _REDRAWN.count(name))][-1]
    printed = run(draft.code)
    if printed.error:
        raise ValueError(f"{name}: {printed.error.message}\n{draft.code}")
    return (
        f"//// exercise | {TOPICS[topic].title}\n{draft.question}\n\n"
        f"/// answer\n{draft.solution}\n\n```python\n{draft.code}\n```\n"
        f"{source.MARKER}\n```text\n{printed.output}```\n///\n////\n"
    )


def rendered() -> dict[str, str]:
    def render() -> dict[str, str]:
        renderer = Markdown(extensions=["_tooling.extension", "tables", "smarty"])
        return {name: renderer.reset().convert(problem(name)) for name in NAMES}

    uses = "*.py *.mjs bank/*.py templates/block.html templates/question.html"
    return cached("bank", "", render, tooling=uses)
