import re

import pytest
from playwright.sync_api import expect

from _tooling.practice import bank

from .built import assert_accessible, assert_fits, open_answers
from .test_questions import REPLY, questions_in


def current(page):
    return re.search(r"problem=([\w-]+)", page.url)[1]


def test_a_topic_deals_new_problems_and_keeps_a_tally(visit, server):
    page, seen = visit("practice/?topic=sums"), []
    for right in (True, False, True):
        seen.append(current(page))
        questions = questions_in(bank.problem(seen[-1]))
        for form, question in zip(page.locator(".question").all(), questions, strict=True):
            first = [] if right or question.choices else ["77"]
            form.evaluate(REPLY, ["no number", *first, str(question.key)][bool(question.choices) :])
        page.get_by_role("button", name="Next problem").click()
        page.wait_for_url(lambda url: not url.endswith(f"={seen[-1]}"))
    assert len(set(seen)) == 3 and all(name.startswith("sums-") for name in seen)
    assert sum("problems/" in path for path in server.asked) == 4
    page.get_by_label("Topic").select_option("ties")
    page.wait_for_url(re.compile("problem=ties-"))
    page.reload()
    expect(page.locator(".tally li")).to_have_text(["From sums of squares: 2 of 3"])


@pytest.mark.parametrize("topic", bank.TOPICS)
def test_each_kind_is_accessible_and_fits_a_phone(visit, topic):
    page = visit(f"practice/?problem={topic}-6")
    open_answers(page)
    assert_fits(page)
    assert_accessible(page)


def test_a_sheet_has_a_stable_address_and_a_separate_key(visit):
    page = visit("practice/?sheet=12", before="window.print = () => {}")
    problems, key = page.locator(".sheet-problems"), page.locator(".sheet-key")
    assert problems.locator("> ol > li").count() == key.locator("> ol > li").count() == 12
    assert problems.locator("details, form, .runnable").count() == 0
    assert len(set(re.findall(r"[=,]([a-z][\w-]*)-\d+", page.url))) == 12
    assert key.get_by_text("Answer:").count() == 12
    again = visit("practice/?" + page.url.partition("?")[2])
    assert again.locator(".handout").text_content() == page.locator(".handout").text_content()
    assert_accessible(page)
    for button, shown, hidden in [
        ("Print the problems", problems, key),
        ("Print the key", key, problems),
    ]:
        page.emulate_media(media="screen")
        page.get_by_text(button).click()
        page.emulate_media(media="print")
        assert shown.is_visible() and not hidden.is_visible()


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("problem=<b>x", "no problem called “<b>x”"),
        ("sheet=9999", "from 1 to 45"),
        ("sheet=a,b", "no problem"),
    ],
)
def test_a_bad_address_says_so(visit, query, message):
    expect(visit(f"practice/?{query}").locator(".practice")).to_contain_text(message)
