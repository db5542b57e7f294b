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
from _tooling.page.parts import IMAGE, Block, Page, Passage, asks
from _tooling.publish.boxes import Boxes

LAB = "<!--lab-->"
_SUMMARY_CALLS = ("compare", "compare_r2", "compare_t")
_GIVEN = {"n": 30, "k": 3, "q": 1, "sse_reduced": 400, "sse_full": 360, "sst": 900}
_EXAMPLE = {name: Decimal(value) for name, value in _GIVEN.items()}


def faults_in(html: str) -> list[str]:
    return [unescape(fault) for fault in re.findall('<pre class="unrendered" title="([^"]*)', html)]


class _Lesson(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        """A part that cannot be rendered is shown as written, so that the page stays readable."""
        page, lab = source.parse("\n".join(lines)), LAB in lines
        parts: list[Block | Passage] = [*page.blocks, *page.passages]
        for part in sorted(parts, key=lambda part: -part.line):
            written = "\n".join(lines[part.line - 1 : part.end])
            try:
                if isinstance(part, Block):
                    rendered = self.block(part, runnable=not lab)
                else:
                    rendered = self.passage(written, part, page)
            except (ValueError, KeyError) as error:
                rendered = self.widget(
                    "publish/templates/unrendered.html", fault=str(error), written=written
                )
            lines[part.line - 1 : part.end] = rendered.split("\n")
        return lines

    def stash(self, html: str) -> str:
        return self.md.htmlStash.store(str(html))

    def widget(self, template: str, **values: object) -> str:
        return self.stash(render(template, **values))

    def block(self, block: Block, runnable: bool) -> str:
        lexer = get_lexer_by_name("python" if block.language == "ipython" else block.language)
        code = highlight(block.code, lexer, HtmlFormatter(nowrap=True))
        runnable = runnable and block.language == "python"
        html = self.widget("apps/runner/block.html", block=block, code=code, runnable=runnable)
        link = ""
        if runnable and block.example and block.example.kind == "example":
            calls = [call for call in run(block.code).calls if call.function in _SUMMARY_CALLS]
            if len(calls) == 1:
                address = f"/calculator.md?{urlencode(calls[0].arguments)}".replace("q=", "added=")
                link = f"\n[Open these numbers in the calculator]({address}){{ .onward }}\n"
        return f"\n{html}\n{link}"

    def passage(self, text: str, passage: Passage, page: Page) -> str:
        text = re.sub(r"(`[^`]*`)|\s*<!--.*?-->", lambda found: found[1] or "", text, flags=re.S)

        def picture(image: re.Match[str]) -> str:
            if not image["kind"]:
                return image[0]
            alt, name = " ".join(image["alt"].split()), image["name"]
            if image["kind"] == "explorer":
                stand_in = figures.draw(*explorers.EXPLORERS[name].STAND_IN)
                return self.stash(explorers.html(name, figures.inline(stand_in, alt), alt))
            if image["kind"] == "svg":
                return self.stash(figures.inline(base64.b64decode(name).decode(), alt))
            return self.stash(figures.inline(figures.draw(name, page.code_beside(passage)), alt))

        def formula(found: re.Match[str]) -> str:
            if not (found["display"] or found["inline"]):
                return "&#36;" if found[0] == r"\$" else found[0]
            html = tex.typeset(found["display"] or found["inline"], bool(found["display"]))
            return f"\n\n{self.stash(html)}\n\n" if found["display"] else self.stash(html)

        text = tex.MATH.sub(formula, IMAGE.sub(picture, text))
        if "calculator" in passage.notes:
            text += self.widget(
                "apps/calculator/calculator.html",
                example=_EXAMPLE,
                report=calculator.write(_EXAMPLE),
            )
        if "your-data" in passage.notes:
            text += self.widget("apps/your_data/your-data.html", limits=limits)
        if "practice" in passage.notes:
            topics = {key: {"title": x.title, **x.taught} for key, x in bank.TOPICS.items()}
            text += self.widget("apps/practice/practice.html", topics=topics, each=bank.EACH)
        for ask in asks(passage.text):
            form = questions.form(ask, run(page.code_beside(passage)))
            text += f"\n\n{self.stash(form)}\n"
        return text


class Lesson(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        Boxes().extendMarkdown(md)
        # After whitespace is normalised, and before any other extension sees a fence.
        md.preprocessors.register(_Lesson(md), "lesson", 29)


def makeExtension() -> Lesson:
    return Lesson()
