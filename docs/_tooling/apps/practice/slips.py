"""The wrong answers that known slips give, each with the words that name it.

These are hand formulas on purpose: each is the calculation of someone who has gone wrong.
Most slips in F are written as the right F, times the factor by which the mistake changes it.

As in the lessons, `c` is a comparison of a reduced model with a full one.
"""

from math import log, sqrt
from typing import NamedTuple

import adjr2
from _tooling.apps.practice.model import Model
from _tooling.common.numbers import show
from adjr2 import Comparison

# A rare slip that comes nearer than this to the right adjusted R² is left out, since it would
# cast doubt on right answers that round the same way.
_LEAST_GAP_OF_A_RARE_SLIP = 0.01
_DROP_IN_SSE = "that is the drop in SSE. Subtract it from the reduced model’s SSE."


class Slip(NamedTuple):
    value: float
    cause: str  # It follows words such as "so it seems", so it starts in lower case.


def _shown(value: float) -> str:
    return show(value, trim=True)


# Counts


def for_df_full(c: Comparison) -> list[Slip]:
    return [
        Slip(c.df_reduced, f"that is the reduced model’s count. Take off the {c.q} added as well."),
        Slip(c.df_full + 1, "you left out the intercept, which costs a degree of freedom too."),
        Slip(c.n - c.k, _df_taken_as("n − k", c)),
    ]


def for_q(c: Comparison) -> list[Slip]:
    return [
        Slip(c.q + 1, _one_slope_too_many(c)),
        Slip(1, "you counted the block as one predictor. Each of its columns is a slope."),
    ]


def _df_taken_as(n_minus_k: str, c: Comparison) -> str:
    return (
        f"you took {n_minus_k} for the degrees of freedom. "
        f"Take off the {c.q} added and the intercept as well."
    )


def _one_slope_too_many(c: Comparison) -> str:
    return f"you took q to be {c.q + 1}, but only {c.q} slopes are added."


# R² and adjusted R²


def for_r2(c: Comparison, own: Model, other: Model) -> list[Slip]:
    """Slips in the R² of one model of a comparison. `own` is the model that is asked about."""
    if own.r2 is None or own.adj_r2 is None or other.r2 is None or c.r2_change is None:
        return []
    return [
        Slip(other.r2, f"that is the {other.name} model’s R²."),
        Slip(1 - own.r2, "that is the unexplained fraction. Take it from 1."),
        Slip(c.r2_change, "that is the change in R², not R² itself."),
        Slip(own.adj_r2, "that is adjusted R². Plain R² uses no degrees of freedom."),
    ]


def for_adjusted(c: Comparison, own: Model, other: Model) -> list[Slip]:
    """Slips in the adjusted R² of one model of a comparison."""
    if own.r2 is None or other.r2 is None:
        return []
    found = [
        Slip(
            adjr2.adjusted_r2(n=c.n, k=other.slopes, r2=other.r2),
            f"you exchanged the models: that is the {other.name} model’s adjusted R².",
        ),
        Slip(
            _adjusted_with_df(own.r2, c.n, other.df),
            f"you divided by {other.df}, the {other.name} model’s degrees of freedom. "
            f"The {own.name} model has {own.df}.",
        ),
        *for_one_model(c.n, own.slopes, own.r2),
    ]
    if own.name == "full":
        value = _adjusted_with_df(own.r2, c.n, c.n - c.k)
        found.append(Slip(value, _df_taken_as("n − k", c)))
    return found


def for_one_model(n: int, k: int, r2: float) -> list[Slip]:
    """Slips in the adjusted R² of a model with k slopes."""
    df = n - k - 1
    common = [
        Slip(
            r2,
            "that is plain R². Adjusted R² divides each sum of squares by its degrees of freedom.",
        ),
        Slip(
            _adjusted_with_df(r2, n, df + 1),
            f"you divided by {df + 1}, leaving out the intercept. "
            f"The model has {df} degrees of freedom.",
        ),
        Slip(
            1 - r2 * (n - 1) / df,
            f"you used the explained fraction, {_shown(r2)}, instead of the unexplained one: "
            "the regression sum of squares in place of the residual one.",
        ),
    ]
    penalty = (n - 1) / df
    rare = [
        Slip(1 - (1 - r2) / penalty, f"you turned the penalty upside down. It is {n - 1}/{df}."),
        Slip((1 - r2) * penalty, "that is the adjusted unexplained fraction. Take it from 1."),
        Slip(r2 / penalty, "you shrank R² itself. The penalty inflates 1 − R²."),
    ]
    right = adjr2.adjusted_r2(n=n, k=k, r2=r2)
    return common + [slip for slip in rare if abs(slip.value - right) > _LEAST_GAP_OF_A_RARE_SLIP]


def _adjusted_with_df(r2: float, n: int, wrong_df: int) -> float:
    return 1 - (1 - r2) * (n - 1) / wrong_df


# Sums of squares


def for_sse_full(c: Comparison) -> list[Slip]:
    if c.sse_reduced is None or c.sse_full is None:
        return []
    removed = c.sse_reduced - c.sse_full
    return [
        Slip(removed, _DROP_IN_SSE),
        Slip(c.sse_reduced, "that is the reduced model’s SSE. Subtract the drop in SSE from it."),
        Slip(c.sse_reduced + removed, "you added the drop in SSE. Subtract it instead."),
    ]


def for_break_even(c: Comparison) -> list[Slip]:
    """Slips in the full model's SSE at which adjusted R² is unchanged."""
    sse = c.sse_reduced
    if sse is None:
        return []
    found = [
        Slip(sse, "that is the reduced model’s SSE. A tie needs equal mean squares."),
        Slip(
            sse * c.df_reduced / c.df_full,
            f"you exchanged the degrees of freedom: {c.df_full} goes on top, {c.df_reduced} below.",
        ),
        Slip(
            sse * (c.df_full + 1) / (c.df_reduced + 1),
            "you left the intercept out of the degrees of freedom: they are n − k − 1.",
        ),
        Slip(sse * c.q / c.df_reduced, _DROP_IN_SSE),
    ]
    if c.q > 1:
        found.append(Slip(sse / c.df_reduced, "that is the drop for each slope, not the SSE."))
    found += [
        Slip(
            sse * c.df_full / (c.n - 1),
            f"you divided by {c.n - 1}, the total degrees of freedom. Use the reduced model’s.",
        ),
        Slip(
            sse * c.df_full / (c.df_full + 2 * c.q),
            "that is where F is 2, which is the threshold of Cp. Adjusted R² ties where F is 1.",
        ),
    ]
    if c.q > 1:
        cause = f"you counted the block as one predictor. It uses {c.q} degrees of freedom."
        found.append(Slip(sse * (c.df_reduced - 1) / c.df_reduced, cause))
    return found


# The partial F


class _Errors(NamedTuple):
    """What each model leaves unexplained, as the question gives it: as an SSE or as 1 − R²."""

    name: str  # "SSE" or "1 − R²".
    reduced: float
    full: float
    total: float | None  # That of the mean alone: SST, or 1.


def for_f(c: Comparison) -> list[Slip]:
    if c.f is None or c.f == 0:  # No factor makes a wrong answer of zero.
        return []
    found = _f_as_a_root(c.f, c.q)
    errors = _errors_of(c)
    if errors is None:  # F came from t, with no ratio of errors to get wrong.
        return found
    found += _f_with_wrong_df(c.f, c)
    if c.q > 1:
        found += _f_with_wrong_q(c.f, c)
    found += _f_with_wrong_model(c.f, c, errors)
    found += _f_with_wrong_ratio(c.f, c, errors)
    return found


def for_f_of_a_factor(c: Comparison) -> list[Slip]:
    if c.f is None:
        return []
    cause = f"you took q to be {c.q + 1}. A factor has one slope fewer than it has levels."
    return _f_with_one_slope_too_many(c.f, c, cause)


def for_f_from_s(reduced: float, full: float, q: int, df: int) -> list[Slip]:
    """Slips in F from the residual standard errors of the two models."""
    return [
        Slip(
            (reduced * (df + q) - full * df) / q / full,
            "you did not square the standard errors. Each SSE is s² times its df.",
        ),
        Slip(
            (reduced - full) / q / (full / df),
            "you used the standard errors as if they were the SSEs.",
        ),
        Slip(
            (reduced**2 - full**2) / q / (full**2 / df),
            "you used each s² as an SSE. Multiply each by its own degrees of freedom first.",
        ),
        Slip(
            reduced**2 / full**2,
            "that is the ratio of the two mean squares. F has the drop in SSE on top.",
        ),
    ]


def _errors_of(c: Comparison) -> _Errors | None:
    if c.sse_reduced is not None and c.sse_full is not None:
        return _Errors("SSE", c.sse_reduced, c.sse_full, total=c.sst)
    if c.r2_reduced is not None and c.r2_full is not None:
        return _Errors("1 − R²", 1 - c.r2_reduced, 1 - c.r2_full, total=1.0)
    return None


def _f_as_a_root(f: float, q: int) -> list[Slip]:
    if q > 1:
        cause = "you took a square root. F is the ratio of the mean squares as it stands."
        return [Slip(sqrt(f), cause)]
    return [
        Slip(sqrt(f), "that is the size of t, the square root of F. Square it."),
        Slip(-sqrt(f), "that is t. Its square is F."),
    ]


def _f_with_wrong_df(f: float, c: Comparison) -> list[Slip]:
    df = c.df_full
    return [
        Slip(
            f * c.df_reduced / df,
            f"you divided by {c.df_reduced}, the reduced model’s degrees of freedom. "
            f"The full model has {df}.",
        ),
        _f_without_the_intercept(f, df),
        Slip(f * (c.n - c.k) / df, _df_taken_as(f"n − k = {c.n - c.k}", c)),
    ]


def _f_without_the_intercept(f: float, df: int) -> Slip:
    cause = f"you divided by {df + 1}, leaving out the intercept. It is {df}."
    return Slip(f * (df + 1) / df, cause)


def _f_with_wrong_q(f: float, c: Comparison) -> list[Slip]:
    return [
        Slip(f * c.q, f"you did not divide the drop by {c.q}, the number of slopes added."),
        Slip(
            f * c.q * (c.df_reduced - 1) / c.df_full,
            f"you counted the block as one predictor. It has {c.q} slopes, which divide the drop "
            f"and leave {c.df_full} degrees of freedom.",
        ),
        *_f_with_one_slope_too_many(f, c, _one_slope_too_many(c)),
    ]


def _f_with_one_slope_too_many(f: float, c: Comparison, cause: str) -> list[Slip]:
    """F with q one too large: in both degrees of freedom, and in the numerator's alone."""
    with_wrong_q = f * c.q / (c.q + 1)
    with_wrong_df_too = with_wrong_q * (c.df_full - 1) / c.df_full
    return [Slip(with_wrong_df_too, cause), Slip(with_wrong_q, cause)]


def _f_with_wrong_model(f: float, c: Comparison, errors: _Errors) -> list[Slip]:
    """F with the reduced model in the denominator, or with the drop taken backwards, or both."""
    reduced = _shown(errors.reduced)
    full = _shown(errors.full)
    over_reduced_error = f * errors.full / errors.reduced
    over_reduced_mean_square = over_reduced_error * c.df_reduced / c.df_full
    wrong_denominator = f"you put {reduced}, the reduced model’s {errors.name}, in the denominator"
    exchanged = f"you exchanged the models. The drop is {reduced} − {full}."
    return [
        Slip(over_reduced_error, f"{wrong_denominator}. It takes the full model’s, {full}."),
        Slip(
            over_reduced_mean_square,
            f"{wrong_denominator}, over its {c.df_reduced} degrees of freedom. "
            f"Use the full model’s: {full}/{c.df_full}.",
        ),
        Slip(-f, exchanged),
        Slip(-over_reduced_error, exchanged),
        Slip(-over_reduced_mean_square, exchanged),
    ]


def _f_with_wrong_ratio(f: float, c: Comparison, errors: _Errors) -> list[Slip]:
    full = _shown(errors.full)
    no_df = f"you left out the degrees of freedom. The denominator is {full}/{c.df_full}."
    found = [Slip(f * c.q / c.df_full, no_df)]
    if c.q > 1:
        found.append(Slip(f / c.df_full, no_df))
    found.append(Slip(1 / f, "the fraction is upside down. The improvement goes on top."))
    if errors.total is not None and errors.total > errors.full:
        explained = errors.total - errors.full
        cause = (
            f"you divided by {_shown(explained)}, the part that the regression explains. "
            f"F takes the residual part, {full}."
        )
        found.append(Slip(f * errors.full / explained, cause))
    return found


# The overall F, and BIC


def for_overall_f(k: int, df: int, r2: float) -> list[Slip]:
    """Slips in the F that tests all k slopes of a model with `df` residual degrees of freedom."""
    f = r2 / k / ((1 - r2) / df)
    return [
        _f_without_the_intercept(f, df),
        Slip(
            f * (df + k) / df,
            f"you divided by {df + k}, the total degrees of freedom. It is {df}.",
        ),
        Slip(f * k / (k + 1), f"you counted the intercept among the slopes. There are {k}."),
        Slip(f * k, f"you did not divide the explained part by {k}, the number of slopes."),
        Slip(r2 / (1 - r2), "you left out the degrees of freedom. F is a ratio of mean squares."),
        Slip(f * (1 - r2), "you divided by the total, instead of the unexplained part."),
        Slip((1 - r2) / k / (r2 / df), "you exchanged the explained part and the unexplained one."),
    ]


def for_bic(n: int, k: int, q: int) -> list[Slip]:
    """Slips in the threshold that BIC sets for F."""
    thresholds = adjr2.thresholds(n=n, k=k, q=q)
    aic = thresholds["aic"]
    bic = thresholds["bic"]
    if aic is None or bic is None:
        return []
    df = n - k - q - 1
    return [
        Slip(aic, "that is the threshold of AIC, which charges 2 where BIC charges ln n."),
        Slip(log(n), "that is ln n, the threshold for BIC written as SSE plus a penalty."),
        Slip(bic * (df + q) / df, f"you used the reduced model’s degrees of freedom, not {df}."),
        Slip(bic + df / q, "you did not take 1 from the power of n."),
    ]
