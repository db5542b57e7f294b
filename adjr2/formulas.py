"""A formula sheet: the steps of a calculation by hand, each as a textbook writes it.

A function is named for what it gives and its arguments for what it takes, so the result of one is
the argument of the same name in another. They work in floats and do not check their input. For an
exact verdict, use `compare`.

Examples:
    >>> from adjr2 import formulas
    >>> df = formulas.df(n=12, k=2)
    >>> mse = formulas.mse(sse=36, df=df)
    >>> formulas.s(mse=mse)
    2.0
"""

from math import e, log, pi, sqrt

from adjr2.errors import impossible

# Counts


def df(*, n: float, k: float) -> float:
    """The residual degrees of freedom."""
    return n - k - 1


def df_total(*, n: float) -> float:
    """The degrees of freedom of SST."""
    return n - 1


def parameters(*, k: float) -> float:
    """The count of coefficients, with the intercept."""
    return k + 1


def levels(*, q: float) -> float:
    """The count of levels in a factor that adds `q` slopes."""
    return q + 1


# One model


def ssr(*, sst: float, sse: float) -> float:
    """The regression sum of squares."""
    return sst - sse


def msr(*, ssr: float, k: float) -> float:
    """The regression mean square."""
    return ssr / k


def mse(*, sse: float, df: float) -> float:
    """The residual mean square, which estimates the error variance."""
    return sse / df


def mst(*, sst: float, df_total: float) -> float:
    """The total mean square, which is the variance of the response."""
    return sst / df_total


def s(*, mse: float) -> float:
    """The residual standard error."""
    return sqrt(mse)


def s_y(*, mst: float) -> float:
    """The standard deviation of the response."""
    return sqrt(mst)


def r2(*, sse: float, sst: float) -> float:
    """R², the fraction of SST that the model explains."""
    return 1 - sse / sst


def unexplained(*, r2: float) -> float:
    """The fraction of SST that the model leaves."""
    return 1 - r2


def adj_unexplained(*, adj_r2: float) -> float:
    """The fraction of the response's variance that the model leaves, MSE over MST."""
    return 1 - adj_r2


def inflation(*, n: float, df: float) -> float:
    """The factor by which adjusting multiplies the unexplained fraction."""
    return (n - 1) / df


def shrinkage(*, r2: float, adj_r2: float) -> float:
    """What adjusting takes off R²."""
    return r2 - adj_r2


def r2_of_noise(*, n: float, k: float) -> float:
    """The expected R² of `k` predictors that are unrelated to the response."""
    return k / (n - 1)


def f_overall(*, r2: float, unexplained: float, k: float, df: float) -> float:
    """The F of all the slopes together."""
    return (r2 / k) / (unexplained / df)


def likelihood(*, sse: float, n: float) -> float:
    """The normal likelihood at its maximum, where the error variance is SSE/n."""
    return float((2 * pi * e * sse / n) ** (-n / 2))


# A reduced model and a full one


def sse_change(*, sse_reduced: float, sse_full: float) -> float:
    """The drop in SSE, or the extra sum of squares."""
    return sse_reduced - sse_full


def mse_change(*, mse_reduced: float, mse_full: float) -> float:
    """The size of the change in the mean square, whether up or down."""
    return abs(mse_reduced - mse_full)


def mse_ratio(*, f: float, q: float, df_reduced: float) -> float:
    """The reduced model's mean square over the full model's. It exceeds 1 exactly when F does."""
    return 1 + (f - 1) * q / df_reduced


def adj_r2_change(*, adj_r2_reduced: float, adj_r2_full: float) -> float:
    """The size of the change in adjusted R², whether up or down."""
    return abs(adj_r2_reduced - adj_r2_full)


def gain_per_slope(*, sse_change: float, q: float) -> float:
    """The numerator of the partial F, from sums of squares. Its denominator is the full MSE."""
    return sse_change / q


def r2_per_slope(*, r2_change: float, q: float) -> float:
    """The numerator of the partial F, from R²."""
    return r2_change / q


def r2_per_df(*, unexplained_full: float, df_full: float) -> float:
    """The denominator of the partial F, from R²."""
    return unexplained_full / df_full


def share_to_remove(*, q: float, df_reduced: float) -> float:
    """The fraction of the reduced SSE whose removal leaves adjusted R² unchanged."""
    return q / df_reduced


def r2_to_gain(*, unexplained_reduced: float, share_to_remove: float) -> float:
    """The gain in R² that leaves adjusted R² unchanged."""
    return unexplained_reduced * share_to_remove


def r2_break_even(*, r2_reduced: float, r2_to_gain: float) -> float:
    """The full model's R² at which adjusted R² is unchanged."""
    return r2_reduced + r2_to_gain


def f_sequential(*, msr_reduced: float, mse_full: float) -> float:
    """The F of the reduced model's slopes in a sequential table, such as R's `anova`."""
    return msr_reduced / mse_full


def log_n(*, n: float) -> float:
    """BIC's penalty for each slope, where AIC's is 2."""
    return log(n)


# One added slope


def t(*, f: float, q: float = 1) -> float:
    """The size of the t statistic. A block of slopes has none, so any `q` but 1 is refused."""
    if q != 1:
        raise impossible("q", q, "must be 1", hint="only one slope has a t statistic")
    return sqrt(f)


def f(*, t: float) -> float:
    """The partial F of a slope with this t statistic."""
    return t**2


def t_test(*, f_test: float) -> float:
    """The critical value of the two-sided t test, from that of the F test."""
    return sqrt(f_test)


def coefficient(*, sse_change: float, sse_x: float) -> float:
    """The size of the added slope. `sse_x` is the SSE of its predictor regressed on the others."""
    return sqrt(sse_change / sse_x)


def se(*, mse_full: float, sse_x: float) -> float:
    """The standard error of the added slope, with `sse_x` as for `coefficient`."""
    return sqrt(mse_full / sse_x)
