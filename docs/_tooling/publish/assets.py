"""The files that the site serves beside its Markdown: the apps' own, data, fonts and Python."""

import csv
import io
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import adjr2
from _tooling import figures
from _tooling.apps import explorers
from _tooling.page.store import NODE_MODULES, TOOLING
from _tooling.publish import problems, runtime, wheel

Served = dict[str, Path | str | bytes]  # By its address, the file or the contents to put there.

# In editor.js: import { createEditor } from "../../vendor/editor/index.js";
_IMPORT_OF_THE_EDITOR = re.compile(r'"\.\./\.\./vendor/editor/([^"]+\.js)"')
# In the editor's own modules: import { a as b } from "./local-1f3.js";
_RELATIVE_IMPORT = re.compile(r'^import .*"(\..+)";$', re.MULTILINE)
# In KaTeX's styles: ,url(fonts/KaTeX_Main-Bold.woff) format("woff"). Only woff2 is served.
_OLDER_FONT_FORMAT = re.compile(r',url\([^)]+\) format\("(woff|truetype)"\)')


@cache
def files(with_problems: bool) -> Served:
    served = _scripts_and_styles() | _typography() | _editor()
    served.update(runtime.files())
    if with_problems:
        served.update(problems.files())
    served[wheel.built().name] = wheel.built().content
    served["preview.png"] = figures.preview()
    for name in explorers.TABLED:
        served[f"explorers/{name}.json"] = explorers.table(name)
    served["data/flats.csv"] = _as_csv(adjr2.flats())
    served["data/penguins.csv"] = _as_csv(adjr2.penguins())
    everything = {f"assets/{address}": content for address, content in served.items()}
    for name in explorers.EXPLORERS:
        everything[f"explorers/{name}/index.html"] = explorers.own_page(name)
    return everything


def _as_csv(columns: Mapping[str, Any]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    writer.writerows(zip(*columns.values(), strict=True))
    return text.getvalue().encode()


def _scripts_and_styles() -> Served:
    """Served in the folders that they have here, so that their imports need no rewriting."""
    paths = list((TOOLING / "publish").glob("*.js"))
    for folder in ("apps", "common"):
        paths += (TOOLING / folder).rglob("*.js")
        paths += (TOOLING / folder).rglob("*.css")
    return {path.relative_to(TOOLING).as_posix(): path for path in paths}


def _editor() -> Served:
    """The modules of the package that editor.js imports, and those that they import in turn."""
    package = (NODE_MODULES / "prism-code-editor").resolve()
    modules = package / "dist"
    served: Served = {
        "vendor/editor/layout.css": modules / "layout.css",
        "vendor/prism-code-editor-LICENSE.txt": package / "LICENSE",
    }
    script = (TOOLING / "apps/runner/editor.js").read_text(encoding="utf-8")
    waiting = [modules / name for name in _IMPORT_OF_THE_EDITOR.findall(script)]
    while waiting:
        path = waiting.pop()
        address = f"vendor/editor/{path.relative_to(modules).as_posix()}"
        if address not in served:
            served[address] = path
            imported = _RELATIVE_IMPORT.findall(path.read_text(encoding="utf-8"))
            waiting += [(path.parent / name).resolve() for name in imported]
    return served


def _typography() -> Served:
    katex = NODE_MODULES / "katex"
    serif = NODE_MODULES / "@fontsource/source-serif-4"
    styles = (katex / "dist/katex.min.css").read_text(encoding="utf-8")
    served: Served = {
        "vendor/katex.css": _OLDER_FONT_FORMAT.sub("", styles),
        "vendor/KaTeX-LICENSE.txt": katex / "LICENSE",
        "vendor/SourceSerif-LICENSE.txt": serif / "LICENSE",
    }
    heading_font = serif / "files/source-serif-4-latin-600-normal.woff2"
    for font in [*katex.glob("dist/fonts/*.woff2"), heading_font]:
        served[f"vendor/fonts/{font.name}"] = font
    return served
