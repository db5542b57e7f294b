"""What must hold of the pages taken together."""

import random
import re
import subprocess
import sys

import pytest

import adjr2
from _tooling import source
from _tooling.execute import run
from _tooling.refresh import refreshed
from _tooling.store import ROOT

from . import checker, mutants
from .sample import example, faults

LESSONS = sorted((ROOT / "docs/lessons").glob("*.md"))


def parsed(path):
    return source.parse(path.read_text(encoding="utf-8"))


def test_few_numbers_are_exempt():
    reports = [checker.check_file(path) for path in checker.all_pages()]
    assert sum(len(r.exempt) for r in reports) < 0.05 * sum(r.numbers for r in reports)


def test_a_sample_of_mistakes_is_caught():
    false = [
        (path, mutant)
        for path in checker.all_pages()
        for mutant in mutants.of_page(path, inputs=False)
        if not (mutant.still_true or mutant.exempt)
    ]
    for kinds, count, share in [(mutants.NUMBERS, 300, 0.99), (["verdict"], 60, 1)]:
        sample = random.Random(0).sample([pair for pair in false if pair[1].kind in kinds], count)
        missed = [(p.name, m.line, m.change) for p, m in sample if not mutants.caught(p, m)]
        assert count - len(missed) >= share * count, missed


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
