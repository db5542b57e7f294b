"""The Markdown extension that turns a checked page into its figures, formulas and widgets."""

import base64
import re
from decimal import Decimal
from html import unescape
from urllib.parse import urlencode

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from _tooling import figures
from _tooling.apps import explorers
from _tooling.apps.calculator import calculator
from _tooling.apps.practice import bank, questions
from _tooling.apps.your_data import limits
from _tooling.common.templates import render
from _tooling.page import source, tex
from _tooling.page.execute import run
from _tooling.page.notes import asks
from _tooling.page.parts import IMAGE, Block, Page, Passage
from _tooling.page.store import ROOT
from _tooling.publish import glossary
from _tooling.publish.boxes import Boxes

LAB = "<!--lab-->"  # The line that marks a page as a lab, whose blocks do not run in the browser.
WITH_TERMS = "<!--terms-->"  # The line that marks a page whose terms link to the glossary.

_BEFORE_FENCES = 29  # A priority: after whitespace is normalised, before any fence is read.
_UNRENDERED = re.compile('<pre class="unrendered" title="([^"]*)')  # From unrendered.html.
_CODE_SPAN_OR_NOTE = re.compile(r"(?P<code>`[^`]*`)|\s*<!--.*?-->", re.DOTALL)
_CALLS_OF_THE_CALCULATOR = ("compare", "compare_r2", "compare_t")
_CALCULATOR_EXAMPLE = {
    "n": Decimal(30),
    "k": Decimal(3),
    "q": Decimal(1),
    "sse_reduced": Decimal(400),
    "sse_full": Decimal(360),
    "sst": Decimal(900),
}


def faults_in(html: str) -> list[str]:
    """Why each part of a page that could not be rendered was not."""
    return [unescape(fault) for fault in _UNRENDERED.findall(html)]


class _Lesson(Preprocessor):
    """Replaces what Markdown does not know by HTML, which is stashed so that it is left alone."""

    def run(self, lines: list[str]) -> list[str]:
        """A part that cannot be rendered is shown as written, so that the page stays readable."""
        page = source.parse("\n".join(lines))
        is_lab = LAB in lines
        prose = _prose_of(page, lines)
        parts: list[Block | Passage] = [*page.blocks, *page.passages]
        # From the bottom up, so that the parts still to be done keep their line numbers.
        for part in sorted(parts, key=lambda part: part.line, reverse=True):
            own_lines = slice(part.line - 1, part.end)
            written = "\n".join(lines[own_lines])
            try:
                if isinstance(part, Block):
                    rendered = self.block(part, is_lab)
                else:
                    rendered = self.passage(prose[part], part, page)
            except (ValueError, KeyError) as error:
                template = "publish/templates/unrendered.html"
                rendered = self.stash(render(template, fault=str(error), written=written))
            lines[own_lines] = rendered.split("\n")
        return lines

    def stash(self, html: str) -> str:
        """A placeholder, which becomes this HTML once the page is converted."""
        return self.md.htmlStash.store(str(html))

    def block(self, block: Block, is_lab: bool) -> str:
        lexer = get_lexer_by_name("python" if block.language == "ipython" else block.language)
        code = highlight(block.code, lexer, HtmlFormatter(nowrap=True))
        runnable = block.language == "python" and not is_lab
        html = render("apps/runner/block.html", block=block, code=code, runnable=runnable)
        link = _link_to_the_calculator(block) if runnable else ""
        return f"\n{self.stash(html)}\n{link}"

    def passage(self, text: str, passage: Passage, page: Page) -> str:
        text = IMAGE.sub(lambda image: self.picture(image, passage, page), text)
        text = tex.MATH.sub(self.formula, text)
        for note, app in _APPS.items():
            if note in passage.notes:
                text += self.stash(app())
        for ask in asks(passage.text):
            form = questions.form(ask, run(page.code_beside(passage)))
            text += f"\n\n{self.stash(form)}\n"
        return text

    def picture(self, image: re.Match[str], passage: Passage, page: Page) -> str:
        if not image["kind"]:  # A code span.
            return image[0]
        name = image["name"]
        alt = " ".join(image["alt"].split())
        if image["kind"] == "explorer":
            return self.stash(explorers.html(name, alt))
        if image["kind"] == "svg":  # A lab's plot, whose "name" is the picture itself.
            svg = base64.b64decode(name).decode()
        else:
            svg = figures.draw(name, page.code_beside(passage))
        return self.stash(figures.inline(svg, alt))

    def formula(self, found: re.Match[str]) -> str:
        if found["display"]:
            return f"\n\n{self.stash(tex.typeset(found['display'], display=True))}\n\n"
        if found["inline"]:
            return self.stash(tex.typeset(found["inline"], display=False))
        if found[0] == r"\$":
            return "&#36;"
        return found[0]  # A code span.


def _prose_of(page: Page, lines: list[str]) -> dict[Passage, str]:
    """The Markdown of each passage, without its notes, and with any links to the glossary."""
    prose = {}
    for passage in page.passages:
        written = "\n".join(lines[passage.line - 1 : passage.end])
        prose[passage] = _CODE_SPAN_OR_NOTE.sub(r"\g<code>", written)
    if WITH_TERMS not in lines:
        return prose
    linker = glossary.Linker((ROOT / "docs" / glossary.ADDRESS).read_text(encoding="utf-8"))
    return {passage: linker.linked(text, passage) for passage, text in prose.items()}


def _link_to_the_calculator(block: Block) -> str:
    """Markdown for the link under an example that the calculator could work. Otherwise nothing."""
    if block.example is None or block.example.kind != "example":
        return ""
    calls = [call for call in run(block.code).calls if call.function in _CALLS_OF_THE_CALCULATOR]
    if len(calls) != 1:
        return ""
    # The theme takes q in an address for a search, so the calculator calls it "added".
    query = urlencode(calls[0].arguments).replace("q=", "added=")
    return f"\n[Open these numbers in the calculator](/calculator.md?{query}){{ .onward }}\n"


def _calculator() -> str:
    report = calculator.write(_CALCULATOR_EXAMPLE)
    return render("apps/calculator/calculator.html", example=_CALCULATOR_EXAMPLE, report=report)


def _your_data() -> str:
    return render("apps/your_data/your-data.html", limits=limits)


def _practice() -> str:
    topics = {
        key: {"title": topic.title, "exam": topic.exam, **topic.taught}
        for key, topic in bank.TOPICS.items()
    }
    return render("apps/practice/practice.html", topics=topics, each=bank.EACH)


def _explorers() -> str:
    return render("apps/explorers/list.html", explorers=explorers.EXPLORERS.values())


# The note that puts each app in a page, as <!-- calculator --> does.
_APPS = {
    "calculator": _calculator,
    "your-data": _your_data,
    "practice": _practice,
    "explorers": _explorers,
}


class Lesson(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        Boxes().extendMarkdown(md)
        md.preprocessors.register(_Lesson(md), "lesson", _BEFORE_FENCES)


def makeExtension() -> Lesson:
    return Lesson()
