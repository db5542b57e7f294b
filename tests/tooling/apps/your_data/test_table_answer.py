"""What the page says of a table agrees with statsmodels, and a reader's names stay text."""

import json
import re

import numpy as np
import pytest
import statsmodels.formula.api as smf
from bs4 import BeautifulSoup

import adjr2
from tests.tooling.apps.your_data.answers import HOSTILE, invented, number, opened, predictors
from tests.tooling.apps.your_data.tables import HEADER, ROWS, Visit, as_csv, with_cell

# A place on the scale of F, as in "--one: 31.5%".
PLACE = re.compile(r"--(\w+): ([\d.]+)%")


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
    dropped = "3 rows were left out for missing values (3 of b): rows 2 to 4."
    assert dropped in page.words("answer")
    page.choose({"in 3": "true"})
    dropped = "7 rows were left out for missing values (3 of b and 5 of c)"
    assert f"{dropped}." in page.words("answer")
    assert f"{dropped}: rows 2 to 8." in page.words("report")


def test_the_block_the_plot_the_subsets_and_the_paragraph(tmp_path):
    frame = invented(40)
    page = opened(tmp_path, frame).choose({"step 2": "2", "step 4": "2"})
    page.press("the last step").choose({"plot": "2"})
    rows = frame.dropna(subset="b")
    full = smf.ols("y ~ a + b + kind + C(code)", rows).fit()
    controls = smf.ols("y ~ a + C(code)", rows).fit()
    f, _, _ = full.compare_f_test(controls)
    assert page.words("answer", "h2") == "Should b and kind be in the model?"
    assert f"F(3, 30) = {f:.2f}" in page.words("answer")
    assert f"slope, {full.params['b']:.4g}," in page.words("trust").replace("−", "-")
    assert page.part("trust").select_one("#plot-of-one .points")["d"].count("M") == 37
    sizes = [[cell.text for cell in row("td")] for row in page.part("best").select("tbody tr")]
    alone = smf.ols("y ~ a", rows).fit()
    assert len(sizes) == 5
    assert sizes[1][:2] == ["a", f"{alone.rsquared:.4f}"]
    said = page.words("report", "blockquote")
    assert "Model 1 had a and code, and model 2 added b and kind." in said
    assert f"from {controls.rsquared_adj:.3f} to {full.rsquared_adj:.3f}." in said
    assert page.reply["copy"]["text/plain"].endswith(said)


def places(element):
    return {name: float(place) for name, place in PLACE.findall(element["style"])}


def test_the_chart_puts_each_f_on_its_side_of_1_and_of_the_critical_value(tmp_path):
    course = Visit(tmp_path, b"", "course").explain("rent").press("Tick all")
    for page in (course, opened(tmp_path, invented(40))):
        chart = page.part("each").select_one(".f-scale")
        one = places(chart)["one"]
        for drawn, shown in zip(chart.select(".predictor"), predictors(page).values(), strict=True):
            point = places(drawn)["f"]
            critical_value = places(drawn)["critical"]
            assert (point > one) == (number(shown.f) > 1)
            assert (point > critical_value) == (number(shown.p_value) < 0.05)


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
    assert copied["text/plain"].splitlines()[4].startswith(f"{in_a_sheet}\t")
    cell = BeautifulSoup(copied["text/html"], "html.parser")("tr")[3].td
    assert cell.text.removeprefix("\u2060") == name
    assert cell.text[0] not in "=+-@"
    assert "mso-number-format" in cell["style"]


def test_names_stay_text_in_the_page_and_on_the_clipboard(tmp_path):
    frame = invented(40)
    frame.columns = ["y", *HOSTILE[:5]]
    page = opened(tmp_path, frame).choose({"step 2": "2", "focus": "2"})
    assert HOSTILE[1] in page.table
    assert not any(page.part(name).img for name in page.reply["parts"])
    assert "<img" not in page.reply["copy"]["text/html"]
    lines = page.reply["copy"]["text/plain"].splitlines()
    assert lines[4].startswith("'=1+1\t")
    assert not any(line.startswith(("=", "+", "-", "@")) for line in lines)
    assert {len(line.split("\t")) for line in lines[1:13]} == {7}


def test_a_name_is_escaped_once_in_every_part(tmp_path):
    name = "<b>R&amp;D</b>"
    frame = invented(40).rename(columns={"a": name})
    page = opened(tmp_path, frame).ask_about(name)
    for part in page.reply["parts"].keys() - {"size", "notes", "r"}:
        assert name in page.part(part).text, part
    assert page.part("trust").select_one("#plot-of-one svg")["aria-label"].endswith(name)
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
    assert page.words("predictors", ".scores") == "No predictor is ticked yet."
    assert "would" in predictors(page)["town"].effect


def test_a_model_with_too_few_rows_keeps_its_ticks(tmp_path):
    page = Visit(tmp_path, as_csv(with_cell(2, "rooms", "")[:7])).explain("price").press("Tick all")
    assert "too few rows" in page.question
    assert len(page.part("predictors")("input")) == 3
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
