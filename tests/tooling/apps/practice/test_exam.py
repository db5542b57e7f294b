"""Every problem in the style of an exam, against the same problem with a typed answer."""

import re
from collections import Counter
from math import e

import pytest

from _tooling.apps.practice import bank, exam_choices, published
from _tooling.apps.practice.posed import problems_of
from tests.tooling.apps.practice import reading
from tests.tooling.apps.practice.reading import holds, text_of
from tests.tooling.apps.practice.written import Written, figures


def values_of(question):
    return [choice.value for choice in question.choices]


def wrong_values_of(question):
    return [value for value in values_of(question) if value != question.key]


@pytest.mark.parametrize("topic", bank.TOPICS)
def test_one_question_has_five_choices_and_a_cause_for_each_wrong_one(topic):
    for problem in problems_of(topic):
        (question,) = problem.exam.questions.values()
        assert len(set(values_of(question))) == 5, problem.name
        assert len(wrong_values_of(question)) == 4, problem.name
        assert all(question.causes[value] for value in wrong_values_of(question)), problem.name
        assert not re.search("SS[ET]", problem.exam.text + repr(question.causes)), problem.name


@pytest.mark.parametrize("topic", [topic for topic in bank.TOPICS if topic != "ties"])
def test_the_key_is_the_typed_one_and_a_slip_leads_to_each_wrong_number(topic):
    for problem in problems_of(topic):
        question = problem.exam.first_question
        typed = problem.practice.first_question
        if typed.choices:
            assert question.key == typed.key, problem.name
            continue
        holding_the_key = [value for value in values_of(question) if holds(value, typed.key)]
        assert holding_the_key == [question.key], problem.name
        for value in wrong_values_of(question):
            said = question.causes[value].replace("RSS", "SSE").replace("TSS", "SST")
            assert any(cause in said for cause in causes_of(value, typed)), problem.name


def causes_of(choice, typed):
    """The causes of those slips of a typed question that lead to this choice."""
    for slip in typed.slips:
        answer = round(slip.value) if typed.whole else slip.value
        if holds(choice, answer):
            yield slip.cause


def test_the_key_of_a_tie_joins_both_of_its_typed_ones():
    for problem in problems_of("ties"):
        typed = problem.practice.questions
        is_undefined = "f_defined" in typed and typed["f_defined"].key == "False"
        f = "undefined" if is_undefined else "defined"
        assert problem.exam.first_question.key == f"{f} {typed['verdict'].key}", problem.name


def test_ranges_are_common_and_no_letter_is_a_safe_guess():
    asked = [problem.exam.first_question for topic in bank.TOPICS for problem in problems_of(topic)]
    places = Counter(values_of(question).index(question.key) for question in asked)
    assert all(0.1 < places[place] / len(asked) < 0.3 for place in range(5)), places
    ranges = [question for question in asked if values_of(question)[0].startswith("Less than")]
    assert len(ranges) > len(asked) / 3


@pytest.mark.parametrize("topic", ["sums", "vif", "backwards"])
def test_a_problem_that_is_not_yet_published_gets_choices_of_its_own(topic):
    for problem in problems_of(topic):
        typed = problem.practice.first_question
        labels = exam_choices.five_choices(typed.key, [], typed.slips, typed.whole, problem.name)
        causes = exam_choices.causes(labels, typed.key, typed.slips, typed.whole)
        assert len(causes) == 4, problem.name
        holding_the_key = [label for label in labels if holds(label, typed.key)]
        assert holding_the_key == [label for label in labels if label not in causes], problem.name


def test_a_published_problem_whose_figures_changed_is_refused():
    key_of_the_first = problems_of("sums")[0].practice.questions["f"].key
    with pytest.raises(ValueError, match="published choice"):
        exam_choices.causes(published.choices()["sums-2"], key_of_the_first, [], whole=False)


def test_the_figures_that_a_question_of_criteria_asks_for_are_enough():
    """Its choices are words, so no route vouches for them. Both usual ways must agree."""

    def given(number):
        return Written(number, figures(5))

    for problem in problems_of("criteria"):
        assert "five significant figures" in problem.exam.text
        fits = reading.two_fits(text_of(problem))
        n = given(reading.symbols(text_of(problem))["n"])
        df = given(fits.df)
        reduced = given(fits.reduced)
        full = given(fits.full)

        f = (reduced - full) / (full / df)
        aic_threshold = df * (n.step(e) ** (2 / n) - 1)
        bic_threshold = df * (n ** (1 / n) - 1)
        by_thresholds = [f.value > 1, f.value > aic_threshold.value, f.value > bic_threshold.value]
        gain = n * (reduced / n).ln() - n * (full / n).ln()
        by_values = [f.value > 1, gain.value > 2, gain.value > n.ln().value]

        # The choices are in the order of how many criteria keep the predictor.
        question = problem.exam.first_question
        keepers = values_of(question).index(question.key)
        assert by_thresholds.count(True) == by_values.count(True) == keepers, problem.name
