"""`make mutants`: makes one mistake at a time in a page, and counts those that are caught."""

import json
import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from _tooling.check import check, check_file
from _tooling.page.store import ROOT
from _tooling.publish.refresh import markdown_pages, refreshed
from tests.benchmarks import mutations

PAGES = markdown_pages() + sorted((ROOT / "docs/labs").glob("*.py"))
STRANGERS = ROOT / "tests/benchmarks/examples"  # Model-written, with no sight of the check.
# The kinds of mistake that make a number wrong.
NUMBERS = (
    "last digit",
    "sign",
    "decimal point",
    "another number",
    "neighbours",
    "table cells",
    "block input",
)
# The run fails if a smaller share than this is caught.
GOALS = {"every number": 0.97, "block input": 0.99}
MOST_UNCHECKED = 0.05  # Or if this share of the numbers, or more, is unchecked or exempt.


@dataclass(frozen=True)
class Trial:
    path: Path
    mutant: mutations.Mutant
    was_caught: bool


def caught(path, mutant):
    if check_file(path).faults:
        raise ValueError(f"{path} fails as it stands, so every mutant of it would count as caught")
    lab = path.name if path.suffix == ".py" else None
    return bool(check(mutant.text, lab).faults)


def of_page(path):
    text = path.read_text(encoding="utf-8")
    is_lab = path.suffix == ".py"
    found = list(mutations.mutants(text, random.Random(path.name), is_lab))
    if not is_lab:  # A lab would have to be run again.
        found += mutations.input_mutants(text)
    return found


def _try_page(path):
    return [Trial(path, m, not m.still_true and caught(path, m)) for m in of_page(path)]


def score_strangers():
    """Objections to each correct page, and each wrong edit's kind and whether it drew one more."""
    paths = sorted(STRANGERS.glob("*.md"))
    pages = {path.name: refreshed(path.read_bytes()).decode() for path in paths}
    objections = {name: len(check(text).faults) for name, text in pages.items()}
    edits = []
    for edit in json.loads((STRANGERS / "wrong.json").read_text(encoding="utf-8")):
        wrong = pages[edit["page"]].replace(edit["old"], edit["new"])
        was_caught = len(check(wrong).faults) > objections[edit["page"]]
        edits.append((edit["kind"], was_caught))
    return list(objections.values()), edits


def _report_survivors(trials):
    for trial in trials:
        mutant = trial.mutant
        if not (trial.was_caught or mutant.still_true):
            place = f"{trial.path.relative_to(ROOT)}:{mutant.line}"
            print(f"survived  {place}  {mutant.kind}: {mutant.change}")


def _report_shares(trials):
    """Prints a row for each kind of mistake, and returns the share of each that is caught."""
    print(f"\n{'mistake':15}{'tried':>6}{'caught':>8}{'left out':>10}")
    shares = {}
    for row in (*NUMBERS, "every number", "verdict", "subscript"):
        kinds = NUMBERS if row == "every number" else (row,)
        of_kind = [trial for trial in trials if trial.mutant.kind in kinds]
        tried = [trial for trial in of_kind if not trial.mutant.still_true]
        shares[row] = sum(trial.was_caught for trial in tried) / max(len(tried), 1)
        print(f"{row:15}{len(tried):6}{shares[row]:8.1%}{len(of_kind) - len(tried):10}")
    return shares


def _report_numbers():
    """Prints how many numbers the check passes over, and returns their share."""
    counts = Counter()
    for path in PAGES:
        counts += check_file(path).numbers
    print(f"\n{counts.total()} numbers: {counts['unchecked']} unchecked, {counts['exempt']} exempt")
    return (counts["unchecked"] + counts["exempt"]) / counts.total()


def _report_strangers():
    objections, edits = score_strangers()
    passed = f"{objections.count(0)} of {len(objections)} correct pages pass"
    print(f"\n{passed}, with {sum(objections)} objections")
    print(f"{'wrong edit':15}{'tried':>6}{'caught':>8}")
    for row in [*sorted({kind for kind, _ in edits}), "all"]:
        results = [was_caught for kind, was_caught in edits if row in (kind, "all")]
        print(f"{row:15}{len(results):6}{sum(results):8}")


def main():
    with ProcessPoolExecutor() as pool:
        trials = [trial for page in pool.map(_try_page, PAGES) for trial in page]
    _report_survivors(trials)
    shares = _report_shares(trials)
    unchecked = _report_numbers()
    _report_strangers()
    missed = [kind for kind, goal in GOALS.items() if shares[kind] < goal]
    if missed:
        sys.exit(f"Too few mistakes are caught of: {', '.join(missed)}")
    if unchecked >= MOST_UNCHECKED:
        sys.exit(f"Too many numbers go unchecked: {unchecked:.1%}")


if __name__ == "__main__":
    main()
