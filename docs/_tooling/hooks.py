"""What only a hook can do: add files to the site, and hand MkDocs each lab as Markdown."""

import re
from functools import partial
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from _tooling import assets, labs
from _tooling.extension import LAB

_SETTINGS = {"serving": False}


def on_startup(command: str, dirty: bool) -> None:
    _SETTINGS["serving"] = command == "serve"


def on_config(config: MkDocsConfig) -> None:
    config.mdx_configs["_tooling.extension"] = dict(_SETTINGS)
    # Setting repo_url instead would make every page call GitHub's API.
    if repository := config.extra["repository"]:
        config.edit_uri = f"{repository.rstrip('/')}/edit/main/docs/"


def on_files(files: Files, config: MkDocsConfig) -> Files:
    for lab in [file for file in files.documentation_pages() if _is_lab(file)]:
        notebook = labs.as_download(lab.content_string, partial(_with_commands, config, True))
        files.append(File.generated(config, _download(lab), content=notebook))
    for address, content in assets.files().items():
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
    except labs.LabError as error:
        if _SETTINGS["serving"]:
            return f"# This lab does not run\n\n`````text\n{error}\n`````"
        raise PluginError(str(error)) from error
    title, _, rest = markdown.partition("\n")
    link = f"[Download this lab as a notebook](/{_download(page.file)}){{ .onward download }}"
    return f"{title}\n\n{link}\n{rest}\n{LAB}"


def on_page_markdown(markdown: str, config: MkDocsConfig, **_: object) -> str:
    return _with_commands(config, False, markdown)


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
