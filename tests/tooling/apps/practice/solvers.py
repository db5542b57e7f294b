"""Each topic's problems, worked again from their text alone, without adjr2.

A solver returns the answers by the names that a question may ask for.
"""

import math
import re
from functools import cache

import numpy as np
import pytest
from scipy import stats

from tests.tooling.apps.practice import reading
from tests.tooling.apps.practice.reading import columns, counts, number, slopes_added, table


def verdict(f):
    if f == 1:
        return "unchanged"
    return "rises" if f > 1 else "falls"


def adjusted(text):
    given = reading.symbols(text)
    unexplained = 1 - given["R^2"] if "R^2" in given else given["SSE"] / given["SST"]
    return {"adj_r2": 1 - unexplained * (given["n"] - 1) / (given["n"] - given["k"] - 1)}


def break_even(text):
    fits = reading.two_fits(text)
    return {"sse_break_even": fits.reduced * fits.df / (fits.df + fits.q)}


def comparison(text):
    fits = reading.two_fits(text)
    given = reading.symbols(text)
    assert 0 <= fits.full <= fits.reduced <= given.get("SST", fits.reduced)
    assert fits.df > 0
    mse_reduced = fits.reduced / (fits.df + fits.q)
    mse_full = fits.full / fits.df

    answers = {"f_defined": str(fits.full > 0)}
    if mse_full == mse_reduced:
        answers["verdict"] = "unchanged"
    else:
        answers["verdict"] = "rises" if mse_full < mse_reduced else "falls"
    if fits.full > 0:
        answers["f"] = (fits.reduced - fits.full) / fits.q / mse_full
    if "SST" in given:
        answers["adj_r2_full"] = 1 - mse_full / (given["SST"] / (given["n"] - 1))
    return answers


def criteria(text):
    fits = reading.two_fits(text)
    n = reading.symbols(text)["n"]
    gain_in_fit = n * math.log(fits.reduced / fits.full)
    by_adjusted_r2 = comparison(text)["verdict"] == "rises"
    by_aic = gain_in_fit > 2
    by_bic = gain_in_fit > math.log(n)
    answers = {
        (False, False, False): "none of them",
        (True, False, False): "adjusted R² only",
        (True, True, False): "adjusted R² and AIC only",
        (True, True, True): "all three",
    }
    return {"kept by": answers[by_adjusted_r2, by_aic, by_bic]}


# As in "**II.** Cp prefers the full model."
STATEMENT = re.compile(r"\*\*(I+)\.\*\* (.*)")


def statements(text):
    fits = reading.two_fits(text)
    solved = comparison(text)
    truth_by_words = {
        "full model has the higher R²": fits.full < fits.reduced,
        "reduced model has the higher R²": fits.full > fits.reduced,
        "higher adjusted R²": solved["verdict"] == "rises",
        "smaller residual standard error": solved["verdict"] == "falls",
        "t statistic": solved["f"] > 1,
        "Cp prefers": fits.full + 2 * fits.full / fits.df < fits.reduced,
        "significant": stats.f.sf(float(solved["f"]), 1, int(fits.df)) < 0.05,
    }
    true = []
    for numeral, statement in STATEMENT.findall(text):
        (words,) = [words for words in truth_by_words if words in statement]
        if truth_by_words[words]:
            true.append(numeral)
    return {"true": ", ".join(true) if true else "none"}


def overall_f(text):
    n, k, f = reading.counts_and_overall_f(text)
    df = n - k - 1
    if f:
        r2 = k * f / (k * f + df)
        return {"r2_full": r2, "adj_r2_full": 1 - (1 - r2) * (n - 1) / df}

    def f_from(r2):
        return r2 / k / (1 - r2) * df

    if "SSE" in text:
        r2 = 1 - number(r"SSE\} = #", text) / number(r"SST\} = #", text)
    else:
        r2 = number(r"R\^2 = #", text)
        extremes = {verdict(f_from(r2 - 0.005)), verdict(f_from(r2 + 0.005))}
        assert len(extremes) == 1, "rounding must not decide the verdict"
    return {"f": f_from(r2), "verdict": verdict(f_from(r2))}


def backwards(text):
    f = number(r"\$F\$ is (?:exactly )?#", text)
    if f:
        return _backwards_from_f(f, text)
    n, k = counts(text)
    r2 = number(r"\$R\^2 = #", text)
    s = number("error (?:is exactly|of) #", text)
    if r2 and s:
        return {"sst": s * s * (n - k - 1) / (1 - r2)}
    if r2:
        return {"n": _only_n_that_gives(number(r"bar R\^2 = #", text), r2, k)}
    if s:
        return {"n": number(r"SSE\} = #", text) / s**2 + k + 1}
    adj_r2 = number("R² is #", text)
    return {"sse_full": (1 - adj_r2) * number(r"SST\} = #", text) * (n - k - 1) / (n - 1)}


def _backwards_from_f(f, text):
    n, k = counts(text)
    q = slopes_added(text)
    if "SSE from" not in text:
        return {"sse_reduced": number("_F = #", text) * (1 + q * f / (n - k - q - 1))}
    sse_reduced = number("SSE from #", text)
    sse_full = number(r"from \d+ to #", text)
    mse = (sse_reduced - sse_full) / q / f
    df = sse_full / mse
    if k is None:
        return {"df_full": df}
    return {"n": df + k + q + 1}


def _only_n_that_gives(adj_r2, r2, k):
    def fits(n):
        return abs(1 - (1 - r2) * (n - 1) / (n - k - 1) - adj_r2) < 1e-9

    (n,) = filter(fits, range(int(k) + 2, 99))
    return n


@cache
def blanks(text):
    """Of all the tables with whole df and mean squares, only one fits what is shown."""
    # Each of these runs along an axis of its own, so together they span every table.
    ranges = [range(1, 8), range(5, 40), range(1, 230), range(1, 26)]
    k, df, msr, mse = np.ix_(*ranges)
    regression = [k, k * msr, msr]
    residual = [df, df * mse, mse]
    total = [k + df, k * msr + df * mse]
    shown = [cell for row in table(text).values() for cell in row if cell]

    fits = np.True_
    for possible, written in zip(regression + residual + total, shown, strict=True):
        if written != "?":
            fits = fits & (possible == int(written))
    f = number(r"\$F\$ is #", text)
    if f:
        fits = fits & (abs(msr / mse - f) < 1e-9)

    (places,) = np.argwhere(fits)
    k, df, msr, mse = [values[place] for values, place in zip(ranges, places, strict=True)]
    sst = k * msr + df * mse
    return {"f": msr / mse, "n": k + df + 1, "sst": sst, "adj_r2_full": 1 - mse / sst * (k + df)}


def selection(text):
    n = number("n = #", text)
    rss = {frozenset(re.findall(r"x\d", name)): int(row[0]) for name, row in table(text).items()}
    for small in rss:
        assert all(rss[small] >= rss[large] for large in rss if small < large)

    path = _path_of_search(text, rss)
    if "two predictors" in text:
        (chosen,) = [model for model in path if len(model) == 2]
    else:
        chosen = min(path, key=lambda model: rss[model] / (n - len(model) - 1))
    return {"chosen": " + ".join(sorted(chosen))}


def _path_of_search(text, rss):
    sizes = sorted({len(model) for model in rss}, reverse="backward" in text.lower())
    is_stepwise = "best subset" not in text.lower()
    path = []
    for size in sizes:
        tried = [model for model in rss if len(model) == size]
        if is_stepwise and path:
            tried = [model for model in tried if len(model ^ path[-1]) == 1]
        path.append(min(tried, key=rss.get))
    return path


def information(text):
    n, k = counts(text)
    q = slopes_added(text)
    fit_reduced, fit_full = reading.fits_for_a_criterion(text)
    charge = math.log(n) if "BIC for" in text else 2

    def value(fit, slopes):
        penalty = charge * (slopes + reading.parameters_besides_slopes(text))
        if "ln L" in text:
            return penalty - 2 * fit
        if "sigma" not in text:
            return penalty + n * math.log(fit / n)
        variance = fit_full / (n - k - q - 1)
        if "2p" in text:
            return penalty + fit / variance - n
        return (fit + penalty * variance) / n

    reduced = value(fit_reduced, k)
    full = value(fit_full, k + q)
    if "ln L" in text:
        assert abs(reduced - full) > 0.2, "rounding must not decide the preference"
    preferred = "the full model" if full < reduced else "the reduced model"
    return {"value_reduced": reduced, "value_full": full, "preferred": preferred}


def rows(text):
    n, k = counts(text)
    y, *models = columns(text)
    for fitted in models:
        assert sum(y - fitted) == (y - fitted) @ fitted == 0, "these are no least-squares fits"
    sse = sum((y - models[-1]) ** 2)
    if len(models) == 2:
        sse_reduced = sum((y - models[0]) ** 2)
        f = (sse_reduced - sse) / sse * (n - 3)
        return {"f": f, "verdict": verdict(f)}
    mse = sse / (n - k - 1)
    return {"r2": 1 - sse / n / y.var(), "adj_r2": 1 - mse / y.var(ddof=1), "s": mse**0.5}


def leave_one_out(text):
    row = reading.row_left_out(text)
    if row is not None:
        x, residuals = columns(text)
        line = np.polyfit(np.delete(x, row), np.delete(residuals, row), 1)
        return {"left out": residuals[row] - np.polyval(line, x[row])}
    residuals, leverages = reading.residuals_and_leverages(text)
    assert sum(leverages) == pytest.approx(2)
    misses = residuals / (1 - leverages)
    return {"press": sum(misses**2), "loocv": np.mean(misses**2)}


def vif(text):
    if "a VIF of" in text:
        return {"r2_full": 1 - 1 / number("a VIF of #", text)}
    if "correlation" in text:
        r2 = number("them is #", text) ** 2
    elif "SSE of" in text:
        r2 = 1 - number("SSE of #", text) / number("squares of #", text)
    else:
        r2 = number(r"R\^2 = #", text)
    return {"vif": 1 / (1 - r2), "factor": (1 - r2) ** -0.5}


def plots(text):
    """From the words that stand in for the picture."""
    if "wedge" in text:
        sign = "positive" if "slopes up" in text else "negative"
        move = "rises" if "outside" in text else "falls"
        return {"reading": f"{sign} {move}"}
    slope = number("height is #", text) / 4
    removed = slope**2 * number(r"z\^2 = #", text)
    sse_full = number("_R = #", text) - removed
    f = removed / sse_full * (number("n = #", text) - 3)
    return {"sse_full": sse_full, "f": f, "verdict": verdict(f)}


def applies(text):
    cues = {
        "applies": ["skewed", "fan out", "a factor", "square of", "not perfectly", "refitted"],
        "rows": ["leaves out", "leaves those out", "later half"],
        "scale": ["as its response", "square root"],
        "not nested": ["in place of", "replaces", "drops"],
        "no F": ["other units", "calculated as"],
    }
    (answer,) = [answer for answer in cues if any(cue in text for cue in cues[answer])]
    return {"answer": answer}


def validation(text):
    if "How many models" in text:
        p = int(number("has # candidate", text))
        count = 2**p if "Best subset" in text else 1 + p * (p + 1) // 2
        return {"answer": f"exactly {count}"}
    if "How many fits" in text:
        return {
            "answer": f"exactly {number('compares #', text) * number('with # folds', text):.0f}"
        }
    if table(text):
        (held_out,) = [errors for errors in columns(text) if (np.diff(errors) > 0).any()]
        return {"answer": f"size {held_out.argmin() + 1}"}
    cues_of_a_false_one = [
        "a different estimate",
        "is the same, however",
        "a single fold",
        "more bias",
        "underestimate",
        "Even for least squares",
        "useless predictor",
        "cannot make the cross",
        "usually above",
        "At some sizes",
        "is sure to",
        "may remove",
        "always",
        "can disagree",
        "more predictors than AIC",
    ]
    statements = re.findall(r"\*\*(I+)\.\*\* (.*)", text)
    true = [n for n, words in statements if not any(cue in words for cue in cues_of_a_false_one)]
    return {"answer": ", ".join(true) or "none"}


def output(text):
    rows = table(text)
    asked = text.rpartition("|")[2]
    named = [name for name in rows if re.search(rf"(of|out|both|has) {name}\b", asked)]
    if "leaves out both" in asked or "only predictor" in asked:
        return {"answer": "cannot be determined"}
    if "significant" in asked:
        return {"answer": ", ".join(_significant_in(rows, number("#%", asked))) or "none"}
    t = {name: float(cells[0]) / float(cells[1]) for name, cells in rows.items()}
    if "backward" in asked:
        return {"answer": min(t, key=lambda name: abs(t[name]))}
    (name,) = named
    b, se = map(float, rows[name][:2])
    if "interval" in asked:
        reach = round(stats.t.ppf(0.975, number("On # degrees", asked)), 3) * se
        return {"answer": f"from {b - reach:.2f} to {b + reach:.2f}"}
    if "differ by" in asked:
        return {"answer": f"by {number('differ by #', asked) * b:.2f}"}
    ranges = ["below one", "from one to two", "from two to four", "above four"]
    return {"answer": ranges[np.searchsorted([1, 2, 4], t[name] ** 2)]}


def _significant_in(rows, percent):
    for name, cells in rows.items():
        if " to " in cells[-1]:
            low, high = map(float, cells[-1].split(" to "))
            is_significant = low * high > 0
        else:
            is_significant = float(cells[-1].removeprefix("&lt;")) < percent / 100
        if is_significant:
            yield name


def decide(text):
    f = number(r"partial \$F\$ is #", text)
    if "fixed before" in text:
        is_shown = number("p-value (?:of|below) #", text) < 0.05
        return {"decision": "keep as shown" if is_shown else "keep as not shown"}
    if "wants to predict" in text:
        if "known in time" not in text:
            return {"decision": "drop as too late"}
        if "expensive" in text and abs(f - 2) < 0.5:
            return {"decision": "drop for its cost"}
        return {"decision": "keep to predict" if f > 2 else "drop to predict"}
    if "in turn" in text:
        return {"decision": "drop a mediator"}
    if " also " in text or "anyway" in text:
        return {"decision": "keep a common cause"}
    return {"decision": "drop a consequence"}


# A topic need not be listed here: the build holds every topic to the page check.
BASIC = {
    "adjusted": adjusted,
    "sums": comparison,
    "ties": comparison,
    "break-even": break_even,
    "r2": comparison,
    "t": comparison,
    "rse": comparison,
    "anova": comparison,
    "r-output": comparison,
    "blocks": comparison,
    "criteria": criteria,
    "statements": statements,
}
# Those that work backwards, search, start from rows or ask for a judgement.
FURTHER = {
    "overall-f": overall_f,
    "backwards": backwards,
    "blanks": blanks,
    "selection": selection,
    "information": information,
    "rows": rows,
    "leave-one-out": leave_one_out,
    "vif": vif,
    "plots": plots,
    "applies": applies,
    "validation": validation,
    "output": output,
    "decide": decide,
}
SOLVERS = BASIC | FURTHER
