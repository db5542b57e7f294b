"""Every check of one page: its fences, its outputs and its prose."""

import os
import re
import shutil
from collections import defaultdict
from dataclasses import dataclass, field

import adjr2
from _tooling import source, tex, values
from _tooling.execute import faults_of, run
from _tooling.exercises import question
from _tooling.refresh import markdown_pages
from _tooling.source import Fault
from _tooling.store import ROOT, TOOLING

from .binding import narrowed, spelled
from .prose import Context, Reading

# The bar of the rule, and the default level of a test, are known on every page.
CONSTANTS = {
    "bar": adjr2.thresholds(n=9, k=1)["adjusted_r2"],
    "level": adjr2.thresholds.__kwdefaults__["level"],
}
# Read from the source, because importing matplotlib would double the time to check a page.
FIGURES = [
    name
    for path in sorted(TOOLING.glob("figures/*.py"))
    for name in re.findall(r"def (\w+)\(axes: Axes, example", path.read_text(encoding="utf-8"))
]
NO_R = "R is not installed (on Debian: apt-get install r-base-core)"


@dataclass
class Report:
    faults: list = field(default_factory=list)
    numbers: int = 0
    exempt: list = field(default_factory=list)
    skipped: bool = False


def all_pages():
    return markdown_pages() + sorted((ROOT / "docs/labs").glob("*.py"))


def check_file(path):
    try:
        text = path.read_bytes().decode("utf-8")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        return Report([Fault(line, "this file is not UTF-8: save it with that encoding")])
    return check(text, lab=path.stem if path.suffix == ".py" else None)


def check(text, lab=None):
    if lab:
        from _tooling import labs  # Jupyter takes a second to import.

        page = source.parse(*labs.as_markdown(lab, text))
    else:
        page = source.parse(text)
    report, broken = Report(list(page.faults)), []
    for block in page.blocks:
        if block.language == "r" and not shutil.which("Rscript"):
            report.skipped = True
            report.faults += [Fault(block.line, NO_R)] * (os.environ.get("CI") == "true")
        elif block.language in source.RUN and not lab:
            report.faults += faults_of(block)
            broken += [block] * bool(run(block.code, block.language).error)
    contexts, previous = defaultdict(Context), None
    for passage in page.passages:
        # A supposition lasts for its box or paragraph, and the displayed formulas under that.
        if not passage.text.startswith("$$") or previous is None:
            previous = passage.line
        lasting = passage.example or next((b for b in passage.boxes if b.kind == "proof"), None)
        if not any(block in broken for block in page.blocks_for(passage)):
            context = contexts[lasting or previous]
            if passage.example:
                context.settings.clear()
            _check_passage(page, passage, context, report, lab)
    asking = {p.example for p in page.passages if source.asks(p.text)}
    for box in {block.example for block in page.blocks} - asking:
        if box and box.kind == "exercise":
            report.faults.append(Fault(box.line, "end its question with <!-- ask: NAME -->"))
    report.faults.sort()
    return report


def _check_passage(page, passage, context, report, lab):
    seen = page.pointer(passage)
    titled = page.blocks_for(passage, seen) if seen else []
    blocks, named = titled or page.blocks_for(passage), dict(CONSTANTS)
    for block in reversed(blocks):
        named |= values.of_output(block.output or "") if lab else run(block.code).named
    reading = Reading(passage, named, context)
    try:
        if seen and not titled:
            reading.values = narrowed(seen, named)
            if not reading.values:
                raise ValueError(f"see: {seen} names no example on this page and no result")
        for found in tex.MATH.finditer(source.COMMENT.sub("", passage.text)):
            if formula := found["display"] or found["inline"]:
                tex.typeset(formula, bool(found["display"]))
        for name in re.findall(r"\]\(figure:(\w+)\)(?!`)", passage.text):
            if name not in FIGURES:
                raise ValueError(f"there is no figure {name!r}; there are: {', '.join(FIGURES)}")
        for ask in source.asks(passage.text) if blocks else []:
            question(ask, run(blocks[0].code))
            _require_asked(ask.partition(":")[0].strip(), passage.text)
    except ValueError as error:
        report.faults.append(Fault(passage.line, str(error)))
        reading.values = reading.values or named
    for offset, message in reading.faults():
        report.faults.append(Fault(passage.line + passage.text.count("\n", 0, offset), message))
    report.numbers += reading.numbers
    report.exempt += reading.exempt


def _require_asked(name, text):
    """The key must be the quantity, and of the model, that the question's last sentence names."""
    sentence = re.split(r"(?<=[.?]) (?=[A-Z])", source.COMMENT.sub("", text))[-1]
    pattern = r"(?<![^_])(adj_r2|r2|p_value|df|f|reduced|full)(?![^_])"
    asked, key = (re.findall(pattern, values.slug(words)) for words in (spelled(sentence), name))
    models = {"reduced", "full"}
    if set(key) - set(asked) - (set() if models & set(asked) else models):
        raise ValueError(f"ask: {name} is not what this question asks for")
