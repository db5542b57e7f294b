"""Diagrams of what causes what, among the walk, the rent and a third variable."""

from typing import NamedTuple

from matplotlib.axes import Axes

from _tooling.figures.marks import label, panels
from _tooling.figures.palette import FULL, INK
from _tooling.page.execute import Run


class _Arrow(NamedTuple):
    cause: str
    effect: str


class _Diagram(NamedTuple):
    title: str
    third: str  # The name that the third variable is shown by.
    arrows: list[_Arrow]  # Beside the one from the walk to the rent.


_PLACE_OF = {"walk": (0, 0), "rent": (1, 0), "third": (0.5, 1)}
_DIAGRAMS = [
    _Diagram("Common cause", "shops", [_Arrow("third", "walk"), _Arrow("third", "rent")]),
    _Diagram("Mediator", "shops", [_Arrow("walk", "third"), _Arrow("third", "rent")]),
    _Diagram("Consequence", "deposit", [_Arrow("rent", "third")]),
]


def three_roles(axes: Axes, example: Run) -> None:
    """The three roles side by side. No data can tell them apart, so the example is not used."""
    for panel, diagram in zip(panels(axes, 1.5, columns=3), _DIAGRAMS, strict=True):
        label(panel, "walk", _PLACE_OF["walk"])
        label(panel, "rent", _PLACE_OF["rent"])
        label(panel, diagram.third, _PLACE_OF["third"], color=FULL)
        _draw_arrow(panel, _Arrow("walk", "rent"), INK, gap=13)
        for arrow in diagram.arrows:
            _draw_arrow(panel, arrow, FULL, gap=9)
        panel.set(xlim=(-0.3, 1.3), ylim=(-0.15, 1.2))
        panel.set_title(diagram.title, loc="center", weight="bold", size=9)
        panel.set_axis_off()


def _draw_arrow(axes: Axes, arrow: _Arrow, colour: str, gap: float) -> None:
    """It stops `gap` points short of each end, to leave room for the names."""
    style = {"arrowstyle": "-|>", "color": colour, "shrinkA": gap, "shrinkB": gap}
    axes.annotate("", _PLACE_OF[arrow.effect], _PLACE_OF[arrow.cause], arrowprops=style)
