"""The page check, which the build and pytest both call. It objects only when it is sure."""

import os
import shutil
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from _tooling import figures
from _tooling.apps.practice import bank, questions
from _tooling.check.prose import Reading
from _tooling.check.scope import Scope
from _tooling.check.sentences import require_asked
from _tooling.page import forms, source
from _tooling.page.execute import Run, run
from _tooling.page.parts import Block, Fault, Passage, Unusable, asks


@dataclass
class Report:
    faults: list[Fault]
    numbers: Counter[str] = field(default_factory=Counter)  # Checked, unchecked or exempt.
    without_r: bool = False

    def lines(self, path: Path) -> list[str]:
        return [f"{os.path.relpath(path)}:{fault.line}: {fault.message}" for fault in self.faults]


class _Paragraph(NamedTuple):
    passage: Passage
    seen: str  # What its see: note names.
    titled: bool  # Whether that is an example, and not a result.
    blocks: tuple[Block, ...]


def check_file(path: Path) -> Report:
    """Of a page, a lab, or the problems of a practice topic as far as the first faulty one."""
    try:
        if path.parent.name != "_problems":
            return check(path.read_bytes().decode(), path.name if path.suffix == ".py" else None)
        for name in bank.names(path.stem):
            for style, as_exam in (("", False), (" as an exam question", True)):
                if faults := check(bank.problem(name, as_exam)).faults:
                    return Report([Fault(1, f"in {name}{style}, {x.message}") for x in faults])
        return Report([])
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        return Report([Fault(line, "this file is not UTF-8: save it with that encoding")])
    except Unusable as error:
        return Report([Fault(max((1, *error.args[1:])), error.args[0])])


@lru_cache(100)
def check(text: str, lab: str | None = None) -> Report:
    if lab:
        from _tooling.page import labs
    page = source.parse(*labs.as_markdown(lab, text)) if lab else source.parse(text)
    report = Report(list(page.faults))
    for block in page.blocks if not lab else ():
        if block.language == "r" and not shutil.which("Rscript"):
            report.without_r = True
        elif block.language in source.RUN:
            report.faults += forms.faults_of(block)
    homes: dict[object, list[_Paragraph]] = defaultdict(list)
    for passage, seen in page.paragraphs():
        titled = page.blocks_for(passage, seen) if seen else []
        own = tuple(titled or page.blocks_for(passage))
        if lab or not any(run(block.code).error for block in own):
            homes[own[0].home if own else None].append(_Paragraph(passage, seen, bool(titled), own))
    for home, paragraphs in homes.items():
        shown = " ".join(f"{b.code} {b.output}" for b in page.blocks if b.home == home)
        story = " ".join(other.text for other in page.passages if other.home == home)
        part = _check_together(tuple(paragraphs), shown, story, bool(lab))
        report.faults += part.faults
        report.numbers += part.numbers
    report.faults = sorted(set(report.faults))
    return report


@lru_cache(500)
def _check_together(
    paragraphs: tuple[_Paragraph, ...], shown: str, story: str, lab: bool
) -> Report:
    """All that speaks of one example. It is cached, so an edit costs only the example it is in."""

    def runs(blocks: tuple[Block, ...]) -> list[Run]:
        return [Run(block.output or "") if lab else run(block.code) for block in blocks]

    report, readings = Report([]), []
    whole = Scope.of(runs(paragraphs[0].blocks), shown, story)
    for passage, seen, titled, blocks in paragraphs:
        scope = whole if titled or not seen else whole.narrowed(seen)
        try:
            if scope is None:
                raise ValueError(f"see: {seen} names no example on this page and no result")
            forms.require_renderable(passage)
            figures.require_known(passage.text)
            for ask in asks(passage.text):
                questions.question(ask, runs(blocks)[0] if blocks else Run())
                require_asked(ask, passage.text)
        except ValueError as error:
            report.faults.append(Fault(passage.line, str(error)))
        particular = bool(passage.example or seen or lab or passage.within("figure"))
        readings.append(Reading(passage, scope or whole, particular))
    for reading in readings:  # A sentence may quote what a later formula works out.
        reading.work_out()
    report.faults += [fault for reading in readings for fault in reading.faults(report.numbers)]
    return report
