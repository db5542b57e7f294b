"""What only a hook can do: check each page, add files, and hand MkDocs each lab as Markdown."""

import logging
import os
import re
from functools import partial
from html import escape
from pathlib import Path

from bs4 import BeautifulSoup
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from _tooling import check
from _tooling.common.templates import render
from _tooling.page import labs
from _tooling.page.parts import Unusable
from _tooling.publish import assets, extension, glossary, problems, wheel

# A strict build fails on a warning, once it has listed them all. `make serve` carries on.
_LOG = logging.getLogger("mkdocs.adjr2")
_AFTER_THE_PLUGINS = -50  # A priority: MkDocs calls the lower ones later.
_PAGES_WITH_TERMS = ("index.md", "lessons/", "labs/", "reference/questions.md")
# The details of the library's page are kept out of the search index, to make it quicker to load.
_DETAIL_OF_A_DOCSTRING = re.compile(
    r"""
    (?P<opening>
        <div[ ]class="(doc-signature[ ])?highlight"    # a signature or an example
      | <li[ ]class="doc-section-item[ ]field-body"    # a field of a result
    )>
    """,
    re.VERBOSE,
)


@event_priority(_AFTER_THE_PLUGINS)
def on_config(config: MkDocsConfig) -> None:
    # Only the library's page needs this, and names it in its `styles`.
    config.extra_css = [name for name in config.extra_css if "_mkdocstrings" not in name]
    # Setting repo_url instead would make every page call GitHub's API.
    repository = config.extra["repository"]
    if repository:
        config.edit_uri = f"{repository.rstrip('/')}/edit/main/docs/"


def on_files(files: Files, config: MkDocsConfig) -> Files:
    for_a_notebook = partial(wheel.with_instructions, site_url=config.site_url, in_notebook=True)
    for file in files.documentation_pages():
        if _is_lab(file):
            notebook = labs.as_download(file.content_string, for_a_notebook)
            files.append(File.generated(config, _notebook_address(file), content=notebook))
    for address, content in assets.files(with_problems="practice.md" in files.src_uris).items():
        if isinstance(content, Path):
            files.append(File.generated(config, address, abs_src_path=str(content)))
        else:
            files.append(File.generated(config, address, content=content))
    return files


@event_priority(_AFTER_THE_PLUGINS)
def on_pre_page(page: Page, config: MkDocsConfig, files: Files) -> Page:
    # mkdocs-jupyter runs the labs (see labs.py), but MkDocs' own renderer lays them out.
    # So the renderer that the plugin has put on this page is taken off again.
    vars(page).pop("render", None)
    return page


def on_page_read_source(page: Page, config: MkDocsConfig) -> str | None:
    if not _is_lab(page.file):
        return None
    try:
        lab = labs.as_markdown(page.file.name, page.file.content_string)
    except Unusable:
        return "# This lab does not run"  # The page check says why.
    title, _, rest = lab.markdown.partition("\n")
    address = _notebook_address(page.file)
    link = f"[Download this lab as a notebook](/{address}){{ .onward download }}"
    return f"{title}\n\n{link}\n{rest}\n{extension.LAB}"


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    if glossary.ADDRESS in files.src_uris and page.file.src_uri.startswith(_PAGES_WITH_TERMS):
        markdown += f"\n\n{extension.WITH_TERMS}"
    return wheel.with_instructions(markdown, site_url=config.site_url, in_notebook=False)


def on_page_content(html: str, page: Page, **_: object) -> str:
    description = page.meta.get("description")
    if not description:
        description = _opening_paragraph(html)
    # The theme writes this into an attribute as it stands.
    page.meta["description"] = escape(description)
    html = _DETAIL_OF_A_DOCSTRING.sub(r"\g<opening> data-search-exclude>", html)
    faults = _faults_of(Path(page.file.abs_src_path or ""), html)
    if not faults:
        return html
    for fault in faults:
        _LOG.warning(fault)
    return f"{render('publish/templates/faults.html', faults=faults)}{html}"


def _faults_of(path: Path, html: str) -> list[str]:
    checked = check.check_file(path).lines(path)
    faults = list(checked)
    for fault in extension.faults_in(html):
        # What cannot be rendered has usually failed the check too, which says it better. But only
        # drawing finds that a figure "fails on" the values of its block.
        if not checked or "fails on" in fault:
            faults.append(f"{os.path.relpath(path)}: {fault}")
    if 'class="practice' in html:
        faults += problems.faults()
    return faults


def _opening_paragraph(html: str) -> str:
    """The text of the first paragraph that is more than a link."""
    paragraph = BeautifulSoup(html, "html.parser").select_one("p:not(:has(.onward))")
    if paragraph is None:
        return ""
    return " ".join(paragraph.get_text().split())


def _is_lab(file: File) -> bool:
    return file.src_uri.endswith(".py")


def _notebook_address(lab: File) -> str:
    return lab.src_uri.removesuffix(".py") + ".ipynb"
