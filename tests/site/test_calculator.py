"""The calculator's page. What its reports say is tested without a browser, in tests/tooling."""

import re

import pytest
from playwright.sync_api import expect

from tests.site.browsing import go_to, record_changes
from tests.site.built import assert_accessible, assert_fits, weight

pytestmark = pytest.mark.starts_python

MOST_BYTES_FOR_A_FIRST_ANSWER = 5_000_000

# For each mode and field, what is pasted there and words of the complaint.
PASTED_FOR_ANOTHER_BOX = {
    ("An F", "f"): [
        ("Prob > F = 0.0321", "is a p-value"),
        ("Sig. F Change = .032", "is a p-value"),
        ("Prob (F-statistic): 0.03", "is a p-value"),
        ("t(25) = 2.45", "is a t statistic"),
        ("f² = 0.15", "may be some other figure"),
        ("χ²(2) = 5.1", "may be some other figure"),
        ("F(1.5, 30.2) = 4", "has 1.5 and 30.2 degrees of freedom"),
    ],
    ("A t statistic", "t"): [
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

# In turn, on one form: a mode, what is pasted, and how the address then ends.
PASTED_AND_USED = [
    ("An F", {"f": "ΔF(1, 25) = 4.31*"}, "f=4.31&df1=1&df2=25"),
    ("An F", {"f": "F(  2, 1,200) =  3.5"}, "f=3.5&df1=2&df2=1200"),
    ("An F", {"f": "F₄,₂₀ = 5"}, "f=5&df1=4&df2=20"),
    ("An F", {"f": "Fchange(3, 96) = 12.4, p < .001"}, "f=12.4&df1=3&df2=96"),
    ("An F", {"f": "F-statistic: 6 on 2 and 9 DF,  p-value: < 2.2e-16"}, "f=6&df1=2&df2=9"),
    ("A t statistic", {"t": "t Stat\t2.5"}, "t=2.5"),
    ("A t statistic", {"t": "t(df = 25) = 3"}, "t=3"),
    ("A t statistic", {"t": "2.45**"}, "n=30&k=3&t=2.45"),
    ("A t statistic", {"t": "t(25) = −2.45"}, "n=30&k=3&t=-2.45"),
    ("A t statistic", {"n": "N = 1.200", "t": "t value: 2"}, "n=1200&k=3&t=2"),
    ("One model", {"f_overall": "F-statistic: 5 on 4 and 20 DF,"}, "n=25&slopes=4&f_overall=5"),
    ("One model", {"f_overall": "", "r2": "Multiple R-squared: 0.52"}, "slopes=4&r2=0.52"),
    ("One model", {"r2": "", "adj_r2": "Adj. R-squared:  0.49"}, "adj_r2=0.49"),
    ("Two SSEs", {"sse_reduced": "RSS_R = 400", "sse_full": "SSE(F) = 360"}, "=360&sst=900"),
]


def calculate(page, mode=None, **fields):
    """Choose the mode, fill in the fields and press Calculate. Returns the report's element."""
    if mode:
        page.get_by_label(mode, exact=True).check()
    for name, text in fields.items():
        page.locator(f"input[name={name}]").fill(text)
    page.locator("button", has_text="Calculate").click()
    return page.locator(".report")


def test_it_opens_finished_and_refuses_bad_text_without_waiting_for_python(visit, server):
    server.stalled.append("manifest.json")
    page = visit("calculator/")
    expect(page.locator(".results")).to_contain_text("2.7778")
    expect(page.get_by_role("button", name="Calculate")).to_be_visible()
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
    said = record_changes(page.locator(".status"))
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
    assert f"Python: {python / 1e6:.1f} MB" in said()
    assert sum(sizes.values()) <= MOST_BYTES_FOR_A_FIRST_ANSWER


def test_each_kind_of_input_and_its_address(visit, server):
    page = visit("calculator/")
    result = calculate(page, n="14", k="1", sse_reduced="1,2", sse_full=" 1.1", sst="")
    expect(result).to_contain_text("is unchanged")
    expect(result.locator(".verdict")).to_contain_text("Too close to call")
    assert page.url.endswith("?n=14&k=1&added=1&sse_reduced=1.2&sse_full=1.1")
    assert_fits(page)
    assert_accessible(page)
    calculate(page, sse_full="1.3")
    expect(page.locator("#problem-sse_full")).to_contain_text("SSE (1.3) must not exceed")
    calculate(page, "A t statistic", t="−3/2")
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

    server.stalled.append("manifest.json")  # Reading an address needs no Python.
    for mode, address in addresses.items():
        go_to(page, address)
        expect(page.get_by_label(mode, exact=True)).to_be_checked()
        calculate(page)
        assert page.url == address


def test_a_worked_example_opens_filled_in(visit):
    page = visit("lessons/the-rule/")
    page.locator("#an-insurers-claim-counts").get_by_text("Open these numbers").click()
    expect(page.locator(".results")).to_contain_text("0.0873")
    expect(page.locator(".verdict")).to_contain_text("falls")


def test_an_address_carries_numbers_only(visit, server):
    page = visit("calculator/?n=print(1)&k=<b>&t=2&code=x")
    expect(page.locator("#problem-n")).to_contain_text("“print(1)” is not a number")
    assert not server.was_asked_for("runtime/")


def assert_the_answer_stands_and_no_search_is_open(page):
    expect(page.locator(".results")).to_contain_text("0.8333")
    expect(page.locator("#__search")).not_to_be_checked()


def test_a_shared_address_with_q_keeps_its_answer(visit):
    """The theme takes q for a search, and deletes it from the address when the search closes."""
    page = visit("calculator/?n=30&k=2&q=3&sse_reduced=318&sse_full=288")
    assert_the_answer_stands_and_no_search_is_open(page)
    page.keyboard.press("s")
    page.keyboard.press("Escape")
    page.reload()
    assert_the_answer_stands_and_no_search_is_open(page)


def test_no_report_stands_beside_other_inputs(visit, server):
    server.stalled.append("manifest.json")
    page = visit("calculator/")
    report = calculate(page, sse_full="399")
    expect(report).to_be_empty()
    page.locator("input[name=sse_full]").fill("398")
    expect(report).to_be_empty()
    ever_shown = record_changes(report)
    server.released.set()
    expect(report).to_contain_text("0.1256")
    assert "0.0627" not in ever_shown()


def test_a_script_that_fails_says_so_and_leaves_no_report(visit, server):
    server.broken.append("numbers.js")
    page = visit("calculator/")
    expect(page.locator(".calculator")).to_contain_text("did not load")
    expect(calculate(page, n="50")).to_be_empty()
    go_to(page, f"{server.address}calculator/?n=30&k=2&t=3")
    expect(page.locator(".calculator")).to_contain_text("did not load")
    expect(page.locator(".report")).to_be_empty()


def test_a_pasted_figure_that_belongs_elsewhere_is_named(visit, server):
    server.stalled.append("manifest.json")
    page = visit("calculator/")
    calculate(page, "An F", df1="1", df2="25")
    for (mode, field), cases in PASTED_FOR_ANOTHER_BOX.items():
        page.get_by_label(mode, exact=True).check()
        for typed, words in cases:
            expect(calculate(page, **{field: typed})).to_be_empty()
            expect(page.locator(f"#problem-{field}")).to_contain_text(words)


def test_a_pasted_figure_is_used_with_its_degrees_of_freedom(visit):
    page = visit("calculator/")
    calculate(page, "An F", df1="1", df2="25")
    result = calculate(page, f="F(3, 96) = 2.90")
    expect(result).to_contain_text("0.0389")
    expect(page.locator(".taken")).to_contain_text("Denominator df = 96")
    calculate(page, df2="25")
    expect(page.locator("#problem-f")).to_contain_text("3 and 96 degrees of freedom, but")
    for mode, fields, query in PASTED_AND_USED:
        expect(calculate(page, mode, **fields).locator(".verdict")).to_be_visible()
        assert page.url.endswith(query)


@pytest.mark.parametrize("query", ["", "?n=30&k=3&added=1&sse_reduced=400&sse_full=360"])
def test_back_and_forward_bring_the_numbers_of_their_address(visit, query):
    page = visit(f"calculator/{query}")
    page.locator("h1 .headerlink").dispatch_event("click")
    result = calculate(page, "A t statistic", t="3")
    expect(result).to_contain_text("9.0000")
    page.go_back()
    expect(page.get_by_label("SSE, full")).to_have_value("360")
    expect(result).to_contain_text("2.7778")
    page.go_forward()
    expect(result).to_contain_text("9.0000")
