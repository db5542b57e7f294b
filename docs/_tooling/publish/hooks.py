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
from _tooling.publish import assets, extension, problems

# A strict build fails on a warning, once it has listed them all. `make serve` carries on.
_LOG = logging.getLogger("mkdocs.adjr2")


@event_priority(-50)
def on_config(config: MkDocsConfig) -> None:
    # Only the library's page needs this, and names it in its `styles`.
    config.extra_css = [name for name in config.extra_css if "_mkdocstrings" not in name]
    # Setting repo_url instead would make every page call GitHub's API.
    if repository := config.extra["repository"]:
        config.edit_uri = f"{repository.rstrip('/')}/edit/main/docs/"


def on_files(files: Files, config: MkDocsConfig) -> Files:
    for lab in [file for file in files.documentation_pages() if _is_lab(file)]:
        notebook = labs.as_download(lab.content_string, partial(_with_commands, config, True))
        files.append(File.generated(config, _download(lab), content=notebook))
    for address, content in assets.files("practice.md" in files.src_uris).items():
        if isinstance(content, Path):
            files.append(File.generated(config, address, abs_src_path=str(content)))
        else:
            files.append(File.generated(config, address, content=content))
    return files


@event_priority(-50)
def on_pre_page(page: Page, config: MkDocsConfig, files: Files) -> Page:
    # mkdocs-jupyter runs the labs (see labs.py), but MkDocs' own renderer lays them out.
    vars(page).pop("render", None)
    return page


def on_page_read_source(page: Page, config: MkDocsConfig) -> str | None:
    if not _is_lab(page.file):
        return None
    try:
        markdown, _ = labs.as_markdown(page.file.name, page.file.content_string)
    except Unusable:
        return "# This lab does not run"  # The page check says why.
    title, _, rest = markdown.partition("\n")
    link = f"[Download this lab as a notebook](/{_download(page.file)}){{ .onward download }}"
    return f"{title}\n\n{link}\n{rest}\n{extension.LAB}"


def on_page_markdown(markdown: str, config: MkDocsConfig, **_: object) -> str:
    return _with_commands(config, False, markdown)


def on_page_content(html: str, page: Page, **_: object) -> str:
    # The theme writes this into an attribute as it stands.
    page.meta["description"] = escape(page.meta.get("description") or _opening(html))
    path = Path(page.file.abs_src_path or "")
    faults = check.check_file(path).lines(path)
    # Drawing can find what the check cannot, such as a figure whose block lacks its values.
    drawing = [fault for fault in extension.faults_in(html) if not faults or "fails on" in fault]
    faults += [f"{os.path.relpath(path)}: {fault}" for fault in drawing]
    faults += problems.faults() if 'class="practice' in html else []
    for fault in faults:
        _LOG.warning(fault)
    return str(render("publish/templates/faults.html", faults=faults)) + html if faults else html


def _opening(html: str) -> str:
    """The first paragraph that is more than a link."""
    paragraph = BeautifulSoup(html, "html.parser").select_one("p:not(:has(.onward))")
    return " ".join(paragraph.get_text().split()) if paragraph else ""


def _with_commands(config: MkDocsConfig, notebook: bool, markdown: str) -> str:
    return re.sub(
        r"(?m)^<!-- install:(.*)-->$",
        lambda note: assets.how_to_install(note[1].strip(), config.site_url, notebook),
        markdown,
    )


def _is_lab(file: File) -> bool:
    return file.src_uri.endswith(".py")


def _download(lab: File) -> str:
    return lab.src_uri.removesuffix(".py") + ".ipynb"
