import pytest

from _tooling.apps.practice import questions as asking
from _tooling.page import source
from _tooling.page.execute import run
from _tooling.page.parts import asks
from _tooling.page.store import ROOT
from adjr2 import format_number
from tests.site.built import LESSONS

REPLY = """(form, answers) => answers.map((answer) => {
    form.elements.answer.value = answer;
    form.querySelector("button").click();
    const output = form.querySelector("output");
    return [output.dataset.outcome, output.textContent];
})"""


def questions_in(text):
    page = source.parse(text)
    return [
        asking.question(ask, run(page.code_beside(passage)))
        for passage in page.passages
        for ask in asks(passage.text)
    ]


def try_everything(page, questions):
    """The key is right, every slip is named, and no other choice is right."""
    assert questions
    for form, question in zip(page.locator(".question").all(), questions, strict=True):
        if question.choices:
            values = [value for value, _ in question.choices]
            for value, (outcome, reply) in zip(values, form.evaluate(REPLY, values), strict=True):
                wrong = "slip" if question.causes.get(value) else "wrong"
                assert outcome == ("right" if value == question.key else wrong)
                assert question.causes.get(value, "") in reply
            continue
        typed = [format_number(question.key), *(format_number(v, 6) for v, _ in question.slips)]
        (outcome, _), *slips = form.evaluate(REPLY, typed)
        assert outcome == "right"
        for (outcome, reply), (_, message) in zip(slips, question.slips, strict=True):
            assert outcome != "right" and message in reply


@pytest.mark.parametrize("address", LESSONS)
def test_every_exercise_in_a_lesson(visit, address):
    text = (ROOT / "docs" / f"{address[:-1]}.md").read_text(encoding="utf-8")
    try_everything(visit(address), questions_in(text))


def replies(visit, address, place, answers):
    return visit(address).locator(".question").nth(place).evaluate(REPLY, list(answers))


def test_numbers_as_people_type_them(visit):
    expected = {
        "right": [
            "1.1429",
            " 1,1429 ",
            "8/7",
            "12 / 10.5",
            "F = 1.14",
            "F(1,16) = 8/7 ≈ 1.143.",
            "1.142",
            "+1.142857",
            "1. 143",
        ],
        "coarse": ["1.1"],
        "wrong": ["1", "1.15", "7", "11.429"],
        "unread": ["", "1,143", "one", "1.1.4", "8/0", "1 1/7", "114%", "1e999999999", "Infinity"],
    }
    outcomes = {typed: outcome for outcome, answers in expected.items() for typed in answers}
    got = replies(visit, "lessons/the-rule/", 0, outcomes)
    assert dict(zip(outcomes, (outcome for outcome, _ in got), strict=True)) == outcomes


def test_shares_and_negative_numbers(visit):
    address = "lessons/what-adjusted-r2-charges/"
    typed = ["62.5%", "62,5 %", ".625", "0,625", "5/8", "62.5", "0.6"]
    assert [o for o, _ in replies(visit, address, 0, typed)] == ["right"] * 5 + ["unread", "coarse"]
    typed = ["−0.125", "– .125", "-1/8", "0.125"]
    assert [o for o, _ in replies(visit, address, 1, typed)] == ["right"] * 3 + ["slip"]


@pytest.mark.parametrize(
    ("address", "place", "typed", "words"),
    [
        ("the-rule", 0, "1.214", "divided by 17, the reduced model’s degrees of freedom"),
        ("the-rule", 0, "12/11.25", "you put 180, the reduced model’s SSE, in the denominator"),
        ("the-rule", 0, "-1.14", "exchanged the models"),
        ("the-rule", 2, "20", "reduced model’s count"),
        ("blocks-and-factors", 1, "9", "did not divide the drop by 6"),
        ("from-what-you-are-given", 1, "0.9", "size of t"),
        ("what-adjusted-r2-charges", 0, "0.6875", "plain R²"),
        ("what-adjusted-r2-charges", 0, "0.639", "divided by 26, leaving out the intercept"),
        ("common-mistakes", 0, "3.27", "divided by 660, the part that the regression explains"),
    ],
)
def test_slips_worked_by_hand_are_named(visit, address, place, typed, words):
    ((outcome, reply),) = replies(visit, f"lessons/{address}/", place, [typed])
    assert outcome == "slip" and words in reply and typed in reply


def test_text_stays_text(visit):
    form = visit("lessons/the-rule/").locator(".question").first
    form.get_by_role("textbox").fill("<b>one</b>")
    form.get_by_role("textbox").press("Enter")
    assert "“<b>one</b>” is not a number" in form.locator("output").text_content()
    assert form.locator("output *").count() == 0
