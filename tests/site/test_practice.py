"""The practice page's problems, one at a time, and the progress that it keeps."""

import json
import re

import pytest
from playwright.sync_api import expect

from _tooling.apps.practice import bank
from tests.site.answering import choices_of, questions_of_problem, submit, try_everything
from tests.site.browsing import BLOCKED, SMALL_PHONE, another_tab, storage_key, store
from tests.site.built import SITE, assert_accessible, assert_fits, open_answers

WRONG_NUMBER = "-77"
ONE_MISS = [{"at": 1, "right": False}]

# As Back or Forward would, which loads only the problem.
GO_WITHIN_THE_PAGE = """query => {
    history.pushState(null, "", query);
    dispatchEvent(new Event("popstate"));
}"""
SHOW_INSTEAD = "(current, html) => current.innerHTML = html"

with_and_without_storage = pytest.mark.parametrize(
    "before", ["", BLOCKED], ids=["stored", "blocked"]
)


def storing(texts):
    """A script for a visit's `before`, which stores each text under its name."""
    by_key = {storage_key(name): text for name, text in texts.items()}
    return f"Object.assign(localStorage, {json.dumps(by_key)})"


def current(page):
    return page.locator(".current").get_attribute("data-problem")


def forms_and_questions(page):
    asked = questions_of_problem(current(page), exam="style=exam" in page.url)
    return zip(page.locator(".question").all(), asked, strict=True)


def answer_rightly(page):
    for form, question in forms_and_questions(page):
        submit(form, [str(question.key)])


def answer_wrongly_at_first(page):
    for form, question in forms_and_questions(page):
        wrong_choices = [choice for choice in choices_of(question) if choice != question.key]
        wrong = wrong_choices[0] if wrong_choices else WRONG_NUMBER
        submit(form, [wrong, str(question.key)])


def move(page, action):
    """The problem that the action brings."""
    before = current(page)
    action()
    expect(page.locator(".current")).not_to_have_attribute("data-problem", before)
    return current(page)


def next_problem(page):
    return move(page, page.get_by_role("button", name="Next problem").click)


def open_the_solution(page):
    page.get_by_text("Worked solution", exact=True).click()


def has_stored_progress(page):
    return "progress" in page.evaluate("Object.keys(localStorage).join()")


def test_every_kind_of_problem_is_marked_accessible_and_fits_a_phone(visit):
    page = visit("practice/", viewport=SMALL_PHONE)
    problem = page.locator(".current")
    shown = []
    for number, style in [(6, ""), (10, "exam")]:
        for topic in bank.TOPICS:
            name = f"{topic}-{number}"
            page.evaluate(GO_WITHIN_THE_PAGE, f"?problem={name}&style={style}")
            expect(problem).to_have_attribute("data-problem", name)
            try_everything(page, questions_of_problem(name, exam=style == "exam"))
            open_answers(page)
            assert_fits(page)
            shown.append(problem.inner_html())
    # One pass over them all takes a fraction of the time of one for each.
    problem.evaluate(SHOW_INSTEAD, "".join(shown))
    assert_accessible(page)


def test_every_topic_links_to_a_section_of_a_lesson():
    for topic in bank.TOPICS.values():
        page = (SITE / "lessons" / topic.lesson / "index.html").read_text(encoding="utf-8")
        assert f'id="{topic.section}"' in page, topic.title


def test_a_newcomer_gets_each_core_topic_and_one_next_button(visit):
    page = visit("practice/")
    core = {key for key, topic in bank.TOPICS.items() if topic.taught["core"]}
    assert "criteria" not in core
    dealt = [current(page)]
    while len(dealt) < len(core):
        dealt.append(next_problem(page))
    assert {name.rpartition("-")[0] for name in dealt} == core
    expect(page.get_by_role("button", name=re.compile("Next|Another"))).to_have_count(1)
    box = page.locator(".current > .box").bounding_box()
    button = page.locator("[data-do=next]").bounding_box()
    assert button["y"] - box["y"] - box["height"] < 30
    page.locator(".after .taught a").click()
    assert "/lessons/" in page.url


def test_progress_lasts_brings_misses_back_and_can_be_cleared(visit, server):
    page = visit("practice/?topic=sums")
    miss = current(page)
    answer_wrongly_at_first(page)
    expect(page.locator(".next-steps")).to_contain_text("Reread The rule and its proof")
    for _ in range(3):
        assert next_problem(page) != miss
        answer_rightly(page)
    assert next_problem(page) == miss
    expect(page.locator(".current")).to_contain_text("You missed this one")
    expect(page.locator(".current input[type=text]").first).to_have_value("")
    answer_rightly(page)

    page = another_tab(page, f"{server.address}practice/?topic=ties")
    open_the_solution(page)
    expect(page.locator(".tally > *")).to_have_text(
        ["Needs work", "Ties and perfect fits: 0 of 1", "Strong", "From sums of squares: 4 of 5"]
    )
    assert_accessible(page)
    miss = current(page)
    next_problem(page)
    assert move(page, page.get_by_role("link", name="Retry the problem").click) == miss
    page.get_by_role("button", name="Clear my progress").click()
    assert not has_stored_progress(page)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".tally li")).to_have_count(2)


def test_a_right_part_stays_right_and_a_skipped_miss_gives_way(visit):
    page = visit("practice/?topic=r2&problem=r2-1")
    key = str(questions_of_problem("r2-1")[0].key)
    submit(page.locator(".question").first, [key, WRONG_NUMBER])
    answer_rightly(page)
    expect(page.locator(".tally li")).to_have_text("From R²: 1 of 1")
    store(page, "progress r2-2", ONE_MISS)
    store(page, "progress r2-3", ONE_MISS)
    dealt = [next_problem(page) for _ in range(7)]
    assert dealt.count("r2-2") == 1
    assert dealt.count("r2-3") == 1


def test_two_tabs_add_up(visit, server):
    first = visit("practice/?problem=sums-1")
    second = another_tab(first, f"{server.address}practice/?problem=sums-2")
    answer_rightly(first)
    answer_wrongly_at_first(second)
    for page in (first, second):
        expect(page.locator(".tally li")).to_have_text("From sums of squares: 1 of 2")


def test_version_1_of_the_record_opens_and_damage_stays_small(visit):
    stored = {
        "progress t-3": json.dumps([{"at": 1, "right": False}, {"at": 2, "right": True}]),
        "progress t-4": json.dumps([{"at": 3, "right": False}, None, {"at": "x"}]),
        "progress t-5": "{oops",
        "progress gone-1": json.dumps([{"at": 1, "right": True}]),
        "practice choices": json.dumps({"topic": "t", "exam": True}),
        "mock exam": json.dumps({"names": 7}),
    }
    page = visit("practice/", before=storing(stored))
    expect(page.locator(".tally li")).to_have_text("From a coefficient table: 1 of 3")
    assert page.url.endswith("problem=t-4&style=exam")
    expect(page.locator(".resume")).to_be_hidden()


@with_and_without_storage
def test_back_forward_reload_and_the_link(visit, server, before):
    page = visit("practice/?topic=r2", before=before, permissions=["clipboard-read"])
    first = current(page)
    field = page.locator(".current input[type=text]")
    field.fill(WRONG_NUMBER)
    field.press("Enter")
    expect(page.locator(".tally li")).to_have_text("From R²: 0 of 1")
    assert page.locator(".not-kept").is_visible() == (before == BLOCKED)
    second = next_problem(page)
    field.fill("1.2")
    assert move(page, page.go_back) == first
    expect(page.locator(".current output").first).to_contain_text("✗")
    answer_rightly(page)
    expect(page.locator(".tally li")).to_have_text("From R²: 0 of 1")
    assert move(page, page.go_forward) == second
    page.reload()
    expect(field).to_have_value("1.2")
    asked = len(server.asked)
    page.get_by_role("button", name="Copy link").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == f"{server.address}practice/?problem={second}"
    assert len(server.asked) == asked
    page.get_by_label("Exam style").check()
    expect(page.locator(".current input[type=radio]")).to_have_count(5)
    assert current(page) == second


def test_a_slow_or_lost_connection(visit, server):
    page = visit("practice/?problem=sums-1")
    server.stalled.append("problems/")
    page.get_by_label("Topic").first.select_option("ties")
    expect(page.locator(".after .status")).to_have_text("Loading…")
    answer_rightly(page)
    move(page, server.released.set)
    expect(page.locator(".tally li")).to_have_text("From sums of squares: 1 of 1")
    server.broken.append("problems/")
    page.get_by_role("button", name="Next problem").click()
    expect(page.locator(".failure")).to_contain_text("did not load")
    server.mend()
    move(page, page.get_by_role("button", name="Try again").click)
    expect(page.locator(".failure")).to_be_hidden()


def test_a_script_that_fails_says_so(visit, server):
    page = visit("reference/about/")
    page.route("**/*", lambda route: route.continue_())  # Which turns the cache off.
    for script in ("site.js", "practice.js", "marking.js"):
        server.broken[:] = [script]
        page.goto(f"{server.address}practice/")
        expect(page.locator(".practice > [role=alert]"), script).to_contain_text("did not load")
        expect(page.locator(".starting"), script).to_be_hidden()


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("problem=<b>x", "no problem called “<b>x”"),
        ("sheet=9999", "from 1 to 45"),
        ("sheet=a,b", "no problem"),
        ("paper=abcdefgh", "incomplete"),
        ("mock", "no paper"),
    ],
)
def test_a_bad_address_says_so(revisit, query, message):
    expect(revisit(f"practice/?{query}").locator(".failure")).to_contain_text(message)


def test_a_problem_that_does_not_exist_offers_the_next_and_no_second_try(revisit):
    page = revisit("practice/?problem=sums-99")
    expect(page.locator(".failure")).to_contain_text("no problem called")
    expect(page.get_by_role("button", name="Try again")).to_be_hidden()
    page.get_by_role("button", name="Next problem").click()
    expect(page.locator(".current .question").first).to_be_visible()


def test_the_maths_fonts_are_fetched_before_any_problem(revisit):
    # Otherwise the first problem's lines move when the fonts arrive.
    expect(revisit("practice/").locator("link[rel=preload][href*=KaTeX]")).to_have_count(2)


@with_and_without_storage
def test_an_attempt_has_one_state_whatever_the_address_does(visit, before):
    page = visit("practice/?problem=sums-1", before=before)
    field = page.locator(".current input[type=text]")
    style = page.get_by_label("Exam style")
    field.fill("1.2")
    for link in (".md-skip", "h1 .headerlink"):
        page.locator(link).dispatch_event("click")
        expect(field).to_have_value("1.2")
    page.reload()
    style.check()
    expect(field).to_have_count(0)
    style.uncheck()
    expect(field).to_have_value("1.2")
    answer_rightly(page)
    page.go_back()
    expect(page.locator(".current input[type=radio]")).to_have_count(5)
    expect(field).to_have_count(0)
    answer_wrongly_at_first(page)
    open_the_solution(page)
    expect(page.locator(".tally li")).to_have_text("From sums of squares: 1 of 1")
    expect(page.locator(".ratings")).to_contain_text("last five tries")


def test_a_solution_opened_in_one_style_counts_in_the_other(visit):
    page = visit("practice/?problem=sums-1")
    page.get_by_label("Exam style").check()
    expect(page.locator(".current input[type=radio]")).to_have_count(5)
    open_the_solution(page)
    page.go_back()
    expect(page.locator(".current input[type=text]")).to_be_visible()
    expect(page.locator(".current details")).to_have_attribute("open", "")
    answer_rightly(page)
    expect(page.locator(".tally li")).to_have_text("From sums of squares: 0 of 1")


def test_an_answer_that_was_queried_is_no_miss_even_with_the_solution_open(visit):
    page = visit("practice/?problem=r2-4")
    (reply,) = submit(page.locator(".question").first, ["0.667"])
    assert reply.outcome == "coarse"
    page.reload()
    open_the_solution(page)
    answer_rightly(page)
    assert not has_stored_progress(page)


def test_a_miss_from_any_lesson_comes_back_on_the_default_topic(visit):
    page = visit("practice/", before=storing({"progress information-3": json.dumps(ONE_MISS)}))
    expect(page.get_by_label("Topic").first).to_have_value("core")
    assert current(page) == "information-3"
