"""Answers to the lessons' exercises, as people give them. test_reading.py tries every exercise."""

import pytest

from tests.site.answering import submit

# Each is a lesson, and the anchor of one of its exercises.
FUEL_USE = "lessons/the-rule/#fuel-use"
CROP_YIELDS = "lessons/the-rule/#crop-yields"
FROM_SUMS = "lessons/what-adjusted-r2-charges/#from-sums-of-squares"
FROM_R2 = "lessons/what-adjusted-r2-charges/#two-studies"
DAYS = "lessons/blocks-and-factors/#days-of-the-week"
ONLY_T = "lessons/from-what-you-are-given/#only-t"
HOUSE_PRICES = "lessons/common-mistakes/#house-prices"


def question_in(open_page, exercise, place=0):
    lesson, anchor = exercise.split("#")
    return open_page(lesson).locator(f"#{anchor} .question").nth(place)


def assert_marked(form, answers_by_outcome):
    for outcome, answers in answers_by_outcome.items():
        for answer, reply in zip(answers, submit(form, answers), strict=True):
            assert reply.outcome == outcome, answer


@pytest.mark.parametrize(
    ("exercise", "place", "typed", "words"),
    [
        (DAYS, 1, "9", "did not divide the drop by 6"),
        (ONLY_T, 0, "0.9", "size of t"),
        (HOUSE_PRICES, 0, "3.27", "divided by 660, the part that the regression explains"),
        (FROM_SUMS, 0, "0.6875", "plain R²"),
        (FROM_SUMS, 0, "0.639", "divided by 26, leaving out the intercept"),
        (FUEL_USE, 0, "1.214", "divided by 17, the reduced model’s degrees of freedom"),
        (FUEL_USE, 0, "12/11.25", "you put 180, the reduced model’s SSE, in the denominator"),
        (FUEL_USE, 0, "-1.14", "exchanged the models"),
        (CROP_YIELDS, 0, "20", "reduced model’s count"),
    ],
)
def test_slips_worked_by_hand_are_named(revisit, exercise, place, typed, words):
    (reply,) = submit(question_in(revisit, exercise, place), [typed])
    assert reply.outcome == "slip"
    assert words in reply.text
    assert typed in reply.text


def test_numbers_as_people_type_them(revisit):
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
    assert_marked(question_in(revisit, FUEL_USE), expected)


def test_text_stays_text(revisit):
    form = question_in(revisit, FUEL_USE)
    form.get_by_role("textbox").fill("<b>one</b>")
    form.get_by_role("textbox").press("Enter")
    assert "“<b>one</b>” is not a number" in form.locator("output").text_content()
    assert form.locator("output *").count() == 0


def test_shares_and_negative_numbers(revisit):
    share = {
        "right": ["62.5%", "62,5 %", ".625", "0,625", "5/8"],
        "unread": ["62.5"],
        "coarse": ["0.6"],
    }
    assert_marked(question_in(revisit, FROM_SUMS), share)
    negative = {"right": ["−0.125", "– .125", "-1/8"], "slip": ["0.125"]}
    assert_marked(question_in(revisit, FROM_R2, place=1), negative)
