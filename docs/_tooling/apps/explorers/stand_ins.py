"""The still pictures that stand in for explorers, in print and without scripts.

An explorer with sliders can do without one. It is then shown as it starts, with no controls.
"""

import numpy as np
from matplotlib.axes import Axes

import adjr2
from _tooling.apps.explorers import added, noise, points, roles, rule, samples, scale, shuffle
from _tooling.common.numbers import show
from _tooling.figures.added import draw_with_wedge
from _tooling.figures.beyond import draw_thresholds
from _tooling.figures.marks import dot, hide_y_axis, label, panels, segment, set_height
from _tooling.figures.models import known
from _tooling.figures.palette import FALLS, FULL, INK, MUTED, REDUCED, RISES
from _tooling.figures.scatter import draw_line, draw_squares


def tie_to_perfect(axes: Axes) -> None:
    """The full model's adjusted R², against every SSE that it could have."""
    start = rule.compare(rule.START_ROWS, rule.START_SSE)
    to_beat = known(start.adj_r2_reduced)
    break_even = known(start.sse_break_even)

    def point_at(sse_full: float) -> tuple[float, float]:
        return sse_full, known(rule.compare(rule.START_ROWS, sse_full).adj_r2_full)

    perfect_fit = point_at(0)
    tie = point_at(break_even)
    nothing_removed = point_at(rule.SSE_REDUCED)
    axes.axhline(to_beat, color=REDUCED, linestyle="--", linewidth=1.3)
    segment(axes, perfect_fit, tie, color=RISES)
    segment(axes, tie, nothing_removed, color=FALLS)
    dot(axes, "perfect fit", perfect_fit, (9, 1))
    dot(axes, "tie", tie, (2, 6))
    label(axes, "rises", point_at(break_even / 2), (5, 4), color=RISES, weight="bold")
    label(axes, "falls", nothing_removed, (-1, -4), color=FALLS, weight="bold")
    label(axes, f"reduced model: {show(to_beat, trim=True)}", (0, to_beat), (2, -4), color=REDUCED)
    axes.margins(0.04, 0.15)
    axes.set(xlabel="SSE of the full model", ylabel="its adjusted R²")


def noise_path(axes: Axes) -> None:
    """The two charts, once every column of the first set of noise has been added."""
    steps = noise.steps(draw=1)
    above, below = panels(axes, 3.5, rows=2, sharex=True)

    r2 = [step.r2 for step in steps]
    adjusted = [step.adj_r2 for step in steps if step.adj_r2 is not None]
    _draw_two_paths(above, solid=r2, dashed=adjusted)
    above.legend(["R²", "adjusted R²"], borderpad=0)

    training_errors = [step.training_error for step in steps]
    test_errors = [step.test_error for step in steps]
    _draw_two_paths(below, solid=training_errors, dashed=test_errors)
    below.legend(["our flats", "new flats"], borderpad=0)
    below.set(title="Average squared distance from the model", xlabel="noise columns")
    below.set_ylim(noise.ERROR_TRACK.low, noise.ERROR_TRACK.high)


def _draw_two_paths(axes: Axes, solid: list[float], dashed: list[float]) -> None:
    axes.plot(solid, "o-", color=REDUCED, markersize=3.5)
    axes.plot(dashed, "s--", color=FULL, markersize=3.5)


def thresholds_at_start(axes: Axes) -> None:
    """Every criterion's threshold, where the sliders start."""
    f = scale.START_TENTHS_OF_F / 10
    draw_thresholds(axes, adjr2.compare_f(n=scale.START_ROWS, k=scale.K, f=f))


def squares_with_another(axes: Axes) -> None:
    """The reduced model's line, and the squares of the full model's residuals."""
    set_height(axes, 2.8)
    models = points.MODELS
    draw_squares(axes, models, models.residuals(models.full), FULL)
    draw_line(axes, models.fit(models.reduced), models.x, beyond=3, linewidth=1.2)
    comparison = models.compare()
    before = show(comparison.sse_reduced, trim=True)
    after = show(comparison.sse_full, trim=True)
    axes.set_title(f"With {models.added[0]}, SSE goes from {before} to {after}")


def added_variable_wedge(axes: Axes) -> None:
    """The added-variable plot before any point is dragged, with its t and F."""
    models = added.MODELS
    draw_with_wedge(axes, models)
    t = models.fit(models.full).t[models.added[0]]
    axes.set_title(f"t = {show(t, 3)}, F = {show(models.compare().f, trim=True)}")


def shuffled_f(axes: Axes) -> None:
    """The histogram after every shuffle, under the F density."""
    f_values = np.array(shuffle.deals()["f"], dtype=float)
    greatest = shuffle.GREATEST_F
    edges = np.arange(0, greatest + shuffle.BIN, shuffle.BIN).tolist()
    heights, _ = np.histogram(f_values.clip(max=greatest), edges, density=True)
    left_edges = edges[:-1]
    colours = [FALLS if edge < 1 else RISES for edge in left_edges]
    axes.bar(left_edges, heights, width=0.92 * shuffle.BIN, align="edge", color=colours, alpha=0.6)

    curve = shuffle.density_curve()
    axes.plot(list(curve), list(curve.values()), color=INK, linewidth=1.4)
    for threshold in (1, shuffle.CRITICAL_VALUE):
        axes.axvline(threshold, color=MUTED, linestyle="--", linewidth=1)
        share_above = float(np.mean(f_values > threshold))
        text = f"{show(100 * share_above, 1)}% are\nabove {show(threshold, 2, trim=True)}"
        label(axes, text, (threshold, 1.2), (4, 0))
    label(axes, "F distribution", (1.25, 0.2), (1, 2))

    hide_y_axis(axes)
    axes.set(xlim=shuffle.PLOT.across, ylim=shuffle.PLOT.up)
    axes.set_xlabel(f"partial F in {len(f_values):,} shuffles")
    whole_numbers = [str(f) for f in range(greatest)]
    axes.set_xticks(range(greatest + 1), [*whole_numbers, f"{greatest}+"])


def three_towns(axes: Axes) -> None:
    """The walk's coefficient and adjusted R², without and with a third variable in each role."""
    coefficient, score = panels(axes, 2.4, columns=2, sharey=True)

    def without_and_with(panel: Axes, row: int, reduced: float, full: float) -> None:
        panel.barh(row - 0.18, reduced, height=0.36, color=REDUCED)
        panel.barh(row + 0.18, full, height=0.36, color=FULL)

    for row, role in enumerate(roles.ROLES):
        comparison, walk_reduced, walk_full = roles.estimates(role, roles.START_STRENGTH)
        without_and_with(coefficient, row, walk_reduced, walk_full)
        without_and_with(
            score, row, known(comparison.adj_r2_reduced), known(comparison.adj_r2_full)
        )
    score.figure.legend(["without it", "with it"], loc="outside upper center", ncols=2)
    coefficient.axvline(roles.TRUE_EFFECT, color=INK, linestyle="--", linewidth=1.2)
    label(coefficient, "the truth", (roles.TRUE_EFFECT, -0.6), (0, 2))
    names = [role.name.replace(" ", "\n") for role in roles.ROLES]
    coefficient.set_yticks(range(len(names)), names)
    coefficient.set(xlim=(0, roles.EFFECT_TRACK.high), ylim=(len(names) - 0.4, -0.6))
    coefficient.set_xlabel("walk’s coefficient")
    score.set(xlim=(0, 1), xlabel="adjusted R²")


def two_piles(axes: Axes) -> None:
    """Both histograms, once every sample has been drawn from the first population."""
    truth = samples.START_POPULATION_R2
    r2, adj_r2 = samples.scores(samples.START_ROWS, truth)
    above, below = panels(axes, 2.9, rows=2, sharex=True, sharey=True)
    edges = np.linspace(samples.TRACK.low, samples.TRACK.high, samples.BINS + 1).tolist()
    for panel, name, values, colour in (
        (above, "R²", r2, REDUCED),
        (below, "adjusted R²", adj_r2, FULL),
    ):
        panel.hist(values, edges, histtype="stepfilled", color=colour, alpha=0.7)
        panel.axvline(truth, color=INK, linewidth=1.4)
        panel.set_title(f"{name} averages {show(values.mean(), 2)}", color=colour)
        hide_y_axis(panel)
    below.set_xlabel(f"n = {samples.START_ROWS}, and the population’s R² is {truth}")


DRAWINGS = {
    "rule": tie_to_perfect,
    "noise": noise_path,
    "scale": thresholds_at_start,
    "roles": three_towns,
    "samples": two_piles,
    "points": squares_with_another,
    "added": added_variable_wedge,
    "shuffle": shuffled_f,
}
