"""The calculator's two pictures of one F: under its density, and against each criterion's bar."""

from collections.abc import Mapping
from functools import lru_cache

from _tooling.common.markup import Html, joined, tag
from _tooling.common.notation import CRITERIA, choice
from _tooling.common.numbers import show
from _tooling.common.plot import Plot, ticks
from adjr2 import f_density


def density(f: float, q: int, df: int, critical: float) -> Html:
    end = critical * (1.4 if f < 1.2 * critical else 2.2)
    curve, at = _curve(q, df, end, critical), min(f, end)
    # With one slope added the density has no top, so the picture cuts it off.
    tallest = 1.05 * max(height for x, height in curve if x > end / 60)
    cut_off = sum(height > tallest for _, height in curve)
    plot = Plot(across=(0, end), up=(0, tallest), height=190, left=8, top=40)

    def line(points: list[tuple[float, float]]) -> str:
        return " ".join(f"{plot.x(x)} {plot.y(min(height, tallest))}" for x, height in points)

    tail = [(at, 0), *_curve_from(at, curve, q, df), (end, 0)]
    yours = f"your F, {show(f, 2, f=True)}" + " →" * (f > end)
    marks = {"end": (1, "1"), "start": (critical, f"5% test, {show(critical, 2)}")}
    side = ".start" if plot.x(at) < 60 else ".end" if plot.x(at) > 260 else ""
    picture = plot.svg(
        f"The F density on {q} and {df} df, with 1, the critical value and {yours}",
        plot.axes("", f"F, on {q:,} and {df:,} degrees of freedom", ticks(0, end), []),
        tag("path.tail", d=f"M{line(tail)}"),
        tag("path.curve", d=f"M{line(curve[max(cut_off - 1, 0) :])}"),
        tag("path.yours", d=f"M{plot.x(at)} 16V{plot.bottom}") if f <= end else "",
        tag(f"text.yours{side}", yours, x=plot.x(at), y=11),
        [
            tag("path.bar", d=f"M{plot.x(x)} {plot.top - 4}V{plot.bottom}")
            for x, _ in marks.values()
        ],
        [tag(f"text.{to}", text, x=plot.x(x), y=plot.top - 8) for to, (x, text) in marks.items()],
    )
    caption = (
        "If the slopes under test are really zero, F falls at random under this curve. "
        "The area to the right of your F is the p-value."
    )
    return joined(tag("h2", "Your F, and what noise gives"), picture, tag("p.caption", caption))


@lru_cache(16)
def _curve(q: int, df: int, end: float, critical: float) -> list[tuple[float, float]]:
    """Points crowd near 0, where it is steep, and near 1, where a large block makes it narrow."""
    places = {end * (step / 48) ** 2 for step in range(1, 49)}
    places |= {1 + (critical - 1) * step / 5 for step in range(-12, 13) if critical < 1.4}
    return [(x, f_density(f=x, n=df + q + 1, k=0, q=q)) for x in sorted(places) if 0 < x <= end]


def _curve_from(
    start: float, curve: list[tuple[float, float]], q: int, df: int
) -> list[tuple[float, float]]:
    first = [(start, f_density(f=start, n=df + q + 1, k=0, q=q))] if start > curve[0][0] else []
    return first + [point for point in curve if point[0] > start]


def scale(f: float, bars: Mapping[str, float | None]) -> Html:
    shown = {name: bar for name, bar in bars.items() if bar is not None and bar < 1e9}
    end = 1.1 * max(*shown.values(), min(f, 2 * max(shown.values())))
    rows = [
        tag(
            "div.gauge",
            tag("span", CRITERIA[name]),
            tag(
                "span.track",
                tag("span.fill.plain", style=f"--at: {bar / end:.1%}"),
                tag("span.mark", style=f"--at: {min(f / end, 1):.1%}"),
            ),
            tag(
                "span.reading",
                _short(bar),
                " ",
                tag("b", says, data_value=says),
            ),
        )
        for name, bar in sorted(shown.items(), key=lambda item: item[1])
        for says in [choice(f, bar)]
    ]
    words = "Each bar is the F that a criterion demands before it keeps what you added. "
    words += "The upright line is your F."
    return joined(tag("h2", "On the F scale"), tag("p", words), tag("div.scale", rows))


def _short(bar: float) -> str:
    return "999+" if bar > 999 else show(bar, 2 if bar < 10 else 1 if bar < 100 else 0)
