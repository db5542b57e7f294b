import json
import re

import pytest
from playwright.sync_api import expect

from _tooling.browser.calculator import answer

from .built import assert_accessible, assert_fits


def calculate(page, mode=None, **fields):
    if mode:
        page.get_by_label(mode, exact=True).check()
    for name, text in fields.items():
        page.locator(f"input[name={name}]").fill(text)
    page.get_by_role("button", name="Calculate").click()
    return page.locator(".report")


def report(**typed):
    return re.sub(r"<[^>]+>", " ", json.loads(answer(json.dumps(typed)))["html"])


def test_it_opens_finished_and_refuses_bad_text_without_the_runtime(visit, server):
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
    assert not any("runtime/" in path for path in server.asked)


def test_each_kind_of_input_and_its_address(visit):
    page = visit("calculator/")
    result = calculate(page, n="14", k="1", sse_reduced="1,2", sse_full=" 1.1", sst="")
    expect(result).to_contain_text("is unchanged")
    expect(result).to_contain_text("Too close to call")
    assert page.url.endswith("?n=14&k=1&added=1&sse_reduced=1.2&sse_full=1.1")
    assert_fits(page)
    assert_accessible(page)
    calculate(page, sse_full="1.3")
    expect(page.locator("#problem-sse_full")).to_contain_text("SSE (1.3) must not exceed")
    calculate(page, "A t ratio", t="−3/2")
    expect(result.locator(".results")).to_contain_text("2.2500")
    calculate(page, "Two R²", n="25", k="2", r2_reduced="50%", r2_full=".58")
    expect(result.locator(".results")).to_contain_text("4.0000")
    shared = visit("calculator/?" + page.url.partition("?")[2])
    expect(shared.locator(".report")).to_have_text(result.text_content())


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
    server.released.set()
    expect(page.locator("form .status")).to_have_text("Press Calculate for these numbers.")
    page.wait_for_timeout(4000)
    expect(page.locator(".report")).to_be_empty()
    expect(calculate(page)).to_contain_text("0.1256")


@pytest.mark.parametrize("query", ["", "?n=30&k=2&t=3"])
def test_a_script_that_fails_says_so_and_leaves_no_report(visit, server, query):
    server.broken.append("numbers.js")
    page = visit(f"calculator/{query}")
    expect(page.locator(".calculator")).to_contain_text("did not load")
    expect(page.locator(".report") if query else calculate(page, n="50")).to_be_empty()
