"""Gives a drawing fresh axes in the site's style, and returns the picture."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from _tooling.figures.palette import PAPER

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Drawing = Callable[["Axes"], None]

_STYLE = Path(__file__).with_name("site.mplstyle")


def svg(drawing: Drawing) -> str:
    return _saved(drawing, format="svg").decode()


def png(drawing: Drawing, dpi: int) -> bytes:
    """A PNG has a background of its own, since it is shown outside the site."""
    return _saved(drawing, format="png", dpi=dpi, facecolor=PAPER)


def _saved(drawing: Drawing, **savefig_options: Any) -> bytes:
    # Imported here, so that a build with every figure cached does not wait for matplotlib.
    from matplotlib import style
    from matplotlib.figure import Figure

    picture = io.BytesIO()
    with style.context(_STYLE):
        figure = Figure()
        drawing(figure.subplots())
        figure.savefig(picture, **savefig_options)
    return picture.getvalue()
