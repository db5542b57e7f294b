"""Typesets TeX with KaTeX at build time: nothing shifts on the page, and bad TeX is caught."""

import atexit
import json
import re
from functools import cache
from subprocess import PIPE, Popen

from _tooling.page.store import TOOLING

# Code spans and escaped dollars come first, so that they are passed over.
MATH = re.compile(
    r"""
      `[^`]*`                     # `$code`
    | \\\$                        # \$5
    | \$\$ (?P<display>.+?) \$\$  # $$F = t^2$$
    | \$ (?P<inline>[^$]+) \$     # $n = 12$
    """,
    re.DOTALL | re.VERBOSE,
)
_NO_BREAK_SPACE = re.compile("[\u00a0\u202f]")
_COPY_OF_THE_TEX = re.compile(r"<annotation .*?</annotation>", re.DOTALL)


@cache
def typeset(tex: str, *, display: bool) -> str:
    """The HTML of a formula. One for `display` has a line of its own."""
    html = _ask_katex(tex, display)
    html = _COPY_OF_THE_TEX.sub("", html)
    html = _with_drawn_copy_unsearched(html, display)
    if display:
        # A formula that may scroll must take the focus.
        return f'<div class="formula" tabindex="0">{html}</div>'
    return html


def _ask_katex(tex: str, display: bool) -> str:
    katex = _katex()
    assert katex.stdin and katex.stdout
    request = {"tex": _NO_BREAK_SPACE.sub(" ", tex), "displayMode": display}
    print(json.dumps(request), file=katex.stdin, flush=True)
    reply: dict[str, str] = json.loads(katex.stdout.readline())
    if "error" in reply:
        raise ValueError(f"bad TeX in ${tex.strip()}$: {reply['error']}")
    return reply["html"]


def _with_drawn_copy_unsearched(html: str, display: bool) -> str:
    """KaTeX writes a formula twice: as MathML, and then as the spans that are drawn.

    Search should read the MathML only. It stops skipping at the first closing tag of the same
    name, so the span around the drawn copy becomes a tag of its own.
    """
    outer_ends = "</span></span>" if display else "</span>"
    before, drawn = html.split('<span class="katex-html"')
    drawn = drawn.removesuffix(f"</span>{outer_ends}")
    opening = '<tex-drawn data-search-exclude class="katex-html"'
    return f"{before}{opening}{drawn}</tex-drawn>{outer_ends}"


@cache
def _katex() -> Popen[str]:
    node = Popen(["node", TOOLING / "page/typeset.mjs"], stdin=PIPE, stdout=PIPE, encoding="utf-8")
    atexit.register(node.communicate)
    return node
