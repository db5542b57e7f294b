"""The things that rules judge: paragraphs, and the claims and numbers in them."""

import re
from dataclasses import dataclass
from functools import cached_property

from _tooling.check import naming
from _tooling.check.block import CONSTANTS
from _tooling.check.example import Example
from _tooling.check.keys import Keys
from _tooling.check.patterns import pattern
from _tooling.check.sentences import TESTING, Sentence
from _tooling.page.execute import Run
from _tooling.page.parts import CellLabels, Passage
from _tooling.page.values import Written

TEST_LEVELS = (0.001, 0.01, 0.05, 0.1)
LEVELS = (*TEST_LEVELS, 0.025, 0.9, 0.95, 0.975, 0.99)  # Of tests and of intervals.

SENTENCE_ENDS = ".?!"

_EFFECT_SIZES = pattern(r"\b( small | medium | large ) \b .* \b effect", example="a medium effect")
_CONFIDENCE = pattern(r"\b( intervals? | confident | CIs? )\b", example="a 95% interval")
_POWER = pattern(r"\b power \b", example="a power of")
_HAS_A_SIGN = pattern(
    r"\b( intervals? | limits? )\b | \b( coefficient | slope | estimate ) [ ] (is|of) [ ] $",
    example="the interval runs from",
)
# Numbers that custom fixes, and that no example has to compute, with the words that show it.
_CONVENTIONS = (
    (LEVELS, TESTING),
    ((0.9, 0.95, 0.99), _CONFIDENCE),
    ((0.02, 0.15, 0.35), _EFFECT_SIZES),  # Cohen's, for f².
    ((0.8, 0.9), _POWER),
)
_SUPPOSITION = pattern(
    r"^\W* (now\s)? ( suppose | assume | imagine | if ) \b [^,;]* $", example="Suppose that t is"
)
_PLAIN_WHOLE_NUMBER = pattern(r"^\d [\d,]* $", example="2,019")
BOUND = pattern(
    r"""\b(
        (?P<less> below | under | (less|smaller)\sthan | short\sof | at\smost )
      | above | over | exceed(s|ed)? | (greater|more|larger|bigger)\sthan | clears? | beats?
      | at\sleast
    ) \W* $""",
    example="is greater than",
)


@dataclass(frozen=True)
class Paragraph:
    """A passage with its displayed formulas, and the example that it belongs to."""

    passage: Passage
    example: Example
    run: Run  # Of the block that holds the keys of its questions.
    lost_pointer: str  # What its see: note names, if nothing on the page has that name.
    is_particular: bool  # Whether it is surely about its block, and not about regression at large.
    table: tuple[Passage, ...]  # All the rows of its table, if it is one of them.


@dataclass(frozen=True)
class Span:
    """Some of a paragraph's text."""

    paragraph: Paragraph
    start: int
    end: int

    @property
    def passage(self) -> Passage:
        return self.paragraph.passage

    @property
    def text(self) -> str:
        return self.passage.said[self.start : self.end]

    @property
    def line(self) -> int:
        return self.passage.line + self.passage.text.count("\n", 0, self.start)

    @cached_property
    def note(self) -> str:
        return self.passage.note_after(self.end)

    @cached_property
    def sentence(self) -> Sentence:
        """The rest of its sentence, or of its cell."""
        return self.within(SENTENCE_ENDS + "|")

    def within(self, stops: str) -> Sentence:
        """The text on each side of it, as far as the nearest of these marks."""
        start, end = self.passage.around(self.start, self.end, stops)
        return Sentence(self.passage.said[start : self.start], self.passage.said[self.end : end])

    @cached_property
    def cell(self) -> CellLabels | None:
        """The labels of the cell of a table, if it fills one."""
        if self.passage.header is None:
            return None
        return self.passage.cell_labels(self.start, self.end)

    @cached_property
    def is_given(self) -> bool:
        """Whether the author lays it down, in an exercise's question or in a supposition."""
        box = self.passage.example
        if box and box.kind == "exercise" and not self.passage.within("answer"):
            return True
        return bool(_SUPPOSITION.match(self.sentence.before))

    def keys_of(self, number: Written, example: Example) -> Keys:
        """What the headers of its table, or the words beside it, say that its number is."""
        if self.cell is None:
            return naming.in_sentence(self.sentence, number, example.is_about_removing)
        keys = naming.in_table(self.cell.row, self.cell.column)
        if keys and self.cell.row:
            # A named row may be a part of the sample, whose figures no result holds.
            derived = [*CONSTANTS, *example.computed.derived]
            if "n" in keys or not number.fits_any(derived):
                return ()
        return keys


@dataclass(frozen=True)
class Claim:
    """Something that a span of text says."""

    span: Span
    example: Example

    @property
    def sentence(self) -> Sentence:
        return self.span.sentence

    @cached_property
    def value_note(self) -> str:
        """Its note, if that gives a value, and does not just pick a result of the example."""
        note = self.span.note
        return "" if self.span.paragraph.example.narrowed(note) else note


@dataclass(frozen=True)
class Number(Claim):
    """A number in a sentence, or one in a formula that is not the result of its arithmetic."""

    written: Written
    keys: Keys  # Of the quantity that it is said to be, if any.
    is_input: bool = False  # Whether it goes into arithmetic whose outcome is checked.
    is_confirmed: bool = False  # Whether its formula is held to the library, or to a named value.

    @property
    def is_signed(self) -> bool:
        """Whether its sign counts. Elsewhere, a size may be given without its sign."""
        return bool(self.keys or self.span.cell or _HAS_A_SIGN.search(self.sentence.before))


@dataclass(frozen=True)
class ProseNumber(Number):
    """A number in a sentence or a table."""

    @cached_property
    def bound(self) -> re.Match[str] | None:
        """The words before it that make it a bound, such as "exceeds"."""
        return BOUND.search(self.sentence.words_before)

    @property
    def is_conventional(self) -> bool:
        """Whether custom fixes it, as it does the level of a test."""
        if self.written.text == "5%":
            return True
        words = self.sentence.text
        if self.span.cell:
            words += f" {self.span.cell.row} {self.span.cell.column}"
        value = self.written.value
        return any(value in values and cue.search(words) for values, cue in _CONVENTIONS)

    @property
    def is_part_of_the_story(self) -> bool:
        """Whether it is a whole number with no quantity named beside it, such as a year."""
        if not _PLAIN_WHOLE_NUMBER.match(self.written.text):
            return False
        if self.span.cell and self.span.cell.row:
            return False
        return not self.span.keys_of(self.written, self.example)
