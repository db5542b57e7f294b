"""What the page says of a table agrees with statsmodels, and with the code that it hands out."""

import json
import re
from typing import NamedTuple

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from bs4 import BeautifulSoup

import adjr2
from _tooling.apps.your_data import page as entry
from tests.programs import output_of_r
from tests.tooling.apps.your_data.tables import HEADER, ROWS, Visit, as_csv, with_cell

HOSTILE = [
    "=1+1",
    "<img src=x onerror=alert(1)>",
    'a"); stop("ran',
    "b'); raise SystemExit #\\",
    "`if`\n@SUM(A1)",
    "日本",
]

# A row of R's output: a name and five figures, as in "walk  3.0  0.117  0.02  0.81  0.85".
R_ROW = re.compile(
    r"""
    ^ \w+
    (?P<figures> (?: [ ]+ -?\d\S* ){5} ) $
    """,
    re.MULTILINE | re.VERBOSE,
)
# The end of a row of adjr2's output, as in "3.00  0.1173  0.8500  rises".
PYTHON_ROW = re.compile(r" (?P<f>\S+) +\S+ +\S+ +(?:rises|falls)\n")
# A cell of a CSV file that a spreadsheet would run, as in `a,"=1+1"`.
FORMULA_IN_CSV = re.compile('(^|[,\n])"?[=@+]')
# How far from the left an SVG path starts: 154.3, in "M154.3 20V96".
START_OF_PATH = re.compile(r"M(?P<x>[\d.]+)")


class Row(NamedTuple):
    """A row of the table of predictors, as the page words it."""

    f: str
    p_value: str
    r2_change: str
    adj_r2_without: str
    adj_r2_with: str
    effect: str

    @property
    def figures(self):
        texts = [self.f, self.p_value, self.r2_change, self.adj_r2_without, self.adj_r2_with]
        return [number(text) for text in texts]


def predictors(page):
    return {name: Row(*cells) for name, cells in page.table.items()}


def invented(n):
    """A response, three numbers of which two have gaps, a factor, and a factor written in codes."""
    draw = np.random.default_rng(n)
    frame = pd.DataFrame(draw.normal(size=(n, 4)).round(4), columns=["y", "a", "b", "c"])
    frame["kind"] = draw.choice(["None", "p", "q"], n)
    frame["code"] = draw.integers(1, 4, n)
    frame["y"] = (frame.y + frame.a / 2).round(4)
    frame.loc[:2, "b"] = np.nan
    frame.loc[2:6, "c"] = np.nan
    return frame


def opened(folder, frame, **saving):
    """The page for an invented table, with every predictor ticked but c."""
    page = Visit(folder, frame.to_csv(index=False, **saving).encode())
    page.choose({"response": "0", "role 5": "factor"})
    return page.press("Tick all").choose({"in 3": "false"})


def number(text):
    return float(text.replace("−", "-").lstrip("<"))


def start_of(path):
    return float(START_OF_PATH.match(path["d"])["x"])


def test_the_table_against_statsmodels(tmp_path):
    frame = invented(40)
    page = opened(tmp_path, frame)
    terms = {"a": "a", "b": "b", "kind": "kind", "code": "C(code)"}
    for name, shown in predictors(page).items():
        rows = frame.dropna(subset=["b", name])
        others = " + ".join(term for other, term in terms.items() if other != name)
        old = smf.ols(f"y ~ {others}", rows).fit()
        new = smf.ols(f"y ~ {others} + {terms.get(name, name)}", rows).fit()
        f, p, _ = new.compare_f_test(old)
        expected = [f, p, new.rsquared - old.rsquared, old.rsquared_adj, new.rsquared_adj]
        assert shown.figures == pytest.approx(expected, abs=1e-4)
        assert ("lower" in shown.effect) == (f < 1)
        assert ("would" in shown.effect) == (name == "c")
    assert predictors(page)["c"].effect.endswith("on 33 rows")
    assert "3 rows were dropped for missing values: b is missing in 3." in page.part("answer").text
    page.choose({"in 3": "true"})
    dropped = "7 rows were dropped for missing values: b is missing in 3 and c is missing in 5."
    assert f"{dropped} Some rows lack more than one." in page.part("answer").text


def test_the_block_the_plot_the_subsets_and_the_sentence(tmp_path):
    frame = invented(40)
    page = opened(tmp_path, frame).choose({"block 2": "true", "block 4": "true", "plot": "2"})
    rows = frame.dropna(subset="b")
    full = smf.ols("y ~ a + b + kind + C(code)", rows).fit()
    controls = smf.ols("y ~ a + C(code)", rows).fit()
    f, _, _ = full.compare_f_test(controls)
    assert "Adding b and kind to a and code" in page.part("block").text
    assert f"F(3, 30) = {f:.2f}" in page.part("block").text
    assert f"slope, {full.params['b']:.4g}," in page.part("plot").text.replace("−", "-")
    assert page.part("plot").select_one(".points")["d"].count("M") == 37
    sizes = [[cell.text for cell in row("td")] for row in page.part("best").select("tbody tr")]
    alone = smf.ols("y ~ a", rows).fit()
    assert len(sizes) == 5
    assert sizes[1][:2] == ["a", f"{alone.rsquared:.4f}"]
    said = page.part("sentence").text
    assert f"R² = {full.rsquared_adj:.3f}, F(6, 30) = {full.fvalue:.2f}" in said
    assert page.reply["copy"]["text/plain"].endswith(said)


def test_the_chart_puts_each_f_on_its_side_of_1_and_of_the_critical_value(tmp_path):
    course = Visit(tmp_path, b"", "course").explain("rent").press("Tick all")
    for page in (course, opened(tmp_path, invented(40))):
        chart = page.part("scale")
        one = start_of(chart.select_one(".one"))
        for drawn, shown in zip(chart.select(".predictor"), predictors(page).values(), strict=True):
            point = float(drawn.circle["cx"])
            critical_value = start_of(drawn.select_one(".bar"))
            assert (point > one) == (number(shown.f) > 1)
            assert (point > critical_value) == (number(shown.p_value) < 0.05)


def run_r(code, folder):
    printed = output_of_r(f"options(width = 200)\n{code}", folder)
    rows = [found["figures"].split() for found in R_ROW.finditer(printed)]
    return [[number(text) for text in row] for row in rows]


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
    page = opened(tmp_path, frame, **saving).choose({"block 1": "true", "block 2": "true"})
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


def assert_the_code_agrees(page, folder, monkeypatch, capsys):
    """Both print the ticked predictors first. One that adds nothing has no F to compare."""
    rows = [row for row in predictors(page).values() if row.f != "undefined"]
    rows.sort(key=lambda row: "would" in row.effect)
    figures_in_r = run_r(page.part("r").text, folder)
    assert np.allclose(figures_in_r, [row.figures for row in rows], atol=1e-4)
    monkeypatch.chdir(folder)
    exec(page.part("python").text, {})
    printed = list(PYTHON_ROW.finditer(capsys.readouterr().out))
    f_in_python = [number(found["f"]) for found in printed[: len(rows)]]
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


@pytest.mark.parametrize(
    ("name", "in_a_sheet"),
    [
        ("2023 rating", "2023 rating"),
        ("% discount", "% discount"),
        ("2023", "'2023"),
        ("Jan 2024", "'Jan 2024"),
        ("-ve ions", "'-ve ions"),
        ("=A1", "'=A1"),
    ],
)
def test_a_copied_name_is_guarded_without_showing_it_in_a_document(tmp_path, name, in_a_sheet):
    copied = opened(tmp_path, invented(40).rename(columns={"a": name})).reply["copy"]
    assert copied["text/plain"].splitlines()[1].startswith(f"{in_a_sheet}\t")
    cell = BeautifulSoup(copied["text/html"], "html.parser").td
    assert cell.text.removeprefix("\u2060") == name
    assert cell.text[0] not in "=+-@"
    assert "mso-number-format" in cell["style"]


def test_names_stay_text_in_the_page_and_on_the_clipboard(tmp_path):
    frame = invented(40)
    frame.columns = ["y", *HOSTILE[:5]]
    page = opened(tmp_path, frame).choose({"block 2": "true", "plot": "2"})
    assert HOSTILE[1] in page.table
    assert not any(page.part(name).img for name in page.reply["parts"])
    assert "<img" not in page.reply["copy"]["text/html"]
    lines = page.reply["copy"]["text/plain"].splitlines()
    assert lines[1].startswith("'=1+1\t1\t")
    assert len(lines) == 8
    assert {len(line.split("\t")) for line in lines[:6]} == {8}


def test_a_name_is_escaped_once_in_every_part(tmp_path):
    name = "<b>R&amp;D</b>"
    frame = invented(40).rename(columns={"a": name})
    page = opened(tmp_path, frame).choose({"block 1": "true", "plot": "1"})
    for part in ("excerpt", "preview", "answer", "sentence", "plot", "block", "best", "python"):
        assert name in page.part(part).text, part
    assert page.part("plot").svg["aria-label"].endswith(name)
    assert page.part("preview").select_one("#choose-role-1")["aria-label"] == f"Read {name} as"


def test_a_question_with_no_remedies_leaves_their_place_empty(tmp_path):
    page = Visit(tmp_path, as_csv([["town"], *([row[-1]] for row in ROWS)]))
    assert page.question
    assert page.reply["parts"]["remedies"] == ""


def test_models_that_have_no_f(tmp_path):
    doubled = [[*HEADER, "twice"], *([*row, 2 * row[3]] for row in ROWS)]
    page = Visit(tmp_path, as_csv(doubled)).explain("price").press("Tick all")
    for name in ("twice", "área"):
        assert predictors(page)[name].f == "undefined"
        assert predictors(page)[name].effect == "adds nothing new"
    page.explain("twice").press("Tick all")
    assert "The fit is perfect" in page.part("answer").text
    assert predictors(page)["área"].f == "undefined"
    assert predictors(page)["área"].effect == "raises adjusted R²"
    page.press("Untick all")
    assert page.reply["spoken"] == "No predictor is ticked yet"
    assert "would" in predictors(page)["town"].effect


def test_a_model_with_too_few_rows_keeps_its_ticks(tmp_path):
    page = Visit(tmp_path, as_csv(with_cell(2, "rooms", "")[:7])).explain("price").press("Tick all")
    assert "too few rows" in page.question
    assert len(page.part("answer")("input")) == 3
    page.choose({"in 4": "false"})
    assert not page.question
    assert "cannot be added" in predictors(page)["rooms"].effect


def test_a_long_search_waits_to_be_asked(tmp_path):
    rows = np.random.default_rng(1).normal(size=(50, 27)).round(2).tolist()
    page = Visit(tmp_path, as_csv([[f"v{at}" for at in range(27)], *rows])).explain("v0")
    page.press("Tick all")
    assert "too many subsets" in page.part("best").text
    page.choose({f"in {at}": "false" for at in range(17, 27)})
    page.choose(json.loads(page.part("best").button["data-choices"]))
    assert len(page.part("best").select("tbody tr")) == 17


def test_an_exact_half_is_rounded_alike_by_the_page_and_by_every_printed_result(tmp_path):
    data = {"x": [3, 0, 0, 2, 1, 3, 2, 1], "y": [0, 4, 2, 3, 1, 2, 4, 4]}
    page = Visit(tmp_path, as_csv([data, *zip(*data.values(), strict=True)]))
    assert predictors(page.explain("y"))["x"].r2_change == "0.1563"
    fit = adjr2.fit(data, response="y", predictors=["x"])
    steps = adjr2.compare_steps(data, response="y", steps=[["x"]])
    for text in (str(fit), str(steps), str(steps[0]), adjr2.format_number(fit.r2)):
        assert "0.1563" in text
