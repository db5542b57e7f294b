"""The problems' keys, against solvers that know only their text, and the variety of a topic."""

import re
from collections import Counter

import pytest

from _tooling.apps.practice import bank
from _tooling.apps.practice.posed import problems_of
from _tooling.apps.practice.settings import SETTINGS
from tests.tooling.apps.practice.reading import text_of
from tests.tooling.apps.practice.solvers import BASIC, FURTHER, SOLVERS

WORD = re.compile(r"[a-z]{2,}")
# As in "**II** is false. Both models have the same SST…"
REASON = re.compile(r"\*\*I+\*\* is (?:true|false)\. (.*)")


def questions_of(topic):
    """Each question of a topic, after the name of its problem."""
    for problem in problems_of(topic):
        for question in problem.practice.questions.values():
            yield problem.name, question


@pytest.mark.parametrize("topic", SOLVERS)
def test_every_problem_has_the_right_key(topic):
    for problem in problems_of(topic):
        solved = SOLVERS[topic](text_of(problem))
        assert problem.practice.questions, problem.name
        for asked, question in problem.practice.questions.items():
            if question.choices:
                assert question.key == solved[asked], problem.name
            else:
                assert question.key == pytest.approx(float(solved[asked]), rel=1e-9), problem.name


@pytest.mark.parametrize("topic", BASIC)
def test_a_basic_question_has_slips_that_differ_from_its_key_in_three_figures(topic):
    for name, question in questions_of(topic):
        if not question.choices:
            assert question.slips, name
            assert f"{question.key:.3g}" not in [f"{s.value:.3g}" for s in question.slips], name


@pytest.mark.parametrize("topic", FURTHER)
def test_a_further_question_has_four_slips(topic):
    for name, question in questions_of(topic):
        if not question.choices:
            assert len(question.slips) >= 4, name


@pytest.mark.parametrize("topic", BASIC)
def test_no_answer_in_words_is_a_safe_guess(topic):
    keys = Counter(question.key for _, question in questions_of(topic) if question.choices)
    assert max(keys.values(), default=0) <= 0.6 * bank.EACH, keys


@pytest.mark.parametrize("topic", FURTHER)
@pytest.mark.parametrize("period", [2, 3, 4, 5])
def test_a_problems_number_does_not_give_its_answer_away(topic, period):
    keys_by_remainder = set()
    for name, question in questions_of(topic):
        if question.choices:
            number = int(name.rpartition("-")[2])
            keys_by_remainder.add((number % period, question.key))
    if keys_by_remainder:
        assert len(keys_by_remainder) > period


@pytest.mark.parametrize("topic", SOLVERS)
def test_a_topic_is_not_one_sentence_with_new_numbers(topic):
    setting_words = set(WORD.findall(repr(SETTINGS)))

    def wording(problem):
        words = WORD.findall(text_of(problem))
        return " ".join(word for word in words if word not in setting_words)

    wordings = Counter(wording(problem) for problem in problems_of(topic))
    assert max(wordings.values()) <= bank.EACH / 3


def test_no_two_problems_are_the_same():
    texts = [text_of(problem) for topic in BASIC for problem in problems_of(topic)]
    assert len(set(texts)) == len(texts)


def test_statements_have_five_choices_and_each_gets_a_reason():
    for problem in problems_of("statements"):
        assert len(problem.practice.questions["true"].choices) == 5, problem.name
        reasons = REASON.findall(bank.problem(problem.name))
        assert len(reasons) == 3, problem.name
        assert all(len(reason.split()) > 6 for reason in reasons), problem.name
