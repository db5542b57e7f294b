"""The diagrams of the core lessons."""

from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

import adjr2
from _tooling.common.numbers import show
from _tooling.figures.marks import dot, hide_y_axis, known, label, panels, set_height
from _tooling.figures.models import Models, models_of
from _tooling.figures.palette import FALLS, FULL, INK, MUTED, REDUCED, RISES
from _tooling.page.execute import Run


def noise_path(axes: Axes, example: Run) -> None:
    r2, adjusted, old, new = np.array(example.variables["steps"], dtype=float).T
    scores, misses = panels(axes, 3.5, rows=2, sharex=True)
    for panel, solid, dashed, names in (
        (scores, r2, adjusted, ["R²", "adjusted R²"]),
        (misses, old, new, ["our flats", "new flats"]),
    ):
        panel.plot(solid, "o-", color=REDUCED, markersize=3.5)
        panel.plot(dashed, "s--", color=FULL, markersize=3.5)
        panel.legend(names, borderpad=0)
    misses.set(title="Average squared miss, per flat", xlabel="noise columns", ylim=(0, 40))


def _shares_of(m: Models) -> list[float]:
    """What the added column removes, and then each column of noise until no error is left."""
    reduced = m.fit()
    drawn = np.random.default_rng(7).standard_normal((reduced.df - 2, reduced.n))
    noise = {f"noise{j}": column for j, column in enumerate(drawn)}
    padded, names = Models(m.data | noise, m.response, m.reduced, []), [*m.added, *noise]
    sums = [padded.fit(*names[:count]).sse for count in range(reduced.df)]
    return [before - after for before, after in pairwise([*sums, 0])]


def shares(axes: Axes, example: Run) -> None:
    every = models_of(example)
    for panel, m in zip(panels(axes, 3.2, rows=len(every), sharey=True), every, strict=True):
        (first, *others), c = _shares_of(m), m.compare()
        panel.bar(0, first, color=FULL, width=0.8)
        panel.bar(range(1, c.df_reduced), others, 0.8, color=(REDUCED, 0.35), edgecolor=REDUCED)
        panel.hlines(
            known(c.mse_full), 0.6, c.df_full + 0.6, color=INK, linestyle="--", linewidth=1.2
        )
        label(panel, show(first, 2, trim=True), (0, first), (0, 2), color=FULL, weight="bold")
        average = show(c.mse_full, 2, trim=True)
        label(panel, f"average\n{average}", (c.df_full + 0.6, known(c.mse_full)), (3, 0))
        hide_y_axis(panel)
        names = [m.added[0], f"the other {c.df_full} shares"]
        panel.set_xticks([0, c.df_reduced / 2], names)
        panel.tick_params(length=0)
        panel.margins(0.02, 0.1)


def right_triangle(axes: Axes, example: Run) -> None:
    """To scale, with each side's squared length beside it."""
    c = example.comparisons[0]
    whole, left = known(c.sse_reduced), known(c.sse_full)
    along, up = np.sqrt([whole - left, left])
    axes.hlines(0, -1.5, along + 3.2, color=MUTED, linewidth=1)
    axes.add_patch(Polygon([(0, 0), (along, 0), (along, up)], color=REDUCED, alpha=0.08))
    axes.plot([along - 0.4, along - 0.4, along], [0, 0.4, 0.4], color=MUTED, linewidth=1)
    sides = [
        ((0, 0), (along, up), REDUCED, "reduced model’s\nresiduals, e", whole, (-8, 4)),
        ((along, 0), (along, up), FULL, "full model’s\nresiduals", left, (7, 0)),
        ((0, 0), (along, 0), INK, "removed", whole - left, (0, -5)),
    ]
    for start, end, colour, name, square, offset in sides:
        axes.plot(*np.transpose([start, end]), color=colour, linewidth=2.4)
        text = f"{name}\nlength² = {show(square, 2, trim=True)}"
        label(axes, text, tuple(np.mean([start, end], axis=0)), offset, color=colour)
    turn = np.linspace(0, np.arctan2(up, along), 12)
    axes.plot(np.cos(turn), np.sin(turn), color=INK, linewidth=1)
    label(axes, "θ", (np.cos(turn[6]), np.sin(turn[6])), (3, 1))
    label(axes, "the line of z", (along + 0.5, 0), (2, 4), color=MUTED)
    axes.set(aspect=1, xlim=(-3, along + 4.5), ylim=(-1.4, up + 0.1))
    axes.set_axis_off()


def two_directions(axes: Axes, example: Run) -> None:
    """An arrow of length 1, split along three pairs of lines."""
    slant = np.radians(60)
    tip = np.array([np.cos(slant), np.sin(slant)])
    for panel, degrees in zip(panels(axes, 1.55, 3), (35, -12, 112), strict=True):
        parts = []
        for turn, style in zip(np.radians([degrees, degrees + 90]), ("-", "--"), strict=True):
            along = np.array([np.cos(turn), np.sin(turn)])
            foot = (tip @ along) * along
            panel.axline((0, 0), tuple(along), color=MUTED, linewidth=1, linestyle=style)
            panel.plot(*np.transpose([(0, 0), foot]), color=FULL, linewidth=3, linestyle=style)
            panel.plot(*np.transpose([foot, tip]), color=MUTED, linewidth=0.8, linestyle=":")
            parts.append(f"{foot @ foot:.0%}")
        arrow = {"arrowstyle": "-|>", "color": REDUCED, "linewidth": 2, "shrinkA": 0, "shrinkB": 0}
        panel.annotate("", tuple(tip), (0, 0), arrowprops=arrow)
        label(panel, "e", tuple(tip), (2, 1), color=REDUCED, weight="bold")
        panel.set(aspect=1, xlim=(-0.35, 0.95), ylim=(-0.2, 1.1))
        panel.set_title(" + ".join(parts), loc="center", color=FULL)
        panel.set_axis_off()


def shuffled_f(axes: Axes, example: Run) -> None:
    """The shuffle explorer as it ends, from its own settings."""
    settings = example.variables["settings"]
    plot, width = settings["plot"], settings["bin"]
    f, end = np.array(settings["deals"]()["f"], dtype=float), plot.across[1]
    edges = np.arange(0, end + width, width).tolist()
    heights, _ = np.histogram(f.clip(max=end), edges, density=True)
    colours = [FALLS if edge < 1 else RISES for edge in edges[:-1]]
    axes.bar(edges[:-1], heights, 0.92 * width, align="edge", color=colours, alpha=0.6)
    axes.plot(*np.transpose(settings["curve"]), color=INK, linewidth=1.4)
    for bar in (1, settings["critical"]):
        axes.axvline(bar, color=MUTED, linestyle="--", linewidth=1)
        share = show(100 * float(np.mean(f > bar)), 1)
        label(axes, f"{share}% are\nabove {show(bar, 2, trim=True)}", (bar, 1.2), (4, 0))
    label(axes, "F density", (1.25, 0.2), (1, 2))
    hide_y_axis(axes)
    axes.set(xlim=plot.across, ylim=plot.up, xlabel=f"partial F in {len(f):,} shuffles")
    axes.set_xticks(range(end + 1), [*map(str, range(end)), f"{end}+"])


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
