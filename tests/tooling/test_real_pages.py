"""What must hold of the pages taken together."""

import re
import subprocess
import sys
from collections import Counter

import pytest
from markdown import Markdown

import adjr2
from _tooling import figures
from _tooling.apps.practice import bank
from _tooling.apps.practice.questions import question
from _tooling.check import check_file
from _tooling.figures import core
from _tooling.page import source
from _tooling.page.execute import run
from _tooling.page.parts import asks
from _tooling.page.store import ROOT
from _tooling.publish.refresh import refreshed
from tests.benchmarks import mutants
from tests.tooling.sample import example, faults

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


def test_examples_not_written_for_the_check_mostly_pass_and_their_mistakes_show():
    objections, edits = mutants.score_strangers()
    assert objections.count(0) >= 15 and sum(objections) <= 30
    assert sum(was_caught for _, was_caught in edits) >= len(edits) / 2


def test_a_mutant_of_a_failing_page_does_not_count(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(example("F is 0.9."), encoding="utf-8")
    with pytest.raises(ValueError, match="fails as it stands"):
        mutants.caught(page, mutants.of_page(page)[0])


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_has_its_parts(path):
    kinds = {box.kind for passage in parsed(path).passages for box in passage.boxes}
    assert {"aims", "figure", "example", "exercise", "answer"} <= kinds


@pytest.mark.parametrize(
    ("printed", "defined"),
    [
        ("adjusted R²", "definition | Adjusted R²"),
        (r"\bdf\b", "**residual degrees of freedom**"),
        ("MSE", "**residual mean square**"),
        (r"\bF\b", "definition | Partial F"),
        ("verdict", "*verdict*"),
        (r"\bt\b", "**t statistic**"),
        (r"\bp [=<]", "**p-value**"),
    ],
)
def test_nothing_is_printed_before_it_is_defined(printed, defined):
    order = re.findall(r"lessons/.*\.md", (ROOT / "mkdocs.yml").read_text(encoding="utf-8"))
    course = "".join((ROOT / "docs" / name).read_text(encoding="utf-8") for name in order)
    outputs = re.finditer(r"(?s)```text\n(.*?)```", course)
    first = next(output.start() for output in outputs if re.search(printed, output[1]))
    assert course.index(defined) < first


def in_the_guide(language):
    return [b.code for b in parsed(ROOT / "docs/contributing.md").blocks if b.language == language]


def test_the_guides_example_exercise_and_figure_work_once_refreshed(monkeypatch):
    worked, exercise, _, figure, _ = in_the_guide("markdown")
    (function,) = in_the_guide("text")
    exec(function, names := dict(vars(core)))
    monkeypatch.setattr(core, "mean_squares", names["mean_squares"], raising=False)
    monkeypatch.setitem(figures.MODULE_OF, "mean_squares", "core")
    page = refreshed("\n".join([worked, exercise, figure]).encode()).decode()
    assert faults(page) == []
    assert ">10.83<" in Markdown(extensions=["_tooling.publish.extension"]).convert(page)


def test_the_guides_note_is_the_key_and_a_wrong_route_is_a_fault():
    note = asks(in_the_guide("markdown")[2])[0]
    block = run("print(f'VIF = {1 / (1 - 0.431):.2f}')")
    asked = question(note, block)
    assert asked.key == pytest.approx(1 / 0.569, rel=1e-12)
    assert asked.slips[0][0] == pytest.approx(1 / 0.431)
    for old, new, fault in [
        ("1 - 0.431", "1 - 0.413", "but the block prints 1.76"),
        ("1 - 0.431", "1 - r2", "write r2 with numbers"),
        (" | ", " ", "and then its cause"),
    ]:
        with pytest.raises(ValueError, match=fault):
            question(note.replace(old, new), block)
    with pytest.raises(ValueError, match="only printed"):
        question("vif", block)
    kept = run("ratio = 1 / (1 - 0.431)\nprint(f'VIF = {ratio:.2f}')")
    assert question("vif", kept).key == asked.key


def test_the_guides_topic_passes_and_a_broken_one_says_why(tmp_path, monkeypatch):
    (tmp_path / "_problems").mkdir()
    topic = in_the_guide("markdown")[-1]
    versions = {
        "sound": (topic, ""),
        "colon": (topic.replace("The share", "Errors: the share"), ""),
        "unplaced": (
            topic.replace("23", "last"),
            "1: unplaced-1 cannot be drawn: ValueError: start",
        ),
        "python": (topic.replace("(**given)", "(**gven)"), "8: python-1 cannot be drawn: NameE"),
        "unclosed": (topic.replace("(c)>>", "(c) ?>>"), "20: unclosed-1 cannot be drawn: Templ"),
        "misspelt": (topic.replace("given.sse_full", "given.ssefull"), "27: misspelt-1 cannot"),
        "untaught": (topic.replace("why-the-bar", "why-a-bar"), "name its `lesson:`"),
        "slipless": (topic.replace(", slips=slips", ""), "need four slips"),
        "wrong": (topic.replace("$1 - ", "$2 - "), "for its result"),
    }
    for name, (text, cause) in versions.items():
        path = tmp_path / "_problems" / f"{name}.md"
        path.write_text(text, encoding="utf-8")
        monkeypatch.setitem(bank.TOPICS, name, bank.Topic(path))
        found = " ".join(check_file(path).lines(path))
        assert cause in found and bool(found) == bool(cause)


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
