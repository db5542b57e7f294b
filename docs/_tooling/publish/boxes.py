"""The `/// kind | Title` boxes: definitions, theorems, examples, exercises and the rest."""

from typing import Any
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.extensions.toc import slugify
from pymdownx.blocks import BlocksExtension
from pymdownx.blocks.block import Block

from _tooling.page.parts import WORKED
from _tooling.page.source import BOXES, FOLDED

_LABELS = {
    "aims": "After this lesson you can",
    "answer": "Worked solution",
    "details": "Optional",
    "explorer": "Explore",
}
_WITH_AN_ADDRESS = (*WORKED, "details")  # A link can lead to these, by their titles.


class _Box(Block):
    """pymdownx takes one subclass for each kind, with the kind as its NAME."""

    ARGUMENT = None  # The title is optional.

    def on_create(self, parent: Element) -> Element:
        kind: str = self.NAME
        title: str = self.argument or ""
        label = _LABELS.get(kind, kind.capitalize())
        attributes = {"class": f"box box-{kind}"}
        if kind == "answer":
            attributes["data-search-exclude"] = ""  # A search result should not give it away.
        if kind in _WITH_AN_ADDRESS and title:
            attributes["id"] = slugify(title, "-")
        if kind == "figure":
            return SubElement(parent, "figure", attributes)
        if kind in FOLDED:
            box = SubElement(parent, "details", attributes)
            SubElement(box, "summary").text = f"{label}: {title}" if title else label
            return box
        box = SubElement(parent, "div", attributes)
        heading = SubElement(box, "p", {"class": "box-title"})
        shown_label = SubElement(heading, "span", {"class": "box-kind"})
        shown_label.text = label
        shown_label.tail = f" {title}"
        return box

    def on_markdown(self) -> str:
        return "block"


class Boxes(BlocksExtension):
    def extendMarkdownBlocks(self, md: Markdown, block_mgr: Any) -> None:
        for kind in BOXES:
            block_mgr.register(type(kind, (_Box,), {"NAME": kind}), {})
