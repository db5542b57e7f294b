"""The problems that compare two fits, worked again from their text alone, without adjr2."""

import hashlib
import math
import re
from collections import Counter
from fractions import Fraction
from functools import cache

import pytest
from scipy import stats

from _tooling.apps.practice import bank
from _tooling.apps.practice import questions as asking
from _tooling.page import source
from _tooling.page.execute import run
from _tooling.page.parts import COMMENT, Ask, asks

# The topics that `solve` knows. The build holds every topic to the page check.
SOLVED = ["adjusted", "sums", "ties", "break-even", "r2", "t", "rse", "anova", "r-output"]
SOLVED += ["blocks", "criteria", "statements"]
NAMES = [name for topic in SOLVED for name in bank.names(topic)]


@cache
def parts(name, as_exam=False):
    text = bank.problem(name, as_exam)
    code = next(block.code for block in source.parse(text).blocks if block.language == "python")
    questions = {Ask.read(ask).name: asking.question(ask, run(code)) for ask in asks(text)}
    return COMMENT.sub("", text.partition("/// answer")[0]).replace("−", "-"), questions


def givens(text):
    plain = re.sub(r"\\mathrm\{(\w+)\}", r"\1", text)
    g = {name: Fraction(v) for name, v in re.findall(r"\$([\w^]+) = ([\d.]+)\$", plain)}
    levels = re.search(r"(\d+) levels", text)
    g.setdefault("q", int(levels[1]) - 1 if levels else 1)
    rows = [re.findall(r"\| (-?[\d.]+) ", line) for line in text.splitlines() if line[:1] == "|"]
    rows = [list(map(Fraction, row)) for row in rows if row]
    if "ANOVA table," in text:
        _, (_, gain), (df, left) = rows
        return {"q": 1, "df": df, "SSE_R": left + gain, "SSE_F": left}
    if "Res.Df" in text:
        (a, old), (b, new) = (map(int, pair) for pair in re.findall(r"\n[12] +(\d+) +(\d+)", text))
        return {"q": a - b, "df": b, "SSE_R": Fraction(old), "SSE_F": Fraction(new)}
    if rows:
        estimate, error = rows[int(re.search(r"adding x(\d)", text)[1]) - 1]
        df = g["n"] - len(rows) - 1
        return {"q": 1, "df": df, "SSE_R": df + (estimate / error) ** 2, "SSE_F": df}
    g["df"] = g["n"] - g["k"] - g["q"] - 1
    if "R^2_R" in g:
        g |= {"SSE_R": 1 - g["R^2_R"], "SSE_F": 1 - g["R^2_F"]}
    if "s_R" in g:
        g |= {"SSE_R": g["s_R"] ** 2 * (g["df"] + 1), "SSE_F": g["s_F"] ** 2 * g["df"]}
    return g


def solve(ask, text):
    g = givens(text)
    if ask == "adj_r2":
        left = 1 - g["R^2"] if "R^2" in g else g["SSE"] / g["SST"]
        return 1 - left * (g["n"] - 1) / (g["n"] - g["k"] - 1)
    q, df, old = g["q"], g["df"], g["SSE_R"]
    if ask == "sse_break_even":
        return old * df / (df + q)
    new = g["SSE_F"]
    assert 0 <= new <= old <= g.get("SST", old) and df > 0
    change = old / (df + q) - new / df
    if ask in ("verdict", "f_defined"):
        verdict = "rises" if change > 0 else "falls" if change < 0 else "unchanged"
        return verdict if ask == "verdict" else str(new > 0)
    f = (old - new) / q / (new / df)
    if ask in ("f", "adj_r2_full"):
        return f if ask == "f" else 1 - new / df / (g["SST"] / (g["n"] - 1))
    if ask == "kept by":
        gain = g["n"] * math.log(old / new)
        return {
            (False, False, False): "none of them",
            (True, False, False): "adjusted R² only",
            (True, True, False): "adjusted R² and AIC only",
            (True, True, True): "all three",
        }[change > 0, gain > 2, gain > math.log(g["n"])]
    truths = {
        "full model has the higher R²": new < old,
        "reduced model has the higher R²": new > old,
        "higher adjusted R²": change > 0,
        "smaller residual standard error": change < 0,
        "t ratio": f > 1,
        "Cp prefers": new + 2 * new / df < old,
        "significant": stats.f.sf(float(f), 1, int(df)) < 0.05,
    }
    true = [
        numeral
        for numeral, claim in re.findall(r"\*\*(I+)\.\*\* (.*)", text)
        if next(truth for words, truth in truths.items() if words in claim)
    ]
    return ", ".join(true) or "none"


@pytest.mark.parametrize("topic", SOLVED)
def test_every_problem_has_the_right_key(topic):
    keys = Counter()
    for name in bank.names(topic):
        text, questions = parts(name)
        assert questions, name
        for ask, question in questions.items():
            expected = solve(ask, text)
            if question.choices:
                assert question.key == expected, name
                keys[expected] += 1
            else:
                assert question.key == pytest.approx(float(expected), rel=1e-9), name
                assert question.slips, name
                assert all(f"{wrong:.3g}" != f"{question.key:.3g}" for wrong, _ in question.slips)
        if topic == "statements":
            assert len(questions["true"].choices) == 5
    assert not keys or max(keys.values()) <= 0.6 * bank.EACH, keys


def test_there_are_enough_different_problems():
    assert len({parts(name)[0] for name in NAMES}) == len(NAMES) >= 500


def test_a_published_address_keeps_its_numbers():
    """People link to problems. Rewording is free, but a new draw belongs in a new topic."""
    numbers = repr([re.findall(r"\d+(?:\.\d+)?", parts(name)[0]) for name in NAMES])
    assert hashlib.sha256(numbers.encode()).hexdigest()[:12] == "bfee591baa2e"


def test_every_statement_gets_a_reason():
    for name in bank.names("statements"):
        reasons = re.findall(r"\*\*I+\*\* is (?:true|false)\. (.*)", bank.problem(name))
        assert len(reasons) == 3 and all(len(reason.split()) > 6 for reason in reasons), name
