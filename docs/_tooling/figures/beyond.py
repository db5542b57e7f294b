"""The drawings of the lessons beyond the core."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

import adjr2
from _tooling.common.notation import CRITERIA, choice
from _tooling.common.numbers import show
from _tooling.figures.marks import dot, hide_y_axis, known, label, set_height
from _tooling.figures.palette import FALLS, FULL, INK, MUTED, PAPER, REDUCED, RISES
from _tooling.page.execute import Run


def t_squared(axes: Axes, example: Run) -> None:
    given = next(arguments for name, arguments, _ in example.calls if name == "compare_t")
    for start, end, colour in ((-2.2, -1, RISES), (-1, 1, FALLS), (1, 2.2, RISES)):
        ratios = np.linspace(start, end, 21)
        f = [known(adjr2.compare_t(n=given["n"], k=given["k"], t=t).f) for t in ratios]
        axes.plot(ratios, f, color=colour)
        axes.axvspan(start, end, color=colour, alpha=0.1, linewidth=0)
        word = "rises" if colour == RISES else "falls"
        label(axes, word, ((start + end) / 2.2, 4.4), color=colour, weight="bold")
    axes.axhline(1, color=MUTED, linestyle="--", linewidth=1)
    point = given["t"], known(adjr2.compare_t(**given).f)
    dot(axes, f"t = {show(given['t'], trim=True)}", point, (-6 if given["t"] > 0 else 6, 4))
    axes.set(xlim=(-2.2, 2.2), ylim=(0, 4.9), xlabel="t statistic", ylabel="partial F")


def singly_and_together(axes: Axes, example: Run) -> None:
    set_height(axes, 2.3)
    fit, block = example.variables["full"], example.variables["block"]
    bars = {f"t² of {name}": fit.t[name] ** 2 for name in fit.predictors} | {"F of both": block.f}
    colours = [MUTED] * len(fit.predictors) + [FULL]
    drawn = axes.bar(list(bars), list(bars.values()), color=colours, width=0.55)
    for bar, height in zip(drawn, bars.values(), strict=True):
        label(axes, show(height, 2), (bar.get_center()[0], max(height, 1)), (0, 3))
    axes.axhline(1, color=INK, linestyle="--", linewidth=1)
    axes.margins(y=0.15)
    axes.set_yticks([0, 1])


def chance_by_rows(axes: Axes, example: Run) -> None:
    k = example.calls[0].arguments["k"]
    curves = (1, "one column", FULL, "-"), (10, "ten columns", REDUCED, "--")
    for q, name, colour, dashes in curves:
        rows = np.unique(np.geomspace(k + q + 4, 10_000, 60).round()).astype(int)
        chances = [adjr2.chance_of_rise(n=n, k=k, q=q) for n in rows]
        axes.plot(rows, chances, dashes, color=colour)
        text = f"{name}: {show(100 * chances[-1], 1)}%"
        label(axes, text, (rows[-1], chances[-1]), (-1, 4 if q > 1 else -5), color=colour)
    axes.set(xscale="log", ylim=(0, 0.6), xlabel="sample size")
    axes.set_title("Chance that noise raises adjusted R²")
    axes.set_xticks([10, 100, 1000, 10_000], ["10", "100", "1,000", "10,000"])
    axes.minorticks_off()
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def fitted_and_held_out(axes: Axes, example: Run) -> None:
    set_height(axes, 2.3)
    errors = example.variables["errors"]
    for column, (name, style, colour) in enumerate(
        [("SSE", "o-", REDUCED), ("PRESS", "s--", FULL)]
    ):
        values = [pair[column] for pair in errors.values()]
        axes.plot(values, style, color=colour)
        label(axes, name, (len(values) - 1, values[-1]), (7, 0), color=colour, weight="bold")
    axes.set_xticks(range(len(errors)), list(errors))
    axes.set(ylim=(0, None), xlabel="each added to those on its left")


def criteria_bars(axes: Axes, example: Run) -> None:
    c = example.comparisons[0]
    bars, f = adjr2.thresholds(n=c.n, k=c.k, q=c.q), known(c.f)
    heights = [known(bars[name]) for name in CRITERIA]
    end = max(*heights, f) * 1.06
    for row, height in enumerate(heights):
        colour = RISES if f > height else FALLS
        axes.barh(row, height, 0.62, color=colour, alpha=0.3)
        label(axes, show(height, 2), (0, row), (4, 0))
        label(axes, choice(f, height), (end, row), (1, 0), color=colour)
    axes.axvline(f, color=INK)
    label(axes, f"F = {show(f, 2, trim=True)}", (f, -0.55), (0, 2), weight="bold")
    axes.set_yticks(range(len(CRITERIA)), list(CRITERIA.values()))
    axes.set(xlim=(0, end), ylim=(len(CRITERIA) - 0.45, -0.55), xlabel="the F that each demands")


def search_paths(axes: Axes, example: Run) -> None:
    job = next(given for name, given, _ in example.calls if name == "forward")
    for search, style, colour in ((adjr2.forward, "-", FULL), (adjr2.backward, "--", REDUCED)):
        sizes, sums = np.transpose([(fit.k, fit.sse) for fit in search(**job)])
        axes.plot(sizes, sums, style, color=colour, label=search.__name__)
    fits = [result for name, _, result in example.calls if name == "fit"]
    for fit in fits:
        # The best model of each size is labelled below, and so is one that another nearly hides.
        worse_by = [other.sse - fit.sse for other in fits if other.k == fit.k and other is not fit]
        below = worse_by and (min(worse_by) > 0 or any(0 < gap < 10 for gap in worse_by))
        offset = (0, -7) if below or fit.k == len(job["candidates"]) else (0, 5)
        dot(axes, ", ".join(fit.predictors) or "none", (fit.k, fit.sse), offset)
        axes.texts[-1].set_bbox({"color": PAPER, "pad": 0.5})
    axes.legend(loc="upper right", borderpad=0)
    axes.margins(0.13, 0.2)
    axes.set(xticks=range(len(job["candidates"]) + 1), xlabel="predictors", ylabel="RSS")


def best_of_many(axes: Axes, example: Run) -> None:
    set_height(axes, 2.2)
    scores = example.variables["scores"]
    axes.hist(scores, bins=16, color=FULL, alpha=0.75)
    axes.axvline(0, color=INK, linestyle="--", linewidth=1.2)
    label(axes, "the truth", (0, axes.get_ylim()[1]), (0, 2))
    hide_y_axis(axes)
    axes.set_xlim(left=-0.06)
    axes.set_xlabel("adjusted R² of the winner, on pure noise")
