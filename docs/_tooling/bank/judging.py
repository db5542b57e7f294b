"""Multiple-choice problems, which ask for a judgement."""

import re
from itertools import combinations

import adjr2
from _tooling.bank.draft import Draft, Draw, call, conclude, count_df, equals, paragraphs, work_f
from _tooling.bank.sums import story
from adjr2 import format_number

_JUDGES = {"adjusted R²": "adjusted_r2", "AIC": "aic", "BIC": "bic"}
_KEEPERS = ["none of them", "adjusted R² only", "adjusted R² and AIC only", "all three"]

# Each statement, the Python that decides it, and why it is true or false.
_STATEMENTS = [
    ("The full model has the higher R².", "c.sse_full < c.sse_reduced", "its SSE is smaller", ""),
    ("The reduced model has the higher R².", "c.sse_full > c.sse_reduced", "", "its SSE is larger"),
    ("The full model has the higher adjusted R².", "c.f > 1", "$F > 1$", "$F < 1$"),
    (
        "The reduced model has the smaller residual standard error.",
        "c.mse_reduced < c.mse_full",
        "$s_R < s_F$",
        "$s_R > s_F$",
    ),
    (
        "The new predictor's t ratio is larger than one in size.",
        "c.f**0.5 > 1",
        "its square is $F$",
        "its square is $F$",
    ),
    (
        "Cp prefers the full model.",
        'c.f > bars["cp"]',
        r"$F > F_{\mathrm{Cp}} = 2$",
        r"$F < F_{\mathrm{Cp}} = 2$",
    ),
    (
        "The new predictor is significant at the 5% level.",
        'c.f > bars["f_test"]',
        r"$F > F_{\mathrm{test}}$",
        r"$F < F_{\mathrm{test}}$",
    ),
]
_NUMERALS = ("I", "II", "III")


def _to_judge(statement: str) -> str:
    """A statement may be false on purpose, so its verdict word is not for the page checker."""
    return re.sub(
        r"higher|significant",
        r"\g<0><!-- exempt: to judge -->",
        statement,
    )


def criteria(draw: Draw) -> Draft:
    keepers = draw.number % 4
    given = draw.sums(f=draw.uniform(0.3, 5.5))
    c = adjr2.compare(**given)
    bars, n, df = adjr2.thresholds(n=c.n, k=c.k), c.n, c.df_full
    margins = [(c.f or 0) - (bars[name] or 0) for name in _JUDGES.values()]
    choosing = (
        f"\nbars = thresholds(n={n}, k={c.k})\n"
        f"judges = {list(_JUDGES.values())}\n"
        "count = sum(c.f > bars[j] for j in judges)\n"
        "answers = [\n" + "".join(f'    "{answer}",\n' for answer in _KEEPERS) + "]\n"
        'print("kept by:", answers[count])'
    ).replace("'", '"')
    return Draft(
        paragraphs(
            story(draw, c),
            "Of adjusted R², AIC and BIC (both from the likelihood), which prefer the full model? "
            f"<!-- ask: kept by: {'; '.join(_KEEPERS)} -->",
        ),
        paragraphs(
            count_df(c),
            work_f(c),
            conclude(c) + " The other two bars are",
            "$$\n\\begin{aligned}\n"
            f"F_{{\\mathrm{{AIC}}}} &= {df}\\,(e^{{2/{n}}} - 1) {equals(bars['aic'])} \\\\\n"
            f"F_{{\\mathrm{{BIC}}}} &= {df}\\,({n}^{{1/{n}}} - 1) {equals(bars['bic'])}\n"
            "\\end{aligned}\n$$",
            f"Each criterion prefers the full model if $F$ is past its bar. The answer is "
            f"**{_KEEPERS[keepers]}**.",
        ),
        call("compare", given, after=choosing),
        [margin > 0 for margin in margins] == [place < keepers for place in range(3)]
        and min(map(abs, margins)) > 0.08,
    )


def statements(draw: Draw) -> Draft:
    given = draw.sums()
    c, picked = adjr2.compare(**given), draw.sample(_STATEMENTS, 3)
    bars = adjr2.thresholds(n=c.n, k=c.k)
    truths = [eval(test, {"c": c, "bars": bars}) for _, test, _, _ in picked]
    subsets = [subset for size in range(4) for subset in combinations(_NUMERALS, size)]
    right = tuple(numeral for numeral, true in zip(_NUMERALS, truths, strict=True) if true)
    offered = {right, *draw.sample([subset for subset in subsets if subset != right], 4)}
    choices = [", ".join(subset) or "none" for subset in subsets if subset in offered]
    tests = "".join(
        f'    "{numeral}": {s[1]},\n' for numeral, s in zip(_NUMERALS, picked, strict=True)
    )
    deciding = (
        f"\nbars = thresholds(n={c.n}, k={c.k})\nclaims = {{\n{tests}}}\n"
        "true = [x for x in claims if claims[x]]\n"
        'print("true:", ", ".join(true) or "none")'
    )
    critical = bars["f_test"] or 0
    value = format_number(critical, 2)
    table = rf" A 5% test has the critical value $F_{{\mathrm{{test}}}} \approx {value}$."
    reasons = [
        f"**{numeral}** is {'true' if true else 'false'}: {why if true else why_not}."
        for numeral, true, (_, _, why, why_not) in zip(_NUMERALS, truths, picked, strict=True)
    ]
    return Draft(
        paragraphs(
            story(draw, c) + (table if any("5%" in s[0] for s in picked) else ""),
            *(
                f"**{numeral}.** {_to_judge(s[0])}"
                for numeral, s in zip(_NUMERALS, picked, strict=True)
            ),
            f"Exactly which statements are true? <!-- ask: true: {'; '.join(choices)} -->",
        ),
        paragraphs(count_df(c), work_f(c), *reasons),
        call("compare", given, after=deciding),
        min(abs((c.f or 0) - bar) for bar in (2, critical)) > 0.05
        and not all(s in picked for s in _STATEMENTS[:2]),
    )
