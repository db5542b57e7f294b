"""What must hold of the lessons and the reference, beyond the check of each page."""

import re

import pytest

import adjr2
from _tooling.page import source
from _tooling.page.execute import run
from _tooling.page.store import ROOT

LESSONS = sorted((ROOT / "docs/lessons").glob("*.md"))

# A lesson in the site's menu, such as "lessons/the-rule.md".
LESSON_IN_THE_MENU = re.compile(r"lessons/.*\.md")
OUTPUT_FENCE = re.compile(r"```text\n(.*?)```", re.DOTALL)
UNSIGNED_NUMBER = re.compile(r"\d+\.?\d*")
# Where the reference shows a name's docstring, such as "::: adjr2.compare".
DOCUMENTED_NAME = re.compile(r"^::: adjr2\.(\w+)", re.MULTILINE)


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_has_its_parts(path):
    passages = source.parse(read(path)).passages
    kinds = {box.kind for passage in passages for box in passage.boxes}
    assert {"aims", "figure", "example", "exercise", "answer"} <= kinds
    sections = [passage.text for passage in passages if passage.text.startswith("## ")]
    assert sections[-2:] == ["## Recap", "## Exercises"]


def test_the_formula_sheet_has_the_lessons_decision_guide():
    passages = source.parse(read("docs/lessons/should-it-be-in-my-model.md")).passages
    guide = [row.text for row in passages if "Your purpose" in (row.header or "")]
    assert len(guide) == 3
    assert "\n".join(guide) in read("docs/reference/formulas.md")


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
    order = LESSON_IN_THE_MENU.findall(read("mkdocs.yml"))
    course = "".join(read(f"docs/{name}") for name in order)
    outputs = OUTPUT_FENCE.finditer(course)
    first = next(output for output in outputs if re.search(printed, output[1]))
    assert course.index(defined) < first.start()


@pytest.mark.parametrize("language", ["r", "ipython"])
def test_r_and_statsmodels_show_the_comparison_that_the_lesson_works(language):
    blocks = source.parse(read("docs/lessons/reading-software-output.md")).blocks
    ours = next(block for block in blocks if block.language == "python")
    theirs = next(block for block in blocks if block.language == language)
    by_hand = run(ours.code).comparisons[0]
    printed = [float(number) for number in UNSIGNED_NUMBER.findall(theirs.output)]
    for name in ("sse_reduced", "sse_full", "df_reduced", "df_full", "f", "adj_r2_full"):
        assert pytest.approx(getattr(by_hand, name), rel=1e-3) in printed, name


def test_the_api_page_has_every_public_name():
    documented = DOCUMENTED_NAME.findall(read("docs/reference/api.md"))
    assert sorted(documented) == dir(adjr2)
