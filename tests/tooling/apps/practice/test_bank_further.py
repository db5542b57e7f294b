"""The topics that work backwards, search or start from rows, solved from their text alone."""

import hashlib
import math
import re
from collections import Counter

import numpy as np
import pytest

from _tooling.apps.practice import bank
from _tooling.apps.practice.draw import SETTINGS
from tests.tooling.apps.practice.test_bank import SOLVED, parts

NUMBER = r"(-?\d+(?:\.\d+)?)"


def after(pattern, text):
    """The number at the # of the pattern, or None."""
    found = re.search(pattern.replace("#", NUMBER), text)
    return found and float(found[1])


def counts(text):
    n = after(r"(?:n = |(?:for|of|on|to|across|from) )#\$? (?!predictor|explan|and)[a-z]", text)
    return n, after(r"#\$? (?:predictor|explanatory)", text)


def table(text):
    lines = [line.strip("|").split("|") for line in text.splitlines() if line.startswith("|")]
    return {row[0].strip(): [cell.strip() for cell in row[1:]] for row in lines[2:]}


def columns(text):
    return np.array(list(table(text).values()), float).T


def added(text):
    return 2 if "two more" in text else after("# more predictors", text) or 1


def verdict(f):
    return "rises" if f > 1 else "falls"


def overall_f(text):
    (n, k), f = counts(text), after(r"(?:F-statistic:|\$F\$ of) #", text)
    if "F-statistic" in text:
        k = after("on # and", text)
        n = k + after("and # DF", text) + 1
    df, sse = n - k - 1, after(r"SSE\} = #", text)
    if f:
        r2 = k * f / (k * f + df)
        return {"r2_full": r2, "adj_r2_full": 1 - (1 - r2) * (n - 1) / df}
    r2 = 1 - sse / after(r"SST\} = #", text) if sse else after(r"R\^2 = #", text)
    f, *ends = (x / k / (1 - x) * df for x in (r2, r2 - 0.005 * (not sse), r2 + 0.005 * (not sse)))
    assert verdict(ends[0]) == verdict(ends[1]), "rounding must not decide the verdict"
    return {"f": f, "verdict": verdict(f)}


def backwards(text):
    (n, k), q, r2 = counts(text), added(text), after(r"\$R\^2 = #", text)
    f, s = after(r"\$F\$ is (?:exactly )?#", text), after("error (?:is exactly|of) #", text)
    if score := after(r"bar R\^2 = #", text):
        tried = range(int(k) + 2, 99)
        (n,) = (n for n in tried if abs(1 - (1 - r2) * (n - 1) / (n - k - 1) - score) < 1e-9)
        return {"n": n}
    if old := after("SSE from #", text):
        new = after(r"from \d+ to #", text)
        df = new / ((old - new) / q / f)
        return {"df_full": df, "n": k and df + k + q + 1}
    if f:
        return {"sse_reduced": after("_F = #", text) * (1 + q * f / (n - k - q - 1))}
    if r2:
        return {"sst": s * s * (n - k - 1) / (1 - r2)}
    if s:
        return {"n": after(r"SSE\} = #", text) / s**2 + k + 1}
    return {
        "sse_full": (1 - after("R² is #", text)) * after(r"SST\} = #", text) * (n - k - 1) / (n - 1)
    }


def blanks(text):
    """Of all the tables with whole df and mean squares, only one fits what is shown."""
    k, df, msr, mse = np.ix_(range(1, 8), range(5, 40), range(1, 230), range(1, 26))
    cells = [k, k * msr, msr, df, df * mse, mse, k + df, k * msr + df * mse]
    shown, f = [cell for row in table(text).values() for cell in row], after(r"\$F\$ is #", text)
    fits = abs(msr / mse - f) < 1e-9 if f else np.True_
    for cell, written in zip(cells, shown, strict=False):
        fits = fits & (written == "?" or cell == int(written))
    ((k, df, msr, mse),) = np.argwhere(fits) + np.array([1, 5, 1, 1])
    sst = k * msr + df * mse
    return {"f": msr / mse, "n": k + df + 1, "sst": sst, "adj_r2_full": 1 - mse / sst * (k + df)}


def selection(text):
    rss = {frozenset(re.findall(r"x\d", name)): int(row[0]) for name, row in table(text).items()}
    n, full = after("n = #", text), max(rss, key=len)
    assert all(rss[small] >= rss[large] for small in rss for large in rss if small < large)
    path = [full if "ackward" in text else frozenset()]
    for size in range(len(full))[::-1] if path[0] else range(1, len(full) + 1):
        reach = [
            m for m in rss if len(m) == size and ("est subset" in text or len(m ^ path[-1]) == 1)
        ]
        path.append(min(reach, key=rss.get))
    if "two predictors" in text:
        return {"chosen": " + ".join(sorted(next(m for m in path if len(m) == 2)))}
    return {"chosen": " + ".join(sorted(min(path, key=lambda m: rss[m] / (n - len(m) - 1))))}


def information(text):
    (n, k), q = counts(text), added(text)
    fits = [float(x) for x in re.findall(rf"(?:_[RF] = |likelihood is ){NUMBER}", text)]
    charge, variance = math.log(n) if "BIC for" in text else 2, fits[1] / (n - k - q - 1)

    def value(fit, slopes):
        penalty = charge * (slopes + ("intercept" in text) + ("error variance" in text))
        if "ln L" in text:
            return penalty - 2 * fit
        if "sigma" not in text:
            return penalty + n * math.log(fit / n)
        return penalty + fit / variance - n if "2p" in text else (fit + penalty * variance) / n

    old, new = value(fits[0], k), value(fits[1], k + q)
    assert abs(old - new) > 0.2 or "ln L" not in text, "rounding must not decide the preference"
    preferred = "the full model" if new < old else "the reduced model"
    return {"value_reduced": old, "value_full": new, "preferred": preferred}


def rows(text):
    (n, k), (y, *fitted) = counts(text), columns(text)
    for column in fitted:
        assert sum(y - column) == (y - column) @ column == 0, "these are no least-squares fits"
    *old, sse = (sum((y - column) ** 2) for column in fitted)
    if old:
        return {"f": (f := (old[0] - sse) / sse * (n - 3)), "verdict": verdict(f)}
    mse = sse / (n - k - 1)
    return {"r2": 1 - sse / n / y.var(), "adj_r2": 1 - mse / y.var(ddof=1), "s": mse**0.5}


def leave_one_out(text):
    if row := re.search(r"without row (\w)", text):
        (x, e), at = columns(text), "ABCDEF".index(row[1])
        line = np.polyfit(np.delete(x, at), np.delete(e, at), 1)
        return {"left out": e[at] - np.polyval(line, x[at])}
    *given, h = columns(text)
    assert sum(h) == pytest.approx(2)
    misses = (given[0] - sum(given[1:])) / (1 - h)
    return {"press": sum(misses**2), "loocv": np.mean(misses**2)}


def vif(text):
    if given := after("a VIF of #", text):
        return {"r2_full": 1 - 1 / given}
    own = after(r"R\^2 = #", text) or (after("them is #", text) or 0) ** 2
    own = own or 1 - after("SSE of #", text) / after("squares of #", text)
    return {"vif": 1 / (1 - own), "factor": (1 - own) ** -0.5}


def plots(text):
    """From the words that stand in for the picture."""
    if "wedge" in text:
        sign = "positive" if "slopes up" in text else "negative"
        return {"reading": f"{sign} {'rises' if 'outside' in text else 'falls'}"}
    removed = (after("height is #", text) / 4) ** 2 * after(r"z\^2 = #", text)
    left = after("_R = #", text) - removed
    f = removed / left * (after("n = #", text) - 3)
    return {"sse_full": left, "f": f, "verdict": verdict(f)}


def applies(text):
    cues = {
        "applies": "skewed|fan out|a factor|square of|not perfectly|refitted",
        "rows": "leaves (those )?out|later half",
        "scale": "as its response|square root",
        "not nested": "in place of|replaces|drops",
        "no F": "other units|calculated as",
    }
    (answer,) = (name for name, words in cues.items() if re.search(words, text))
    return {"answer": answer}


SOLVERS = [
    overall_f,
    backwards,
    blanks,
    selection,
    information,
    rows,
    leave_one_out,
    vif,
    plots,
    applies,
]
FURTHER = {solve.__name__.replace("_", "-"): solve for solve in SOLVERS}


@pytest.mark.parametrize("topic", FURTHER)
def test_every_problem_has_the_right_key(topic):
    for name in bank.names(topic):
        text, questions = parts(name)
        solved = FURTHER[topic](text)
        assert questions, name
        for ask, question in questions.items():
            if question.choices:
                assert question.key == solved[ask], name
            else:
                assert question.key == pytest.approx(solved[ask], rel=1e-9), name
                assert len(question.slips) > 3, name


@pytest.mark.parametrize("topic", FURTHER)
def test_a_problems_number_does_not_give_its_answer_away(topic):
    keys = [
        (number, question.key)
        for number, name in enumerate(bank.names(topic), 1)
        for question in parts(name)[1].values()
        if question.choices
    ]
    for period in (2, 3, 4, 5) if keys else ():
        assert len({(number % period, key) for number, key in keys}) > period


@pytest.mark.parametrize("topic", [*SOLVED, *FURTHER])
def test_a_topic_is_not_one_sentence_with_new_numbers(topic):
    def skeleton(name):
        words = re.findall(r"[a-z]{2,}", parts(name)[0])
        return " ".join(word for word in words if word not in setting_words)

    setting_words = set(re.findall(r"[a-z]{2,}", repr(SETTINGS)))
    assert max(Counter(map(skeleton, bank.names(topic))).values()) <= bank.EACH / 3


def test_a_published_address_keeps_its_numbers():
    names = [name for topic in FURTHER for name in bank.names(topic)]
    numbers = repr([re.findall(NUMBER, parts(name)[0]) for name in names])
    assert hashlib.sha256(numbers.encode()).hexdigest()[:12] == "fab524c054f4"
