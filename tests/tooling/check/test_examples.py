"""Fixed pages pass, and the mistakes that are made in them show.

The pages in examples/ are model-written in a textbook's style, but for lesson.md, which is a copy
of part of a lesson. wrong.json lists edits that make them wrong, and marks those that are missed.
"""

import json
from pathlib import Path

import pytest

from _tooling.check import check
from _tooling.publish.refresh import refreshed
from tests.benchmarks import mutants
from tests.tooling.sample import faults

EXAMPLES = Path(__file__).parent / "examples"
EDITS = json.loads((EXAMPLES / "wrong.json").read_text(encoding="utf-8"))


def page(name):
    """With today's output, so that a new layout of a result is no fault."""
    return refreshed((EXAMPLES / name).read_bytes()).decode()


def edited(edit):
    right = page(edit["page"])
    assert right.count(edit["old"]) == 1
    return right.replace(edit["old"], edit["new"])


def edits(missed):
    chosen = [edit for edit in EDITS if edit.get("missed", False) == missed]
    return pytest.mark.parametrize("edit", chosen, ids=lambda edit: edit["new"])


@pytest.mark.parametrize("name", sorted(path.name for path in EXAMPLES.glob("*.md")))
def test_a_correct_page_draws_no_objection(name):
    assert faults(page(name)) == []


@edits(missed=False)
def test_a_wrong_edit_is_caught(edit):
    assert faults(edited(edit)) != []


@edits(missed=True)
def test_a_wrong_edit_that_is_missed_is_listed_for_proofreading(edit):
    right = page(edit["page"])
    line = right.count("\n", 0, right.index(edit["old"])) + 1
    unread = check(edited(edit)).unread(Path("page.md"))
    assert any(each.startswith(f"page.md:{line}: ") for each in unread)


def test_the_mutants_of_a_frozen_lesson_are_caught(tmp_path):
    path = tmp_path / "lesson.md"
    path.write_text(page("lesson.md"), encoding="utf-8")
    false = [mutant for mutant in mutants.of_page(path) if not mutant.still_true]
    assert {mutant.kind for mutant in false} >= {"last digit", "block input", "verdict"}
    missed = [(m.line, m.kind, m.change) for m in false if not mutants.caught(path, m)]
    # These two leave a double fraction with the value that it had.
    assert [change for _, _, change in missed] == ["21 → 600, 600 → 21", "20 → 600, 600 → 20"]
    assert len(false) > 200
