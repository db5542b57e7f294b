"""The mock exam, and the sheet for a class."""

import json
import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from _tooling.apps.practice import bank
from tests.site.answering import questions_of_problem
from tests.site.browsing import BLOCKED, another_tab, go_to, storage_key, store
from tests.site.built import assert_accessible, assert_fits

# In version 1 of the stored format.
PAPER = {"names": ["sums-1", "vif-2", "sums-3"], "answers": ["", "", ""], "minutes": 12}
SHEET_TOPICS = {"sums", "plots", "selection"}

# The topic of each problem in an address, such as "sums" and "t" in "?sheet=sums-2,t-7".
TOPIC_IN_ADDRESS = re.compile(r"[=,]([a-z]+)-\d+")
# What would give an answer away on the students' sheet.
GIVEAWAY = re.compile(
    r"""
    (sums|plots|selection)-\d    # a problem's name, which opens its solution
    | data-answer
    | <details
    | Answer:\ [^_]              # anything but a blank to fill in
    """,
    re.VERBOSE,
)
# The time left of two minutes, less the moments that the test has taken: "1:58 left".
ABOUT_TWO_MINUTES = re.compile(r"1:\d\d left|2:00 left")

NOTE_THE_ADDRESS_PRINTED = "window.print = () => window.printed = location.href"
TWO_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


def key_of(name):
    (question,) = questions_of_problem(name, exam=True)
    return question.key


def choose(page, place, value):
    page.locator(".questions .box").nth(place).locator(f'input[value="{value}"]').check()


def press(page, name):
    page.get_by_role("button", name=name).click()


def follow(page, name):
    page.get_by_role("link", name=name).click()


def holding(paper):
    """A script for a visit's `before`. It stores the paper unless one is stored already."""
    key = json.dumps(storage_key("mock exam"))
    return f"localStorage[{key}] ??= JSON.stringify({json.dumps(paper)})"


def assert_a_reload_keeps_the_place(page):
    boxes = page.locator(".questions .box")
    seventh = boxes.nth(6)
    seventh.locator("input").first.check()
    seventh.evaluate("box => box.scrollIntoView()")
    page.evaluate(TWO_FRAMES)
    page.reload()
    expect(seventh).to_be_in_viewport()
    expect(boxes.first).not_to_be_in_viewport()


@pytest.mark.parametrize("before", ["", BLOCKED], ids=["stored", "blocked"])
def test_a_paper_shows_no_marks_keeps_its_place_through_a_reload_and_is_reviewed(visit, before):
    page = visit("practice/", before=before)
    press(page, "Start")
    expect(page.locator(".questions .box")).to_have_count(10)
    html = page.locator(".mock").inner_html()
    for giveaway in ("data-question", "data-answer", "<details", "<output"):
        assert giveaway not in html
    expect(page.locator(".clock")).to_be_empty()
    page.locator(".questions input").nth(2).check()
    page.keyboard.press("Enter")
    text = page.locator(".questions").text_content()
    assert_accessible(page)

    assert_a_reload_keeps_the_place(page)
    expect(page.locator(".questions")).to_have_text(text)
    expect(page.locator(".questions input").nth(2)).to_be_checked()
    follow(page, "Back to practice")
    follow(page, "Go on with your paper")
    press(page, "Hand in")
    expect(page.locator(".sitting .status")).to_contain_text("Not answered: 2, 3")
    press(page, "Hand in anyway")
    # Seven topics that calculate, and the two that share the other three questions.
    expect(page.locator(".review h3")).to_have_count(9)
    expect(page.locator(".review details")).to_have_count(10)
    assert_fits(page)
    assert_accessible(page)
    follow(page, "Back to practice")
    expect(page.locator(".tally li")).to_have_count(9)


def test_two_tabs_share_a_paper_and_the_clock_hands_it_in(visit, server):
    page = visit("practice/")
    store(page, "mock exam", PAPER)
    page.clock.install()
    go_to(page, f"{server.address}practice/?mock")
    other = another_tab(page, page.url)
    choose(page, 0, key_of("sums-1"))
    expect(other.locator(".answered")).to_have_text("1 of 3 answered")
    choose(other, 1, key_of("vif-2"))
    expect(page.locator(".answered")).to_have_text("2 of 3 answered")
    page.clock.fast_forward("10:00")
    page.reload()
    expect(page.locator(".clock")).to_have_text(ABOUT_TWO_MINUTES)
    page.clock.fast_forward("02:01")
    for tab in (page, other):
        expect(tab.locator(".review .verdict")).to_have_text("2 of 3 right")
        expect(tab.locator(".review > ul li")).to_have_text(
            ["From sums of squares: 1 of 2", "The variance inflation factor: 1 of 1"]
        )
    expect(page.locator(".review")).to_contain_text("Time ran out")
    go_to(page, f"{server.address}practice/")
    expect(page.locator(".tally li")).to_have_text([re.compile("1 of 2"), re.compile("1 of 1")])


def test_a_paper_handed_in_from_another_tab_is_reviewed_with_no_network(visit, server):
    page = visit("practice/?mock", before=holding(PAPER))
    other = another_tab(page, page.url)
    choose(other, 0, key_of("sums-1"))
    expect(page.locator(".answered")).to_have_text("1 of 3 answered")
    server.broken.append("problems/")
    press(page, "Hand in")
    press(page, "Hand in anyway")
    expect(other.locator(".review .verdict")).to_have_text("1 of 3 right")
    expect(other.locator(".sitting")).to_be_hidden()


def test_a_paper_that_ran_out_while_the_reader_was_away_is_marked(visit):
    paper = PAPER | {"answers": [key_of("sums-1"), "", ""], "started": 1000}
    page = visit("practice/", before=holding(paper))
    expect(page.locator(".resume")).to_have_text("Review your last paper")
    expect(page.locator(".tally li")).to_have_text([re.compile("1 of 2"), re.compile("0 of 1")])
    press(page, "Clear my progress")
    expect(page.locator(".resume")).to_be_hidden()
    press(page, "Cleared. Undo")
    follow(page, "Review your last paper")
    expect(page.locator(".review")).to_contain_text("Time ran out. Your weakest topics")
    follow(page, "retry them now")
    expect(page.locator(".current")).to_contain_text("You missed this one")


def test_discarding_asks_first_and_each_view_takes_the_focus(visit):
    page = visit("practice/", before=holding(PAPER | {"answers": [key_of("sums-1"), "", ""]}))
    start = page.get_by_role("button", name="Discard it and start another")
    start.dblclick()
    expect(page.locator(".discard")).to_contain_text("answered 1 of its 3")
    press(page, "Keep it")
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


def test_a_perfect_paper_hears_nothing_of_weak_topics(visit):
    paper = PAPER | {"answers": [key_of(name) for name in PAPER["names"]]}
    page = visit("practice/?mock", before=holding(paper))
    press(page, "Hand in")
    expect(page.locator(".review")).to_contain_text("You missed nothing")
    expect(page.locator(".review")).not_to_contain_text("weakest")


def assert_printed_alone(page, button, shown, hidden):
    page.emulate_media(media="screen")
    page.get_by_text(button).click()
    page.emulate_media(media="print")
    assert shown.is_visible()
    assert not hidden.is_visible()


def test_a_sheet_of_several_topics_has_a_key_and_an_address_without_one(visit):
    page = visit("practice/", before=NOTE_THE_ADDRESS_PRINTED, permissions=["clipboard-read"])
    page.locator("[name=topics]").evaluate_all("boxes => boxes.forEach(b => b.checked = false)")
    for topic in SHEET_TOPICS:
        page.locator(f"[name=topics][value={topic}]").check()
    press(page, "Make a sheet")
    problems = page.locator(".sheet-problems")
    key = page.locator(".sheet-key")
    expect(key.get_by_text("Answer:")).to_have_count(10)
    teachers_address = page.url
    assert set(TOPIC_IN_ADDRESS.findall(teachers_address)) == SHEET_TOPICS
    assert_accessible(page)

    press(page, "Copy the students")
    students_address = page.evaluate("navigator.clipboard.readText()")
    assert_printed_alone(page, "Print the key", shown=key, hidden=problems)
    assert_printed_alone(page, "Print the problems", shown=problems, hidden=key)
    assert page.evaluate("window.printed") == students_address
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert page.url == teachers_address

    theirs = visit(f"practice/?{students_address.partition('?')[2]}")
    expect(theirs.locator(".sheet-problems")).to_have_text(problems.text_content())
    assert not GIVEAWAY.search(theirs.locator(".handout").inner_html() + theirs.url)
    expect(theirs.get_by_text("Print the key")).to_be_hidden()


@pytest.mark.parametrize("query", ["sheet=t-7,sums-2", "paper=pu6gDnD59Tz20muu"])
def test_a_shared_address_keeps_its_problems(revisit, query):
    first, second = revisit(f"practice/?{query}").locator(".sheet-problems > ol > li").all()
    expect(first).to_contain_text("Standard error")
    reduced_sse = re.search(r"_R = (\d+)", bank.problem("sums-2"))[1]
    assert reduced_sse in second.text_content()


@pytest.mark.parametrize(("scope", "size", "in_words"), [("mix", 20, 7), ("core", 10, 3)])
def test_a_third_of_a_paper_needs_no_calculation(visit, scope, size, in_words):
    page = visit("practice/")
    page.get_by_label("Cover").select_option(scope)
    page.get_by_label("Questions").select_option(str(size))
    press(page, "Start")
    expect(page.locator(".questions .box")).to_have_count(size)
    stored = page.evaluate("key => localStorage[key]", storage_key("mock exam"))
    names = set(json.loads(stored)["names"])
    kinds = Counter(bank.TOPICS[bank.topic_of(name)].exam for name in names)
    assert kinds == {"no calculation": in_words, "calculation": size - in_words}
