"""Reads the figures out of a problem's text, as a candidate would."""

import re
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

NUMBER = r"(-?\d+(?:\.\d+)?)"
# As in "$n = 28$ plots" or "for 28 plots", but not "on 3 predictors" or "on 3 and 17 DF".
ROWS = r"(?:n = |(?:for|of|on|to|across|from) )#\$? (?!predictor|explan|and)[a-z]"
# As in "$k = 3$ predictors" or "3 explanatory variables".
SLOPES = r"#\$? (?:predictor|explanatory)"
# As in "$SSE_R = 260$" or "$R^2 = 0.4$".
SYMBOL_AND_VALUE = re.compile(r"\$([\w^]+) = ([\d.]+)\$")
# A line of R's anova(), as in "2     17    230", with its df and RSS.
LINE_OF_ANOVA = re.compile(r"\n[12] +(\d+) +(\d+)")


def text_of(problem):
    """A problem's text, with minus signs that Python can read."""
    return problem.practice.text.replace("−", "-")


def number(pattern, text):
    """The number at the # of the pattern, or None if the text has no such words."""
    found = re.search(pattern.replace("#", NUMBER), text)
    return float(found[1]) if found else None


def counts(text):
    """n and k. Either is None if it is not given."""
    return number(ROWS, text), number(SLOPES, text)


def slopes_added(text):
    if "two more" in text:
        return 2
    count = number("# more predictors", text)
    return 1 if count is None else count


def table(text):
    """The cells of each row below the header, by the row's label."""
    lines = [line for line in text.splitlines() if line.startswith("|")]
    rows = {}
    for line in lines[2:]:
        label, *cells = [cell.strip() for cell in line.strip("|").split("|")]
        rows[label] = cells
    return rows


def columns(text):
    return np.array(list(table(text).values()), float).T


def symbols(text):
    """The exact value of each symbol that the text gives, by names such as "SSE_R"."""
    plain = re.sub(r"\\mathrm\{(\w+)\}", r"\1", text)
    return {name: Fraction(value) for name, value in SYMBOL_AND_VALUE.findall(plain)}


@dataclass(frozen=True)
class TwoFits:
    """A comparison, exactly. The errors are the SSEs, or are in proportion to them."""

    q: int
    df: int
    reduced: Fraction
    full: Fraction | None  # None if it is what the question asks for.


def two_fits(text):
    if "ANOVA table," in text:
        _, (_, gain), (df, sse) = table(text).values()
        return TwoFits(q=1, df=int(df), reduced=Fraction(sse) + int(gain), full=Fraction(sse))
    if "Res.Df" in text:
        (df_reduced, reduced), (df, full) = LINE_OF_ANOVA.findall(text)
        q = int(df_reduced) - int(df)
        return TwoFits(q=q, df=int(df), reduced=Fraction(reduced), full=Fraction(full))
    if table(text):
        df = symbols(text)["n"] - len(table(text)) - 1
        estimate, error = estimate_and_error(text)
        return TwoFits(q=1, df=df, reduced=df + (estimate / error) ** 2, full=df)
    return _two_fits_in_prose(text)


def _two_fits_in_prose(text):
    given = symbols(text)
    levels = number("# levels", text)
    q = int(levels) - 1 if levels else given.get("q", 1)
    df = given["n"] - given["k"] - q - 1
    if "R^2_R" in given:
        return TwoFits(q, df, reduced=1 - given["R^2_R"], full=1 - given["R^2_F"])
    if "s_R" in given:
        return TwoFits(q, df, reduced=given["s_R"] ** 2 * (df + q), full=given["s_F"] ** 2 * df)
    return TwoFits(q, df, reduced=given["SSE_R"], full=given.get("SSE_F"))


def estimate_and_error(text):
    """From the row of a coefficient table that the question asks about."""
    added = re.search(r"adding (x\d)", text)[1]
    estimate, error = table(text)[added]
    return Fraction(estimate), Fraction(error)


def counts_and_overall_f(text):
    """n, k and the overall F, which is None if it is what the question asks for."""
    if "F-statistic" in text:
        k = number("on # and", text)
        df = number("and # DF", text)
        return k + df + 1, k, number("F-statistic: #", text)
    n, k = counts(text)
    return n, k, number(r"\$F\$ of #", text)


def fits_for_a_criterion(text):
    """The SSE or the log-likelihood of the reduced model, and that of the full one."""
    reduced, full = re.findall(rf"(?:_[RF] = |likelihood is ){NUMBER}", text)
    return float(reduced), float(full)


def parameters_besides_slopes(text):
    return len([name for name in ("intercept", "error variance") if name in text])


def row_left_out(text):
    """Its place in the table, or None if the question is about all of the rows."""
    found = re.search(r"without row (\w)", text)
    return list(table(text)).index(found[1]) if found else None


def residuals_and_leverages(text):
    if "Fitted" in text:
        y, fitted, leverages = columns(text)
        return y - fitted, leverages
    residuals, leverages = columns(text)
    return residuals, leverages


def holds(label, value):
    """Whether a choice, which is a range or a rounded number, is the one for this value."""
    label = label.replace("−", "-")
    if not label[0].isalpha():
        places = len(label.partition(".")[2])
        return abs(float(label) - value) <= 0.50001 * 10**-places
    low = number("least #", label)
    high = number("than #", label)
    return (low is None or low <= value) and (high is None or value < high)
