"""What the calculator's reports say, and how it explains input that is impossible."""

import json
import re

import pytest

import adjr2
from _tooling.apps.calculator.calculator import answer

HTML_TAG = re.compile(r"<[^>]+>")
# The coordinates of the density, as in: class="curve" d="M0 154 4 120"
CURVE = re.compile(r'class="curve" d="M(.*?)"')


def reply_to(typed):
    return json.loads(answer(json.dumps(typed)))


def report(**typed):
    """The report's text, with one space between words."""
    text = HTML_TAG.sub(" ", reply_to(typed)["html"])
    return " ".join(text.split())


@pytest.mark.parametrize(
    ("typed", "span"),
    [
        ({"t": "1.0"}, "from 0.9025 to 1.1025"),
        ({"t": "-1.1"}, None),
        ({"t": "1/1"}, None),
        ({"r2_reduced": "0.50", "r2_full": "0.52"}, "from 0.4124 to 1.2632"),
        ({"r2_reduced": "50.00%", "r2_full": "52.00%"}, None),
        ({"sse_reduced": "105", "sse_full": "100"}, "from 0.7960 to 1.2060"),
        ({"sse_reduced": "110", "sse_full": "100"}, None),
        ({"sse_reduced": "0", "sse_full": "0"}, "from 0.0000 upwards"),
        ({"sse_reduced": "16", "sse_full": "0"}, None),
        ({"r2_reduced": "0.9", "r2_full": "1"}, None),
        ({"adj_r2_reduced": "0.52", "adj_r2_full": "0.52"}, "from 0.5670 to 1.4421"),
        ({"adj_r2_reduced": "0.52", "adj_r2_full": "0.53"}, None),
        ({"s_reduced": "3.1", "s_full": "3.1"}, "from 0.0000 to 2.3996"),
    ],
)
def test_rounding_is_flagged_only_when_it_could_change_the_verdict(typed, span):
    text = report(n="24", k="2", **typed)
    if span:
        assert span in text
    else:
        assert "Too close" not in text


@pytest.mark.parametrize(
    ("change", "field", "words"),
    [
        ({"n": "4"}, "n", "n (4) is too few rows"),
        ({"k": "1.5"}, "k", "k (1.5) must be a whole number"),
        ({"sst": "9"}, "sse_reduced", "The reduced model’s SSE (10) must not exceed SST (9)"),
        ({"sse_full": "-1"}, "sse_full", "must not be negative"),
        ({"k": "0", "sse_reduced": "0", "sse_full": "0"}, "sse_reduced", "constant response"),
    ],
)
def test_impossible_input_is_explained_at_its_field(change, field, words):
    typed = {"n": "24", "k": "2", "q": "1", "sse_reduced": "10", "sse_full": "8"} | change
    reply = reply_to(typed)
    assert reply["field"] == field
    assert words in reply["problem"]


@pytest.mark.parametrize("given", [{"r2": "0.5"}, {"adj_r2": "0.4"}, {"f_overall": "5"}])
def test_any_figure_of_one_model_gives_the_others(given):
    text = report(n="25", slopes="4", **given)
    assert "R² 0.5000 Adjusted R² 0.4000 Overall F 5.0000 p-value 0.0059" in text
    population = adjr2.population_r2(n=25, k=4, r2=0.5)
    interval = f"{population.low:.4f} to {population.high:.4f}"
    assert f"Cohen’s f² 1.0000 Population’s R², 95% interval {interval}" in text


@pytest.mark.parametrize(
    ("n", "r2", "interval"),
    [("3", "0.5", "not available"), ("20000000", "0.5", "not available"), ("9", "1", "1.0000 to")],
)
def test_one_model_is_reported_at_the_edges_of_its_interval(n, r2, interval):
    assert f"95% interval {interval}" in report(n=n, slopes="1", r2=r2)


def test_what_else_is_reported_depends_on_what_was_given():
    sums = report(n="30", k="3", sse_reduced="400", sse_full="360", sst="900")
    assert "Change in R² 0.0444 Partial r² 0.1000 Cohen’s f² 0.1111 Break-even SSE 384.6154" in sums
    alone = report(f="5", df1="4", df2="20")
    assert "not determined Partial r² 0.5000 Cohen’s f² 1.0000 Break-even SSE 83.33% of" in alone
    assert "AIC" not in alone
    assert "AIC" in report(f="5", df1="4", df2="20", rows="30")
    assert "Adjusted R², full 0.4000" in report(f="5", df1="4", df2="20", rows="25")
    assert "Too close" not in report(n="12", k="0", r2_reduced="0", r2_full="0.15")


@pytest.mark.parametrize(
    ("typed", "field", "words"),
    [
        ({"n": "4", "slopes": "4", "r2": "0.5"}, "n", "n (4) is too few rows for k (4)"),
        ({"n": "9", "slopes": "0", "r2": "0.5"}, "slopes", "k (0) must be a whole number from 1"),
        ({"n": "9", "slopes": "1", "r2": "50"}, "r2", "R² (50) must be from 0 to 1"),
        ({"n": "9", "slopes": "1", "adj_r2": "-0.5"}, "adj_r2", "Adjusted R² (-0.5) is impossibly"),
        ({"n": "9", "slopes": "1", "f_overall": "-2"}, "f_overall", "The overall F (-2) must not"),
        ({"n": "9", "slopes": "1"}, "r2", "just one"),
        ({"n": "9", "slopes": "1", "r2": "0.5", "f_overall": "3"}, "r2", "just one"),
        ({"f": "2", "df1": "0", "df2": "9"}, "df1", "The first df (0) must be a whole number"),
        ({"f": "2", "df1": "2", "df2": "9", "rows": "11"}, "rows", "take 12 rows"),
        ({"n": "9", "k": "1", "s_reduced": "2.0", "s_full": "3"}, "s_full", "impossibly high"),
    ],
)
def test_each_form_explains_in_its_own_terms(typed, field, words):
    reply = reply_to(typed)
    assert reply["field"] == field
    assert words in reply["problem"]


@pytest.mark.parametrize("f", ["0", "1e-90", "1", "3.5", "1e90"])
@pytest.mark.parametrize(("df1", "df2"), [(1, 1), (1, 25), (7, 3), (5000, 10**6), (10**8, 10**8)])
def test_the_density_stays_inside_its_picture(f, df1, df2):
    html = reply_to({"f": f, "df1": str(df1), "df2": str(df2)})["html"]
    coordinates = [float(number) for number in CURVE.search(html)[1].split()]
    x = coordinates[0::2]
    y = coordinates[1::2]
    assert min(x) >= 0
    assert max(x) <= 320
    assert 40 <= min(y) < 50
    assert max(y) <= 154


@pytest.mark.parametrize(
    "given",
    [
        {"n": "1000", "k": "3", "adj_r2_reduced": ".45", "adj_r2_full": ".44"},
        {"n": "1000", "k": "3", "s_reduced": "3.1", "s_full": "3.2"},
        {"n": "9", "slopes": "1", "adj_r2": "-0.143"},
    ],
)
def test_a_figure_that_was_replaced_is_named(given):
    typed = list(given.values())[-1].replace("-", "−")
    assert re.search(rf"Your 0?{typed} is \w+ than .* in its place", report(**given))
    assert "as exact" not in report(**given)


def test_a_figure_that_is_possible_is_not_said_to_be_replaced():
    assert "its place" not in report(n="24", k="2", adj_r2_reduced=".45", adj_r2_full=".44")
    assert "its place" not in report(n="24", k="2", s_reduced="3.1", s_full="22/7")
