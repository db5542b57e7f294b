"""Marking, without a browser, on every numeric question of the bank and the lessons."""

import json
import subprocess
from decimal import ROUND_HALF_UP, Context
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest

from _tooling.page import source
from _tooling.page.execute import run
from _tooling.page.parts import Ask, asks
from _tooling.page.store import ROOT
from _tooling.practice import bank
from _tooling.practice import questions as asking
from adjr2 import format_number

from .test_bank import NAMES, givens, parts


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


def figures(value, count):
    value = Fraction(value)
    return Context(count, ROUND_HALF_UP).divide(value.numerator, value.denominator)


@pytest.mark.parametrize(
    "write",
    [lambda v: format_number(v, 2), lambda v: f"{figures(str(v), 3):f}", format_number],
    ids=["two decimals", "three figures", "four decimals"],
)
def test_the_rounded_key_is_right_unless_a_slip_looks_the_same(write):
    results = marks({name: [write(question.key)] for name, question in numeric().items()})
    assert len(results) > 750
    for name, typed, outcome, reply in results:
        question = numeric()[name]
        exact = float(typed) == pytest.approx(question.key)
        if not exact and typed in [write(value) for value, _ in question.slips]:
            assert outcome == "coarse" and "more digits" in reply, (name, typed)
        else:
            assert outcome == "right", (name, typed, reply)
            assert (
                float(typed) == float(format_number(question.key))
                or exact
                or question.fuller in reply
            )


def by_hand(name, count):
    """The question worked in the usual ways, with every step written down to `count` figures."""

    def r(step):
        return Fraction(figures(step, count))

    problem, ask = name.split()
    text = parts(problem)[0]
    g = givens(text)
    if ask.startswith("adj_r2"):
        df = g["df"] + (ask == "adj_r2")
        sse, sst = g.get("SSE_F") or g.get("SSE") or 1 - g["R^2"], g.get("SST", 1)
        ratio = r(Fraction(g["n"] - 1, df))
        return [1 - r(r(sse / df) / r(sst / (g["n"] - 1))), 1 - r(r(sse / sst) * ratio)]
    old, df, q = g["SSE_R"], Fraction(g["df"]), g["q"]
    if ask == "sse_break_even":
        return [old * r(df / (df + q)), r(old / (df + q)) * df]
    new = g["SSE_F"]
    if problem.startswith("t-"):
        return [r(float(old - new) ** 0.5) ** 2]
    if "s_R" in g:
        square = r(g["s_F"] ** 2)
        return [(r(r(g["s_R"] ** 2) * (df + 1)) - r(square * df)) / square]
    return [r((old - new) / q) / r(new / df), r((old - new) / new) * r(df / q)]


@pytest.mark.parametrize(("count", "allowed"), [(3, {"right", "coarse"}), (4, {"right"})])
def test_rounded_steps_are_never_marked_wrong(count, allowed):
    answers = {
        name: [
            text
            for value in by_hand(name, count)
            for text in (format_number(value), f"{figures(value, count):f}")
        ]
        for name in numeric()
        if name.split()[0] in NAMES
    }
    assert len(answers) == 420
    assert [result for result in marks(answers) if result[2] not in allowed] == []


def test_every_slip_is_named_and_none_is_right():
    answers = {name: [format_number(v, 6) for v, _ in q.slips] for name, q in numeric().items()}
    causes = [cause for question in numeric().values() for _, cause in question.slips]
    results = marks(answers)
    for (name, typed, outcome, reply), cause in zip(results, causes, strict=True):
        assert outcome != "right" and cause in reply, (name, typed)
    assert sum(outcome == "slip" for _, _, outcome, _ in results) > 0.99 * len(results)


@pytest.mark.parametrize(
    ("name", "typed", "outcome", "words"),
    [
        ("Crop yields f", "0.79", "right", "0.7917"),
        ("Crop yields f", "0.8", "coarse", "could be right, but a common slip"),
        ("rse-16 f", "0.17", "coarse", "could be right"),
        ("adjusted-45 adj_r2", "0.0370", "right", "0.0367"),
        ("adjusted-15 adj_r2", "-0.099", "right", "−0.0985"),
        ("adjusted-17 adj_r2", "0.134", "coarse", "rounding a step"),
        ("rse-30 f", "0.4733", "right", "0.4682"),
        ("t-23 f", "1.5129", "coarse", "digits"),
        ("r2-4 f", "0.680", "coarse", "digits"),
        ("r2-20 f", "0.63", "coarse", "digits"),
        ("What noise alone would score expected_r2", "0", "wrong", "Not yet"),
        ("Mark this answer f", "1", "wrong", "Not yet"),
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
