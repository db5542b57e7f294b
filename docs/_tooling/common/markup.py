"""HTML in which text is always escaped, so that what a reader gave us stays text."""

from collections.abc import Iterable, Mapping
from html import escape


class Html(str):
    """Text that is markup already."""


def joined(*parts: object) -> Html:
    """Parts may be nested in lists. None and False are left out."""
    return Html("".join(map(_written, parts)))


def tag(selector: str, /, *parts: object, **attributes: object) -> Html:
    """`tag("p.note", "a < b", data_row=3)` is `<p class="note" data-row="3">a &lt; b</p>`."""
    element, *classes = selector.split(".")
    listed = "".join(
        f' {name.replace("_", "-")}="{"" if value is True else escape(str(value))}"'
        for name, value in {"class": " ".join(classes) or None, **attributes}.items()
        if value is not None and value is not False
    )
    rest = "" if element == "input" else f"{joined(*parts)}</{element}>"
    return Html(f"<{element}{listed}>{rest}")


def figures(named: Mapping[str, str]) -> Html:
    return tag("dl.results", [tag("div", tag("dt", x), tag("dd", named[x])) for x in named])


def _written(part: object) -> str:
    if isinstance(part, Html):
        return part
    if isinstance(part, Iterable) and not isinstance(part, str):
        return joined(*part)
    return "" if part is None or part is False else escape(str(part), quote=False)
