"""`make mutants`: make one mistake at a time in the real pages, and count those that are caught."""

import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from _tooling.store import ROOT

from . import checker, mutations

NUMBERS = ("last digit", "sign", "decimal point", "another number", "neighbours", "table cells")
NUMBERS += ("block input",)


def caught(path, mutant):
    return bool(checker.check(mutant.text, path.stem if path.suffix == ".py" else None).faults)


def of_page(path, inputs=True):
    text, lab = path.read_text(encoding="utf-8"), path.suffix == ".py"
    found = list(mutations.mutants(text, random.Random(path.name), lab))
    return found + (list(mutations.input_mutants(text)) if inputs and not lab else [])


def _try_page(path):
    if checker.check_file(path).faults:
        raise SystemExit(f"{path} fails as it stands, so every mutant of it would count as caught")
    return [(path, m, not m.still_true and caught(path, m)) for m in of_page(path)]


def main():
    with ProcessPoolExecutor() as pool:
        results = [result for page in pool.map(_try_page, checker.all_pages()) for result in page]
    tried, stopped, true = Counter(), Counter(), Counter()
    for path, mutant, was_caught in results:
        kinds = ["exempt number"] if mutant.exempt else [mutant.kind]
        kinds += ["all the above"] * (mutant.kind in NUMBERS and not mutant.exempt)
        kinds += ["every number"] * (mutant.kind in NUMBERS)
        (true if mutant.still_true else tried).update(kinds)
        stopped.update(kinds * was_caught)
        if not (was_caught or mutant.still_true or mutant.exempt):
            print(
                f"survived  {path.relative_to(ROOT)}:{mutant.line}  {mutant.kind}: {mutant.change}"
            )
    print(f"\n{'mistake':15}{'tried':>6}{'caught':>8}{'left out':>10}")
    for kind in (
        *NUMBERS,
        "all the above",
        "exempt number",
        "every number",
        "verdict",
        "subscript",
    ):
        share = stopped[kind] / max(tried[kind], 1)
        print(f"{kind:15}{tried[kind]:6}{share:8.1%}{true[kind]:10}")
    reports = [checker.check_file(path) for path in checker.all_pages()]
    exempt = sum(len(report.exempt) for report in reports)
    print(f"\n{exempt} of {sum(report.numbers for report in reports)} numbers are exempt")
    numbers = stopped["all the above"] / tried["all the above"]
    return int(numbers < 0.99 or stopped["verdict"] < tried["verdict"])


if __name__ == "__main__":
    sys.exit(main())
