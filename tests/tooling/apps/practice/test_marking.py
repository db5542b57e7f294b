"""Marking, without a browser, on every numeric question of the bank and the lessons.

A question is named by its problem or exercise and what it asks, as in "sums-4 f" or "Fuel use f".
"""

import json
import random
import subprocess
from collections.abc import Callable
from decimal import Decimal
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import pytest

from _tooling.apps.practice import bank, questions
from _tooling.apps.practice.posed import problems_of
from _tooling.page import source
from _tooling.page.execute import run
from _tooling.page.notes import Ask, asks
from _tooling.page.store import ROOT
from adjr2 import format_number
from tests.tooling.apps.practice import by_hand
from tests.tooling.apps.practice.reading import holds, text_of
from tests.tooling.apps.practice.written import Written, decimals, figures

MARKER = ["node", "--experimental-detect-module", Path(__file__).with_name("mark.mjs")]


def questions_of_the_bank():
    found = {}
    for topic in bank.TOPICS:
        for problem in problems_of(topic):
            for asked, question in problem.practice.questions.items():
                found[f"{problem.name} {asked}"] = question
    return found


def questions_of_the_lessons():
    found = {}
    for path in sorted((ROOT / "docs/lessons").glob("*.md")):
        page = source.parse(path.read_text(encoding="utf-8"))
        for passage in page.passages:
            for note in asks(passage.text):
                name = f"{passage.example.title} {Ask.read(note).name}"
                found[name] = questions.question(note, run(page.code_beside(passage)))
    return found


@cache
def numeric():
    """The questions whose answer is typed, by name."""
    every = questions_of_the_bank() | questions_of_the_lessons()
    return {name: question for name, question in every.items() if not question.choices}


def is_worked_out(question):
    """Whether its answer is a number that is not a count, so that rounding bears on it."""
    return not question.choices and not question.whole


class Mark(NamedTuple):
    name: str
    typed: str
    outcome: str
    reply: str


def marks(answers):
    """The mark of each typed answer in the list for each question's name, in order."""
    request = [(vars(numeric()[name]), typed) for name, typed in answers.items()]
    output = subprocess.check_output(MARKER, input=json.dumps(request), encoding="utf-8")
    found = []
    for name, replies in zip(answers, json.loads(output), strict=True):
        for typed, (outcome, reply) in zip(answers[name], replies, strict=True):
            found.append(Mark(name, typed, outcome, reply))
    return found


def to_figures(value, count):
    """As it would be typed: with any final zeros, and no exponent."""
    scientific = f"{figures(count)(value):.{count - 1}e}"
    return f"{Decimal(scientific):f}"


class Solved(NamedTuple):
    """A question that by_hand.py can work."""

    name: str
    solver: Callable
    in_an_exam: questions.Question | None = None

    def answers(self, habit):
        """One for each route that a candidate might take, with each step written by this habit."""
        given = partial(Written, write_down=habit)
        return [answer.value for answer in self.solver(given)]


@cache
def solved_by_hand():
    found = [Solved(name, solver) for name, solver in by_hand.LESSONS.items()]
    for topic, solver in by_hand.TOPICS.items():
        for problem in problems_of(topic):
            found += [
                Solved(
                    name=f"{problem.name} {asked}",
                    solver=partial(solver, text_of(problem), asked),
                    in_an_exam=problem.exam.questions.get(asked),
                )
                for asked, question in problem.practice.questions.items()
                if is_worked_out(question)
            ]
    return found


def habits(seed):
    """Ways to write each step down. The last treats no two steps alike."""
    draw = random.Random(seed)
    usual = [figures(3), figures(4), decimals(3), decimals(4)]

    def erratic(step):
        write_down = draw.choice([float, *usual])
        return write_down(step)

    return [*usual, erratic]


def test_every_key_is_what_the_questions_own_numbers_give():
    for solved in solved_by_hand():
        assert solved.name in numeric(), "by_hand.py names an exercise that no lesson has"
        for answer in solved.answers(float):
            assert numeric()[solved.name].key == pytest.approx(answer, rel=1e-9), solved.name


@pytest.mark.parametrize(
    "write",
    [
        lambda key: format_number(key, 2),
        lambda key: format_number(key, 3),
        lambda key: format_number(key, 4),
        lambda key: to_figures(key, 3),
        repr,
    ],
    ids=["two decimals", "three decimals", "four decimals", "three figures", "in full"],
)
def test_the_exact_answer_is_right_unless_a_slip_looks_the_same(write):
    for mark in marks({name: [write(question.key)] for name, question in numeric().items()}):
        question = numeric()[mark.name]
        is_exact = float(mark.typed) == pytest.approx(question.key, rel=1e-7)
        looks_like_a_slip = any(holds(mark.typed, slip.value) for slip in question.slips)
        if looks_like_a_slip and not is_exact:
            assert mark.outcome == "coarse" and "same digits" in mark.reply, mark
        else:
            assert mark.outcome == "right", mark
            is_in_full = is_exact or float(mark.typed) == float(format_number(question.key))
            assert is_in_full or question.fuller in mark.reply, mark


def test_work_by_hand_is_never_a_miss_and_nearly_always_gets_its_tick():
    answers = {}
    for solved in solved_by_hand():
        typed = set()
        for habit in habits(solved.name):
            for answer in solved.answers(habit):
                typed |= {format_number(answer), to_figures(answer, 3)}
        answers[solved.name] = sorted(typed)

    marked = marks(answers)
    unticked = [mark for mark in marked if mark.outcome != "right"]
    for mark in unticked:
        key = numeric()[mark.name].key
        is_far_off = abs(float(mark.typed) - key) > abs(key) / 3
        crosses_one = (float(mark.typed) - 1) * (key - 1) <= 0
        assert mark.outcome == "coarse", mark
        assert "same digits" in mark.reply or is_far_off or crosses_one, mark
    print(f"{len(marked) - len(unticked)} of {len(marked)} were ticked outright")
    assert len(unticked) <= 0.05 * len(marked)


def habits_allowed(question, seed):
    """The habit that an exam question asks for, or else all of the usual ones."""
    figures_by_word = {"three": 3, "four": 4, "five": 5, "six": 6, "any": 12}
    for word in question.advice.split():
        if word in figures_by_word:
            return [figures(figures_by_word[word])]
    return habits(seed)


def picks_the_key(question, answer):
    """Whether an answer lies in the right range or, among values, nearest to the right one."""
    if question.key[0].isalpha():
        return holds(question.key, answer)
    values = [choice.value for choice in question.choices]
    nearest = min(values, key=lambda value: abs(float(value.replace("−", "-")) - answer))
    return nearest == question.key


def test_work_by_hand_leads_to_the_right_choice_or_the_question_says_what_to_keep():
    for solved in solved_by_hand():
        if solved.in_an_exam is None:
            continue
        for habit in habits_allowed(solved.in_an_exam, solved.name):
            for answer in solved.answers(habit):
                assert picks_the_key(solved.in_an_exam, answer), (solved.name, answer)


def test_a_value_far_off_gets_no_tick():
    answers = {}
    for name, question in numeric().items():
        far_off = [0.6 * question.key, 1.4 * question.key]
        answers[name] = [to_figures(value, count) for value in far_off for count in (3, 5)]
    outcomes = [mark.outcome for mark in marks(answers)]
    assert "right" not in outcomes
    assert outcomes.count("coarse") < 0.02 * len(outcomes)


def slips_as_typed(question, count):
    """To so many figures, unless the answer is a count."""
    if question.whole:
        return [repr(slip.value) for slip in question.slips]
    return [to_figures(slip.value, count) for slip in question.slips]


@pytest.mark.parametrize("count", [3, 8])
def test_every_slip_is_named_and_none_is_right(count):
    answers = {}
    causes = []
    for name, question in numeric().items():
        assert question.slips, name
        answers[name] = slips_as_typed(question, count)
        causes += [slip.cause for slip in question.slips]

    marked = marks(answers)
    for mark, cause in zip(marked, causes, strict=True):
        if float(mark.typed) != numeric()[mark.name].key:
            assert mark.outcome != "right" and cause in mark.reply, mark
    outcomes = [mark.outcome for mark in marked]
    assert outcomes.count("slip") > 0.95 * len(outcomes)


@pytest.mark.parametrize("topic", bank.TOPICS)
def test_a_reply_speaks_of_a_factor_or_of_t_only_where_there_is_one(topic):
    for problem in problems_of(topic):
        has_a_factor = "a factor with" in problem.practice.text
        for question in filter(is_worked_out, problem.practice.questions.values()):
            causes = " ".join(slip.cause for slip in question.slips)
            assert ("factor has" in causes) == has_a_factor, problem.name
            assert not ("size of t" in causes and "block" in causes), problem.name


class Case(NamedTuple):
    name: str
    typed: str
    outcome: str
    words: str  # Some of the reply.


CASES = [
    Case("information-38 value_full", "202.72", "right", "More fully"),
    Case("break-even-25 sse_break_even", "79.99", "right", "it is 80"),
    Case("r2-1 f", "2.48", "right", "More fully"),
    Case("t-45 f", "1.80", "right", "More fully"),
    Case("r2-4 f", "0.667", "coarse", "same digits"),
    Case("r2-6 f", "0.33", "coarse", "same digits"),
    Case("overall-f-34 f", "7.5", "coarse", "same digits"),
    Case("From a table of coefficients f", "1.44", "right", "Right"),
    Case("The leave-one-out error loocv", "6.233", "right", "6.2333"),
    Case("Flat C, left out left_out", "4.8251", "right", "Right"),
    Case("A birthday as a predictor r2_full", "0.6", "coarse", "the reduced model’s R²"),
    Case("A birthday as a predictor r2_full", "0.395", "slip", "unexplained fraction"),
    Case("Two studies first.adj_r2", "0.125", "slip", "lost the minus sign"),
    Case("What noise should remove sse_break_even", "15", "slip", "that is the drop in SSE"),
    Case("rse-11 f", "1.8", "slip", "did not square"),
    Case("sums-20 f", "0.0673", "slip", "left out the degrees of freedom"),
    Case("r-output-3 f", "1.78", "slip", "only 2 slopes are added"),
    Case("Crop yields f", "0.79", "right", "0.7917"),
    Case("Crop yields f", "0.8", "coarse", "could be right, but a common slip"),
    Case("adjusted-45 adj_r2", "0.0370", "right", "0.0367"),
    Case("adjusted-15 adj_r2", "-0.099", "right", "−0.0985"),
    Case("adjusted-17 adj_r2", "0.134", "right", "More fully"),
    Case("rse-30 f", "0.4733", "right", "0.4682"),
    Case("t-23 f", "1.5129", "right", "More fully"),
    Case("What noise alone would score expected_r2", "0", "slip", "adjusted R² would average"),
    Case("Mark this answer f", "1", "coarse", "rounding a step"),
    Case("sums-4 f", "0.8354", "slip", "n − k = 29"),
    Case("blocks-3 f", "3.3456", "slip", "block as one predictor"),
    Case("blocks-4 f", "0.4439", "slip", "took q to be 6"),
    Case("Days of the week q", "7", "slip", "took q to be 7"),
    Case("Fuel use f", "1.214", "slip", "Or perhaps you divided by 17, leaving out the intercept"),
    Case("The threshold of BIC bic", "3.726", "right", "3.7436"),
    Case("Crop yields df_full", "19.2", "wrong", "Not yet"),
]


def test_answers_worked_by_hand():
    answers = {}
    for case in CASES:
        answers.setdefault(case.name, []).append(case.typed)
    # One run of Node marks them all.
    marked = {(mark.name, mark.typed): mark for mark in marks(answers)}
    for case in CASES:
        mark = marked[case.name, case.typed]
        assert mark.outcome == case.outcome and case.words in mark.reply, mark


@pytest.mark.parametrize(
    ("words", "answers"),
    [
        ("Right", ["R2 full = 1.14", "F (1, 16) = 12 x 16/168 = 1.14,", "F = t^2 = 1.14e0"]),
        ("more than one number", ["t(1383) = 2.45, p = .014", "F=2 p=1.14", "1.14 26", "1, 14"]),
        ("more than one number", ["400\t260", "1.14 (0.30)", "F = 1.14, p < .05", "1.14; 2"]),
        ("more than one number", ["1 .14", "2.45, p = 1.14", "p = .3, F = 1.14"]),
        ("is a p-value", ["p = .014"]),
    ],
)
def test_pasted_text_gives_the_number_meant_or_a_message(words, answers):
    for mark in marks({"Fuel use f": answers}):
        assert words in mark.reply, mark
