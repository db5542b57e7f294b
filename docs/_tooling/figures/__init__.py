"""Figures, drawn from the values of the example that they stand beside.

A figure is any function of this folder whose first parameters are `axes` and `example`.

Importing matplotlib would double the time that it takes to check a page. So this module does
without it, and a figure's own module is imported only when that figure is not in the cache.
"""

import re
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from _tooling.figures import canvas
from _tooling.figures.embedding import inline
from _tooling.page.execute import failure, run
from _tooling.page.parts import IMAGE
from _tooling.page.store import cached, digest
from _tooling.page.values import nearest

if TYPE_CHECKING:
    from matplotlib.axes import Axes

__all__ = ["MODULE_OF", "draw", "inline", "preview", "require_known"]

_FOLDER = Path(__file__).parent
_DEPENDS_ON = ["figures", "page", "common"]

# At this resolution a figure is 1,200 pixels wide, which is what link previews take.
_PREVIEW_DPI = 325

# Such as "def shares(axes: Axes, example". Unlike a parser, this works on a module with a syntax
# error, which is then reported beside its figures and does not stop the whole site.
_FIGURE_DEFINITION = re.compile(
    r"""
    ^def \s (?P<name>\w+) \(
    \s* axes [^,]* ,
    \s* example
    """,
    re.VERBOSE | re.MULTILINE,
)


def _figures_in(path: Path) -> list[str]:
    """The names of the figures that a module defines, read from its source."""
    return _FIGURE_DEFINITION.findall(path.read_text(encoding="utf-8"))


# Each figure's name, and the module of this folder that holds it.
MODULE_OF = {name: path.stem for path in sorted(_FOLDER.glob("*.py")) for name in _figures_in(path)}


def require_known(text: str) -> None:
    """Refuse Markdown that shows a figure for which there is no function."""
    for image in IMAGE.finditer(text):
        if image["kind"] == "figure" and image["name"] not in MODULE_OF:
            names = nearest(image["name"], MODULE_OF)
            raise ValueError(f"there is no figure {image['name']!r}. The nearest names: {names}")


def draw(name: str, code: str) -> str:
    """The SVG of the figure `name` for the block `code`."""

    def compute() -> str:
        return canvas.svg(lambda axes: _call(name, axes, code))

    return cached(f"figure-{digest(name + code)}", code, compute, folders=_DEPENDS_ON)


def preview() -> bytes:
    """The picture beside a shared link: the home page's figure, as a PNG."""

    def compute() -> str:
        png = canvas.png(lambda axes: _call("two_verdicts", axes, code=""), dpi=_PREVIEW_DPI)
        return png.hex()  # The cache holds JSON.

    return bytes.fromhex(cached("preview", "", compute, folders=_DEPENDS_ON))


def _call(name: str, axes: "Axes", code: str) -> None:
    """Call a figure's function. If it fails, tell its author on which line."""
    module = MODULE_OF[name]
    try:
        function = getattr(import_module(f"_tooling.figures.{module}"), name)
        function(axes, run(code))
    except Exception as error:
        fault = failure(error, str(_FOLDER / f"{module}.py"))
        where = f"figure {name!r} fails on the block beside it, at {module}.py:{fault.line}"
        raise ValueError(f"{where}: {fault.message}") from error
