"""The drawings of the lessons beyond the core."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

import adjr2
from _tooling.common.notation import CRITERIA, choice
from _tooling.common.numbers import show, show_beside
from _tooling.figures.marks import Point, dot, hide_y_axis, label, set_height
from _tooling.figures.models import arguments_of, known
from _tooling.figures.palette import FALLS, FULL, INK, MUTED, PAPER, REDUCED, RISES
from _tooling.page.execute import Run

# In `search_paths`, a label above one model would cover another whose SSE is greater by less.
_SSE_THAT_A_LABEL_COVERS = 10


def t_squared(axes: Axes, example: Run) -> None:
    """The parabola F = t², coloured by what adjusted R² does, with the example's t on it."""
    given = arguments_of(example, "compare_t")

    def f_for(t: float) -> float:
        return known(adjr2.compare_t(n=given["n"], k=given["k"], t=t).f)

    def zone(start: float, end: float, verdict: str, colour: str) -> None:
        t_values = np.linspace(start, end, 21)
        axes.plot(t_values, [f_for(t) for t in t_values], color=colour)
        axes.axvspan(start, end, color=colour, alpha=0.1, linewidth=0)
        # A little inside the middle of its zone, the word is clear of the parabola.
        label(axes, verdict, ((start + end) / 2.2, 4.4), color=colour, weight="bold")

    zone(-2.2, -1, "rises", RISES)
    zone(-1, 1, "falls", FALLS)
    zone(1, 2.2, "rises", RISES)
    axes.axhline(1, color=MUTED, linestyle="--", linewidth=1)

    t = given["t"]
    towards_middle = -6 if t > 0 else 6
    dot(axes, f"t = {show(t, trim=True)}", (t, f_for(t)), (towards_middle, 4))
    axes.set(xlim=(-2.2, 2.2), ylim=(0, 4.9), xlabel="t statistic", ylabel="partial F")


def singly_and_together(axes: Axes, example: Run) -> None:
    """The t² of each predictor in the block's fit `full`, and the F of its comparison `block`."""
    set_height(axes, 2.3)
    full = example.variables["full"]
    heights = {f"t² of {name}": full.t[name] ** 2 for name in full.predictors}
    heights["F of both"] = example.variables["block"].f
    colours = [MUTED for _ in full.predictors] + [FULL]
    axes.bar(list(heights), list(heights.values()), color=colours, width=0.55)
    for place, height in enumerate(heights.values()):
        above_threshold = max(height, 1)
        label(axes, show(height, 2), (place, above_threshold), (0, 3))
    axes.axhline(1, color=INK, linestyle="--", linewidth=1)
    axes.margins(y=0.15)
    axes.set_yticks([0, 1])


def chance_by_rows(axes: Axes, example: Run) -> None:
    """The chance that one column of noise raises adjusted R², and that ten do, as n grows."""
    k = example.calls[0].arguments["k"]

    def curve(q: int, name: str, colour: str, linestyle: str, offset: Point) -> None:
        sizes = np.unique(np.geomspace(k + q + 4, 10_000, 60).round()).astype(int)
        chances = [adjr2.chance_of_rise(n=n, k=k, q=q) for n in sizes]
        axes.plot(sizes, chances, linestyle, color=colour)
        text = f"{name}: {show(100 * chances[-1], 1)}%"
        label(axes, text, (sizes[-1], chances[-1]), offset, color=colour)

    curve(1, "one column", FULL, linestyle="-", offset=(-1, -5))
    curve(10, "ten columns", REDUCED, linestyle="--", offset=(-1, 4))
    axes.set(xscale="log", ylim=(0, 0.6), xlabel="sample size")
    axes.set_title("Chance that noise raises adjusted R²")
    axes.set_xticks([10, 100, 1000, 10_000], ["10", "100", "1,000", "10,000"])
    axes.minorticks_off()
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def criteria_bars(axes: Axes, example: Run) -> None:
    """The example's F against the threshold of each criterion."""
    draw_thresholds(axes, example.comparisons[0])


def draw_thresholds(axes: Axes, comparison: adjr2.Comparison) -> None:
    """Draw a bar as long as each criterion's threshold, and a line across them at the F."""
    f = known(comparison.f)
    by_criterion = adjr2.thresholds(n=comparison.n, k=comparison.k, q=comparison.q)
    thresholds = [known(by_criterion[name]) for name in CRITERIA]
    right = 1.06 * max(*thresholds, f)
    top = -0.55
    bottom = len(CRITERIA) - 0.45
    for row, threshold in enumerate(thresholds):
        colour = RISES if f > threshold else FALLS
        axes.barh(row, threshold, height=0.62, color=colour, alpha=0.3)
        label(axes, show_beside(threshold, f, 2), (0, row), (4, 0))
        label(axes, choice(f, threshold), (right, row), (1, 0), color=colour)
    axes.axvline(f, color=INK)
    label(axes, f"F = {show(f, 2, trim=True)}", (f, top), (0, 2), weight="bold")
    axes.set_yticks(range(len(CRITERIA)), list(CRITERIA.values()))
    axes.set(xlim=(0, right), ylim=(bottom, top), xlabel="the F that each demands")


def search_paths(axes: Axes, example: Run) -> None:
    """The SSE of every model that the block fits, and the paths of the two searches among them."""
    search = arguments_of(example, "forward")
    candidates = len(search["candidates"])

    def path(steps: list[adjr2.Fit], name: str, linestyle: str, colour: str) -> None:
        sizes = [step.k for step in steps]
        axes.plot(sizes, [step.sse for step in steps], linestyle, color=colour, label=name)

    path(list(adjr2.forward(**search)), "forward", "-", FULL)
    path(list(adjr2.backward(**search)), "backward", "--", REDUCED)

    fits = [call.result for call in example.calls if call.function == "fit"]
    for fit in fits:
        name = ", ".join(fit.predictors) if fit.predictors else "none"
        is_below = fit.k == candidates or _is_labelled_below(fit, fits)
        offset = (0, -7) if is_below else (0, 5)
        dot(axes, name, (fit.k, fit.sse), offset)
        axes.texts[-1].set_bbox({"color": PAPER, "pad": 0.5})  # It hides the paths behind it.
    axes.legend(loc="upper right", borderpad=0)
    axes.margins(0.13, 0.2)
    axes.set(xticks=range(candidates + 1), xlabel="predictors", ylabel="RSS")


def _is_labelled_below(fit: adjr2.Fit, fits: list[adjr2.Fit]) -> bool:
    """The best model of each size is, and so is one that has another just above it."""
    rivals = [other for other in fits if other.k == fit.k and other is not fit]
    if not rivals:
        return False
    if all(rival.sse > fit.sse for rival in rivals):
        return True
    return any(0 < rival.sse - fit.sse < _SSE_THAT_A_LABEL_COVERS for rival in rivals)


def best_of_many(axes: Axes, example: Run) -> None:
    """A histogram of the block's `scores`, each the adjusted R² that a search found in noise."""
    set_height(axes, 2.2)
    axes.hist(example.variables["scores"], bins=16, color=FULL, alpha=0.75)
    axes.axvline(0, color=INK, linestyle="--", linewidth=1.2)
    _, top = axes.get_ylim()
    label(axes, "the truth", (0, top), (0, 2))
    hide_y_axis(axes)
    axes.set_xlim(left=-0.06)
    axes.set_xlabel("adjusted R² of the winner, on pure noise")
