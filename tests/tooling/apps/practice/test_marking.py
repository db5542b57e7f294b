"""Marking, without a browser, on every numeric question of the bank and the lessons."""

import json
import random
import subprocess
from decimal import Decimal
from functools import cache
from pathlib import Path

import pytest

from _tooling.apps.practice import bank
from _tooling.apps.practice import questions as asking
from _tooling.page import source
from _tooling.page.execute import run
from _tooling.page.parts import Ask, asks
from _tooling.page.store import ROOT
from adjr2 import format_number
from tests.tooling.apps.practice import by_hand
from tests.tooling.apps.practice.by_hand import decimals, figures
from tests.tooling.apps.practice.test_bank import parts
from tests.tooling.apps.practice.test_exam import holds


@cache
def numeric():
    """Each question by its problem and what it asks, as in "sums-4 f" or "Crop yields f"."""
    lessons = [path.read_text("utf-8") for path in (ROOT / "docs/lessons").glob("*.md")]
    found, names = {}, [name for topic in bank.TOPICS for name in bank.names(topic)]
    for name, text in [*((n, bank.problem(n)) for n in names), *(("", t) for t in lessons)]:
        page = source.parse(text)
        for passage in page.passages:
            for ask in asks(passage.text):
                question = asking.question(ask, run(page.code_beside(passage)))
                found[f"{name or passage.example.title} {Ask.read(ask).name}"] = question
    return {name: question for name, question in found.items() if not question.choices}


def marks(answers):
    """From names with their typed answers, to (name, typed, outcome, reply) for each."""
    request = json.dumps([(vars(numeric()[name]), typed) for name, typed in answers.items()])
    command = ["node", "--experimental-detect-module", Path(__file__).with_name("mark.mjs")]
    replies = json.loads(subprocess.check_output(command, input=request, encoding="utf-8"))
    return [
        (name, typed, *reply)
        for name, row in zip(answers, replies, strict=True)
        for typed, reply in zip(answers[name], row, strict=True)
    ]


def to_figures(value, count):
    return f"{Decimal(f'{figures(count)(value):.{count - 1}e}'):f}"


@cache
def worked_out():
    """The questions whose answer is not a count."""
    return {name: question for name, question in numeric().items() if not question.whole}


def answers_by_hand(name, write_down):
    """One for each route that a candidate might take."""

    def given(number):
        return by_hand.Written(number, write_down)

    if name in by_hand.LESSONS:
        return [answer.value for answer in by_hand.LESSONS[name](given)]
    problem, ask = name.split(" ", 1)
    solve = by_hand.TOPICS.get(problem.rpartition("-")[0], by_hand.two_fits)
    return [answer.value for answer in solve(parts(problem)[0], ask, given)]


def habits(seed):
    """Ways to write each step down. The last treats no two steps alike."""
    draw = random.Random(seed)
    usual = [figures(3), figures(4), decimals(3), decimals(4)]
    return [*usual, lambda step: draw.choice([float, *usual])(step)]


def test_every_key_is_what_the_questions_own_numbers_give():
    assert len(worked_out()) > 700
    for name, question in worked_out().items():
        for answer in answers_by_hand(name, float):
            assert question.key == pytest.approx(answer, rel=1e-9), name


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
    results = marks({name: [write(question.key)] for name, question in numeric().items()})
    for name, typed, outcome, reply in results:
        question = numeric()[name]
        exact = float(typed) == pytest.approx(question.key, rel=1e-7)
        if not exact and any(holds(typed, value) for value, _ in question.slips):
            assert outcome == "coarse" and "same digits" in reply, (name, typed)
        else:
            assert outcome == "right", (name, typed, reply)
            in_full = exact or float(typed) == float(format_number(question.key))
            assert in_full or question.fuller in reply


def test_work_by_hand_is_never_a_miss_and_nearly_always_gets_its_tick():
    answers = {}
    for name in worked_out():
        found = {answer for habit in habits(name) for answer in answers_by_hand(name, habit)}
        typed = {text for x in found for text in (format_number(x), to_figures(x, 3))}
        answers[name] = sorted(typed)
    results = marks(answers)
    unticked = [result for result in results if result[2] != "right"]
    for name, typed, outcome, reply in unticked:
        key = numeric()[name].key
        assert outcome == "coarse", (name, typed, reply)
        ruined = abs(float(typed) - key) > abs(key) / 3 or (float(typed) - 1) * (key - 1) <= 0
        assert "same digits" in reply or ruined, (name, typed)
    print(f"{len(results) - len(unticked)} of {len(results)} were ticked outright")
    assert len(unticked) <= 0.05 * len(results)


def test_work_by_hand_leads_to_the_right_choice_or_the_question_says_what_to_keep():
    kept = {"three": 3, "four": 4, "five": 5, "six": 6, "any": 12}
    for name in worked_out().keys() - by_hand.LESSONS.keys():
        problem, ask = name.split(" ", 1)
        question = parts(problem, True)[1].get(ask)
        if not question:
            continue
        ways = [figures(kept[word]) for word in question.advice.split() if word in kept]
        labels = [label for label, _ in question.choices]
        for answer in (x for way in ways or habits(name) for x in answers_by_hand(name, way)):
            if labels[0][0].isalpha():
                assert holds(question.key, answer), (name, answer)
            else:
                gaps = {x: abs(float(x.replace("−", "-")) - answer) for x in labels}
                assert min(gaps, key=gaps.get) == question.key, (name, answer)


def test_a_value_far_off_gets_no_tick():
    answers = {
        name: [
            to_figures(question.key * factor, count) for factor in (0.6, 1.4) for count in (3, 5)
        ]
        for name, question in numeric().items()
    }
    outcomes = [outcome for _, _, outcome, _ in marks(answers)]
    assert "right" not in outcomes and outcomes.count("coarse") < 0.02 * len(outcomes)


@pytest.mark.parametrize("count", [3, 8])
def test_every_slip_is_named_and_none_is_right(count):
    assert all(question.slips for question in numeric().values())
    slips = {
        name: [(to_figures(x, count), cause) for x, cause in question.slips]
        for name, question in worked_out().items()
    }
    counts = numeric().keys() - slips.keys()
    slips |= {name: [(repr(x), cause) for x, cause in numeric()[name].slips] for name in counts}
    results = marks({name: [typed for typed, _ in slips[name]] for name in slips})
    causes = [cause for name in slips for _, cause in slips[name]]
    for (name, typed, outcome, reply), cause in zip(results, causes, strict=True):
        if float(typed) != numeric()[name].key:
            assert outcome != "right" and cause in reply, (name, typed, reply)
    assert sum(outcome == "slip" for _, _, outcome, _ in results) > 0.95 * len(results)


def test_a_reply_speaks_of_a_factor_or_of_t_only_where_there_is_one():
    for name in worked_out().keys() - by_hand.LESSONS.keys():
        text = parts(name.split()[0])[0]
        causes = " ".join(cause for _, cause in numeric()[name].slips)
        assert ("factor has" in causes) == ("a factor with" in text), name
        assert "size of t" not in causes or "block" not in causes, name


@pytest.mark.parametrize(
    ("name", "typed", "outcome", "words"),
    [
        ("information-38 value_full", "202.72", "right", "More fully"),
        ("break-even-25 sse_break_even", "79.99", "right", "it is 80"),
        ("r2-1 f", "2.48", "right", "More fully"),
        ("t-45 f", "1.80", "right", "More fully"),
        ("r2-4 f", "0.667", "coarse", "same digits"),
        ("r2-6 f", "0.33", "coarse", "same digits"),
        ("overall-f-34 f", "7.5", "coarse", "same digits"),
        ("The VIF of the walk vif", "1.7575", "right", "Right"),
        ("The leave-one-out error loocv", "6.233", "right", "6.2333"),
        ("Flat C, left out miss", "4.8251", "right", "Right"),
        ("A birthday as a predictor r2_full", "0.6", "coarse", "the reduced model’s R²"),
        ("A birthday as a predictor r2_full", "0.395", "slip", "unexplained share"),
        ("From R² adj_r2", "0.125", "slip", "lost the minus sign"),
        ("From the plot to the verdict sse_full", "8", "slip", "error removed"),
        ("The figure to beat sse_break_even", "18", "slip", "error removed"),
        ("rse-11 f", "1.8", "slip", "did not square"),
        ("sums-20 f", "0.0673", "slip", "left out the degrees of freedom"),
        ("r-output-3 f", "1.78", "slip", "only 2 slopes are added"),
        ("Crop yields f", "0.79", "right", "0.7917"),
        ("Crop yields f", "0.8", "coarse", "could be right, but a common slip"),
        ("adjusted-45 adj_r2", "0.0370", "right", "0.0367"),
        ("adjusted-15 adj_r2", "-0.099", "right", "−0.0985"),
        ("adjusted-17 adj_r2", "0.134", "right", "More fully"),
        ("rse-30 f", "0.4733", "right", "0.4682"),
        ("t-23 f", "1.5129", "right", "More fully"),
        ("What noise alone would score expected_r2", "0", "slip", "adjusted R² would average"),
        ("Mark this answer f", "1", "coarse", "rounding a step"),
        ("sums-4 f", "0.8354", "slip", "n − k = 29"),
        ("blocks-3 f", "3.3456", "slip", "block as one predictor"),
        ("blocks-4 f", "0.4439", "slip", "took q to be 6"),
        ("Days of the week q", "7", "slip", "took q to be 7"),
        ("Fuel use f", "1.214", "slip", "Or perhaps you divided by 17, leaving out the intercept"),
        ("The bar of BIC bic", "3.726", "right", "3.7436"),
        ("Crop yields df_full", "19.2", "wrong", "Not yet"),
    ],
)
def test_answers_worked_by_hand(name, typed, outcome, words):
    ((_, _, got, reply),) = marks({name: [typed]})
    assert got == outcome and words in reply, reply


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
    assert [result for result in marks({"Fuel use f": answers}) if words not in result[3]] == []
