import json
import re

import pytest
from playwright.sync_api import expect

from _tooling.apps.calculator.calculator import answer
from tests.site.built import assert_accessible, assert_fits, weight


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


PASTED_FOR_ANOTHER_BOX = {
    ("An F", "f"): [
        ("Prob > F = 0.0321", "is a p-value"),
        ("Sig. F Change = .032", "is a p-value"),
        ("Prob (F-statistic): 0.03", "is a p-value"),
        ("t(25) = 2.45", "is a t ratio"),
        ("f² = 0.15", "may be some other figure"),
        ("χ²(2) = 5.1", "may be some other figure"),
        ("F(1.5, 30.2) = 4", "has 1.5 and 30.2 degrees of freedom"),
    ],
    ("A t ratio", "t"): [
        ("F(1, 25) = 2.78", "is an F"),
        ("SE = 0.21", "standard error"),
        ("β = .31", "is a coefficient"),
        ("t² = 6", "is an F"),
        ("t(120) = 2.45", "the other boxes give 25. With these slopes, n would be 125."),
    ],
    ("Two R²", "r2_full"): [
        ("Adj R-squared = 0.49", "is an adjusted R²"),
        ("R-sq(adj) = 49%", "is an adjusted R²"),
        ("R̄² = 0.49", "is an adjusted R²"),
        ("R = .72", "is a correlation"),
        ("Multiple R\t0.72", "is a correlation"),
        ("ΔR² = .04", "is a change in R²"),
        ("R2_reduced = .4", "belongs to the reduced model"),
    ],
    ("Two SSEs", "sse_full"): [
        ("MSE = 14.4", "mean square"),
        ("SST = 900", "total sum"),
        ("SSR = 360", "in some books"),
    ],
    ("Two SSEs", "n"): [("df = 25", "degrees of freedom"), ("30.000", "as 30000 or as 30?")],
}


def test_a_pasted_figure_that_belongs_elsewhere_is_named(visit, server):
    server.stalled.append("manifest.json")
    page = visit("calculator/")
    calculate(page, "An F", df1="1", df2="25")
    for (mode, field), cases in PASTED_FOR_ANOTHER_BOX.items():
        for typed, words in cases:
            expect(calculate(page, mode, **{field: typed})).to_be_empty()
            expect(page.locator(f"#problem-{field}")).to_contain_text(words)


def test_a_pasted_figure_is_used_with_its_degrees_of_freedom(visit):
    page = visit("calculator/")
    calculate(page, "An F", df1="1", df2="25")
    result = calculate(page, f="F(3, 96) = 2.90")
    expect(result).to_contain_text("0.0389")
    expect(page.locator(".taken")).to_contain_text("Denominator df = 96")
    calculate(page, df2="25")
    expect(page.locator("#problem-f")).to_contain_text("3 and 96 degrees of freedom, but")
    for mode, fields, query in [
        ("An F", {"f": "ΔF(1, 25) = 4.31*"}, "f=4.31&df1=1&df2=25"),
        ("An F", {"f": "F(  2, 1,200) =  3.5"}, "f=3.5&df1=2&df2=1200"),
        ("An F", {"f": "F₄,₂₀ = 5"}, "f=5&df1=4&df2=20"),
        ("An F", {"f": "Fchange(3, 96) = 12.4, p < .001"}, "f=12.4&df1=3&df2=96"),
        ("An F", {"f": "F-statistic: 6 on 2 and 9 DF,  p-value: < 2.2e-16"}, "f=6&df1=2&df2=9"),
        ("A t ratio", {"t": "t Stat\t2.5"}, "t=2.5"),
        ("A t ratio", {"t": "t(df = 25) = 3"}, "t=3"),
        ("A t ratio", {"t": "2.45**"}, "n=30&k=3&t=2.45"),
        ("A t ratio", {"t": "t(25) = −2.45"}, "n=30&k=3&t=-2.45"),
        ("A t ratio", {"n": "N = 1.200", "t": "t value: 2"}, "n=1200&k=3&t=2"),
        ("One model", {"f_overall": "F-statistic: 5 on 4 and 20 DF,"}, "n=25&slopes=4&f_overall=5"),
        ("One model", {"f_overall": "", "r2": "Multiple R-squared: 0.52"}, "slopes=4&r2=0.52"),
        ("One model", {"r2": "", "adj_r2": "Adj. R-squared:  0.49"}, "adj_r2=0.49"),
        ("Two SSEs", {"sse_reduced": "RSS_R = 400", "sse_full": "SSE(F) = 360"}, "=360&sst=900"),
    ]:
        expect(calculate(page, mode, **fields).locator(".verdict")).to_be_visible()
        assert page.url.endswith(query)


@pytest.mark.parametrize("query", ["", "?n=30&k=3&added=1&sse_reduced=400&sse_full=360"])
def test_back_and_forward_bring_the_numbers_of_their_address(visit, query):
    page = visit(f"calculator/{query}")
    page.locator("h1 .headerlink").dispatch_event("click")
    result = calculate(page, "A t ratio", t="3")
    expect(result).to_contain_text("9.0000")
    page.go_back()
    expect(page.get_by_label("SSE, full")).to_have_value("360")
    expect(result).to_contain_text("2.7778")
    page.go_forward()
    expect(result).to_contain_text("9.0000")
