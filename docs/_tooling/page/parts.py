"""The parts of a page, and which of them belong together."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from _tooling.page.notes import COMMENT, notes_in
from _tooling.page.numbers import NUMBER

WORKED = ("example", "exercise")
IMAGE = re.compile(
    r"""
      `[^`]*`  # A code span comes first, so that an image inside one is passed over.
    | !\[ (?P<alt>[^]]*) \]                                     # ![Two bars]
      \( (?P<kind>figure|explorer|svg) : (?P<name>[^)]+) \)     # (figure:mean_squares)
    """,
    re.VERBOSE,
)

_MAKES_NO_CLAIM = re.compile(
    rf"""
      `[^`]*`                            # `code`
    | \]\([^)]*\)                        # the address of a [link](lesson-2.md)
    | \{{[ ][^}}$]*[ ]\}} (?![^$]*\$)    # {{ .onward }}, unless it is in a formula
    | <!--.*?-->                         # a note
    | </?[a-z]+ ([ ][^<>$]*)? >          # <img width="300">
    | &\#?\w+;                           # &#160;
    | \A[\#\s]*\d+\.[ ]                  # the 2. that numbers a heading or an item
    | (\\\$|[€£¥₹]) [ ]? ({NUMBER})?     # €1,200
    | \b(lesson|step|part|section|table|figure|chapter|model)s?[ ]\d++(\.\d+)*+  # lesson 3,
      (?! \w | % | <!-- )                # but not "gives the model 38%", or a number with a note
    """,
    re.DOTALL | re.IGNORECASE | re.VERBOSE,
)
_FORMULA = re.compile(r"\$+[^$]+\$+")
_STOP_INSIDE_CLOSING_DOLLARS = re.compile(r"\.(\s*\$\$)")  # The end of $$F = 1.$$
_CLOSING_MARKS = r"[*_”\")]*"  # They may follow a full stop: **It rises.**


class Unusable(Exception):
    """A lab or a practice topic gives no page: why, and at which line if that is known."""


@dataclass(frozen=True, order=True)
class Fault:
    line: int
    message: str


@dataclass(frozen=True)
class Box:
    """A `/// kind | Title` box, which opens at `line`."""

    kind: str
    title: str
    line: int
    slashes: str


class Home(NamedTuple):
    """Parts with the same home speak of the same values."""

    example: Box | None
    section: int


@dataclass
class Part:
    """A block or a passage, from `line` to `end` inclusive."""

    line: int
    end: int
    section: int  # How many headings are above it.
    boxes: tuple[Box, ...]  # Those around it, outermost first.

    @property
    def example(self) -> Box | None:
        """The example or exercise that it is in, if any."""
        return next((box for box in self.boxes if box.kind in WORKED), None)

    @property
    def home(self) -> Home:
        return Home(self.example, self.section)

    def within(self, kind: str) -> bool:
        return any(box.kind == kind for box in self.boxes)


@dataclass(unsafe_hash=True)  # Only the parser changes a part.
class Block(Part):
    """A fence. For code that runs, `end` closes its output, whose fence opens at `output_line`."""

    language: str
    code: str
    output: str | None = None
    output_line: int = 0


@dataclass(unsafe_hash=True)
class Passage(Part):
    """A paragraph, list item, title or, with the `header` of its table, a row."""

    text: str
    header: str | None = None

    @property
    def notes(self) -> list[str]:
        return notes_in(self.text)

    @property
    def is_displayed_formula(self) -> bool:
        return self.text.startswith("$$")

    @cached_property
    def said(self) -> str:
        """The text, with blanks for what makes no claim: code, addresses, money and numbering.

        Every character keeps its place, so a span of this is the same span of `text`.
        """
        blanked = _MAKES_NO_CLAIM.sub(lambda found: " " * len(found[0]), self.text)
        return blanked.replace("\u00a0", " ")

    @cached_property
    def _without_formulas(self) -> str:
        """Punctuation inside a formula ends no sentence and no cell, unless it ends the formula."""
        stop_outside = _STOP_INSIDE_CLOSING_DOLLARS.sub(r"\1.", self.said)
        return _FORMULA.sub(lambda found: "§" * len(found[0]), stop_outside)

    def around(self, start: int, end: int, stops: str) -> tuple[int, int]:
        """The ends of the sentence, or of the clause, that holds this span.

        `stops` lists the marks of punctuation that end one, such as ".?!".
        """
        found = re.finditer(rf"[{stops}]{_CLOSING_MARKS}(?:\s|$)", self._without_formulas)
        boundaries = [0, *(stop.end() for stop in found), len(self.text)]
        opening = max(boundary for boundary in boundaries if boundary <= start)
        closing = min(boundary for boundary in boundaries if boundary >= end)
        return opening, closing

    def cell_labels(self, start: int, end: int) -> "CellLabels | None":
        """Where the span is in its table, if it is a whole cell."""
        # A row begins with a bar, so its first cell is column 1.
        column = self._without_formulas.count("|", 0, start)
        cells = self.said.split("|")
        heads = COMMENT.sub("", self.header or "").split("|")
        if not 0 < column < len(heads):
            return None
        if cells[column].strip(" *") != self.said[start:end]:
            return None
        row_label = cells[1] if column > 1 else ""
        return CellLabels(row=row_label, column=heads[column])

    def note_after(self, end: int) -> str:
        """The note on the claim that ends here: its own, or else the one that covers its table."""
        attached = COMMENT.match(self.text[end:].lstrip("*_ \n\u00a0"))
        if attached and not attached[1].startswith(("ask:", "see:")):
            return attached[1]
        for note in notes_in(self.header or ""):
            if note.startswith("exempt table:"):
                return note
        return ""


class CellLabels(NamedTuple):
    row: str  # Empty for a cell of the first column.
    column: str


class Paragraph(NamedTuple):
    passage: Passage
    pointer: str  # What its `see:` note names, if it has one.


@dataclass
class Page:
    blocks: list[Block] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)

    def pointer(self, passage: Passage) -> str:
        """What a `see:` note names. One note serves a whole figure, or the formulas under it."""
        if passage.within("figure"):
            figure = [other for other in self.passages if other.boxes == passage.boxes]
            return _first_pointer(figure)
        if passage.is_displayed_formula and not notes_in(passage.text, "see:"):
            place = self.passages.index(passage)
            if place > 0:
                return self.pointer(self.passages[place - 1])
        return _first_pointer([passage])

    def paragraphs(self) -> list[Paragraph]:
        """Passages joined to their displayed formulas. A proof is one paragraph."""
        paragraphs: list[Paragraph] = []
        for passage in self.passages:
            if paragraphs and _runs_on(paragraphs[-1].passage, passage):
                last = paragraphs.pop()
                pointer = last.pointer or self.pointer(passage)
                paragraphs.append(Paragraph(_joined(last.passage, passage), pointer))
            else:
                paragraphs.append(Paragraph(passage, self.pointer(passage)))
        return paragraphs

    def code_beside(self, passage: Passage) -> str:
        """The block that a figure draws, or that holds a question's key."""
        blocks = self.blocks_for(passage, self.pointer(passage))
        if not blocks:  # The note may name a variable, and not an example.
            blocks = self.blocks_for(passage)
        return blocks[0].code if blocks else ""

    def blocks_for(self, part: Part, title: str = "") -> list[Block]:
        """The blocks whose values a passage speaks of, nearest first.

        They are its own example's, or those of the example with `title`. Failing that, the
        last above it in its section, or else the next below it.
        """
        blocks = [block for block in self.blocks if block.language == "python"]
        if title:
            return [block for block in blocks if _is_in_example(block, title)]
        blocks.sort(key=lambda block: _remoteness(block, part))
        if part.example:
            return [block for block in blocks if block.example == part.example]
        return [block for block in blocks if block.home == blocks[0].home]


def _first_pointer(passages: list[Passage]) -> str:
    names = [name for passage in passages for name in notes_in(passage.text, "see:")]
    return names[0] if names else ""


def _runs_on(last: Passage, passage: Passage) -> bool:
    """Whether `passage` is part of the same paragraph as the one before it."""
    if last.boxes != passage.boxes:
        return False
    if passage.is_displayed_formula or passage.within("proof"):
        return True
    return last.text.endswith("$$") and passage.text[:1].islower()


def _joined(first: Passage, second: Passage) -> Passage:
    """The blank lines between them are kept, so that each word keeps its line."""
    gap = "\n" * (second.line - first.end)
    return replace(first, text=first.text + gap + second.text, end=second.end)


def _is_in_example(block: Block, title: str) -> bool:
    return block.example is not None and title.lower() in block.example.title.lower()


def _remoteness(block: Block, part: Part) -> tuple[int, int]:
    """A key that sorts blocks by how likely `part` is to speak of them."""
    is_above = block.line <= part.line
    if block.section == part.section and is_above:
        rank = 0
    elif block.section == part.section:
        rank = 1
    elif not is_above:
        rank = 2
    else:
        rank = 3
    return rank, abs(block.line - part.line)
