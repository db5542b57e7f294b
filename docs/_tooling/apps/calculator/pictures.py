"""Lays out the calculator's two pictures of one F, which `templates/pictures.html` draws.

One marks F under its density. The other holds it against each criterion's threshold.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from _tooling.common.notation import CRITERIA, choice
from _tooling.common.numbers import show, show_beside
from _tooling.common.plot import Plot, ticks
from adjr2 import f_density

_CURVE_POINTS = 48
# With a critical value below this, the density is a narrow peak at 1 and needs more points there.
_NARROW_PEAK_BELOW = 1.4
# With one slope added the density is infinite at 0, so this first share of the axis may be cut off.
_SHARE_CUT_OFF = 1 / 60
# Nearer than this to a side of the SVG, which is 320 wide, a centred label would not fit.
_LABEL_MARGIN = 60
_WIDTH = 320
# A threshold this high is out of any F's reach, and would squash the other gauges to nothing.
_HIGHEST_THRESHOLD = 1e9


@dataclass(frozen=True)
class Point:
    """A point of the density."""

    f: float
    height: float


@dataclass(frozen=True)
class Mark:
    """An upright line with a label, `x` from the left of the SVG.

    `anchor` says which end of the label is at the line: "start", "end" or, for its middle, "".
    """

    x: float
    label: str
    anchor: str


@dataclass(frozen=True)
class Density:
    """The F density, with the reader's F. `curve` and `tail` are the points of SVG paths."""

    q: int
    df: int
    plot: Plot
    ticks: list[float]
    curve: str
    tail: str
    yours: Mark
    is_off_the_scale: bool
    thresholds: list[Mark]


@dataclass(frozen=True)
class Gauge:
    """One criterion. Its threshold and the reader's F are placed by a percentage of the track."""

    criterion: str
    threshold: str
    choice: str
    threshold_at: str
    f_at: str


def density(f: float, q: int, df: int, critical: float) -> Density:
    """The density on `q` and `df` degrees of freedom, with the area beyond `f` shaded."""
    # The axis has only two lengths, so that the curve seldom moves while the reader types. The
    # longer is taken once F comes near the end of the shorter.
    end = 1.4 * critical if f < 1.2 * critical else 2.2 * critical
    curve = _curve(q, df, end, critical)
    tallest = 1.05 * max(point.height for point in curve if point.f > end * _SHARE_CUT_OFF)
    plot = Plot(across=(0, end), up=(0, tallest), height=190, left=8, top=40)

    # Of the points above the picture only the last is kept, so that the curve starts at its top.
    too_tall = [point for point in curve if point.height > tallest]
    first_drawn = max(len(too_tall) - 1, 0)

    shown_f = min(f, end)
    tail = [Point(shown_f, 0)]
    if shown_f > curve[0].f:
        tail.append(_point(shown_f, q, df))
    tail += [point for point in curve if point.f > shown_f]
    tail.append(Point(end, 0))

    return Density(
        q=q,
        df=df,
        plot=plot,
        ticks=ticks(0, end),
        curve=_path(plot, curve[first_drawn:]),
        tail=_path(plot, tail),
        yours=_your_mark(plot, f, end),
        is_off_the_scale=f > end,
        thresholds=[
            Mark(plot.x(1), "1", anchor="end"),
            Mark(plot.x(critical), f"5% test, {show(critical, 2)}", anchor="start"),
        ],
    )


@lru_cache(16)
def _curve(q: int, df: int, end: float, critical: float) -> list[Point]:
    """The density as far as `end`. Its points crowd near 0, where it may be steep."""
    places = {end * (step / _CURVE_POINTS) ** 2 for step in range(1, _CURVE_POINTS + 1)}
    if critical < _NARROW_PEAK_BELOW:
        # Five steps reach from 1 to the critical value, and twelve to the foot of the peak.
        places |= {1 + (critical - 1) * step / 5 for step in range(-12, 13)}
    return [_point(f, q, df) for f in sorted(places) if 0 < f <= end]


def _point(f: float, q: int, df: int) -> Point:
    return Point(f, f_density(f=f, n=df + q + 1, k=0, q=q))


def _path(plot: Plot, points: list[Point]) -> str:
    """The points' places in the SVG. Any that is too tall is put at the top."""
    _, tallest = plot.up
    return " ".join(f"{plot.x(point.f)} {plot.y(min(point.height, tallest))}" for point in points)


def _your_mark(plot: Plot, f: float, end: float) -> Mark:
    x = plot.x(min(f, end))
    label = f"your F, {show(f, 2, f=True)}"
    if f > end:
        label += " →"
    if x < _LABEL_MARGIN:
        return Mark(x, label, anchor="start")
    if x > _WIDTH - _LABEL_MARGIN:
        return Mark(x, label, anchor="end")
    return Mark(x, label, anchor="")


def gauges(f: float, thresholds: Mapping[str, float]) -> list[Gauge]:
    """A gauge for each criterion, from the lowest threshold to the highest."""
    shown = [name for name in thresholds if thresholds[name] < _HIGHEST_THRESHOLD]
    shown.sort(key=lambda name: thresholds[name])
    highest = thresholds[shown[-1]]
    # The track grows to hold F, but only as far as twice the highest threshold.
    end = 1.1 * max(highest, min(f, 2 * highest))
    return [
        Gauge(
            criterion=CRITERIA[name],
            threshold=_in_three_digits(thresholds[name], f),
            choice=choice(f, thresholds[name]),
            threshold_at=f"{thresholds[name] / end:.1%}",
            f_at=f"{min(f / end, 1):.1%}",
        )
        for name in shown
    ]


def _in_three_digits(threshold: float, f: float) -> str:
    """It gets more if they would hide which side of F it is on."""
    if threshold < 10:
        return show_beside(threshold, f, 2)
    if threshold < 100:
        return show_beside(threshold, f, 1)
    if threshold <= 999:
        return show_beside(threshold, f, 0)
    return "999+"
