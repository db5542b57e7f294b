"""What must hold of the pages taken together."""

import re
import subprocess
import sys
from collections import Counter

import pytest

import adjr2
from _tooling.check import check_file
from _tooling.page import source
from _tooling.page.execute import run
from _tooling.page.store import ROOT
from _tooling.publish.refresh import refreshed

from ..benchmarks import mutants
from .sample import example, faults

LESSONS = sorted((ROOT / "docs/lessons").glob("*.md"))


def parsed(path):
    return source.parse(path.read_text(encoding="utf-8"))


def test_few_numbers_go_unchecked():
    counts = sum((check_file(path).numbers for path in mutants.PAGES), Counter())
    assert counts["exempt"] + counts["unchecked"] < 0.05 * counts.total()


def test_the_mutants_are_caught():
    false = [(p, m) for p in mutants.PAGES for m in mutants.of_page(p) if not m.still_true]
    stale = [(p, m) for p, m in false if m.kind == "block input"]
    numbers = [(p, m) for p, m in false if m.kind in mutants.NUMBERS]
    for sample, share in [(stale, 0.99), (numbers, 0.97)]:
        missed = [(p.name, m.line, m.change) for p, m in sample if not mutants.caught(p, m)]
        assert len(sample) > 200 and len(missed) <= (1 - share) * len(sample), missed


def test_a_mutant_of_a_failing_page_does_not_count(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(example("F is 0.9."), encoding="utf-8")
    with pytest.raises(ValueError, match="fails as it stands"):
        mutants.caught(page, mutants.of_page(page)[0])


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_has_its_parts(path):
    kinds = {box.kind for passage in parsed(path).passages for box in passage.boxes}
    assert {"aims", "figure", "example", "exercise", "answer"} <= kinds


def test_the_guides_examples_pass_once_refreshed():
    shown = [
        b.code for b in parsed(ROOT / "docs/contributing.md").blocks if b.language == "markdown"
    ]
    assert len(shown) == 2
    assert [faults(refreshed(text.encode()).decode()) for text in shown] == [[], []]


def test_r_and_statsmodels_show_the_comparison_that_the_lesson_works():
    blocks = parsed(ROOT / "docs/lessons/reading-software-output.md").blocks
    by_hand = next(run(block.code).comparisons[0] for block in blocks if block.language == "python")
    others = [block for block in blocks if block.language in ("r", "ipython")]
    assert len(others) == 2
    for block in others:
        printed = [float(number) for number in re.findall(r"\d+\.?\d*", block.output)]
        for name in ("sse_reduced", "sse_full", "df_reduced", "df_full", "f", "adj_r2_full"):
            assert pytest.approx(getattr(by_hand, name), rel=1e-3) in printed, name


def test_the_api_page_has_every_public_name():
    text = (ROOT / "docs/reference/api.md").read_text(encoding="utf-8")
    assert sorted(re.findall(r"^::: adjr2\.(\w+)", text, re.M)) == sorted(adjr2.__all__)


def test_pytest_reports_all_of_a_pages_faults_with_file_and_line(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(example("F is 0.9.\nAdjusted R² rises.") + source.MARKER, encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "-c", ROOT / "pyproject.toml", page]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=tmp_path)
    assert done.returncode == 1
    assert re.findall(r"^page\.md:(\d+): ", done.stdout, re.M) == ["4", "5", "25"]
