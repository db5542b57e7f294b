"""Problems that give a table, or a line of output, to read."""

import adjr2
from _tooling.bank.draft import (
    ASK_F,
    ASK_VERDICT,
    Draft,
    Draw,
    call,
    conclude,
    count_df,
    equals,
    paragraphs,
    work_f,
)
from adjr2 import format_number


def _clear(draw: Draw, c: adjr2.Comparison) -> bool:
    """On the side of 1 that this problem is meant to be, and not by a hair."""
    return c.f is not None and (1.08 < c.f < 9 if draw.rises else 0.1 < c.f < 0.93)


def r_squared(draw: Draw) -> Draft:
    n, k, places = draw.randint(15, 60), draw.randint(1, 4), draw.choice([2, 3])
    old = round(draw.uniform(0.2, 0.8), places)
    new = round(old + draw.uniform(0, 0.1) * (1 - old), places)
    given = {"n": n, "k": k, "r2_reduced": old, "r2_full": new}
    c = adjr2.compare_r2(n=n, k=k, r2_reduced=old, r2_full=new)
    before, after = format_number(old, places), format_number(new, places)
    return Draft(
        paragraphs(
            f"{draw.opening(n, k)} The fit has $R^2_R = {before}$. Adding {draw.new} gives "
            f"$R^2_F = {after}$.",
            ASK_F,
            ASK_VERDICT,
        ),
        paragraphs(
            count_df(c),
            f"$$\nF = \\frac{{{after} - {before}}}{{(1 - {after})/{c.df_full}}} {equals(c.f)}\n$$",
            conclude(c),
        ),
        call("compare_r2", given),
        _clear(draw, c) and new != 0.5,
    )


def t_table(draw: Draw) -> Draft:
    """The table is that of a real fit to invented rows, rounded."""
    n, names = draw.randint(20, 50), draw.sample(["x1", "x2", "x3"], 3)
    data = {name: [draw.gauss(0, 1) for _ in range(n)] for name in names}
    data["y"] = [
        3 * a - 2 * b + 0.5 * c + draw.gauss(0, 4) for a, b, c in zip(*data.values(), strict=True)
    ]
    fit, table = adjr2.fit(data, response="y", predictors=names), {}
    for name in sorted(names):
        slope, t = fit.coefficients[name], fit.t[name]
        assert slope and t
        table[name] = round(slope, 2), round(slope / t, 2)
    estimate, error = table[names[-1]]
    c = adjr2.compare_t(n=n, k=2, t=estimate / error)
    rows = "".join(f"\n| {name} | {b:.2f} | {se:.2f} |" for name, (b, se) in table.items())
    listed = "".join(f'    "{name}": {pair},\n' for name, pair in table.items())
    printing = (
        f"table = {{\n{listed}}}\n"
        'print("name  estimate  standard error")\n'
        "for name, (b, se) in table.items():\n"
        '    print(f"{name:4}{b:10.2f}{se:16.2f}")\n\n'
        f'b, se = table["{names[-1]}"]'
    )
    setting = draw.setting
    return Draft(
        paragraphs(
            f"{setting.who} models {setting.response} for $n = {n}$ {setting.rows}. The "
            f"full model has these slopes.",
            "| Predictor | Estimate | Standard error |\n|---|--:|--:|" + rows.replace("-", "−"),
            f"Find the partial $F$ for adding {names[-1]} to the other two. <!-- ask: f -->",
            ASK_VERDICT,
        ),
        paragraphs(
            "The t ratio is the estimate over its standard error, and $F$ is its square.",
            f"$$\nF = \\left(\\frac{{{estimate:.2f}}}{{{error:.2f}}}\\right)^2 {equals(c.f)}\n$$",
            conclude(c),
        ),
        call("compare_t", {"n": n, "k": 2, "t": "b / se"}, before=printing),
        _clear(draw, c),
    )


def standard_errors(draw: Draw) -> Draft:
    k, df, new = draw.randint(1, 4), draw.randint(8, 25), draw.randint(30, 95) / 10
    old = round(new + draw.randint(-3, 8) / 10, 1)
    sums = round(old**2 * (df + 1), 2), round(new**2 * df, 2)
    given = {"n": df + k + 2, "k": k, "sse_reduced": max(sums), "sse_full": sums[1]}
    c = adjr2.compare(n=df + k + 2, k=k, sse_reduced=max(sums), sse_full=sums[1])
    return Draft(
        paragraphs(
            f"{draw.opening(c.n, k)} The residual standard error is $s_R = {old}$. "
            f"With {draw.new} added, it is $s_F = {new}$.",
            ASK_F,
            ASK_VERDICT,
        ),
        paragraphs(
            f"{count_df(c)} Each SSE is the squared standard error times its degrees of freedom.",
            "$$\n\\begin{aligned}\n"
            f"\\mathrm{{SSE}}_R &= {old}^2 \\times {df + 1} {equals(sums[0])} \\\\\n"
            f"\\mathrm{{SSE}}_F &= {new}^2 \\times {df} {equals(sums[1])}\n\\end{{aligned}}\n$$",
            work_f(c),
            conclude(c) + " Comparing the two standard errors says so at a glance.",
        ),
        call("compare", given),
        _clear(draw, c),
    )


def anova(draw: Draw) -> Draft:
    given = draw.sums()
    given["sst"] = draw.total(given["sse_reduced"])
    c, old, new = adjr2.compare(**given), given["sse_reduced"], given["sse_full"]
    setting = draw.setting
    table = (
        "| Source | df | Sum of squares |\n|---|--:|--:|\n"
        f"| Earlier predictors | {c.k}<!-- k --> | "
        f"{given['sst'] - old}<!-- sst - sse_reduced --> |\n"
        f"| {draw.new.capitalize()} | 1<!-- q --> | {old - new}<!-- sse_reduced - sse_full --> |\n"
        f"| Residual | {c.df_full}<!-- df_full --> | {new}<!-- sse_full --> |"
    )
    return Draft(
        paragraphs(
            f"{setting.who} models {setting.response}. In this sequential ANOVA table, "
            f"{draw.new} was entered last.",
            table,
            f"Find the partial $F$ for {draw.new}. <!-- ask: f -->",
            ASK_VERDICT,
        ),
        paragraphs(
            f"Without {draw.new}, its sum of squares would go back to the residual, making "
            rf"$\mathrm{{SSE}}_R = {old}$. The residual line belongs to the full model.",
            work_f(c),
            conclude(c),
        ),
        call("compare", given),
        c.r2_full != 0.5,
    )


def r_output(draw: Draw) -> Draft:
    given = draw.sums(draw.choice([1, 2]))
    c, names = adjr2.compare(**given), draw.predictors
    reduced, added = names[: c.k], names[c.k : c.k + c.q]
    output = (
        f"```text\nAnalysis of Variance Table\n\nModel 1: y ~ {' + '.join(reduced)}\n"
        f"Model 2: y ~ {' + '.join(reduced + added)}\n  Res.Df    RSS Df Sum of Sq   F\n"
        f"1 {c.df_reduced:6} {given['sse_reduced']:6}\n"
        f"2 {c.df_full:6} {given['sse_full']:6} {'?':>2} {'?':>9} {'?':>3}\n```"
    )
    setting = draw.setting
    return Draft(
        paragraphs(
            f"{setting.who} compares two models of {setting.response} in R. Part of the "
            f"output is hidden.",
            output,
            ASK_F,
            "What happens to adjusted R² in going to the second model? <!-- ask: verdict -->",
        ),
        paragraphs(
            rf"`RSS` is SSE. The second model is the full one, with $\nu = {c.df_full}$. The "
            f"difference in `Res.Df` is $q = {c.df_reduced} - {c.df_full} = {c.q}$.",
            work_f(c),
            conclude(c),
        ),
        call("compare", given),
        len(added) == c.q,
    )
