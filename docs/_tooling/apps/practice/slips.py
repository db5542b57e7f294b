"""The wrong answers that known slips give, each with the words that name it."""

from collections.abc import Iterator
from functools import partial
from math import log, sqrt

import adjr2
from _tooling.common.numbers import show
from adjr2 import Comparison

Slip = tuple[float, str]
_short = partial(show, trim=True)


def for_comparison(name: str, c: Comparison) -> Iterator[Slip]:
    if name == "f" and c.f:
        yield from _for_f(c, c.f)
    elif name == "df_full":
        yield c.df_reduced, f"that is the reduced model’s count. Take off the {c.q} added as well."
        yield c.df_full + 1, "you left out the intercept, which costs a degree of freedom too."
        yield c.n - c.k, f"you took n − k {_as_df(c)}"
    elif name == "q":
        yield c.q + 1, _one_slope_too_many(c)
        yield 1, "you counted the block as one predictor. Each of its columns is a slope."
    elif name in ("adj_r2_full", "adj_r2_reduced") and c.r2_reduced is not None:
        assert c.r2_full is not None
        old, new = ("reduced", c.k, c.r2_reduced), ("full", c.k + c.q, c.r2_full)
        (own, k, r2), (other, other_k, other_r2) = (new, old) if "full" in name else (old, new)
        yield (
            adjr2.adjusted_r2(n=c.n, k=other_k, r2=other_r2),
            f"you exchanged the models: that is the {other} model’s adjusted R².",
        )
        yield (
            1 - (1 - r2) * (c.n - 1) / (c.n - other_k - 1),
            f"you divided by {c.n - other_k - 1}, the {other} model’s degrees of freedom. "
            f"The {own} model has {c.n - k - 1}.",
        )
        yield from for_one_model(c.n, k, r2)
        if own == "full":
            yield 1 - (1 - r2) * (c.n - 1) / (c.n - c.k), f"you took n − k {_as_df(c)}"
    elif name in ("r2_full", "r2_reduced"):
        yield from _for_r2(name.removeprefix("r2_"), c)
    elif name == "sse_full" and c.sse_reduced is not None and c.sse_full is not None:
        removed = c.sse_reduced - c.sse_full
        yield removed, _REMOVED
        yield c.sse_reduced, "that is the reduced model’s SSE. Take off the error that is removed."
        yield c.sse_reduced + removed, "you added the error removed. Take it off."
    elif name == "sse_break_even" and c.sse_reduced is not None:
        yield c.sse_reduced, "that is the reduced model’s SSE. A tie needs equal mean squares."
        yield (
            c.sse_reduced * c.df_reduced / c.df_full,
            f"you exchanged the degrees of freedom: {c.df_full} goes on top, {c.df_reduced} below.",
        )
        yield c.sse_reduced * (c.df_full + 1) / (c.df_reduced + 1), _NO_INTERCEPT
        yield c.sse_reduced * c.q / c.df_reduced, _REMOVED
        if c.q > 1:
            yield c.sse_reduced / c.df_reduced, "that is the drop for each slope, not the SSE."
        yield (
            c.sse_reduced * c.df_full / (c.n - 1),
            f"you divided by {c.n - 1}, the total degrees of freedom. Use the reduced model’s.",
        )
        yield (
            c.sse_reduced * c.df_full / (c.df_full + 2 * c.q),
            "that is where F is 2, which is the bar of Cp. Adjusted R² ties where F is 1.",
        )
        if c.q > 1:
            yield (
                c.sse_reduced * (c.df_reduced - 1) / c.df_reduced,
                f"you counted the block as one predictor. It uses {c.q} degrees of freedom.",
            )


def for_one_model(n: int, k: int, r2: float) -> Iterator[Slip]:
    yield r2, "that is plain R². Adjusted R² divides each sum of squares by its degrees of freedom."
    yield (
        1 - (1 - r2) * (n - 1) / (n - k),
        f"you divided by {n - k}, leaving out the intercept. The model has {n - k - 1} degrees "
        "of freedom.",
    )
    yield (
        1 - r2 * (n - 1) / (n - k - 1),
        f"you used the explained share, {_short(r2)}, where the unexplained one belongs: "
        "the regression sum of squares in place of the residual one.",
    )
    penalty = (n - 1) / (n - k - 1)
    rarer = {
        f"you turned the penalty upside down. It is {n - 1}/{n - k - 1}.": 1 - (1 - r2) / penalty,
        "that is the adjusted share left over. Take it from 1.": (1 - r2) * penalty,
        "you shrank R² itself. The penalty inflates 1 − R².": r2 / penalty,
    }
    # These are too rare to cast doubt on a right answer that rounds the same way.
    score = 1 - (1 - r2) * penalty
    yield from ((value, cause) for cause, value in rarer.items() if abs(value - score) > 0.01)


def for_f_of_a_factor(c: Comparison) -> Iterator[Slip]:
    for wrong in _f_with_one_slope_too_many(c):
        yield wrong, f"you took q to be {c.q + 1}. A factor has one slope fewer than it has levels."


def for_f_from_s(old: float, new: float, q: int, df: int) -> Iterator[Slip]:
    """`old` and `new` are the two residual standard errors."""
    not_squared = "you did not square the standard errors. Each SSE is s² times its df."
    yield (old * (df + q) - new * df) / q / new, not_squared
    yield (old - new) / q / (new / df), "you used the standard errors as if they were the SSEs."
    yield (
        (old**2 - new**2) / q / (new**2 / df),
        "you used each s² as an SSE. Multiply each by its own degrees of freedom first.",
    )
    yield (
        old**2 / new**2,
        "that is the ratio of the two mean squares. F has the drop in SSE on top.",
    )


def for_bic(n: int, k: int, q: int) -> Iterator[Slip]:
    bars = adjr2.thresholds(n=n, k=k, q=q)
    bic = bars["bic"] or 0
    df = n - k - q - 1
    yield bars["aic"] or 0, "that is the bar of AIC, which charges 2 where BIC charges ln n."
    yield log(n), "that is ln n, the bar for BIC written as SSE plus a penalty."
    yield bic * (df + q) / df, f"you used the reduced model’s degrees of freedom, not {df}."
    yield bic + df / q, "you did not take 1 from the power of n."


def for_overall_f(k: int, df: int, r2: float) -> Iterator[Slip]:
    f = r2 / k / ((1 - r2) / df)
    yield f * (df + 1) / df, f"you divided by {df + 1}, leaving out the intercept. It is {df}."
    yield f * (df + k) / df, f"you divided by {df + k}, the total degrees of freedom. It is {df}."
    yield f * k / (k + 1), f"you counted the intercept among the slopes. There are {k}."
    yield f * k, f"you did not divide the explained part by {k}, the number of slopes."
    yield r2 / (1 - r2), "you left out the degrees of freedom. F is a ratio of mean squares."
    yield f * (1 - r2), "you divided by the total, where the unexplained part belongs."
    yield (1 - r2) / k / (r2 / df), "you exchanged the explained part and the unexplained one."


_REMOVED = "that is the error removed. Take it from the reduced model’s SSE."
_NO_INTERCEPT = "you left the intercept out of the degrees of freedom: they are n − k − 1."


def _as_df(c: Comparison) -> str:
    return f"for the degrees of freedom. Take off the {c.q} added and the intercept as well."


def _one_slope_too_many(c: Comparison) -> str:
    return f"you took q to be {c.q + 1}, but only {c.q} slopes are added."


def _f_with_one_slope_too_many(c: Comparison) -> list[float]:
    """With the residual degrees of freedom one short as well, or not."""
    too_small = (c.f or 0) * c.q / (c.q + 1)
    return [too_small * (c.df_full - 1) / c.df_full, too_small]


def _for_r2(own: str, c: Comparison) -> Iterator[Slip]:
    other = "reduced" if own == "full" else "full"
    r2 = getattr(c, f"r2_{own}")
    if r2 is None or c.r2_change is None:
        return
    yield getattr(c, f"r2_{other}"), f"that is the {other} model’s R²."
    yield 1 - r2, "that is the unexplained share. Take it from 1."
    yield c.r2_change, "that is the change in R², not R² itself."
    yield getattr(c, f"adj_r2_{own}"), "that is adjusted R². Plain R² uses no degrees of freedom."


def _for_f(c: Comparison, f: float) -> Iterator[Slip]:
    df, old_df = c.df_full, c.df_reduced
    if c.q == 1:
        yield sqrt(f), "that is the size of t, the square root of F. Square it."
        yield -sqrt(f), "that is t. Its square is F."
    else:
        yield sqrt(f), "you took a square root. F is the ratio of the mean squares as it stands."
    if c.sse_full is None and c.r2_full is None:
        return
    yield (
        f * old_df / df,
        f"you divided by {old_df}, the reduced model’s degrees of freedom. "
        f"The full model has {df}.",
    )
    yield f * (df + 1) / df, f"you divided by {df + 1}, leaving out the intercept. It is {df}."
    yield f * (c.n - c.k) / df, f"you took n − k = {c.n - c.k} {_as_df(c)}"
    if c.q > 1:
        yield f * c.q, f"you did not divide the drop by {c.q}, the number of slopes added."
        yield (
            f * c.q * (old_df - 1) / df,
            f"you counted the block as one predictor. It has {c.q} slopes, which divide the drop "
            f"and leave {df} degrees of freedom.",
        )
        for wrong in _f_with_one_slope_too_many(c):
            yield wrong, _one_slope_too_many(c)
    if c.sse_reduced is not None and c.sse_full is not None:
        old, new, total, noun = c.sse_reduced, c.sse_full, c.sst, "SSE"
    else:
        assert c.r2_reduced is not None and c.r2_full is not None
        old, new, total, noun = 1 - c.r2_reduced, 1 - c.r2_full, 1.0, "1 − R²"
    below = f"you put {_short(old)}, the reduced model’s {noun}, in the denominator"
    yield f * new / old, f"{below}. It takes the full model’s, {_short(new)}."
    yield (
        f * new / old * old_df / df,
        f"{below}, over its {old_df} degrees of freedom. Use the full model’s: {_short(new)}/{df}.",
    )
    for wrong in (-f, -f * new / old, -f * new / old * old_df / df):
        yield wrong, f"you exchanged the models. The drop is {_short(old)} − {_short(new)}."
    no_df = f"you left out the degrees of freedom. The denominator is {_short(new)}/{df}."
    yield f * c.q / df, no_df
    if c.q > 1:
        yield f / df, no_df
    yield 1 / f, "the fraction is upside down. The improvement goes on top."
    if total and total > new:
        yield (
            f * new / (total - new),
            f"you divided by {_short(total - new)}, the part that the regression explains. "
            f"F takes the residual part, {_short(new)}.",
        )
