"""`make mutants`: make one mistake at a time in a page, and count those that are caught."""

import json
import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from _tooling.check import check, check_file
from _tooling.page.store import ROOT
from _tooling.publish.refresh import markdown_pages, refreshed
from tests.benchmarks import mutations

PAGES = markdown_pages() + sorted((ROOT / "docs/labs").glob("*.py"))
STRANGERS = ROOT / "tests/benchmarks/examples"  # Model-written, with no sight of the check.
NUMBERS = ("last digit", "sign", "decimal point", "another number", "neighbours", "table cells")
NUMBERS += ("block input",)


def caught(path, mutant):
    if check_file(path).faults:
        raise ValueError(f"{path} fails as it stands, so every mutant of it would count as caught")
    return bool(check(mutant.text, path.name if path.suffix == ".py" else None).faults)


def of_page(path):
    text, lab = path.read_text(encoding="utf-8"), path.suffix == ".py"
    found = list(mutations.mutants(text, random.Random(path.name), lab))
    return found + (list(mutations.input_mutants(text)) if not lab else [])


def _try_page(path):
    return [(path, m, not m.still_true and caught(path, m)) for m in of_page(path)]


def score_strangers():
    """Objections to each correct page, and each wrong edit's kind and whether it drew one more."""
    pages = {p.name: refreshed(p.read_bytes()).decode() for p in sorted(STRANGERS.glob("*.md"))}
    objections = {name: len(check(text).faults) for name, text in pages.items()}
    edits = []
    for edit in json.loads((STRANGERS / "wrong.json").read_text(encoding="utf-8")):
        wrong = pages[edit["page"]].replace(edit["old"], edit["new"])
        edits.append((edit["kind"], len(check(wrong).faults) > objections[edit["page"]]))
    return list(objections.values()), edits


def _report_strangers():
    objections, edits = score_strangers()
    print(f"\n{objections.count(0)} of {len(objections)} correct pages pass,", end=" ")
    print(f"with {sum(objections)} objections\n{'wrong edit':15}{'tried':>6}{'caught':>8}")
    for kind in [*sorted({kind for kind, _ in edits}), "all"]:
        results = [was_caught for other, was_caught in edits if kind in (other, "all")]
        print(f"{kind:15}{len(results):6}{sum(results):8}")


def main():
    with ProcessPoolExecutor() as pool:
        results = [result for page in pool.map(_try_page, PAGES) for result in page]
    tried, stopped, true = Counter(), Counter(), Counter()
    for path, mutant, was_caught in results:
        kinds = [mutant.kind] + ["every number"] * (mutant.kind in NUMBERS)
        (true if mutant.still_true else tried).update(kinds)
        stopped.update(kinds * was_caught)
        if not (was_caught or mutant.still_true):
            print(
                f"survived  {path.relative_to(ROOT)}:{mutant.line}  {mutant.kind}: {mutant.change}"
            )
    print(f"\n{'mistake':15}{'tried':>6}{'caught':>8}{'left out':>10}")
    for kind in (*NUMBERS, "every number", "verdict", "subscript"):
        share = stopped[kind] / max(tried[kind], 1)
        print(f"{kind:15}{tried[kind]:6}{share:8.1%}{true[kind]:10}")
    counts = sum((check_file(path).numbers for path in PAGES), Counter())
    print(f"\n{counts.total()} numbers: {counts['unchecked']} unchecked, {counts['exempt']} exempt")
    _report_strangers()
    goals = {"every number": 0.97, "block input": 0.99}
    return int(any(stopped[kind] < goal * tried[kind] for kind, goal in goals.items()))


if __name__ == "__main__":
    sys.exit(main())
