"""Typesets TeX with KaTeX at build time: nothing shifts on the page, and bad TeX is caught."""

import atexit
import json
import re
from functools import cache
from subprocess import PIPE, Popen

from _tooling.page.store import TOOLING

# Code spans and escaped dollars come first, so that they are passed over.
MATH = re.compile(r"`[^`]*`|\\\$|\$\$(?P<display>.+?)\$\$|\$(?P<inline>[^$]+)\$", re.DOTALL)


@cache
def typeset(tex: str, display: bool) -> str:
    katex = _katex()
    assert katex.stdin and katex.stdout
    plain = re.sub("[\u00a0\u202f]", " ", tex)
    print(json.dumps({"tex": plain, "displayMode": display}), file=katex.stdin, flush=True)
    reply = json.loads(katex.stdout.readline())
    if "error" in reply:
        raise ValueError(f"bad TeX in ${tex.strip()}$: {reply['error']}")
    html = re.sub(r"<annotation .*?</annotation>", "", reply["html"], flags=re.DOTALL)
    # Search reads the MathML copy only. It stops excluding at the first closing tag of the same
    # name, so the copy that is drawn gets a tag of its own.
    start, drawn = html.split('<span class="katex-html"')
    drawn, *ends = drawn.rsplit("</span>", 3 if display else 2)
    html = f'{start}<tex-drawn data-search-exclude class="katex-html"{drawn}</tex-drawn>'
    html += "</span>" * (len(ends) - 1)
    # A formula that may scroll must take the focus.
    return f'<div class="formula" tabindex="0">{html}</div>' if display else html


@cache
def _katex() -> Popen[str]:
    node = Popen(["node", TOOLING / "page/typeset.mjs"], stdin=PIPE, stdout=PIPE, encoding="utf-8")
    atexit.register(node.communicate)
    return node
