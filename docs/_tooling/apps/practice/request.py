"""What an `ask:` note asks for, and what it says about the answer."""

from dataclasses import dataclass

from _tooling.apps.practice import rounding
from _tooling.apps.practice.slips import Slip
from _tooling.page import values
from _tooling.page.notes import Ask


@dataclass(frozen=True)
class Request:
    name: str  # Of a value of the block, as the note has it: "f" or "c.adj_r2_full".
    hint: str
    routes: list[str]
    slips: list[Slip]
    options: list[str]  # The choices, if the answer is printed text.
    labels: dict[str, str]  # Longer words to show for a choice.
    causes: dict[str, str]  # What is wrong with a choice.
    exam_problem: str  # The problem's name if it is in the style of an exam, and otherwise empty.

    @property
    def variable(self) -> str:
        """The "c" of "c.adj_r2_full". It is empty if the name has none."""
        return self.name.rpartition(".")[0]

    @property
    def quantity(self) -> str:
        """The "adj_r2_full" of "c.adj_r2_full"."""
        return values.slug(self.name.rpartition(".")[2])

    @property
    def kind(self) -> str:
        """The quantity without its model: the "adj_r2" of "c.adj_r2_full"."""
        return self.quantity.removesuffix("_full").removesuffix("_reduced")


def read(note: str) -> Request:
    """Read what follows `ask:`."""
    ask = Ask.read(note)
    return Request(
        name=ask.name,
        hint=ask.more.get("hint", ""),
        routes=ask.more.get("routes", []),
        slips=[_slip(value, cause) for value, cause in ask.more.get("slips", [])],
        options=ask.options,
        labels=ask.more.get("labels", {}),
        causes=ask.more.get("causes", {}),
        exam_problem=ask.more.get("exam", ""),
    )


def _slip(value: float | str, cause: str) -> Slip:
    """A topic gives a slip's value, and a lesson gives its working."""
    if isinstance(value, str):
        return Slip(rounding.exact(value), cause)
    return Slip(value, cause)
