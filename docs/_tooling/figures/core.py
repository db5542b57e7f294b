"""The drawings of the home page and the core lessons."""

import numpy as np
from matplotlib.axes import Axes

import adjr2
from _tooling.browser.notation import show
from _tooling.figures.marks import dot, hide_y_axis, known, label, set_height
from _tooling.figures.palette import FALLS, FULL, INK, MUTED, REDUCED, RISES
from _tooling.page.execute import Run
from adjr2 import Comparison


def _at_f(c: Comparison, f: float) -> Comparison:
    """The same reduced model, had the added predictors earned this F."""
    reduced = known(c.sse_reduced)
    full = reduced / (1 + c.q * f / c.df_full)
    return adjr2.compare(n=c.n, k=c.k, q=c.q, sse_reduced=reduced, sse_full=full, sst=c.sst)


def rule(axes: Axes, example: Run) -> None:
    set_height(axes, 1.9)
    c = example.comparisons[0]
    f = np.linspace(0, 3, 31)
    change = np.array([known(_at_f(c, value).adj_r2_full) for value in f]) - known(c.adj_r2_reduced)
    for side, colour in ((f <= 1, FALLS), (f >= 1, RISES)):
        axes.fill_between(f[side], change[side], color=colour, alpha=0.2, linewidth=0)
        axes.plot(f[side], change[side], color=colour)
    axes.axhline(0, color=MUTED, linewidth=0.8)
    dot(axes, "unchanged", (1, 0), (-3, 6))
    label(axes, "falls", (0.06, change[0] * 0.28), (1, 0), color=FALLS, weight="bold")
    label(axes, "rises", (2.5, change[-1] * 0.3), color=RISES, weight="bold")
    axes.set(xlim=(0, 3), xticks=range(4), yticks=[0], xlabel="partial F of the new predictor")
    axes.set_title("Change in adjusted R²")


def sse_valley(axes: Axes, example: Run) -> None:
    given = example.calls[0].arguments
    data, response, old, (new,) = (given[role] for role in ("data", "response", "reduced", "added"))
    best = adjr2.fit(data, response=response, predictors=[*old, new])
    slope = known(best.coefficients[new])

    def sse(coefficient: float) -> float:
        rest = np.array(data[response]) - coefficient * np.array(data[new])
        return adjr2.fit(data | {response: rest}, response=response, predictors=old).sse

    trials = np.linspace(-0.6 * slope, 2.6 * slope, 41)
    axes.plot(trials, [sse(trial) for trial in trials], color=MUTED)
    dot(axes, f"old fit: {show(sse(0), 2, trim=True)}", (0, sse(0)), (7, 2), REDUCED)
    dot(axes, f"new fit: {show(best.sse, 2, trim=True)}", (slope, best.sse), (0, -7), FULL)
    axes.axvline(0, color=MUTED, linewidth=0.8, linestyle=":")
    axes.set_ylim(bottom=best.sse - 0.55 * (sse(0) - best.sse))
    axes.locator_params(nbins=5)
    axes.set(xlabel=f"coefficient of {new}", ylabel="SSE")


def two_scores(axes: Axes, example: Run) -> None:
    c = example.comparisons[0]
    lines = [
        ("R²", c.r2_reduced, c.r2_full, REDUCED, "-"),
        ("adjusted R²", c.adj_r2_reduced, c.adj_r2_full, FULL, "--"),
    ]
    for name, before, after, colour, dashes in lines:
        old, new = known(before), known(after)
        axes.plot([0, 1], [old, new], dashes, color=colour)
        dot(axes, show(old), (0, old), (-7, 0), colour)
        dot(axes, show(new), (1, new), (7, 0), colour)
        offset = (-1, 6) if name == "R²" else (0, -12)
        label(axes, name, (0.5, (old + new) / 2), offset, color=colour, weight="bold")
    hide_y_axis(axes)
    axes.margins(0.36, 0.2)
    axes.set_xticks([0, 1], [f"{c.k} predictors", f"{c.k + c.q} predictors"])


def charge(axes: Axes, example: Run) -> None:
    given = example.calls[0].arguments
    n, r2 = given["n"], given["r2"]
    slopes = range(1, 11)
    adjusted = [adjr2.adjusted_r2(n=n, k=k, r2=r2) for k in slopes]
    axes.vlines(slopes, adjusted, r2, color=MUTED, linewidth=0.8, linestyle=":")
    axes.axhline(0, color=MUTED, linewidth=0.8)
    axes.plot(slopes, [r2] * len(slopes), color=REDUCED)
    axes.plot(slopes, adjusted, "o-", color=FULL)
    label(axes, f"R² = {r2}", (1, r2), (1, 4), color=REDUCED, weight="bold")
    label(axes, "adjusted R²", (8, adjusted[7]), (-8, -4), color=FULL, weight="bold")
    axes.margins(y=0.16)
    axes.set(xticks=slopes, xlabel=f"number of predictors, with {n} rows")


def shares(axes: Axes, example: Run) -> None:
    c = example.comparisons[0]
    left, taken = known(c.mse_full), (known(c.sse_reduced) - known(c.sse_full)) / c.q
    axes.bar(range(c.df_full), left, color=FULL, width=0.78, alpha=0.75)
    axes.bar(range(c.df_full, c.df_reduced), taken, color=INK, width=0.78)
    axes.axhline(known(c.mse_reduced), color=REDUCED, linestyle="--", linewidth=1.3)
    top, average = max(left, taken), known(c.mse_reduced)
    name = "removed" if c.q == 1 else f"removed: {c.q} shares of"
    text = f"{name}{':' * (c.q == 1)} {show(taken, 2, trim=True)}"
    if taken > 1.6 * left:
        label(axes, text, (c.df_full - 0.5, top), (-4, -1))
    else:
        middle = (c.df_full + c.df_reduced - 1) / 2
        label(axes, text, (middle, taken), (14, 34), ha="right")
        axes.vlines(middle, taken, top * 1.12, color=INK, linewidth=0.8)
    text = f"average of all: {show(average, 2, trim=True)}"
    label(axes, text, (-0.5, max(left, average)), (1, 4), color=REDUCED)
    hide_y_axis(axes)
    headroom = 1.04 if taken > 1.6 * left else 1.35
    axes.set(xticks=[], xlim=(-0.6, c.df_reduced - 0.4), ylim=(0, top * headroom))
    text = f"left in the residuals: {c.df_full} shares of {show(left, 2, trim=True)}"
    axes.set_xlabel(text, color=FULL, loc="left")


def tie_to_perfect(axes: Axes, example: Run) -> None:
    c = example.comparisons[0]
    reduced, before = known(c.sse_reduced), known(c.adj_r2_reduced)
    tie = known(c.sse_break_even)

    def adjusted(sse: float) -> float:
        return adjr2.adjusted_r2(n=c.n, k=c.k + c.q, sse=sse, sst=c.sst)

    axes.axhline(before, color=REDUCED, linestyle="--", linewidth=1.3)
    axes.plot([0, tie], [adjusted(0), adjusted(tie)], color=RISES)
    axes.plot([tie, reduced], [adjusted(tie), adjusted(reduced)], color=FALLS)
    dot(axes, "perfect fit", (0, adjusted(0)), (9, 1))
    dot(axes, "tie", (tie, before), (2, 6))
    label(axes, "rises", (tie / 2, adjusted(tie / 2)), (5, 4), color=RISES, weight="bold")
    label(axes, "falls", (reduced, adjusted(reduced)), (-1, -4), color=FALLS, weight="bold")
    label(axes, f"reduced model: {show(before, trim=True)}", (0, before), (2, -4), color=REDUCED)
    axes.margins(0.04, 0.15)
    axes.set(xlabel="SSE of the full model", ylabel="its adjusted R²")


def three_zones(axes: Axes, example: Run) -> None:
    set_height(axes, 1.7)
    c = example.comparisons[0]
    test = known(adjr2.thresholds(n=c.n, k=c.k, q=c.q)["f_test"])
    zones = [
        (0, 1, FALLS, 0.2, "falls", ""),
        (1, test, RISES, 0.15, "rises,", "not significant"),
        (test, test + 2, RISES, 0.35, "rises,", "significant"),
    ]
    for start, end, colour, alpha, first, second in zones:
        axes.axvspan(start, end, ymax=0.72, color=colour, alpha=alpha, linewidth=0)
        label(axes, first, ((start + end) / 2, 0.5))
        label(axes, second, ((start + end) / 2, 0.25))
    axes.plot(known(c.f), 0.78, "v", color=INK)
    label(axes, f"this example: F = {show(known(c.f), 2, trim=True)}", (known(c.f), 0.8), (0, 5))
    hide_y_axis(axes)
    axes.set(xlim=(0, test + 2), ylim=(0, 1), xlabel="partial F")
    axes.set_xticks([0, 1, test], ["0", "1", show(test, 2)])
