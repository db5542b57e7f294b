"""The Python and the R that the page hands out reproduce what it shows."""

import json
import re

import numpy as np
import pytest

from _tooling.apps.your_data import page as entry
from tests.programs import output_of_r
from tests.tooling.apps.your_data.answers import (
    HOSTILE,
    invented,
    is_rounded_from,
    number,
    opened,
    predictors,
)
from tests.tooling.apps.your_data.tables import Visit

BLOCK = {"step 1": "2", "step 2": "2", "focus": "last step"}

FIGURE = re.compile(r"(?<![<\d.])(?<!< )\d+\.\d+(?:e[−+]\d+)?")
NUMBER_IN_R = re.compile(r"\d+(?:\.\d+)?(?:e[-+]\d+)?")
# The end of a row of adjr2's output, as in "3.00  0.1173  0.8500  rises".
PYTHON_ROW = re.compile(r" (?P<f>\S+) +\S+ +\S+ +(?:rises|falls)\n")
# A cell of a CSV file that a spreadsheet would run, as in `a,"=1+1"`.
FORMULA_IN_CSV = re.compile('(^|[,\n])"?[=@+]')


@pytest.mark.parametrize("hostile", [False, True])
@pytest.mark.parametrize(
    ("n", "saving", "reads"),
    [
        (40, {}, None),
        (200, {"sep": "\t"}, "table "),
        (200, {"sep": ";", "decimal": ","}, "as-read"),
    ],
)
def test_the_code_reproduces_the_table(tmp_path, monkeypatch, capsys, n, saving, reads, hostile):
    frame = invented(n)
    if hostile:
        frame["kind"] = frame.kind.map(dict(zip(["None", "p", "q"], HOSTILE[1:4], strict=True)))
        frame.columns = HOSTILE
    page = opened(tmp_path, frame, **saving).choose(BLOCK)
    python = page.part("python").text
    if reads is None:
        assert "read_csv" not in python
    elif hostile:
        assert "as-read" in python
    else:
        assert reads in python
    assert not FORMULA_IN_CSV.search(download(page, tmp_path))
    assert_the_code_agrees(page, tmp_path, monkeypatch, capsys)


def download(page, folder):
    clean = json.loads(entry.clean_csv(json.dumps(page.request)))
    (folder / clean["name"]).write_text(clean["text"], encoding="utf-8", newline="")
    return clean["text"]


def figures_on(page):
    """Every number with decimals in the page's results, as its size. Bounds are passed over."""
    parts = ["answer", "report", "coefficients", "steps", "each", "best", "trust"]
    texts = []
    for name in parts:
        part = page.part(name)
        for drawing in part.select("svg, .f-scale, option"):
            drawing.decompose()
        texts.append(part.get_text(" "))
    return set(FIGURE.findall(" ".join(texts)))


def assert_the_code_agrees(page, folder, monkeypatch, capsys):
    """R prints every figure of the page, and Python has the same models and the same tests."""
    printed = output_of_r(f"options(digits = 12, width = 999)\n{page.part('r').text}", folder)
    in_r = [float(text) for text in NUMBER_IN_R.findall(printed)]
    figures = figures_on(page)
    assert len(figures) > 30
    assert [text for text in figures if not any(is_rounded_from(text, x) for x in in_r)] == []

    monkeypatch.chdir(folder)
    variables = {}
    exec(page.part("python").text, variables)
    estimates = [b for b in variables["result"].full.coefficients.values() if b is not None]
    shown = [cells[2] for cells in page.figures("report").values() if cells[3]]
    assert len(shown) == len(estimates)
    assert all(any(is_rounded_from(text, b) for b in estimates) for text in shown)
    # The ticked predictors come first. One that adds nothing has no F to compare.
    rows = [row for row in predictors(page).values() if row.f not in ("undefined", "–")]
    rows.sort(key=lambda row: "would" in row.effect)
    found = list(PYTHON_ROW.finditer(capsys.readouterr().out))
    f_in_python = [number(each["f"]) for each in found[: len(rows)]]
    assert f_in_python == pytest.approx([number(row.f) for row in rows], abs=0.006)


@pytest.mark.parametrize(
    ("written", "choices", "mended"),
    [
        (lambda text: text, {}, False),
        (lambda text: text.replace("kind", "Sorte (é)").replace("p", "ü"), {}, False),
        (
            lambda text: text.replace(",,", ",?,"),
            {"means 2 ?": "missing", "strays 3": "gaps"},
            True,
        ),
        (lambda text: text.replace("-", "−"), {}, True),
        (lambda text: text.replace(",-", ",\u00a0-"), {}, True),
        (lambda text: text.replace(",p,", ",p\u00a0,"), {}, True),
        (lambda text: text.replace("y,a", " y,2023  rating"), {}, True),
        (lambda text: text, {"means 4 q": "missing"}, True),
        (lambda text: text, {"last row": "190"}, True),
        (lambda text: "\ufeff" + text, {}, True),
    ],
)
def test_the_code_reads_a_file_only_if_nothing_in_it_was_mended(
    tmp_path, monkeypatch, capsys, written, choices, mended
):
    page = Visit(tmp_path, written(invented(200).to_csv(index=False)).encode())
    page.choose(choices | {"response": "0"}).press("Tick all")
    assert ("download" in page.reply["parts"]) == mended
    download(page, tmp_path)
    assert_the_code_agrees(page, tmp_path, monkeypatch, capsys)


@pytest.mark.parametrize("change", [{"role 1": "out"}, {"row 9": "skip"}, {"means 4 q": "missing"}])
def test_the_code_refuses_an_earlier_download(tmp_path, monkeypatch, change):
    page = opened(tmp_path, invented(200), sep=";", decimal=",")
    download(page, tmp_path)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(FileNotFoundError):
        exec(page.choose(change).part("python").text, {})


def test_the_code_finds_its_columns_by_name(tmp_path, monkeypatch, capsys):
    frame = invented(200)
    page = Visit(tmp_path, frame.to_csv(index=False).encode()).explain("y").press("Tick all")
    frame[frame.columns[::-1]].to_csv(page.path, index=False)
    assert_the_code_agrees(page, tmp_path, monkeypatch, capsys)


@pytest.mark.parametrize("ticked", ["true", "false"])
def test_the_code_takes_a_lone_level_and_a_large_offset(tmp_path, monkeypatch, capsys, ticked):
    frame = invented(40)
    frame["a"] = (frame.a + 1e9).round(4)
    frame["lone"] = np.where(frame.b.isna(), "yes", "no")
    page = opened(tmp_path, frame).choose({"in 6": ticked})
    assert predictors(page)["lone"].effect == "adds nothing new"
    assert_the_code_agrees(page, tmp_path, monkeypatch, capsys)


@pytest.mark.parametrize("hostile", [False, True])
@pytest.mark.parametrize("n", [60, 200])
@pytest.mark.parametrize(
    "choices",
    [
        {"form 0": "log", "focus": "4", "without 9": "true", "without 30": "true"},
        {"form 0": "log", "form 1": "log", "positive 1": "true", "focus": "1"},
        {"form 1": "log", "positive 1": "true", "in 1 1": "true", "in 2 4": "true", "focus": "2"},
        {"in 4 5": "true", "in 1 2": "false", "focus": "1 2", "step 4": "2", "row 12": "skip"},
        {"focus": "3", "step 2": "3"},
    ],
)
def test_the_code_has_the_terms_and_the_rows_left_out(
    tmp_path, monkeypatch, capsys, n, choices, hostile
):
    frame = invented(n)
    frame["y"] += 10
    frame["code"] = frame.code.map({1: 2, 2: 10, 3: 11})  # As text, 10 would come first.
    frame["b"] = (1000 * frame.b).round()
    frame["a"] += 1.5
    frame["kind"] = frame.kind.map({"None": "a", "p": "B", "q": "c"})  # A locale puts a first.
    if hostile:
        frame.columns = HOSTILE
    page = opened(tmp_path, frame).choose(choices)
    assert page.figures("coefficients")[f"{frame.columns[5]}: 2"][0] == "baseline"
    download(page, tmp_path)
    assert_the_code_agrees(page, tmp_path, monkeypatch, capsys)


@pytest.mark.parametrize("focus", ["7 7", "0"])
def test_the_code_reproduces_the_penguins_with_the_square_of_a_year(
    tmp_path, monkeypatch, capsys, focus
):
    page = Visit(tmp_path, b"", "penguins").explain("body_mass_g").press("Tick all")
    page.choose({"in 7 7": "true", "focus": focus})
    download(page, tmp_path)
    assert_the_code_agrees(page, tmp_path, monkeypatch, capsys)
