"""Figures, drawn from the values of the example that they stand beside."""

import hashlib
import io
import re
from html import escape

from _tooling.execute import run
from _tooling.figures.palette import VARIABLES
from _tooling.store import TOOLING, cached


def draw(name: str, code: str) -> str:
    """The SVG of the drawing `name` for the block `code`."""
    uses = "*.py browser/*.py figures/*.py figures/*.mplstyle"
    return cached(f"figure-{_digest(name + code)}", code, lambda: _draw(name, code), tooling=uses)


def inline(svg: str, alt: str) -> str:
    """Fit an SVG for a page: described, in the theme's colours and font, with ids of its own."""
    size = re.search(r'viewBox="[^"]+"', svg)
    assert size
    body = svg[svg.index(">", size.end()) + 1 :]
    body = re.sub(r"<(metadata|style).*?</\1>|(?<=<g) id=\"[^\"]*\"", "", body, flags=re.DOTALL)
    body = re.sub(r"font-family: [^;\"]*;?", "", body)
    body = re.sub(r'(id="|href="#|url\(#)', rf"\1f{_digest(alt)}", body)
    body = re.sub(r"(\.\d\d)\d+(?=[^<>]*>)", r"\1", body)
    for colour, variable in VARIABLES.items():
        body = body.replace(colour, f"var(--{variable})")
    start = f'<svg {size[0]} role="img" aria-label="{escape(alt)}">'
    return f'<div class="drawing" data-search-exclude>{start}{" ".join(body.split())}</div>'


def _draw(name: str, code: str) -> str:
    # Imported here, so that a build with every figure cached does not wait for matplotlib.
    from matplotlib import style
    from matplotlib.figure import Figure

    from _tooling.figures import beyond, core

    drawings = {drawing.__name__: drawing for drawing in core.DRAWINGS + beyond.DRAWINGS}
    if name not in drawings:
        raise ValueError(f"there is no figure {name!r}; there are: {', '.join(drawings)}")
    with style.context(TOOLING / "figures/site.mplstyle"):
        figure, svg = Figure(), io.StringIO()
        try:
            drawings[name](figure.subplots(), run(code))
        except (LookupError, StopIteration) as error:
            raise ValueError(f"the block beside figure {name!r} lacks what it draws") from error
        figure.savefig(svg, format="svg")
    return svg.getvalue()


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]
