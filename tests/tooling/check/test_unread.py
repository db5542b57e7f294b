"""`make unread` tells an author what to proofread."""

import pytest

from _tooling.check.unread import main
from tests.tooling.sample import CODE, example


@pytest.fixture
def unread(tmp_path, monkeypatch, capsys):
    """Runs the command on a page, and returns the lines that it lists."""
    monkeypatch.chdir(tmp_path)

    def run(prose, code=CODE):
        (tmp_path / "page.md").write_text(example(prose, code), encoding="utf-8")
        assert main(["page.md"]) == 0
        return capsys.readouterr().out.splitlines()

    return run


def test_it_lists_what_was_left_or_matched_loosely_by_line(unread):
    lines = unread("The error of the forecast rises.\nIn 2019, F was 0.83.\nWe saw 23.81.")
    assert [line.split(": ")[:2] for line in lines] == [
        ["page.md:4", "“rises” is not judged"],
        ["page.md:5", "“2019” is not checked"],
        ["page.md:6", "“23.81” is matched only loosely"],
    ]
    assert lines[2].endswith("We saw 23.81.")


@pytest.mark.parametrize(
    "prose",
    [
        "With 24 rows, SSE goes from 500 to 480, and adjusted R² falls.",
        r"$F = (500 - 480)/24 \approx 0.83 < 1$, which is not significant.",
        r"$\bar R^2 = 1 - (1 - R^2)\frac{n - 1}{n - k - 1}$",
        "Adjusted R² rises when $F > 1$.",
        "Does it rise? Add up the errors of the larger model after a fall.",
    ],
)
def test_it_is_silent_about_what_was_checked_or_is_no_claim(unread, prose):
    assert unread(prose) == []


@pytest.mark.parametrize(
    ("prose", "listed"),
    [
        (r"So $2.056 \times 2.605 \approx 5.36$.", "matched only loosely: 2.056, 2.605"),
        ("The dose is 7.5<!-- exempt: a dose -->.", "“7.5” is exempt"),
        ("Adjusted R² may rise.", "“rise” is not judged"),
        ("The interval contains zero.", "“contains zero” is not judged"),
        ("Its share is above 0.9.", "“0.9” is not checked"),
        ("Suppose that the dose is 7.5.", "“7.5” is not checked"),
        ("Here $F = 1$.", "matched only loosely: 1"),
    ],
)
def test_each_kind_of_claim_that_it_lists(unread, prose, listed):
    (line,) = unread(prose)
    assert listed in line


def test_a_verdict_that_is_true_of_only_one_of_two_results_is_listed(unread):
    code = f"{CODE}\nprint(compare(n=24, k=2, sse_reduced=500, sse_full=410).f)"
    (line,) = unread("Adjusted R² rises.", code)
    assert "true of only some results" in line


def test_a_page_with_faults_says_so(tmp_path, capsys):
    page = tmp_path / "page.md"
    page.write_text(example("F is 0.9."), encoding="utf-8")
    assert main([str(page)]) == 1
    assert "has 0.9 for F" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("", "Name one page, as in: make unread PAGE="),
        ("lost.md", "There is no file lost.md."),
        ("_problems", "There is no file _problems."),
        ("notes.txt", "neither a Markdown page nor a lab"),
        ("_problems/sums.md", "is a practice topic"),
    ],
)
def test_it_says_what_is_wrong_with_its_argument(tmp_path, monkeypatch, capsys, name, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "_problems").mkdir()
    (tmp_path / "_problems/sums.md").touch()
    (tmp_path / "notes.txt").touch()
    assert main([name]) == 2
    assert message in capsys.readouterr().err
