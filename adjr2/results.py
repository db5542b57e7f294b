"""What the functions return, and how it prints."""

from dataclasses import dataclass, field
from enum import StrEnum
from itertools import chain
from textwrap import TextWrapper

from adjr2._numbers import format_number

_WRAPPER = TextWrapper(44, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False)


class Verdict(StrEnum):
    """What adjusted R² does. Each member equals its word: `"rises"`, `"unchanged"`, `"falls"`."""

    RISES = "rises"
    UNCHANGED = "unchanged"
    FALLS = "falls"


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """A reduced model beside a full one. What the inputs do not determine is `None`.

    Attributes:
        n: Rows used by both models.
        k: Slopes in the reduced model. From data, redundant columns are not counted.
        q: Slopes added, counted in the same way.
        df_reduced: Residual degrees of freedom, n − k − 1.
        df_full: Residual degrees of freedom, n − k − q − 1.
        sse_reduced: Residual sum of squares without the added predictors.
        sse_full: Residual sum of squares with them.
        sst: Total sum of squares about the mean.
        mse_reduced: `sse_reduced / df_reduced`.
        mse_full: `sse_full / df_full`.
        r2_reduced: R² without the added predictors.
        r2_full: R² with them.
        adj_r2_reduced: Adjusted R² without the added predictors.
        adj_r2_full: Adjusted R² with them.
        r2_change: The gain in R².
        partial_r2: The share of `sse_reduced` that was removed. `None` if that was zero.
        sse_break_even: The `sse_full` at which adjusted R² would be unchanged.
        f: The partial F. `None` if the full model fits perfectly or adds no slope.
        p_value: The upper tail of F, for normal, independent errors of equal variance.
        verdict: What adjusted R² does. It comes from the mean squares, so it always exists.
        rows_dropped: Rows left out of both models for a missing value.
        redundant: Columns that are linear combinations of the intercept and earlier columns.
        levels: Each factor's levels on the rows used. The first is its baseline.
    """

    n: int
    k: int
    q: int
    df_reduced: int
    df_full: int
    sse_reduced: float | None
    sse_full: float | None
    sst: float | None
    mse_reduced: float | None
    mse_full: float | None
    r2_reduced: float | None
    r2_full: float | None
    adj_r2_reduced: float | None
    adj_r2_full: float | None
    r2_change: float | None
    partial_r2: float | None
    sse_break_even: float | None
    f: float | None
    p_value: float | None
    verdict: Verdict
    rows_dropped: int = 0
    redundant: tuple[str, ...] = ()
    levels: dict[str, tuple[str, ...]] = field(default_factory=dict, hash=False)

    def __str__(self) -> str:
        pairs = [
            ("df", self.df_reduced, self.df_full),
            ("SSE", self.sse_reduced, self.sse_full),
            ("MSE", self.mse_reduced, self.mse_full),
            ("R²", self.r2_reduced, self.r2_full),
            ("adjusted R²", self.adj_r2_reduced, self.adj_r2_full),
        ]
        rows = [(name, _show(old), _show(new)) for name, old, new in pairs if new is not None]
        total = "" if self.sst is None else f", SST = {_show(self.sst)}"
        lines = [
            f"n = {self.n}, k = {self.k}, q = {self.q}{total}",
            *_table([("", "reduced", "full"), *rows]),
            self._test(),
            f"verdict: {self.verdict}",
        ]
        return "\n".join(lines + _notes(self, self.redundant))

    def _test(self) -> str:
        if self.f is None or self.p_value is None:
            return f"F is undefined: {'perfect fit' if self.q else 'no slope was added'}"
        p = "< 0.0001" if self.p_value < 1e-4 else f"= {format_number(self.p_value)}"
        return f"F = {show_f(self.f)}, p {p}"


@dataclass(frozen=True, kw_only=True)
class Fit:
    """One least-squares model.

    Attributes:
        predictors: The names of its predictors.
        n: Rows used.
        k: Slopes. A factor with m levels has m − 1; a redundant column has none.
        df: Residual degrees of freedom, n − k − 1.
        sse: Residual sum of squares.
        sst: Total sum of squares about the mean.
        r2: R².
        adj_r2: Adjusted R².
        coefficients: Estimates by name: `"(intercept)"`, `"age"`, `"region[west]"`.
            A factor's first level in sorted order is its baseline. `None` if redundant.
        t: Classical t ratios by the same names. `None` if redundant or the fit is perfect.
        rows_dropped: Rows left out for a missing value.
        levels: Each factor's levels on the rows used.
    """

    predictors: tuple[str, ...]
    n: int
    k: int
    df: int
    sse: float
    sst: float
    r2: float
    adj_r2: float
    coefficients: dict[str, float | None]
    t: dict[str, float | None]
    rows_dropped: int = 0
    levels: dict[str, tuple[str, ...]] = field(default_factory=dict)

    def __str__(self) -> str:
        rows = [(name, _show(b), _show(self.t[name])) for name, b in self.coefficients.items()]
        redundant = tuple(name for name, b in self.coefficients.items() if b is None)
        lines = [
            f"n = {self.n}, k = {self.k}, df = {self.df}",
            *_table([("", "estimate", "t"), *rows]),
            f"SSE = {_show(self.sse)}, SST = {_show(self.sst)}",
            f"R² = {_show(self.r2)}, adjusted R² = {_show(self.adj_r2)}",
        ]
        return "\n".join(lines + _notes(self, redundant))


def show_f(f: float) -> str:
    """F, with as many digits as it takes not to look like a tie when it is not one."""
    spellings = chain([_show(f)], (format_number(f, places) for places in range(5, 17)))
    return next(text for text in spellings if (float(text) == 1) == (f == 1))


def _show(value: float | None) -> str:
    if value is None:
        return "-"
    value = float(f"{value:.13g}")  # The last bits of a fit differ between machines.
    if value and not 1e-3 <= abs(value) < 1e12:
        return f"{value:.3e}"
    return format_number(value, 0 if value == int(value) else 4)


def _table(rows: list[tuple[str, str, str]]) -> list[str]:
    first, second, third = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [f"{a:<{first}}  {b:>{second}}  {c:>{third}}" for a, b, c in rows]


def _notes(result: Comparison | Fit, redundant: tuple[str, ...]) -> list[str]:
    notes = [
        _WRAPPER.fill(f"levels of {name}: {', '.join(levels)}")
        for name, levels in result.levels.items()
    ]
    if result.rows_dropped:
        notes.append(f"rows dropped (missing values): {result.rows_dropped}")
    return notes + [f"{name} is collinear with earlier columns" for name in redundant]
