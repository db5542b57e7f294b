"""Links the course's terms to the glossary. terms.js then shows their meanings in place.

A term is linked once in each section and once in each box, so that its meaning is always near
and a paragraph is not full of underlines.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from markdown.extensions.toc import slugify

from _tooling.page import source
from _tooling.page.notes import COMMENT, notes_in
from _tooling.page.parts import Box, Passage

ADDRESS = "reference/glossary.md"

_HEADING_OF_A_TERM = "### "
_TITLES = ("#", "///")  # How a heading and the title of a box begin.
_LETTERS_AND_DIGITS = re.compile(r"[A-Za-z0-9]+")
# Where no link can go. Bold type is here too, since it marks a term that is being defined.
_NO_PLACE_FOR_A_LINK = r"""
      `[^`]*`                      # `code`
    | \[[^]]*\]\([^)]*\)           # [a link](a.md), or an image
    | \{[ ][^}]*[ ]\}              # { .start }
    | \\\$                         # \$, the sign of money
    | \$\$[^$]+\$\$ | \$[^$]+\$    # a formula
    | \*\*(?P<bold>[^*]+)\*\*      # **residual**
"""


class Term(NamedTuple):
    anchor: str
    spellings: list[str]
    meaning: str


class _Use(NamedTuple):
    term: str
    section: int
    boxes: tuple[Box, ...]


def terms_in(glossary: str) -> Iterator[Term]:
    """Each is a heading, such as "### Residual sum of squares, SSE", above one plain paragraph.

    The heading's commas part its spellings, and an `also:` note in the paragraph lists more.
    """
    for heading, paragraph in pairwise(source.parse(glossary).passages):
        if not heading.text.startswith(_HEADING_OF_A_TERM):
            continue
        title = heading.text.removeprefix(_HEADING_OF_A_TERM)
        spellings = title.split(", ")
        for note in notes_in(paragraph.text, "also:"):
            spellings += note.split(", ")
        meaning = " ".join(COMMENT.sub("", paragraph.text).split())
        yield Term(slugify(title, "-"), spellings, meaning)


class Linker:
    """Links the terms of one page. Give it the passages from the top down."""

    def __init__(self, glossary: str) -> None:
        self.term_spelt: dict[str, Term] = {}
        for term in terms_in(glossary):
            for spelling in term.spellings:
                self.term_spelt |= dict.fromkeys(_forms_of(spelling), term)
        # The longest first, so that "standard error" is not taken for "error".
        longest_first = sorted(self.term_spelt, key=len, reverse=True)
        any_term = "|".join(re.escape(spelling) for spelling in longest_first)
        self.pattern = re.compile(
            rf"(?<![\w-]) (?P<term>{any_term}) (?![\w-]) | {_NO_PLACE_FOR_A_LINK}", re.VERBOSE
        )
        self.explained: set[_Use] = set()

    def linked(self, markdown: str, passage: Passage) -> str:
        """The passage's Markdown, which must have lost its notes, with links to its terms."""
        if markdown.startswith(_TITLES):
            return markdown
        return self.pattern.sub(lambda found: self._link(found, passage), markdown)

    def _link(self, found: re.Match[str], passage: Passage) -> str:
        term = self.term_spelt.get(found["term"] or found["bold"] or "")
        if term is None:
            return found[0]
        use = _Use(term.anchor, passage.section, passage.boxes)
        is_first_use = use not in self.explained
        self.explained.add(use)
        if found["bold"] or not is_first_use:
            return found[0]
        attributes = f'.term title="{term.meaning}"'
        if found[0].startswith("$"):  # MathML gives a link no name.
            attributes += f' aria-label="{_spoken(found[0])}"'
        return f"[{found[0]}](/{ADDRESS}#{term.anchor}){{ {attributes} }}"


def _spoken(symbol: str) -> str:
    r"""As it is read aloud: "SSE R" for $\mathrm{SSE}_R$, and "nu" for $\nu$."""
    words = _LETTERS_AND_DIGITS.findall(symbol)
    return " ".join(word for word in words if word != "mathrm")


def _forms_of(spelling: str) -> list[str]:
    """A word may start a sentence or be plural. SSE and formulas stay as they are."""
    if spelling.startswith("$") or spelling.isupper():
        return [spelling]
    first, rest = spelling[0], spelling[1:]
    singular = [first.lower() + rest, first.upper() + rest]
    return singular + [f"{form}s" for form in singular]
