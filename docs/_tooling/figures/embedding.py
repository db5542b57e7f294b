"""Turns an SVG file that matplotlib wrote into a part of a page."""

import re

from markupsafe import Markup

from _tooling.common.templates import render
from _tooling.figures.palette import CSS_VARIABLES
from _tooling.page.store import digest

# The whole file: <svg width="266.4pt" viewBox="0 0 266.4 180" …> and what it holds, to </svg>.
_SVG_FILE = re.compile(
    r"""
    viewBox="(?P<view_box>[^"]+)" [^>]* >
    (?P<content>.*)
    </svg>
    """,
    re.VERBOSE | re.DOTALL,
)
# <metadata>…</metadata> is of no use in a page, and <style>…</style> would apply to all of it.
_METADATA_OR_STYLE = re.compile(r"<(metadata|style) .*? </\1>", re.VERBOSE | re.DOTALL)
# Nothing refers to the id of a group, such as <g id="axes_1".
_GROUP_WITH_ID = re.compile(r'<g id="[^"]*"')
# As in style="font-family: 'DejaVu Sans', sans-serif; fill: #222222".
_FONT_FAMILY = re.compile(r'font-family: [^;"]*;?')
# What stands before an id, where it is given or used: id="a", href="#a" or url(#a).
_BEFORE_AN_ID = re.compile(r'id=" | href="\# | url\(\#', re.VERBOSE)
# The 3456 of x="1.123456". Text that a reader sees keeps its decimals.
_DECIMALS_AFTER_TWO = re.compile(
    r"""
    (?<=\.\d\d) \d+
    (?=[^<>]*>)  # Inside a tag.
    """,
    re.VERBOSE,
)


def inline(svg: str, alt: str) -> Markup:
    """Fit an SVG for a page: described, in the theme's colours and font, with ids of its own."""
    file = _SVG_FILE.search(svg)
    assert file, "matplotlib gives every SVG a viewBox"
    content = _lightened(file["content"])
    # Two figures of one page may have come with the same ids.
    prefix = f"f{digest(alt)[:6]}"
    content = _BEFORE_AN_ID.sub(rf"\g<0>{prefix}", content)
    # Outside the site a variable has no value, and the colour after it is used.
    for colour, variable in CSS_VARIABLES.items():
        content = content.replace(colour, f"var(--{variable},{colour})")
    return render(
        "figures/drawing.html", view_box=file["view_box"], alt=alt, content=Markup(content)
    )


def _lightened(content: str) -> str:
    """Leave out all that the page supplies itself, or that nobody could see."""
    content = _METADATA_OR_STYLE.sub("", content)
    content = _GROUP_WITH_ID.sub("<g", content)
    content = _FONT_FAMILY.sub("", content)
    content = _DECIMALS_AFTER_TWO.sub("", content)
    return " ".join(content.split())
