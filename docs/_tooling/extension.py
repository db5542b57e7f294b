"""The Markdown extension that turns a checked page into its figures, formulas and widgets."""

import base64
import logging
import re
from decimal import Decimal
from html import escape
from urllib.parse import urlencode

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor
from mkdocs.exceptions import PluginError
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from _tooling import bank, exercises, explorers, figures, source, tex
from _tooling.boxes import Boxes
from _tooling.browser.calculator import Typed, report
from _tooling.execute import faults_of, run
from _tooling.widgets import widget

LAB = "<!--lab-->"
_IMAGE = re.compile(r"`[^`]*`|!\[(?P<alt>[^]]*)\]\((?P<kind>figure|explorer|svg):(?P<name>[^)]+)\)")
_SUMMARY_CALLS = ("compare", "compare_r2", "compare_t")
_GIVEN = {"n": 30, "k": 3, "q": 1, "sse_reduced": 400, "sse_full": 360, "sst": 900}
_EXAMPLE: Typed = {name: Decimal(value) for name, value in _GIVEN.items()}


def _fault_page(message: str) -> str:
    """What `make serve` shows in place of a page that could not be published."""
    logging.getLogger("mkdocs.adjr2").warning(message)
    return f"<h1>This page has faults</h1><pre><code>{escape(message)}</code></pre>"


class _Lesson(Preprocessor):
    def __init__(self, md: Markdown, serving: bool) -> None:
        super().__init__(md)
        self.serving = serving

    def run(self, lines: list[str]) -> list[str]:
        lab, text = LAB in lines, "\n".join(lines)
        page = source.parse(text, range(1, len(lines) + 1) if lab else None)
        faults = list(page.faults)
        if not lab:
            python = (block for block in page.blocks if block.language == "python")
            faults += [fault for block in python for fault in faults_of(block)]
        parts: list[source.Block | source.Passage] = [*page.blocks, *page.passages]
        for part in sorted(parts, key=lambda part: -part.line) if not faults else []:
            written = "\n".join(lines[part.line - 1 : part.end])
            try:
                if isinstance(part, source.Block):
                    rendered = self.block(part, runnable=not lab)
                else:
                    rendered = self.passage(written, part, page)
            except ValueError as error:
                faults.append(source.Fault(part.line, str(error)))
            else:
                lines[part.line - 1 : part.end] = rendered.split("\n")
        if faults:
            message = "\n".join(f"line {f.line}: {f.message}" for f in sorted(faults))
            if self.serving:
                return [self.stash(_fault_page(message))]
            raise PluginError(message)
        return lines

    def stash(self, html: str) -> str:
        return self.md.htmlStash.store(html)

    def block(self, block: source.Block, runnable: bool) -> str:
        lexer = get_lexer_by_name("python" if block.language == "ipython" else block.language)
        code = highlight(block.code, lexer, HtmlFormatter(nowrap=True))
        runnable = runnable and block.language == "python"
        html = widget(
            "block", code=code, language=block.language, output=block.output, runnable=runnable
        )
        link = ""
        if runnable and block.example and block.example.kind == "example":
            calls = [call for call in run(block.code).calls if call[0] in _SUMMARY_CALLS]
            if len(calls) == 1:
                address = f"/calculator.md?{urlencode(calls[0][1])}".replace("q=", "added=")
                link = f"\n[Open these numbers in the calculator]({address}){{ .onward }}\n"
        return f"\n{self.stash(html)}\n{link}"

    def passage(self, text: str, passage: source.Passage, page: source.Page) -> str:
        text = re.sub(r"(`[^`]*`)|\s*<!--.*?-->", lambda found: found[1] or "", text, flags=re.S)

        def picture(image: re.Match[str]) -> str:
            if not image["kind"]:
                return image[0]
            alt, name = " ".join(image["alt"].split()), image["name"]
            if not alt:
                raise ValueError("describe this figure: ![What it shows](figure:name)")
            if image["kind"] == "explorer":
                return self.stash(explorers.html(name, alt))
            if image["kind"] == "svg":
                return self.stash(figures.inline(base64.b64decode(name).decode(), alt))
            return self.stash(figures.inline(figures.draw(name, page.code_beside(passage)), alt))

        def formula(found: re.Match[str]) -> str:
            if not (found["display"] or found["inline"]):
                return "&#36;" if found[0] == r"\$" else found[0]
            if text.startswith("#"):
                raise ValueError("TeX in a heading shows raw in the contents: write R², not $R^2$")
            html = tex.typeset(found["display"] or found["inline"], bool(found["display"]))
            return f"\n\n{self.stash(html)}\n\n" if found["display"] else self.stash(html)

        text = tex.MATH.sub(formula, _IMAGE.sub(picture, text))
        for note in passage.notes:
            if note == "calculator":
                text += self.stash(widget("calculator", example=_EXAMPLE, report=report(_EXAMPLE)))
            elif note == "practice":
                counts = dict.fromkeys(bank.TOPICS, bank.EACH)
                text += self.stash(widget("practice", topics=bank.TOPICS, counts=counts))
        for ask in source.asks(passage.text):
            if not passage.example:
                raise ValueError(f"<!-- ask: {ask} --> belongs inside an exercise")
            form = exercises.form(ask, run(page.code_beside(passage)))
            text += f"\n\n{self.stash(form)}\n"
        return text


class Lesson(Extension):
    def __init__(self, serving: bool) -> None:
        self.serving = serving

    def extendMarkdown(self, md: Markdown) -> None:
        Boxes().extendMarkdown(md)
        # After whitespace is normalised, and before any other extension sees a fence.
        md.preprocessors.register(_Lesson(md, self.serving), "lesson", 29)


def makeExtension(serving: bool = False) -> Lesson:
    return Lesson(serving)
