"""Two pictures: every predictor on the F scale, and one predictor's added-variable plot."""

from math import ceil, log10

import numpy as np

import adjr2
from _tooling.apps.your_data.answer import f_test
from _tooling.apps.your_data.controls import labelled_select
from _tooling.apps.your_data.model import Array, Model
from _tooling.apps.your_data.reading.grid import shortened
from _tooling.common.markup import Html, joined, tag
from _tooling.common.numbers import show, show_figures
from _tooling.common.plot import Plot, ticks

_ROW = 24


def f_scale(model: Model) -> Html:
    found = {c: model.comparisons.get(c.name) for c in model.candidates}
    tests = {column: (c.f, c) for column, c in found.items() if c and c.f is not None}
    if not tests:
        return Html()
    bars = {x: adjr2.thresholds(n=c.n, k=c.k, q=c.q)["f_test"] or 1 for x, (_, c) in tests.items()}
    end = min(log10(max(30, *bars.values(), *(f for f, _ in tests.values()))) + 0.1, 4)
    plot = Plot(across=(-1.3, end), up=(0, 1), height=_ROW * len(tests) + 60, left=96, right=276)

    def x(f: float) -> float:
        return plot.x(min(max(log10(f or 1e-9), plot.across[0]), end))

    rows = []
    for place, (column, (f, c)) in enumerate(tests.items()):
        y = plot.top + _ROW * place + _ROW / 2
        rows.append(
            tag(
                "g.predictor" + ".unticked" * (column in model.unticked),
                tag("text.end", shortened(column.name, 13), x=plot.left - 8, y=y + 4),
                tag("path.bar", d=f"M{x(bars[column])} {y - _ROW / 2}v{_ROW}"),
                tag("path.stem", d=f"M{x(1)} {y}H{x(f)}"),
                tag("circle", cx=x(f), cy=y, r=4.5),
                tag(
                    "text.end",
                    show(f, 2, f=True) if f < 1000 else show_figures(f, 3),
                    x=320,
                    y=y + 4,
                ),
                data_value=c.verdict,
            )
        )
    first, same = next(iter(bars.values())), len({show(bar, 2) for bar in bars.values()}) == 1
    powers = range(-1, ceil(end + 1e-9))
    picture = plot.svg(
        "Each predictor’s partial F on a logarithmic scale, with 1 and its critical value marked",
        plot.axes("", "partial F, on a log scale", [], []),
        [tag("text", f"{10.0**at:g}", x=plot.x(at), y=plot.bottom + 15) for at in powers],
        tag("path.one", d=f"M{x(1)} {plot.top - 4}V{plot.bottom}"),
        tag("text.end", "threshold, 1", x=x(1) + 3, y=plot.top - 9),
        tag(
            "text.start",
            "critical value" + f", {show(first, 2)}" * same,
            x=min(x(first) - 3, 200),
            y=plot.top - 9,
        ),
        rows,
    )
    caption = (
        "To the right of the solid line, a predictor raises adjusted R². To the right of the "
        "dashed one, it is also significant at the 5% level."
        + " That value depends on its degrees of freedom, so the line has steps." * (not same)
        + " A hollow point is one that is not ticked." * bool(model.unticked)
    )
    return joined(picture, tag("p.caption", caption))


def added_variable(model: Model, chosen: str) -> Html:
    drawable = {str(c.index): c for c in model.candidates if c.name in model.comparisons}
    column = drawable.get(chosen, next(iter(drawable.values())))
    options = {index: c.name for index, c in drawable.items()}
    choice = labelled_select("Predictor to plot", "plot", options, str(column.index))
    c, name, response = model.comparisons[column.name], column.name, model.response.name
    if not c.q or not c.sse_reduced or (column.role == "factor" and not c.partial_r2):
        why = f"Beside the other predictors, {name} explains nothing, so there is nothing to draw."
        return joined(choice, tag("p", why))
    across, up, slope = model.leftovers(column)
    plot = Plot(across=_span(across), up=_span(up), height=270, left=44)
    # However many rows there are, a few thousand places on the page can hold a point.
    grain = 2 if len(up) > 2000 else 0.1
    places = [
        np.round(np.interp(across, plot.across, (plot.left, plot.right)) / grain),
        np.round(np.interp(up, plot.up, (plot.bottom, plot.top)) / grain),
    ]
    points = np.unique(places[0] + 1j * places[1]) * grain
    size = 7 if len(up) <= 60 else 4 if len(up) <= 2000 else 2
    ends = np.clip([across.min(), across.max()], *sorted(np.divide(plot.up, slope or 1e-200)))
    kind = "leftover" if column.role == "number" else "change in fit from"
    picture = plot.svg(
        f"The added-variable plot of {name}",
        plot.axes(
            f"leftover {shortened(response, 30)}",
            f"{kind} {shortened(name, 24)}",
            ticks(*plot.across, most=5),
            ticks(*plot.up),
        ),
        tag("path.bar", d=f"M{plot.left} {plot.y(0)}H{plot.right}"),
        tag(
            "path.points",
            d="".join(f"M{at.real:.1f} {at.imag:.1f}h0" for at in points.tolist()),
            stroke_width=size,
        ),
        tag("path.yours", d="M" + " ".join(f"{plot.x(z)} {plot.y(slope * z)}" for z in ends)),
    )
    if column.role == "number":
        meaning = (
            f"Each axis shows what the other predictors leave unexplained, of {response} and of "
            f"{name}. The line’s slope, {show_figures(slope, 4)}, is the coefficient of {name} in "
            "the model."
        )
    else:
        meaning = (
            f"Up the side is what the other predictors leave of {response}. A factor has several "
            f"columns, so along the bottom is how far adding {name} moves each fitted value."
        )
    share = show(100 * (c.partial_r2 or 0), 1)
    test = f_test(c.f, c.q, c.df_full, c.p_value)
    result = f" Going from the dashed line to the solid one removes {share}% of the SSE: {test}."
    return joined(choice, picture, tag("p.caption", meaning + result))


def _span(values: Array) -> tuple[float, float]:
    low, high = float(values.min()), float(values.max())
    margin = (high - low) / 20 or 1
    return low - margin, high + margin
