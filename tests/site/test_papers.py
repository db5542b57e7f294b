"""The mock exam, and the sheet for a class."""

import json
import re

import pytest
from playwright.sync_api import expect

from _tooling.apps.practice import bank
from tests.site.built import PREFIX, assert_accessible, assert_fits
from tests.site.test_practice import BLOCKED, reopen
from tests.site.test_questions import questions_in

PAPER = {"names": ["sums-1", "vif-2", "sums-3"], "answers": ["", "", ""], "minutes": 12}


def key_of(name):
    (question,) = questions_in(bank.problem(name, True))
    return question.key


def choose(page, place, value):
    page.locator(".questions .box").nth(place).locator(f'input[value="{value}"]').check()


def with_paper(visit, paper):
    """In version 1 of the stored format."""
    page = visit("practice/")
    page.evaluate(
        "([k, v]) => localStorage.setItem(k, v)",
        [f"adjr2 {PREFIX} mock exam v1", json.dumps(paper)],
    )
    return page


@pytest.mark.parametrize("before", ["", BLOCKED], ids=["stored", "blocked"])
def test_a_paper_shows_no_marks_survives_a_reload_and_is_reviewed(visit, before):
    page = visit("practice/", before=before)
    page.get_by_role("button", name="Start").click()
    expect(page.locator(".questions .box")).to_have_count(10)
    assert not re.search(
        "data-question|data-answer|<details|<output", page.locator(".mock").inner_html()
    )
    expect(page.locator(".clock")).to_be_empty()
    page.locator(".questions input").nth(2).check()
    page.keyboard.press("Enter")
    text = page.locator(".questions").text_content()
    assert_accessible(page)
    page.reload()
    expect(page.locator(".questions")).to_have_text(text)
    expect(page.locator(".questions input").nth(2)).to_be_checked()
    page.get_by_role("link", name="Back to practice").click()
    page.get_by_role("link", name="Go on with your paper").click()
    page.get_by_role("button", name="Hand in").click()
    expect(page.locator(".sitting .status")).to_contain_text("Not answered: 2, 3")
    page.get_by_role("button", name="Hand in anyway").click()
    expect(page.locator(".review h3")).to_have_count(10)
    expect(page.locator(".review details")).to_have_count(10)
    assert_fits(page)
    assert_accessible(page)
    page.get_by_role("link", name="Back to practice").click()
    expect(page.locator(".tally li")).to_have_count(10)


def test_two_tabs_share_a_paper_and_the_clock_hands_it_in(visit, server):
    page = with_paper(visit, PAPER)
    page.clock.install()
    reopen(page, f"{server.address}practice/?mock")
    other = reopen(page.context.new_page(), page.url)
    choose(page, 0, key_of("sums-1"))
    expect(other.locator(".answered")).to_have_text("1 of 3 answered")
    choose(other, 1, key_of("vif-2"))
    expect(page.locator(".answered")).to_have_text("2 of 3 answered")
    page.clock.fast_forward("10:00")
    page.reload()
    expect(page.locator(".clock")).to_have_text(re.compile(r"1:\d\d left|2:00 left"))
    page.clock.fast_forward("02:01")
    for tab in (page, other):
        expect(tab.locator(".review .verdict")).to_have_text("2 of 3 right")
        expect(tab.locator(".review > ul li")).to_have_text(
            ["From sums of squares: 1 of 2", "The variance inflation factor: 1 of 1"]
        )
    expect(page.locator(".review")).to_contain_text("Time ran out")
    reopen(page, f"{server.address}practice/")
    expect(page.locator(".tally li")).to_have_text([re.compile("1 of 2"), re.compile("1 of 1")])


def test_a_paper_handed_in_from_another_tab_is_reviewed_with_no_network(visit, server):
    page = reopen(with_paper(visit, PAPER), f"{server.address}practice/?mock")
    other = reopen(page.context.new_page(), page.url)
    choose(other, 0, key_of("sums-1"))
    expect(page.locator(".answered")).to_have_text("1 of 3 answered")
    server.broken.append("problems/")
    page.get_by_role("button", name="Hand in").click()
    page.get_by_role("button", name="Hand in anyway").click()
    expect(other.locator(".review .verdict")).to_have_text("1 of 3 right")
    expect(other.locator(".sitting")).to_be_hidden()


def test_a_paper_that_ran_out_while_the_reader_was_away_is_marked(visit):
    answers = [key_of("sums-1"), "", ""]
    page = with_paper(visit, PAPER | {"answers": answers, "started": 1000})
    page.reload()
    expect(page.locator(".resume")).to_have_text("Review your last paper")
    expect(page.locator(".tally li")).to_have_text([re.compile("1 of 2"), re.compile("0 of 1")])
    page.get_by_role("button", name="Clear my progress").click()
    expect(page.locator(".resume")).to_be_hidden()
    page.get_by_role("button", name="Cleared. Undo").click()
    page.get_by_role("link", name="Review your last paper").click()
    expect(page.locator(".review")).to_contain_text("Time ran out. Your weakest topics")
    page.get_by_role("link", name="retry them now").click()
    expect(page.locator(".current")).to_contain_text("You missed this one")


def test_discarding_asks_first_and_each_view_takes_the_focus(visit):
    page = with_paper(visit, PAPER | {"answers": [key_of("sums-1"), "", ""]})
    page.reload()
    start = page.get_by_role("button", name="Discard it and start another")
    start.dblclick()
    expect(page.locator(".discard")).to_contain_text("answered 1 of its 3")
    page.get_by_role("button", name="Keep it").click()
    expect(start).to_be_focused()
    start.press("Enter")
    page.get_by_role("button", name="Yes, discard it").press("Enter")
    expect(page.locator(".answered")).to_have_text("0 of 10 answered")
    expect(page.locator(".mock")).to_be_focused()
    page.get_by_role("link", name="Back to practice").press("Enter")
    expect(page.locator(".drill")).to_be_focused()
    page.get_by_role("button", name="Make a sheet").press("Enter")
    expect(page.locator(".sheet")).to_be_visible()
    expect(page.locator(".handout")).to_be_focused()


@pytest.mark.parametrize("before", ["", BLOCKED], ids=["stored", "blocked"])
def test_a_reload_keeps_the_place_in_a_paper(visit, before):
    page = visit("practice/", before=before)
    page.get_by_role("button", name="Start").click()
    seventh = page.locator(".questions .box").nth(6)
    seventh.locator("input").first.check()
    seventh.evaluate("box => box.scrollIntoView()")
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    page.reload()
    expect(seventh).to_be_in_viewport()
    expect(page.locator(".questions .box").first).not_to_be_in_viewport()


def test_a_perfect_paper_hears_nothing_of_weak_topics(visit, server):
    page = with_paper(visit, PAPER | {"answers": list(map(key_of, PAPER["names"]))})
    reopen(page, f"{server.address}practice/?mock")
    page.get_by_role("button", name="Hand in").click()
    expect(page.locator(".review")).to_contain_text("You missed nothing")
    expect(page.locator(".review")).not_to_contain_text("weakest")


def test_a_sheet_of_several_topics_has_a_key_and_an_address_without_one(visit):
    printing = "window.print = () => window.printed = location.href"
    page = visit("practice/", before=printing, permissions=["clipboard-read"])
    for box in page.locator("[name=topics]").all():
        box.set_checked(box.get_attribute("value") in ("sums", "plots", "selection"))
    page.get_by_role("button", name="Make a sheet").click()
    problems, key = page.locator(".sheet-problems"), page.locator(".sheet-key")
    expect(key.get_by_text("Answer:")).to_have_count(10)
    teachers = page.url
    assert set(re.findall(r"[=,]([a-z]+)-\d+", teachers)) == {"sums", "plots", "selection"}
    assert_accessible(page)
    page.get_by_role("button", name="Copy the students").click()
    students = page.evaluate("navigator.clipboard.readText()")
    for button, shown, hidden in [
        ("Print the key", key, problems),
        ("Print the problems", problems, key),
    ]:
        page.emulate_media(media="screen")
        page.get_by_text(button).click()
        page.emulate_media(media="print")
        assert shown.is_visible() and not hidden.is_visible()
    assert page.evaluate("window.printed") == students
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert page.url == teachers
    theirs = visit(f"practice/?{students.partition('?')[2]}")
    expect(theirs.locator(".sheet-problems")).to_have_text(problems.text_content())
    html = theirs.locator(".handout").inner_html() + theirs.url
    assert not re.search(r"(sums|plots|selection)-\d|data-answer|<details|Answer: [^_]", html)
    expect(theirs.get_by_text("Print the key")).to_be_hidden()


@pytest.mark.parametrize("query", ["sheet=t-7,sums-2", "paper=pu6gDnD59Tz20muu"])
def test_a_shared_address_keeps_its_problems(visit, query):
    first, second = visit(f"practice/?{query}").locator(".sheet-problems > ol > li").all()
    expect(first).to_contain_text("Standard error")
    assert re.search(r"_R = (\d+)", bank.problem("sums-2"))[1] in second.text_content()
