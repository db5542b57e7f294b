"""The measurements of `make mutants`, on fixed samples."""

import pytest

from tests.benchmarks import mutants
from tests.tooling.sample import example


def test_examples_not_written_for_the_check_mostly_pass_and_their_mistakes_show():
    objections, edits = mutants.score_strangers()
    assert objections.count(0) >= 15
    assert sum(objections) <= 30
    caught = [kind for kind, was_caught in edits if was_caught]
    assert len(caught) >= len(edits) / 2


def test_a_mutant_of_a_failing_page_does_not_count(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(example("F is 0.9."), encoding="utf-8")
    with pytest.raises(ValueError, match="fails as it stands"):
        mutants.caught(page, mutants.of_page(page)[0])
