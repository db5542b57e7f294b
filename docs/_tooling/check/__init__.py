"""The page check, which the build and pytest both call. It objects only when it is sure.

A page is parsed, and its blocks are run. Then, for each example:

1. `block` and `example` gather the values that it computes.
2. `reading` finds the claims in its text: numbers (`claims`), formulas (`mathematics`) and
   `verdicts`. To say what each is about, it uses `sentences` and `naming` for words, and
   `formulas` and `symbols` for TeX.
3. `judging` puts each claim through the list in `rules`.
"""

import os
import shutil
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from pathlib import Path

from _tooling.apps.practice import bank
from _tooling.check.block import computed_by
from _tooling.check.claims import Paragraph
from _tooling.check.example import Example
from _tooling.check.judging import Finding, findings_in
from _tooling.check.rules.rule import Outcome
from _tooling.page import forms, source
from _tooling.page.execute import Run, run
from _tooling.page.parts import Block, Fault, Home, Page, Passage, Unusable

_COUNTED_AS = {Outcome.LEFT: "unchecked", Outcome.EXEMPT: "exempt"}


@dataclass
class Report:
    faults: list[Fault]
    findings: list[Finding] = field(default_factory=list)
    without_r: bool = False  # Whether R blocks were passed over, because R is not installed.

    @property
    def numbers(self) -> Counter[str]:
        """How many numbers are checked, unchecked and exempt."""
        counts: Counter[str] = Counter()
        for finding in self.findings:
            counts[_COUNTED_AS.get(finding.outcome, "checked")] += finding.numbers
        return counts

    def lines(self, path: Path) -> list[str]:
        """Each fault, as PATH:LINE: message."""
        return [f"{os.path.relpath(path)}:{fault.line}: {fault.message}" for fault in self.faults]

    def unread(self, path: Path) -> list[str]:
        """Each claim that was left or matched only loosely, in the same form."""
        settled = (Outcome.CHECKED, Outcome.WRONG)
        unread = [finding for finding in self.findings if finding.outcome not in settled]
        unread.sort(key=lambda finding: finding.line)
        return [f"{os.path.relpath(path)}:{finding.line}: {finding.message}" for finding in unread]


@dataclass(frozen=True)
class _Placed:
    """A paragraph, and the blocks that it speaks of."""

    passage: Passage
    blocks: tuple[Block, ...]
    pointer: str  # What its see: note names.
    points_to_an_example: bool  # And not to a result.


def check_file(path: Path) -> Report:
    """Checks a page, a lab, or the problems of a practice topic as far as the first faulty one."""
    try:
        if path.parent.name == "_problems":
            return _check_topic(path.stem)
        lab = path.name if path.suffix == ".py" else None
        return check(path.read_bytes().decode(), lab)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        return Report([Fault(line, "this file is not UTF-8: save it with that encoding")])
    except Unusable as error:
        line = error.args[1] if len(error.args) > 1 else 1
        return Report([Fault(max(line, 1), error.args[0])])


def _check_topic(topic: str) -> Report:
    for name in bank.names(topic):
        for as_exam in (False, True):
            faults = check(bank.problem(name, as_exam)).faults
            if faults:
                where = f"{name} as an exam question" if as_exam else name
                return Report([Fault(1, f"in {where}, {fault.message}") for fault in faults])
    return Report([])


@lru_cache(100)
def check(text: str, lab: str | None = None) -> Report:
    """Checks the text of a page, or the script of the lab with this file name."""
    if lab:
        from _tooling.page import labs  # Jupyter is slow to import, and most pages need none of it.

        page = source.parse(*labs.as_markdown(lab, text))
        report = Report(list(page.faults))
    else:
        page = source.parse(text)
        report = _check_blocks(page)
    for home, placed in _by_example(page, is_lab=bool(lab)).items():
        shown = " ".join(f"{b.code} {b.output}" for b in page.blocks if b.home == home)
        story = " ".join(passage.text for passage in page.passages if passage.home == home)
        report.findings += _check_example(tuple(placed), shown, story, bool(lab))
    wrong = [finding for finding in report.findings if finding.outcome is Outcome.WRONG]
    report.faults = sorted({*report.faults, *(Fault(each.line, each.message) for each in wrong)})
    return report


def _check_blocks(page: Page) -> Report:
    """The faults in the form of the page, and in its blocks."""
    report = Report(list(page.faults))
    for block in page.blocks:
        if block.language == "r" and not shutil.which("Rscript"):
            report.without_r = True
        elif block.language in source.RUN_LANGUAGES:
            report.faults += forms.faults_of(block)
    return report


def _by_example(page: Page, is_lab: bool) -> dict[Home | None, list[_Placed]]:
    """The paragraphs, under the home of their blocks. Those whose block fails are left out."""
    homes: dict[Home | None, list[_Placed]] = defaultdict(list)
    for passage, pointer in page.paragraphs():
        pointed_to = page.blocks_for(passage, pointer) if pointer else []
        blocks = tuple(pointed_to or page.blocks_for(passage))
        if is_lab or not any(run(block.code).error for block in blocks):
            home = blocks[0].home if blocks else None
            homes[home].append(_Placed(passage, blocks, pointer, bool(pointed_to)))
    return homes


@lru_cache(500)
def _check_example(
    placed: tuple[_Placed, ...], shown: str, story: str, is_lab: bool
) -> list[Finding]:
    """All that speaks of one example. It is cached, so an edit costs only the example it is in."""
    whole = Example.of(computed_by(_runs(placed[0].blocks, is_lab), shown), story)
    tables = _tables([each.passage for each in placed])
    paragraphs = [_paragraph(each, whole, tables.get(each.passage, ()), is_lab) for each in placed]
    return list(findings_in(paragraphs))


def _paragraph(
    placed: _Placed, whole: Example, table: tuple[Passage, ...], is_lab: bool
) -> Paragraph:
    passage = placed.passage
    points_to_a_result = placed.pointer and not placed.points_to_an_example
    example = whole.narrowed(placed.pointer) if points_to_a_result else whole
    runs = _runs(placed.blocks, is_lab)
    return Paragraph(
        passage,
        example or whole,
        run=runs[0] if runs else Run(),
        lost_pointer="" if example else placed.pointer,
        is_particular=bool(passage.example or placed.pointer or is_lab or passage.within("figure")),
        table=table,
    )


@lru_cache(100)
def _runs(blocks: tuple[Block, ...], is_lab: bool) -> tuple[Run, ...]:
    """A lab's cells run in Jupyter, so only their output is known."""
    if is_lab:
        return tuple(Run(block.output or "") for block in blocks)
    return tuple(run(block.code) for block in blocks)


def _tables(passages: list[Passage]) -> dict[Passage, tuple[Passage, ...]]:
    """All the rows of the table that each row is in."""
    tables = {}
    for header, group in groupby(passages, key=lambda passage: passage.header):
        if header is not None:
            rows = tuple(group)
            tables.update(dict.fromkeys(rows, rows))
    return tables
