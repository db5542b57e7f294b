"""The files that the site serves beside its pages: fonts, the editor, Python and widget data."""

import re
import tempfile
from functools import cache
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from _tooling import figures
from _tooling.apps import explorers
from _tooling.page.store import NODE_MODULES, ROOT, TOOLING
from _tooling.publish import problems, runtime


@cache
def files(with_problems: bool) -> dict[str, Path | str | bytes]:
    """Each address under the site, with the file or the contents to put there."""
    served = _scripts_and_styles() | _typography() | _editor() | runtime.files() | dict([_wheel()])
    served |= problems.files() if with_problems else {}
    served["preview.png"] = figures.preview()
    for name in explorers.TABLED:
        served[f"explorers/{name}.json"] = explorers.table(name)
    return {f"assets/{address}": content for address, content in served.items()}


def how_to_install(packages: str, site_url: str | None, notebook: bool) -> str:
    """Markdown for a page or a downloaded notebook, which has no links into the site."""
    wheel = _wheel()[0]
    pip, step = ("%pip", "run this in a cell") if notebook else ("pip", "run this")
    if site_url:
        wheel = f"{site_url.rstrip('/')}/assets/{wheel}"
    elif notebook:
        step = f"download its wheel from this lab's page, put it beside this file, and {step}"
    else:
        step = f"download [its wheel](/assets/{wheel}){{ download }}, and {step} in the same folder"
    command = f"{pip} install {wheel} {packages}".strip()
    return f"To install adjr2 on your own computer, {step}:\n\n```console\n{command}\n```"


@cache
def _wheel() -> tuple[str, bytes]:
    with tempfile.TemporaryDirectory() as folder:
        (path,) = map(Path, WheelBuilder(str(ROOT)).build(directory=folder, versions=["standard"]))
        return path.name, path.read_bytes()


def _editor() -> dict[str, Path | str | bytes]:
    """The modules of the package that editor.js imports, and those that they import in turn."""
    package = (NODE_MODULES / "prism-code-editor").resolve()
    home, script = package / "dist", (TOOLING / "apps/runner/editor.js").read_text(encoding="utf-8")
    paths = [home / name for name in re.findall(r'"\.\./\.\./vendor/editor/([^"]+\.js)"', script)]
    for path in paths:
        names = re.findall(r'(?m)^import .*"(\..+)";$', path.read_text(encoding="utf-8"))
        paths += {(path.parent / name).resolve() for name in names} - set(paths)
    return {
        "vendor/editor/layout.css": home / "layout.css",
        "vendor/prism-code-editor-LICENSE.txt": package / "LICENSE",
        **{f"vendor/editor/{path.relative_to(home).as_posix()}": path for path in paths},
    }


def _typography() -> dict[str, Path | str | bytes]:
    katex, serif = NODE_MODULES / "katex", NODE_MODULES / "@fontsource/source-serif-4"
    styles = (katex / "dist/katex.min.css").read_text(encoding="utf-8")
    fonts = [
        *katex.glob("dist/fonts/*.woff2"),
        serif / "files/source-serif-4-latin-600-normal.woff2",
    ]
    return {
        "vendor/katex.css": re.sub(r',url\([^)]+\) format\("(woff|truetype)"\)', "", styles),
        "vendor/KaTeX-LICENSE.txt": katex / "LICENSE",
        "vendor/SourceSerif-LICENSE.txt": serif / "LICENSE",
        **{f"vendor/fonts/{font.name}": font for font in fonts},
    }


def _scripts_and_styles() -> dict[str, Path | str | bytes]:
    """Served in the folders that they have here, so that their imports need no rewriting."""
    paths = [TOOLING / "publish/site.js"]
    for folder in ("apps", "common"):
        paths += (TOOLING / folder).rglob("*.js")
        paths += (TOOLING / folder).rglob("*.css")
    return {path.relative_to(TOOLING).as_posix(): path for path in paths}
