"""Figures, drawn from the values of the example that they stand beside.

A figure is any function of this folder whose first parameters are `axes` and `example`.
"""

import io
import re
from html import escape
from importlib import import_module
from typing import Any

from _tooling.figures.palette import PAPER, VARIABLES
from _tooling.page.execute import failure, run
from _tooling.page.parts import IMAGE
from _tooling.page.store import TOOLING, cached, digest

_USES = ["apps/explorers", "figures", "page", "common"]

# Read from the source, because importing matplotlib would double the time to check a page.
MODULE_OF = {
    name: path.stem
    for path in sorted(TOOLING.glob("figures/*.py"))
    for name in re.findall(r"(?m)^def (\w+)\(\s*axes[^,]*,\s*example", path.read_text("utf-8"))
}


def require_known(text: str) -> None:
    for image in IMAGE.finditer(text):
        if image["kind"] == "figure" and image["name"] not in MODULE_OF:
            raise ValueError(f"there is no figure {image['name']!r}; try: {', '.join(MODULE_OF)}")


def draw(name: str, code: str) -> str:
    """The SVG of the figure `name` for the block `code`."""
    key = f"figure-{digest(name + code)}"
    return cached(key, code, lambda: _draw(name, code, format="svg").decode(), folders=_USES)


def preview() -> bytes:
    """The picture beside a shared link: the home page's, at the size that such previews take."""

    def compute() -> str:
        return _draw("two_verdicts", "", format="png", dpi=325, facecolor=PAPER).hex()

    return bytes.fromhex(cached("preview", "", compute, folders=_USES))


def inline(svg: str, alt: str) -> str:
    """Fit an SVG for a page: described, in the theme's colours and font, with ids of its own."""
    size = re.search(r'viewBox="[^"]+"', svg)
    assert size
    body = svg[svg.index(">", size.end()) + 1 :]
    body = re.sub(r"<(metadata|style).*?</\1>|(?<=<g) id=\"[^\"]*\"", "", body, flags=re.DOTALL)
    body = re.sub(r"font-family: [^;\"]*;?", "", body)
    body = re.sub(r'(id="|href="#|url\(#)', rf"\1f{digest(alt)[:6]}", body)
    body = re.sub(r"(\.\d\d)\d+(?=[^<>]*>)", r"\1", body)
    for colour, variable in VARIABLES.items():
        body = body.replace(colour, f"var(--{variable})")
    start = f'<svg {size[0]} role="img" aria-label="{escape(alt)}">'
    return f'<div class="drawing" data-search-exclude>{start}{" ".join(body.split())}</div>'


def _draw(name: str, code: str, **saving: Any) -> bytes:
    # Imported here, so that a build with every figure cached does not wait for matplotlib.
    from matplotlib import style
    from matplotlib.figure import Figure

    module = MODULE_OF[name]
    with style.context(TOOLING / "figures/site.mplstyle"):
        figure, picture = Figure(), io.BytesIO()
        try:
            getattr(import_module(f"_tooling.figures.{module}"), name)(figure.subplots(), run(code))
        except Exception as error:
            fault = failure(error, str(TOOLING / f"figures/{module}.py"))
            where = f"figure {name!r} fails on the block beside it, at {module}.py:{fault.line}"
            raise ValueError(f"{where}: {fault.message}") from error
        figure.savefig(picture, **saving)
    return picture.getvalue()
