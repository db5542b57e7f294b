"""Reads a page into its code blocks and passages of prose, refusing forms that would go unchecked.

A block is a fence of code, with the output that follows it. A passage is a paragraph, a heading, an
item of a list, a row of a table or the title of a box. A box runs from `/// example` to `///`.

pytest-codeblocks skips or misreads most ways of writing a fence, so only one way is allowed. What
is refused goes into the page's `faults`, and the reading goes on.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from _tooling.page.notes import CODE_SPAN, COMMENT, asks
from _tooling.page.parts import WORKED, Block, Box, Fault, Page, Passage

# Stands between a block and the fence that holds its output.
MARKER = "<!--pytest-codeblocks:expected-output-->"
RUN_LANGUAGES = ("python", "ipython", "r")
_LANGUAGES = (*RUN_LANGUAGES, "text", "console", "markdown")  # These last are only shown.
FOLDED = ("answer", "derivation", "details")  # The boxes that a reader must open.
BOXES = (*WORKED, *FOLDED, "aims", "definition", "theorem", "proof", "figure", "explorer", "note")

_LINE_ENDING = re.compile(r"\r\n?")
_FRONT_MATTER = re.compile(r"\A---\n(?:[a-z ]+:.*\n)+---")
_FENCE = re.compile(
    r"""
    (?P<before>.*?)            # Anything here, such as "> " or an indent, is a fault.
    (?P<ticks>`{3,}|~{3,})     # ```
    (?P<language>[^`]*)$       # python
    """,
    re.VERBOSE,
)
_BOX_OPENING = re.compile(
    r"""
    (?P<slashes>/{3,}) [ ]* (?P<kind>\w+) [ ]*   # /// example
    (?: \| [ ]* (?P<title>.*) )?                 # | Lapse rates
    """,
    re.VERBOSE,
)
_LINE_OF_PYTHON = re.compile(r"^(>>>|import |from \w+ import)", re.MULTILINE)
_RULE_UNDER_A_HEADER = re.compile(r"\|[-:| ]+")  # |---|--:|
_LIST_ITEM = re.compile(r"\s*([-*+]|\d+\.) ")
_HEADING_OF_AN_EXAMPLE = re.compile(
    r"""
    \#+ [ ]*
    ( worked[ ]example\b              # ## Worked example
    | (example|exercise) [ ]* [\d:]   # ## Exercise 2
    )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_CODE_MONEY_OR_NOTE = re.compile(r"`[^`]*`|\\\$|<!--.*?-->", re.DOTALL)
_CLOSED_FORMULA = re.compile(r"\$\$[^$]+\$\$|\$[^$]+\$")

_ADMONITION = re.compile(r"!!!|\?\?\?")
# <!--pytest.mark.skip-->, <!--pytest-codeblocks:cont--> or a mistyped marker.
_OTHER_MARKER = re.compile(r".*<!--.*(expected.?output|codeblocks?[:-]|pytest\.mark)", re.I)
_CODE_IN_HTML = re.compile(r"<(pre|code)\b", re.IGNORECASE)
_ADVICE_ON_REFUSED_LINES = {
    _ADMONITION: "write a box as /// note … ///, with its contents unindented",
    _OTHER_MARKER: (
        f"the only marker is {MARKER}, alone on its line; no block is skipped or continued"
    ),
    _CODE_IN_HTML: "write code as a ```python fence",
}


class _Line(NamedTuple):
    number: int
    text: str


class _Fence(NamedTuple):
    """The line that opens a fence."""

    number: int
    before: str  # Anything on the line before the ticks.
    ticks: str
    language: str


def parse(text: str, line_numbers: Iterable[int] | None = None) -> Page:
    """Read Markdown. A lab passes the `line_numbers` that its lines have in the notebook."""
    text = _LINE_ENDING.sub("\n", text.removeprefix("\ufeff"))
    # Front matter becomes blank lines, so that the others keep their numbers.
    text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
    lines = text.split("\n")
    is_lab = line_numbers is not None
    if line_numbers is None:
        line_numbers = range(1, len(lines) + 1)
    numbered = (_Line(number, line) for number, line in zip(line_numbers, lines, strict=True))
    reader = _Reader(numbered)
    reader.read()
    page = reader.page
    if not is_lab:  # A lab's outputs are filled in by running it.
        page.faults += _blocks_without_output(page)
    page.faults += _incomplete_examples(page, reader.examples)
    return page


def _blocks_without_output(page: Page) -> Iterator[Fault]:
    advice = f"follow the code with {MARKER} on a line of its own, then a ```text fence"
    for block in page.blocks:
        if block.language in RUN_LANGUAGES and block.output is None:
            yield Fault(block.line, f"this block has no checked output: {advice}")


def _incomplete_examples(page: Page, examples: list[Box]) -> Iterator[Fault]:
    with_a_block = {block.example for block in page.blocks if block.language == "python"}
    with_a_question = {passage.example for passage in page.passages if asks(passage.text)}
    for box in examples:
        if box not in with_a_block:
            yield Fault(box.line, f"this {box.kind} has no block: add a ```python fence to it")
        if box.kind == "exercise" and box not in with_a_question:
            yield Fault(box.line, "end its question with <!-- ask: NAME -->")


class _Reader:
    """Goes down a page once, a line at a time, and adds to `page` what it finds."""

    def __init__(self, lines: Iterator[_Line]) -> None:
        self.lines = lines
        self.page = Page()
        self.examples: list[Box] = []  # Every example and exercise so far.
        self.open_boxes: list[Box] = []
        self.section = 0  # How many headings have been passed.
        self.open_passage: Passage | None = None  # The one that the next line may continue.
        self.table_header: str | None = None  # The first row of the table that is being read.
        # A block that runs, with nothing after it yet but blank lines and perhaps the marker.
        self.awaiting_output: Block | None = None
        self.marker_seen = False

    def read(self) -> None:
        for line in self.lines:
            self.read_line(line)
        self.end_passage()
        for box in self.open_boxes:
            self.fault(box.line, f"this box is never closed: end it with {box.slashes}")

    def read_line(self, line: _Line) -> None:
        stripped = line.text.strip()
        fence = _FENCE.match(line.text.rstrip())
        if not stripped.startswith("|"):
            self.table_header = None
        if not stripped:
            self.end_passage()
        elif fence:
            self.read_fence(_Fence(line.number, fence["before"], fence["ticks"], fence["language"]))
        elif line.text.rstrip() == MARKER and self.awaiting_output and not self.marker_seen:
            self.marker_seen = True
        elif stripped.startswith("///"):
            self.stop_awaiting_output()
            self.read_box_line(line)
        else:
            self.stop_awaiting_output()
            self.read_prose(line)

    def fault(self, line: int, message: str) -> None:
        self.page.faults.append(Fault(line, message))

    def stop_awaiting_output(self) -> None:
        self.awaiting_output = None
        self.marker_seen = False

    def read_fence(self, fence: _Fence) -> None:
        """Reads to the end of the fence, which is a new block or the output of the last."""
        self.refuse_unchecked_form(fence)
        body = self.read_body(fence)
        if body is None:
            self.fault(fence.number, f"this fence is never closed: end it with {fence.ticks}")
            return
        code, end = body
        block_above = self.awaiting_output
        is_output = self.marker_seen and fence.language == "text"
        self.stop_awaiting_output()
        if block_above and is_output:
            block_above.output = code
            block_above.output_line = fence.number
            block_above.end = end
            return
        if fence.language in ("text", "console") and _LINE_OF_PYTHON.search(code):
            advice = "this looks like Python, and would not be run: write ```python"
            self.fault(fence.number, advice)
        block = Block(fence.number, end, self.section, tuple(self.open_boxes), fence.language, code)
        self.page.blocks.append(block)
        if fence.language in RUN_LANGUAGES:
            self.awaiting_output = block

    def refuse_unchecked_form(self, fence: _Fence) -> None:
        text_above = self.open_passage.text if self.open_passage else ""
        in_a_comment = "<!--" in COMMENT.sub("", text_above)
        self.end_passage()
        if fence.before or in_a_comment or "~" in fence.ticks or fence.language not in _LANGUAGES:
            others = ", ".join(language for language in _LANGUAGES if language != "python")
            self.fault(
                fence.number,
                f"the fence {fence.before}{fence.ticks}{fence.language} would not be checked: "
                "write ```python alone at the start of a line, outside any list, quotation or "
                f"comment (or one of {others})",
            )

    def read_body(self, fence: _Fence) -> tuple[str, int] | None:
        """What is inside the fence, and the line that closes it. None if no line does."""
        body: list[str] = []
        # This takes lines from the same iterator as `read`, which resumes after the fence.
        for line in self.lines:
            if line.text.lstrip(" >").startswith(fence.ticks):
                if not fence.before and line.text.rstrip() != fence.ticks:
                    advice = f"close the fence of line {fence.number} with {fence.ticks} alone"
                    self.fault(line.number, advice)
                return "".join(body), line.number
            body.append(f"{line.text}\n")
        return None

    def read_box_line(self, line: _Line) -> None:
        self.end_passage()
        text = line.text.rstrip()
        if self.open_boxes and text == self.open_boxes[-1].slashes:
            self.open_boxes.pop()
            return
        opening = _BOX_OPENING.fullmatch(text)
        if not opening or opening["kind"] not in BOXES or not self.fits_inside(opening["slashes"]):
            self.fault(
                line.number,
                f"{text!r} neither opens nor closes a box: write /// KIND | Title … ///, "
                f"unindented, with more slashes on an outer box. The kinds: {', '.join(BOXES)}",
            )
            return
        box = Box(opening["kind"], opening["title"] or "", line.number, opening["slashes"])
        self.open_boxes.append(box)
        if box.kind in WORKED:
            self.examples.append(box)
        self.add_one_line_passage(_Line(line.number, box.title))

    def fits_inside(self, slashes: str) -> bool:
        """Whether a box with these slashes may open here. An outer box must have more."""
        return all(len(box.slashes) > len(slashes) for box in self.open_boxes)

    def read_prose(self, line: _Line) -> None:
        without_code = CODE_SPAN.sub("", line.text).strip()
        advice = self.refusal_of(line, without_code)
        if advice:
            self.fault(line.number, advice)
        elif _RULE_UNDER_A_HEADER.fullmatch(without_code) and self.page.passages:
            self.table_header = self.page.passages[-1].text
        elif line.text.startswith("#"):
            self.read_heading(line)
        elif line.text.startswith("|"):
            self.add_one_line_passage(line)
        else:
            self.read_running_text(line)

    def refusal_of(self, line: _Line, without_code: str) -> str | None:
        """What to tell the author, if the line is in a form that would go unchecked."""
        for pattern, advice in _ADVICE_ON_REFUSED_LINES.items():
            if pattern.match(without_code):
                return f"{line.text.strip()!r} would not be checked here: {advice}"
        if line.text.startswith(("    ", "\t")) and self.open_passage is None:
            return "indented text is shown as code and not run: write ```python"
        return None

    def read_heading(self, line: _Line) -> None:
        if _HEADING_OF_AN_EXAMPLE.match(line.text):
            self.fault(line.number, "write it as /// example or /// exercise, to have it checked")
        self.section += 1
        self.add_one_line_passage(line)

    def read_running_text(self, line: _Line) -> None:
        passage = self.open_passage
        # Inside a displayed formula, a line that begins with a minus is no item of a list.
        if passage is None or (_LIST_ITEM.match(line.text) and "$$" not in passage.text):
            self.start_passage(line)
        else:
            passage.text += f"\n{line.text}"
            passage.end = line.number

    def add_one_line_passage(self, line: _Line) -> None:
        self.start_passage(line)
        self.end_passage()

    def start_passage(self, line: _Line) -> None:
        self.end_passage()
        self.open_passage = Passage(
            line=line.number,
            end=line.number,
            section=self.section,
            boxes=tuple(self.open_boxes),
            text=line.text,
            header=self.table_header,
        )
        self.page.passages.append(self.open_passage)

    def end_passage(self) -> None:
        """Closes the open passage, if any, and refuses a comment or formula left open in it."""
        passage = self.open_passage
        if passage is None:
            return
        self.open_passage = None
        text = _CODE_MONEY_OR_NOTE.sub("", passage.text)
        if "<!--" in text:
            self.fault(passage.line, "this comment is never closed: end it with --> here")
        elif "$" in _CLOSED_FORMULA.sub("", text):
            advice = r"close the formula, without a blank line, or write \$ for money"
            self.fault(passage.line, f"a $ is never closed: {advice}")
