import json
import re

import pytest
from playwright.sync_api import expect

from _tooling.browser.calculator import answer

from .built import assert_accessible, assert_fits, weight


def calculate(page, mode=None, **fields):
    if mode:
        page.get_by_label(mode, exact=True).check()
    for name, text in fields.items():
        page.locator(f"input[name={name}]").fill(text)
    page.get_by_role("button", name="Calculate").click()
    return page.locator(".report")


def report(**typed):
    return re.sub(r"<[^>]+>", " ", json.loads(answer(json.dumps(typed)))["html"])


def test_it_opens_finished_and_refuses_bad_text_without_waiting_for_python(visit, server):
    server.stalled.append("manifest.json")
    page = visit("calculator/")
    expect(page.locator(".results")).to_contain_text("2.7778")
    for typed, words in [
        ("1,200", "1200 or as 1.200"),
        ("1e999999999", "out of range"),
        ("<i>", "“<i>”"),
    ]:
        calculate(page, sst=typed)
        expect(page.locator("#problem-sst")).to_contain_text(words)
        expect(page.locator("input[name=sst]")).to_have_value(typed)


def test_the_first_touch_downloads_what_it_says_and_the_result_then_follows_typing(visit, server):
    page = visit("calculator/")
    page.locator(".status").evaluate(
        """status => new MutationObserver(() => window.said += status.textContent)
            .observe(status, { childList: true })"""
    )
    field = page.get_by_label("SSE, full")
    field.click()
    expect(page.locator(".calculator")).to_have_attribute("data-live", "")
    field.fill("")
    field.press_sequentially("399")
    expect(page.locator(".results")).to_contain_text("0.0627")
    expect(page).to_have_url(re.compile("sse_full=399"))
    field.press("9")
    expect(page.locator("#problem-sse_full")).to_contain_text("must not exceed")
    expect(page.locator(".report")).to_be_empty()
    field.press("Backspace")
    expect(page.locator("#problem-sse_full")).to_be_empty()
    expect(field).to_be_focused()
    sizes = {path: weight(path) for path in server.asked}
    python = sum(size for path, size in sizes.items() if path.endswith(".bin"))
    assert f"Python: {python / 1e6:.1f} MB" in page.evaluate("window.said")
    assert sum(sizes.values()) <= 5_000_000


def test_each_kind_of_input_and_its_address(visit):
    page = visit("calculator/")
    result = calculate(page, n="14", k="1", sse_reduced="1,2", sse_full=" 1.1", sst="")
    expect(result).to_contain_text("is unchanged")
    expect(result.locator(".verdict")).to_contain_text("Too close to call")
    assert page.url.endswith("?n=14&k=1&added=1&sse_reduced=1.2&sse_full=1.1")
    assert_fits(page)
    assert_accessible(page)
    calculate(page, sse_full="1.3")
    expect(page.locator("#problem-sse_full")).to_contain_text("SSE (1.3) must not exceed")
    calculate(page, "A t ratio", t="−3/2")
    expect(result.locator(".results")).to_contain_text("2.2500")
    calculate(page, "Two R²", n="25", k="2", r2_reduced="50%", r2_full=".58")
    expect(result.locator(".results")).to_contain_text("4.0000")
    addresses = {}
    for mode, fields, found in [
        ("Two R²", {}, "4.0000"),
        ("Two adjusted R²", {"adj_r2_reduced": "-0.05", "adj_r2_full": "30%"}, "12.0000"),
        ("Two residual standard errors", {"s_reduced": "3", "s_full": "2"}, "28.5000"),
        ("An F", {"f": "F(2, 20) = 3.49", "df1": "2", "df2": "20", "rows": "1,000"}, "0.0501"),
        ("One model", {"n": "25", "slopes": "4", "adj_r2": "0.4"}, "R² = 0.5000"),
    ]:
        expect(calculate(page, mode, **fields)).to_contain_text(found)
        assert_fits(page)
        addresses[mode] = page.url
    shown = result.text_content()
    page.reload()
    expect(result).to_have_text(shown)
    for mode, address in addresses.items():
        page.goto(address)
        expect(page.get_by_label(mode, exact=True)).to_be_checked()
        page.get_by_role("button", name="Calculate").click()
        assert page.url == address


def test_a_worked_example_opens_filled_in(visit):
    page = visit("lessons/the-rule/")
    page.get_by_text("Open these numbers").first.click()
    expect(page.locator(".results")).to_contain_text("0.0873")
    expect(page.locator(".verdict")).to_contain_text("falls")


def test_an_address_carries_numbers_only(visit, server):
    page = visit("calculator/?n=print(1)&k=<b>&t=2&code=x")
    expect(page.locator("#problem-n")).to_contain_text("“print(1)” is not a number")
    assert not any("runtime/" in path for path in server.asked)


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
    assert span in text if span else "Too close" not in text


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
    reply = json.loads(answer(json.dumps(typed)))
    assert reply["field"] == field and words in reply["problem"]


@pytest.mark.parametrize("given", [{"r2": "0.5"}, {"adj_r2": "0.4"}, {"f_overall": "5"}])
def test_any_figure_of_one_model_gives_the_others(given):
    text = " ".join(report(n="25", slopes="4", **given).split())
    assert "R² 0.5000 Adjusted R² 0.4000 Overall F 5.0000 p-value 0.0059" in text


def test_what_else_is_reported_depends_on_what_was_given():
    def figures(**typed):
        return " ".join(report(**typed).split())

    sums = figures(n="30", k="3", sse_reduced="400", sse_full="360", sst="900")
    assert "Change in R² 0.0444 Partial r² 0.1000 Break-even SSE 384.6154" in sums
    alone = figures(f="5", df1="4", df2="20")
    assert "not determined Partial r² 0.5000 Break-even SSE 83.33% of the reduced SSE" in alone
    assert "AIC" not in alone and "AIC" in figures(f="5", df1="4", df2="20", rows="30")
    assert "Adjusted R², full 0.4000" in figures(f="5", df1="4", df2="20", rows="25")
    assert "Too close" not in figures(n="12", k="0", r2_reduced="0", r2_full="0.15")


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
    reply = json.loads(answer(json.dumps(typed)))
    assert reply["field"] == field and words in reply["problem"]


@pytest.mark.parametrize("f", ["0", "1e-90", "1", "3.5", "1e90"])
@pytest.mark.parametrize(("df1", "df2"), [(1, 1), (1, 25), (7, 3), (5000, 10**6), (10**8, 10**8)])
def test_the_density_stays_inside_its_picture(f, df1, df2):
    html = json.loads(answer(json.dumps({"f": f, "df1": str(df1), "df2": str(df2)})))["html"]
    curve = [float(x) for x in re.search('class="curve" d="M(.*?)"', html)[1].split()]
    assert min(curve[::2]) >= 0 and max(curve[::2]) <= 320
    assert 40 <= min(curve[1::2]) < 50 and max(curve[1::2]) <= 154


def test_a_shared_address_with_q_keeps_its_answer(visit):
    page = visit("calculator/?n=30&k=2&q=3&sse_reduced=318&sse_full=288")
    for _ in range(2):
        expect(page.locator(".results")).to_contain_text("0.8333")
        expect(page.locator("#__search")).not_to_be_checked()
        page.keyboard.press("s")
        page.keyboard.press("Escape")
        page.reload()


def test_no_report_stands_beside_other_inputs(visit, server):
    server.stalled.append("manifest.json")
    page = visit("calculator/")
    expect(calculate(page, sse_full="399")).to_be_empty()
    page.locator("input[name=sse_full]").fill("398")
    expect(page.locator(".report")).to_be_empty()
    page.locator(".report").evaluate(
        """report => new MutationObserver(() => window.shown += report.textContent)
            .observe(report, { childList: true })"""
    )
    server.released.set()
    expect(page.locator(".report")).to_contain_text("0.1256")
    assert "0.0627" not in page.evaluate("window.shown")


@pytest.mark.parametrize("query", ["", "?n=30&k=2&t=3"])
def test_a_script_that_fails_says_so_and_leaves_no_report(visit, server, query):
    server.broken.append("numbers.js")
    page = visit(f"calculator/{query}")
    expect(page.locator(".calculator")).to_contain_text("did not load")
    expect(page.locator(".report") if query else calculate(page, n="50")).to_be_empty()
