"""Every numeric question as a candidate would work it: from its text, one rounded step at a time.

Nothing here comes from the routes that the marking knows. Each solver takes the question's text,
the name asked for, and `given`, which makes a number whose every operation is written down.
It returns an answer for each way that a candidate might take.
"""

from tests.tooling.apps.practice import reading, solvers
from tests.tooling.apps.practice.reading import columns, counts, number, slopes_added


def partial_f(gain, left, q, df, given):
    return [(gain / q) / (left / df), (gain / left) * (given(df) / q), gain * df / (left * q)]


def f_from_sums(sse_reduced, sse_full, q, df, given):
    return partial_f(given(sse_reduced) - sse_full, given(sse_full), q, df, given)


def adjusted(n, k, unexplained, given):
    df = n - k - 1
    return [1 - unexplained * (given(n - 1) / df), 1 - unexplained * (n - 1) / df]


def adjusted_from_sums(n, k, sse, sst, given):
    by_mean_squares = 1 - (given(sse) / (n - k - 1)) / (given(sst) / (n - 1))
    return [by_mean_squares, *adjusted(n, k, given(sse) / sst, given)]


def break_even(sse_reduced, q, df, given):
    return [sse_reduced * (given(df) / (df + q)), given(sse_reduced) / (df + q) * df]


def symbols(text):
    return {name: float(value) for name, value in reading.symbols(text).items()}


def one_model(text, _, given):
    shown = symbols(text)
    if "R^2" in shown:
        return adjusted(shown["n"], shown["k"], 1 - given(shown["R^2"]), given)
    return adjusted_from_sums(shown["n"], shown["k"], shown["SSE"], shown["SST"], given)


def from_sums(text, ask, given):
    fits = reading.two_fits(text)
    q = int(fits.q)
    df = int(fits.df)
    if ask == "sse_break_even":
        return break_even(float(fits.reduced), q, df, given)
    if ask == "adj_r2_full":
        shown = symbols(text)
        return adjusted_from_sums(shown["n"], shown["k"] + q, shown["SSE_F"], shown["SST"], given)
    return f_from_sums(float(fits.reduced), float(fits.full), q, df, given)


def from_r2(text, _, given):
    shown = symbols(text)
    df = shown["n"] - shown["k"] - 2
    gain = given(shown["R^2_F"]) - shown["R^2_R"]
    return partial_f(gain, 1 - given(shown["R^2_F"]), 1, df, given)


def from_s(text, _, given):
    shown = symbols(text)
    df = shown["n"] - shown["k"] - 2
    mse_reduced = given(shown["s_R"]) ** 2
    mse_full = given(shown["s_F"]) ** 2
    sse_full = mse_full * df
    return [
        (mse_reduced * (df + 1) - sse_full) / mse_full,
        (mse_reduced * (df + 1) - sse_full) / (sse_full / df),
    ]


def from_t(text, _, given):
    estimate, error = map(float, reading.estimate_and_error(text))
    return [(given(estimate) / error) ** 2, given(estimate) ** 2 / given(error) ** 2]


def overall_f(text, ask, given):
    n, k, f = reading.counts_and_overall_f(text)
    df = n - k - 1
    if f:
        explained = k * given(f)
        r2 = explained / (explained + df)
        return [r2] if ask == "r2_full" else adjusted(n, k, 1 - r2, given)
    if "SSE" in text:
        return f_from_sums(number(r"SST\} = #", text), number(r"SSE\} = #", text), k, df, given)
    r2 = given(number(r"R\^2 = #", text))
    return partial_f(r2, 1 - r2, k, df, given)


def backwards(text, ask, given):
    n, k = counts(text)
    if ask == "sse_reduced":
        q = slopes_added(text)
        sse_full = number("_F = #", text)
        f = number(r"\$F\$ is #", text)
        return [sse_full + given(sse_full) / (n - k - q - 1) * (q * f)]
    df = n - k - 1
    if ask == "sst":
        sse = given(number("error of #", text)) ** 2 * df
        return [sse / (1 - given(number(r"\$R\^2 = #", text)))]
    ratio_of_mean_squares = 1 - given(number("R² is #", text))
    sst = number(r"SST\} = #", text)
    return [
        ratio_of_mean_squares * (given(sst) / (n - 1)) * df,
        ratio_of_mean_squares * sst * (given(df) / (n - 1)),
    ]


def blanks(text, ask, given):
    """The blanks are whole numbers, which nobody rounds. What follows from them may be."""
    solved = solvers.blanks(text)
    if ask != "adj_r2_full":
        return [given(solved[ask]) * 1]  # One step, so that the answer is written down.
    df_total = solved["n"] - 1
    mse = round((1 - solved[ask]) * solved["sst"] / df_total)
    return [1 - mse / (given(solved["sst"]) / df_total)]


def information(text, ask, given):
    n, k = counts(text)
    q = slopes_added(text)
    fit_reduced, fit_full = reading.fits_for_a_criterion(text)
    fit = fit_full if ask == "value_full" else fit_reduced
    slopes = k + q if ask == "value_full" else k
    charge = given(n).ln() if "BIC for" in text else given(2)
    penalty = charge * (slopes + reading.parameters_besides_slopes(text))
    if "ln L" in text:
        return [penalty + -2 * fit, penalty + given(fit) * -2]
    if "sigma" not in text:
        return [n * (given(fit) / n).ln() + penalty]
    variance = given(fit_full) / (n - k - q - 1)
    if "2p" in text:
        return [fit / variance - n + penalty]
    return [(fit + penalty * variance) / n]


def rows(text, ask, given):
    n, k = counts(text)
    y, *models = columns(text)
    sse = float(sum((y - models[-1]) ** 2))
    sst = float(sum((y - y.mean()) ** 2))
    if ask == "f":
        sse_reduced = float(sum((y - models[0]) ** 2))
        return f_from_sums(sse_reduced, sse, 1, n - 3, given)
    if ask == "adj_r2":
        return adjusted_from_sums(n, k, sse, sst, given)
    if ask == "r2":
        return [1 - given(sse) / sst]
    return [(given(sse) / (n - k - 1)) ** 0.5]


def leave_one_out(text, ask, given):
    if ask == "left out":
        row = reading.row_left_out(text)
        x, residuals = columns(text)
        squares = (x - x.mean()) ** 2
        leverage = 1 / given(len(x)) + given(squares[row]) / sum(squares)
        return [float(residuals[row]) / (1 - leverage)]
    residuals, leverages = reading.residuals_and_leverages(text)
    press = 0
    for residual, leverage in zip(residuals, leverages, strict=True):
        press += (given(residual) / (1 - given(leverage))) ** 2
    return [press] if ask == "press" else [press / len(residuals)]


def vif(text, ask, given):
    if ask == "r2_full":
        return [1 - 1 / given(number("a VIF of #", text))]
    if "SSE of" in text:
        sse = number("SSE of #", text)
        sst = number("squares of #", text)
        return [given(sst) / sse, 1 / (1 - (1 - given(sse) / sst))]
    if "correlation" in text:
        r2 = given(number("them is #", text)) ** 2
    else:
        r2 = given(number(r"R\^2 = #", text))
    inflation = 1 / (1 - r2)
    return [inflation] if ask == "vif" else [inflation**0.5]


def plots(text, ask, given):
    slope = given(number("height is #", text)) / 4
    removed = slope**2 * number(r"z\^2 = #", text)
    sse_full = number("_R = #", text) - removed
    if ask == "sse_full":
        return [sse_full]
    return [removed / (sse_full / (number("n = #", text) - 3))]


# A new topic or exercise need not be listed. The tests that need no solver take it in anyway.
TOPICS = {
    "adjusted": one_model,
    "sums": from_sums,
    "break-even": from_sums,
    "anova": from_sums,
    "r-output": from_sums,
    "blocks": from_sums,
    "r2": from_r2,
    "rse": from_s,
    "t": from_t,
    "overall-f": overall_f,
    "backwards": backwards,
    "blanks": blanks,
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
    "Two studies first.adj_r2": lambda g: adjusted(13, 4, 1 - g(0.25), g),
    "Fuel use f": lambda g: f_from_sums(180, 168, 1, 16, g),
    "Crop yields f": lambda g: f_from_sums(250, 240, 1, 19, g),
    "A step of the proof left": lambda g: [g(11) * 80],
    "From a table of coefficients f": lambda g: [(g(-0.6) / 0.5) ** 2],
    "What noise should remove sse_break_even": lambda g: break_even(300, 1, 19, g),
    "Waiting times f": lambda g: f_from_sums(140, 130, 1, 13, g),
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
    "Flat C, left out left_out": lambda g: [4 / (1 - g(0.171))],
    "The leave-one-out error loocv": lambda g: [g(74.8) / 12],
    "The threshold of BIC bic": lambda g: [46 * (g(50) ** 0.02 - 1)],
    "Water temperature f": lambda g: [g(3.52) ** 2],
    "The foot of the summary f": lambda g: partial_f(g(0.9136), 1 - g(0.9136), 3, 17, g),
}
