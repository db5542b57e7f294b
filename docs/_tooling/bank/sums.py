"""Problems that give sums of squares."""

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

_ASK_DEFINED = "Is the partial $F$ defined? <!-- ask: f_defined -->"
_DEFINED = 'print("F defined:", c.f is not None)'


def story(draw: Draw, c: adjr2.Comparison, added: str = "") -> str:
    total = "" if c.sst is None else rf" out of $\mathrm{{SST}} = {c.sst:.0f}$"
    return (
        rf"{draw.opening(c.n, c.k)} The fit leaves "
        rf"$\mathrm{{SSE}}_R = {c.sse_reduced:.0f}${total}. "
        rf"Adding {added or draw.new} gives $\mathrm{{SSE}}_F = {c.sse_full:.0f}$."
    )


def one_model(draw: Draw) -> Draft:
    n, k = draw.randint(12, 41), draw.randint(2, 6)
    percent = draw.randint(5, 20) if draw.number % 5 == 0 else draw.randint(25, 85)
    given: dict[str, float]
    if draw.number % 2:
        given, known = {"r2": percent / 100}, f"$R^2 = {percent / 100}$"
        working = rf"(1 - {percent / 100}) \times \frac{{{n - 1}}}{{{n - k - 1}}}"
    else:
        size = draw.randint(2, 9)
        given = {"sse": (100 - percent) * size, "sst": 100 * size}
        known = rf"$\mathrm{{SSE}} = {given['sse']}$ and $\mathrm{{SST}} = {given['sst']}$"
        working = rf"\frac{{{given['sse']}/{n - k - 1}}}{{{given['sst']}/{n - 1}}}"
    arguments = ", ".join(f"{name}={value}" for name, value in given.items())
    result = adjr2.adjusted_r2(n=n, k=k, **given)
    return Draft(
        paragraphs(
            f"{draw.opening(n, k)} The fit has {known}.",
            "Find its adjusted R². <!-- ask: adj_r2 -->",
        ),
        paragraphs(
            rf"The model has $\mathrm{{df}} = {n} - {k} - 1 = {n - k - 1}$.",
            f"$$\n\\bar R^2 = 1 - {working} {equals(result)}\n$$",
        ),
        f"from adjr2 import adjusted_r2, format_number\n\na = adjusted_r2(\n    n={n}, "
        f"k={k}, {arguments}\n)\n"
        'print("adjusted R² =", format_number(a))',
        fair=percent != 50 and abs(result) > 0.01,
    )


def sums_of_squares(draw: Draw) -> Draft:
    given = draw.sums()
    if draw.number % 3 == 0:
        given["sst"] = draw.total(given["sse_reduced"])
    c = adjr2.compare(**given)
    asked, steps = [ASK_F, ASK_VERDICT], [count_df(c), work_f(c), conclude(c)]
    if c.sst:
        asked[1:] = ["Find the full model's adjusted R². <!-- ask: adj_r2_full -->", ASK_VERDICT]
        ratio = rf"\frac{{{given['sse_full']}/{c.df_full}}}{{{given['sst']}/{c.n - 1}}}"
        steps.append(f"$$\n\\bar R^2_F = 1 - {ratio} {equals(c.adj_r2_full)}\n$$")
    return Draft(
        paragraphs(story(draw, c), *asked),
        paragraphs(*steps),
        call("compare", given),
        c.r2_full != 0.5,
    )


def blocks(draw: Draw) -> Draft:
    q = draw.randint(2, 5)
    given = draw.sums(q)
    c = adjr2.compare(**given)
    added, count = f"a block of $q = {q}$ predictors", ""
    if draw.number % 3:
        added = f"{draw.setting.factor}, a factor with {q + 1}<!-- q + 1 --> levels,"
        count = f"One level is the baseline, so $q = {q}$. "
    return Draft(
        paragraphs(story(draw, c, added), ASK_F, ASK_VERDICT),
        paragraphs(count + count_df(c), work_f(c), conclude(c)),
        call("compare", given),
    )


def ties(draw: Draw) -> Draft:
    """Ties among near misses, and perfect fits of both kinds."""
    given, kind = draw.sums(f=1), draw.number % 5
    if kind in (0, 1, 2):
        given["sse_reduced"] += -1 if kind == 0 else draw.number % 10 == 1
        c = adjr2.compare(**given)
        steps = paragraphs(count_df(c), work_f(c), conclude(c))
        asked = [_ASK_DEFINED] * (kind != 1) + [ASK_VERDICT]
        return Draft(
            paragraphs(story(draw, c), *asked), steps, call("compare", given, after=_DEFINED)
        )
    given["sst"], given["sse_full"] = draw.total(given["sse_reduced"]), 0
    if draw.number % 10 == 4:
        given["sse_reduced"] = 0
    c = adjr2.compare(**given)
    before = "left some error, so adjusted R² rises"
    if c.verdict == "unchanged":
        before = "was perfect already, so adjusted R² is unchanged"
    return Draft(
        paragraphs(story(draw, c), _ASK_DEFINED, ASK_VERDICT),
        paragraphs(
            "The denominator of $F$ is the full model's mean square, which is zero. So $F$ "
            "is undefined.",
            rf"A perfect fit has $\bar R^2_F = 1$. The reduced model {before}.",
        ),
        call("compare", given, after=_DEFINED),
    )


def break_even(draw: Draw) -> Draft:
    q = draw.choice([1, 1, 2, 3])
    given = draw.sums(q, f=1)
    c, old, new = adjr2.compare(**given), given["sse_reduced"], given["sse_full"]
    added = draw.new if q == 1 else f"$q = {q}$ more predictors"
    return Draft(
        paragraphs(
            rf"{draw.opening(c.n, c.k)} The fit leaves $\mathrm{{SSE}}_R = {old}$.",
            f"After adding {added}, what SSE would give exactly the same adjusted R²? "
            f"<!-- ask: break_even_sse -->",
        ),
        paragraphs(
            rf"{count_df(c)} The reduced model has $\mathrm{{df}}_R = {c.df_reduced}$. "
            "A tie needs equal mean squares:",
            f"$$\n\\mathrm{{SSE}}_F = {old} \\times \\frac{{{c.df_full}}}{{{c.df_reduced}}} "
            f"= {new}\n$$",
            "At that figure adjusted R² is unchanged. Any smaller SSE wins.",
        ),
        call("compare", given, after='print("break-even SSE =", c.sse_full)'),
        # Leaving out the intercept must show in the third figure.
        old * (c.df_full + 1) / (c.df_reduced + 1) - new > (2 if new >= 100 else 0.2),
    )
