"""Every numeric question as a candidate would work it: from its text, one rounded step at a time.

Nothing here comes from the routes that the marking knows. Each solver takes the question's text,
the name asked for, and `given`, which makes a number whose every operation is written down.
"""

import math
import operator
import re
from decimal import ROUND_HALF_UP, Context, Decimal

from tests.tooling.apps.practice.test_bank import givens
from tests.tooling.apps.practice.test_bank_further import (
    added,
    after,
    blanks,
    columns,
    counts,
    table,
)


def figures(count):
    return lambda step: float(Context(count, ROUND_HALF_UP).create_decimal(f"{step:.13g}"))


def decimals(count):
    place = Decimal(10) ** -count
    return lambda step: float(Decimal(f"{step:.13g}").quantize(place, ROUND_HALF_UP))


def _operation(function, reflected=False):
    def apply(self, other):
        pair = self.value, getattr(other, "value", other)
        return self.step(function(*(pair[::-1] if reflected else pair)))

    return apply


class Written:
    def __init__(self, value, write_down):
        self.value = float(value)
        self.write_down = write_down

    def step(self, value):
        return Written(self.write_down(float(value)), self.write_down)

    def ln(self):
        return self.step(math.log(self.value))

    __add__ = __radd__ = _operation(operator.add)
    __mul__ = __rmul__ = _operation(operator.mul)
    __sub__ = _operation(operator.sub)
    __rsub__ = _operation(operator.sub, reflected=True)
    __truediv__ = _operation(operator.truediv)
    __rtruediv__ = _operation(operator.truediv, reflected=True)
    __pow__ = _operation(operator.pow)


def partial_f(gain, left, q, df, given):
    return [(gain / q) / (left / df), (gain / left) * (given(df) / q), gain * df / (left * q)]


def f_from_sums(old, new, q, df, given):
    return partial_f(given(old) - new, given(new), q, df, given)


def adjusted(n, k, left, given):
    df = n - k - 1
    return [1 - left * (given(n - 1) / df), 1 - left * (n - 1) / df]


def adjusted_from_sums(n, k, sse, sst, given):
    by_mean_squares = 1 - (given(sse) / (n - k - 1)) / (given(sst) / (n - 1))
    return [by_mean_squares, *adjusted(n, k, given(sse) / sst, given)]


def break_even(old, q, df, given):
    return [old * (given(df) / (df + q)), given(old) / (df + q) * df]


def two_fits(text, ask, given):
    g = {name: float(value) for name, value in givens(text).items()}
    q, df = g["q"], g["df"]
    if ask == "adj_r2" and "R^2" in g:
        return adjusted(g["n"], g["k"], 1 - given(g["R^2"]), given)
    if ask == "adj_r2":
        return adjusted_from_sums(g["n"], g["k"], g["SSE"], g["SST"], given)
    if ask == "adj_r2_full":
        return adjusted_from_sums(g["n"], g["k"] + q, g["SSE_F"], g["SST"], given)
    if ask == "sse_break_even":
        return break_even(g["SSE_R"], q, df, given)
    if "R^2_R" in g:
        return partial_f(given(g["R^2_F"]) - g["R^2_R"], 1 - given(g["R^2_F"]), q, df, given)
    if "s_R" in g:
        old, new = given(g["s_R"]) ** 2, given(g["s_F"]) ** 2
        left = new * df
        return [(old * (df + 1) - left) / new, (old * (df + 1) - left) / (left / df)]
    return f_from_sums(g["SSE_R"], g["SSE_F"], q, df, given)


def from_t(text, _, given):
    estimate, error = map(float, table(text)[re.search(r"adding (x\d)", text)[1]])
    return [(given(estimate) / error) ** 2, given(estimate) ** 2 / given(error) ** 2]


def overall_f(text, ask, given):
    (n, k), f = counts(text), after(r"(?:F-statistic:|\$F\$ of) #", text)
    if "F-statistic" in text:
        k = after("on # and", text)
        n = k + after("and # DF", text) + 1
    df = n - k - 1
    if f:
        explained = k * given(f)
        r2 = explained / (explained + df)
        return [r2] if ask == "r2_full" else adjusted(n, k, 1 - r2, given)
    if "SSE" in text:
        return f_from_sums(after(r"SST\} = #", text), after(r"SSE\} = #", text), k, df, given)
    r2 = given(after(r"R\^2 = #", text))
    return partial_f(r2, 1 - r2, k, df, given)


def backwards(text, ask, given):
    (n, k), q = counts(text), added(text)
    if ask == "sse_reduced":
        new, f = after("_F = #", text), after(r"\$F\$ is #", text)
        return [new + given(new) / (n - k - q - 1) * (q * f)]
    if ask == "sst":
        sse = given(after("error of #", text)) ** 2 * (n - k - 1)
        return [sse / (1 - given(after(r"\$R\^2 = #", text)))]
    left, sst = 1 - given(after("R² is #", text)), after(r"SST\} = #", text)
    return [left * (given(sst) / (n - 1)) * (n - k - 1), left * sst * (given(n - k - 1) / (n - 1))]


def with_blanks(text, ask, given):
    """The blanks are whole numbers, which nobody rounds. What follows from them may be."""
    solved = blanks(text)
    if ask != "adj_r2_full":
        return [given(solved[ask]) * 1]
    mse = round((1 - solved[ask]) * solved["sst"] / (solved["n"] - 1))
    return [1 - mse / (given(solved["sst"]) / (solved["n"] - 1))]


def information(text, ask, given):
    (n, k), q = counts(text), added(text)
    fits = [float(x) for x in re.findall(r"(?:_[RF] = |likelihood is )(-?\d+(?:\.\d+)?)", text)]
    fit, slopes = (fits[1], k + q) if ask == "value_full" else (fits[0], k)
    charge = given(n).ln() if "BIC for" in text else given(2)
    penalty = charge * (slopes + ("intercept" in text) + ("error variance" in text))
    if "ln L" in text:
        return [penalty + -2 * fit, penalty + given(fit) * -2]
    if "sigma" not in text:
        return [n * (given(fit) / n).ln() + penalty]
    variance = given(fits[1]) / (n - k - q - 1)
    return [fit / variance - n + penalty if "2p" in text else (fit + penalty * variance) / n]


def rows(text, ask, given):
    (n, k), (y, *fitted) = counts(text), columns(text)
    sums = [float(sum((y - column) ** 2)) for column in fitted]
    sse, sst = sums[-1], float(sum((y - y.mean()) ** 2))
    if ask == "f":
        return f_from_sums(sums[0], sse, 1, n - 3, given)
    if ask == "adj_r2":
        return adjusted_from_sums(n, k, sse, sst, given)
    return [1 - given(sse) / sst if ask == "r2" else (given(sse) / (n - k - 1)) ** 0.5]


def leave_one_out(text, ask, given):
    if ask == "left out":
        (x, e), at = columns(text), "ABCDEF".index(re.search(r"without row (\w)", text)[1])
        squares = (x - x.mean()) ** 2
        return [float(e[at]) / (1 - (1 / given(len(x)) + given(squares[at]) / sum(squares)))]
    *shown, h = columns(text)
    pairs = zip(shown[0] - sum(shown[1:]), h, strict=True)
    press = sum((given(e) / (1 - given(leverage))) ** 2 for e, leverage in pairs)
    return [press if ask == "press" else press / len(h)]


def vif(text, ask, given):
    if ask == "r2_full":
        return [1 - 1 / given(after("a VIF of #", text))]
    if "SSE of" in text:
        left, total = after("SSE of #", text), after("squares of #", text)
        return [given(total) / left, 1 / (1 - (1 - given(left) / total))]
    correlation = after("them is #", text)
    own = given(correlation) ** 2 if correlation else given(after(r"R\^2 = #", text))
    return [1 / (1 - own) if ask == "vif" else (1 / (1 - own)) ** 0.5]


def plots(text, ask, given):
    removed = (given(after("height is #", text)) / 4) ** 2 * after(r"z\^2 = #", text)
    left = after("_R = #", text) - removed
    return [left if ask == "sse_full" else removed / (left / (after("n = #", text) - 3))]


TOPICS = {
    "t": from_t,
    "overall-f": overall_f,
    "backwards": backwards,
    "blanks": with_blanks,
    "information": information,
    "rows": rows,
    "leave-one-out": leave_one_out,
    "vif": vif,
    "plots": plots,
}

# The numbers of each lesson's question, copied from the page. `g` is `given`.
LESSONS = {
    "A birthday as a predictor r2_full": lambda g: [1 - g(316) / 800],
    "From sums of squares adj_r2": lambda g: adjusted_from_sums(31, 5, 150, 480, g),
    "From R² adj_r2": lambda g: adjusted(13, 4, 1 - g(0.25), g),
    "Fuel use f": lambda g: f_from_sums(180, 168, 1, 16, g),
    "Crop yields f": lambda g: f_from_sums(250, 240, 1, 19, g),
    "A step of the proof left": lambda g: [g(11) * 80],
    "From the plot to the verdict sse_full": lambda g: [208 - g(0.5) ** 2 * 32],
    "From the plot to the verdict f": lambda g: f_from_sums(208, 200, 1, 20, g),
    "The VIF of the walk vif": lambda g: [1 / (1 - g(0.431))],
    "What noise should remove sse_break_even": lambda g: break_even(300, 1, 19, g),
    "Waiting times f": lambda g: f_from_sums(140, 130, 1, 13, g),
    "The figure to beat sse_break_even": lambda g: break_even(450, 1, 24, g),
    "House prices f": lambda g: f_from_sums(600, 540, 1, 36, g),
    "House prices adj_r2_reduced": lambda g: adjusted_from_sums(40, 2, 600, 1200, g),
    "House prices adj_r2_full": lambda g: adjusted_from_sums(40, 3, 540, 1200, g),
    "Mark this answer f": lambda g: f_from_sums(219, 200, 1, 10, g),
    "Only R² f": lambda g: partial_f(g(0.65) - 0.62, 1 - g(0.65), 1, 28, g),
    "Only t f": lambda g: [g(-0.9) ** 2],
    "Days of the week f": lambda g: f_from_sums(1380, 1200, 6, 60, g),
    "Two t statistics and their block f": lambda g: f_from_sums(40, 32, 2, 5, g),
    "A slope for each region f": lambda g: f_from_sums(436, 400, 3, 40, g),
    "Three useless candidates chance_of_any": lambda g: [1 - (1 - g(0.32)) ** 3],
    "What noise alone would score expected_r2": lambda g: [g(5) / 20],
    "Flat C, left out miss": lambda g: [4 / (1 - g(0.171))],
    "The leave-one-out error loocv": lambda g: [g(74.8) / 12],
    "The bar of BIC bic": lambda g: [46 * (g(50) ** 0.02 - 1)],
    "Water temperature f": lambda g: [g(3.52) ** 2],
    "The foot of the summary f": lambda g: partial_f(g(0.9136), 1 - g(0.9136), 3, 17, g),
}
