"""The parts of a page, and which of them belong together."""

import json
import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from _tooling.page.numbers import NUMBER

WORKED = ("example", "exercise")
COMMENT = re.compile(r"<!--\s*(.*?)\s*-->", re.DOTALL)
IMAGE = re.compile(r"`[^`]*`|!\[(?P<alt>[^]]*)\]\((?P<kind>figure|explorer|svg):(?P<name>[^)]+)\)")

_LINE_OF_A_NOTE = re.compile(r"\n\s*(?=(?:hint|route|slip): )")
_INERT = re.compile(
    r"`[^`]*`|\]\([^)]*\)|\{ [^}$]* \}(?![^$]*\$)|<!--.*?-->|</?[a-z]+( [^<>$]*)?>|&#?\w+;"
    rf"|\A[#\s]*\d+\. |(\\\$|[€£¥₹]) ?({NUMBER})?"
    r"|\b(lesson|step|part|section|table|figure|chapter|model)s? \d[\d.]*\b",
    re.DOTALL | re.IGNORECASE,
)


class Unusable(Exception):
    """A lab or a practice topic gives no page: why, and at which line if that is known."""


@dataclass(frozen=True, order=True)
class Fault:
    line: int
    message: str


@dataclass(frozen=True)
class Box:
    kind: str
    title: str
    line: int
    slashes: str


@dataclass
class Part:
    line: int
    end: int
    section: int
    boxes: tuple[Box, ...]

    @property
    def example(self) -> Box | None:
        return next((box for box in self.boxes if box.kind in WORKED), None)

    @property
    def home(self) -> tuple[Box | None, int]:
        return self.example, self.section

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
        return _notes(self.text)

    @cached_property
    def said(self) -> str:
        """The text, with blanks for what makes no claim: code, addresses, money and numbering."""
        return _INERT.sub(lambda found: " " * len(found[0]), self.text).replace("\u00a0", " ")

    @cached_property
    def _outline(self) -> str:
        """Punctuation inside a formula ends no sentence and no cell, unless it ends the formula."""
        closed = re.sub(r"\.(\s*\$\$)", r"\1.", self.said)
        return re.sub(r"\$+[^$]+\$+", lambda found: "§" * len(found[0]), closed)

    def around(self, start: int, end: int, stops: str) -> tuple[int, int]:
        """The ends of the sentence, or of the clause, that holds this span."""
        found = re.finditer(rf"[{stops}][*_”\")]*(?:\s|$)", self._outline)
        ends = [0, *(stop.end() for stop in found), len(self.text)]
        return max(e for e in ends if e <= start), min(e for e in ends if e >= end)

    def cell_labels(self, start: int, end: int) -> tuple[str, str] | None:
        """If the span is a whole cell, the label of its row and the head of its column."""
        column = self._outline.count("|", 0, start)
        cells, heads = self.said.split("|"), COMMENT.sub("", self.header or "").split("|")
        alone = 0 < column < len(heads) and cells[column].strip(" *") == self.said[start:end]
        return (cells[1] * (column > 1), heads[column]) if alone else None

    def note_after(self, end: int) -> str:
        attached = COMMENT.match(self.text[end:].lstrip("*_ \n\u00a0"))
        if attached and not attached[1].startswith(("ask:", "see:")):
            return attached[1]
        return next((n for n in _notes(self.header or "") if n.startswith("exempt table:")), "")


def asks(text: str) -> list[str]:
    """What each `ask:` note in the text asks for."""
    return _notes(text, "ask:")


class Ask(NamedTuple):
    """An `ask:` note: `NAME` or `NAME: one choice; another`, and then any `more`.

    A topic's note has that in JSON. A lesson's has it in further lines, each of which is
    `hint: WORDS`, `route: FORMULA` or `slip: FORMULA | CAUSE`.
    """

    name: str
    options: list[str]
    more: dict[str, Any]

    @classmethod
    def read(cls, note: str) -> "Ask":
        first, *lines = _LINE_OF_A_NOTE.split(note)
        plain, brace, in_json = first.partition("{")
        name, _, options = plain.partition(":")
        listed = [" ".join(option.split()) for option in options.split(";") if option.strip()]
        more = json.loads(brace + in_json) if brace else {}
        for line in lines:
            kind, _, rest = " ".join(line.split()).partition(": ")
            if kind == "hint":
                more["hint"] = rest
            elif kind == "route":
                more.setdefault("routes", []).append(rest)
            else:
                formula, bar, cause = rest.partition(" | ")
                if not bar:
                    raise ValueError(f"write slip: {rest} | and then its cause")
                more.setdefault("slips", []).append((formula, cause))
        return cls(name.strip(), listed, more)

    def written(self, **more: Any) -> str:
        options = f": {'; '.join(self.options)}" * bool(self.options)
        return f"{self.name}{options} {json.dumps(self.more | more, ensure_ascii=False)}"


def _notes(text: str, prefix: str = "") -> list[str]:
    notes = COMMENT.findall(re.sub(r"`[^`]*`", "", text))
    return [note.removeprefix(prefix).strip() for note in notes if note.startswith(prefix)]


@dataclass
class Page:
    blocks: list[Block] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)

    def pointer(self, passage: Passage) -> str:
        """What a `see:` note names. One note serves a whole figure, or the formulas under it."""
        place = next(i for i, other in enumerate(self.passages) if other is passage)
        group = [passage]
        if passage.within("figure"):
            group = [other for other in self.passages if other.boxes == passage.boxes]
        elif passage.text.startswith("$$") and place and not _notes(passage.text, "see:"):
            return self.pointer(self.passages[place - 1])
        return next((name for other in group for name in _notes(other.text, "see:")), "")

    def paragraphs(self) -> list[tuple[Passage, str]]:
        """Passages with their displayed formulas, and their pointers. A proof is one paragraph."""
        joined: list[tuple[Passage, str]] = []
        for passage in self.passages:
            last, seen = joined[-1] if joined else (passage, "")
            runs_on = passage.text.startswith("$$") or passage.within("proof")
            runs_on |= last.text.endswith("$$") and passage.text[:1].islower()
            if joined and runs_on and last.boxes == passage.boxes:
                text = last.text + "\n" * (passage.line - last.end) + passage.text
                seen = seen or self.pointer(passage)
                joined[-1] = replace(last, text=text, end=passage.end), seen
            else:
                joined.append((passage, self.pointer(passage)))
        return joined

    def code_beside(self, passage: Passage) -> str:
        """The block that a figure draws, or that holds a question's key."""
        blocks = self.blocks_for(passage, self.pointer(passage)) or self.blocks_for(passage)
        return blocks[0].code if blocks else ""

    def blocks_for(self, part: Part, title: str = "") -> list[Block]:
        """The blocks whose values a passage speaks of, nearest first.

        They are its own example's, or those of the example with `title`. Failing that, the
        last above it in its section, or else the next below it.
        """
        blocks = [block for block in self.blocks if block.language == "python"]
        if title:
            return [b for b in blocks if b.example and title.lower() in b.example.title.lower()]
        blocks.sort(
            key=lambda b: (
                b.section != part.section,
                (b.line > part.line) == (b.section == part.section),
                abs(b.line - part.line),
            )
        )
        if part.example or not blocks:
            return [block for block in blocks if block.example == part.example]
        return [block for block in blocks if block.home == blocks[0].home]
