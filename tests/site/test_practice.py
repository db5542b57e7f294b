import json
import re

import pytest
from playwright.sync_api import expect

from _tooling.apps.practice import bank
from tests.site.built import PREFIX, SITE, assert_accessible, assert_fits, open_answers
from tests.site.test_questions import REPLY, questions_in, try_everything

BLOCKED = """for (const area of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, area, { get() { throw new Error("blocked"); } });"""


def current(page):
    return page.locator(".current").get_attribute("data-problem")


def answer(page, right):
    questions = questions_in(bank.problem(current(page), "style=exam" in page.url))
    for form, question in zip(page.locator(".question").all(), questions, strict=True):
        wrong = next((value for value, _ in question.choices if value != question.key), "-77")
        form.evaluate(REPLY, [str(question.key)] if right else [wrong, str(question.key)])


def move(page, action):
    before = current(page)
    action()
    expect(page.locator(".current")).not_to_have_attribute("data-problem", before)
    return current(page)


def next_problem(page):
    return move(page, page.get_by_role("button", name="Next problem").click)


def reopen(page, address):
    page.goto(address)
    page.wait_for_selector("html[data-ready]", state="attached")
    return page


def test_every_kind_of_problem_is_marked_accessible_and_fits_a_phone(visit):
    page = visit("practice/", viewport={"width": 320, "height": 568})
    shown = ""
    for number, style in [(6, ""), (10, "exam")]:
        for topic in bank.TOPICS:
            name = f"{topic}-{number}"
            address = f"?problem={name}&style={style}"
            page.evaluate(
                "to => { history.pushState(null, '', to); dispatchEvent(new Event('popstate')) }",
                address,
            )
            expect(page.locator(".current")).to_have_attribute("data-problem", name)
            try_everything(page, questions_in(bank.problem(name, bool(style))))
            open_answers(page)
            assert_fits(page)
            shown += page.locator(".current").inner_html()
    # One pass over them all takes a fraction of the time of one for each.
    page.locator(".current").evaluate("(current, html) => current.innerHTML = html", shown)
    assert_accessible(page)


def test_every_topic_links_to_a_section_of_a_lesson():
    for topic in bank.TOPICS.values():
        page = (SITE / "lessons" / topic.lesson / "index.html").read_text(encoding="utf-8")
        assert f'id="{topic.section}"' in page, topic.title


def test_a_newcomer_gets_each_core_topic_and_one_next_button(visit):
    page = visit("practice/")
    core = {key for key, topic in bank.TOPICS.items() if topic.taught["core"]}
    dealt = [current(page), *(next_problem(page) for _ in range(len(core) - 1))]
    assert {name.rpartition("-")[0] for name in dealt} == core and "criteria" not in core
    expect(page.get_by_role("button", name=re.compile("Next|Another"))).to_have_count(1)
    box, button = (page.locator(x).bounding_box() for x in (".current > .box", "[data-do=next]"))
    assert button["y"] - box["y"] - box["height"] < 30
    page.locator(".after .taught a").click()
    assert "/lessons/" in page.url


def test_progress_lasts_brings_misses_back_and_can_be_cleared(visit, server):
    page = visit("practice/?topic=sums")
    miss = current(page)
    answer(page, False)
    expect(page.locator(".next-steps")).to_contain_text("Reread The rule and its proof")
    for _ in range(3):
        assert next_problem(page) != miss
        answer(page, True)
    assert next_problem(page) == miss
    expect(page.locator(".current")).to_contain_text("You missed this one")
    expect(page.locator(".current input[type=text]").first).to_have_value("")
    answer(page, True)
    page = reopen(page.context.new_page(), f"{server.address}practice/?topic=ties")
    page.get_by_text("Worked solution", exact=True).click()
    expect(page.locator(".tally > *")).to_have_text(
        ["Needs work", "Ties and perfect fits: 0 of 1", "Strong", "From sums of squares: 4 of 5"]
    )
    assert_accessible(page)
    miss = current(page)
    next_problem(page)
    assert move(page, page.get_by_role("link", name="Retry the problem").click) == miss
    page.get_by_role("button", name="Clear my progress").click()
    assert "progress" not in page.evaluate("Object.keys(localStorage).join()")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".tally li")).to_have_count(2)


def test_a_right_part_stays_right_and_a_skipped_miss_gives_way(visit):
    page = visit("practice/?topic=r2&problem=r2-1")
    key = str(questions_in(bank.problem("r2-1"))[0].key)
    page.locator(".question").first.evaluate(REPLY, [key, "-77"])
    answer(page, True)
    expect(page.locator(".tally li")).to_have_text("From R²: 1 of 1")
    for number in (2, 3):
        name = f"adjr2 {PREFIX} progress r2-{number} v1"
        page.evaluate('k => localStorage.setItem(k, \'[{"at":1,"right":false}]\')', name)
    dealt = [next_problem(page) for _ in range(7)]
    assert dealt.count("r2-2") == dealt.count("r2-3") == 1


def test_two_tabs_add_up(visit, server):
    first = visit("practice/?problem=sums-1")
    second = reopen(first.context.new_page(), f"{server.address}practice/?problem=sums-2")
    answer(first, True)
    answer(second, False)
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
    keys = {f"adjr2 {PREFIX} {name} v1": value for name, value in stored.items()}
    page = visit("practice/", before=f"Object.assign(localStorage, {json.dumps(keys)})")
    expect(page.locator(".tally li")).to_have_text("From a coefficient table: 1 of 3")
    assert page.url.endswith("problem=t-4&style=exam")
    expect(page.locator(".resume")).to_be_hidden()


@pytest.mark.parametrize("before", ["", BLOCKED], ids=["stored", "blocked"])
def test_back_forward_reload_and_the_link(visit, server, before):
    page = visit("practice/?topic=r2", before=before, permissions=["clipboard-read"])
    first, field = current(page), page.locator(".current input[type=text]")
    field.fill("-77")
    field.press("Enter")
    expect(page.locator(".tally li")).to_have_text("From R²: 0 of 1")
    assert page.locator(".not-kept").is_visible() == bool(before)
    second = next_problem(page)
    field.fill("1.2")
    assert move(page, page.go_back) == first
    expect(page.locator(".current output").first).to_contain_text("✗")
    answer(page, True)
    expect(page.locator(".tally li")).to_have_text("From R²: 0 of 1")
    assert move(page, page.go_forward) == second
    page.reload()
    expect(field).to_have_value("1.2")
    asked = len(server.asked)
    page.get_by_role("button", name="Copy link").click()
    assert (
        page.evaluate("navigator.clipboard.readText()")
        == f"{server.address}practice/?problem={second}"
    )
    assert len(server.asked) == asked
    page.get_by_label("Exam style").check()
    expect(page.locator(".current input[type=radio]")).to_have_count(5)
    assert current(page) == second


def test_a_slow_or_lost_connection(visit, server):
    page = visit("practice/?problem=sums-1")
    server.stalled.append("problems/")
    page.get_by_label("Topic").first.select_option("ties")
    expect(page.locator(".after .status")).to_have_text("Loading…")
    answer(page, True)
    move(page, server.released.set)
    expect(page.locator(".tally li")).to_have_text("From sums of squares: 1 of 1")
    server.broken.append("problems/")
    page.get_by_role("button", name="Next problem").click()
    expect(page.locator(".failure")).to_contain_text("did not load")
    server.broken[:] = ["nothing more"]
    move(page, page.get_by_role("button", name="Try again").click)
    expect(page.locator(".failure")).to_be_hidden()


@pytest.mark.parametrize("script", ["site.js", "practice.js", "marking.js"])
def test_a_script_that_fails_says_so(visit, server, script):
    page = visit("reference/about/")
    page.route("**/*", lambda route: route.continue_())  # Which turns the cache off.
    server.broken.append(script)
    page.goto(f"{server.address}practice/")
    expect(page.locator(".practice > [role=alert]")).to_contain_text("did not load")
    expect(page.locator(".starting")).to_be_hidden()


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
def test_a_bad_address_says_so(visit, query, message):
    expect(visit(f"practice/?{query}").locator(".failure")).to_contain_text(message)


def test_the_maths_fonts_are_fetched_before_any_problem(visit):
    # Otherwise the first problem's lines move when the fonts arrive.
    page = visit("practice/")
    expect(page.locator("link[rel=preload][href*=KaTeX]")).to_have_count(2)


def test_a_problem_that_does_not_exist_offers_the_next_and_no_second_try(visit):
    page = visit("practice/?problem=sums-99")
    expect(page.locator(".failure")).to_contain_text("no problem called")
    expect(page.get_by_role("button", name="Try again")).to_be_hidden()
    page.get_by_role("button", name="Next problem").click()
    expect(page.locator(".current .question").first).to_be_visible()


@pytest.mark.parametrize("before", ["", BLOCKED], ids=["stored", "blocked"])
def test_an_attempt_has_one_state_whatever_the_address_does(visit, before):
    page = visit("practice/?problem=sums-1", before=before)
    field, style = page.locator(".current input[type=text]"), page.get_by_label("Exam style")
    field.fill("1.2")
    for link in (".md-skip", "h1 .headerlink"):
        page.locator(link).dispatch_event("click")
        expect(field).to_have_value("1.2")
    page.reload()
    style.check()
    expect(field).to_have_count(0)
    style.uncheck()
    expect(field).to_have_value("1.2")
    answer(page, True)
    page.go_back()
    expect(field).to_have_count(0)
    answer(page, False)
    page.get_by_text("Worked solution", exact=True).click()
    expect(page.locator(".tally li")).to_have_text("From sums of squares: 1 of 1")
    expect(page.locator(".ratings")).to_contain_text("last five tries")


def test_a_solution_opened_in_one_style_counts_in_the_other(visit):
    page = visit("practice/?problem=sums-1")
    page.get_by_label("Exam style").check()
    expect(page.locator(".current input[type=radio]")).to_have_count(5)
    page.get_by_text("Worked solution", exact=True).click()
    page.go_back()
    expect(page.locator(".current input[type=text]")).to_be_visible()
    expect(page.locator(".current details")).to_have_attribute("open", "")
    answer(page, True)
    expect(page.locator(".tally li")).to_have_text("From sums of squares: 0 of 1")


def test_an_answer_that_was_queried_is_no_miss_even_with_the_solution_open(visit):
    page = visit("practice/?problem=r2-4")
    ((outcome, _),) = page.locator(".question").first.evaluate(REPLY, ["0.667"])
    assert outcome == "coarse"
    page.reload()
    page.get_by_text("Worked solution", exact=True).click()
    answer(page, True)
    assert "progress" not in page.evaluate("Object.keys(localStorage).join()")


def test_a_miss_from_any_lesson_comes_back_on_the_default_topic(visit):
    key = f"adjr2 {PREFIX} progress information-3 v1"
    page = visit("practice/", before=f"localStorage['{key}'] = '[{{\"at\":1,\"right\":false}}]'")
    expect(page.get_by_label("Topic").first).to_have_value("core")
    assert current(page) == "information-3"
