"""Each guard of the build, shown failing on a small site of its own."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from _tooling.page.store import cached, digest
from tests.site.built import ROOT
from tests.tooling.sample import example

PUBLISH = ROOT / "docs/_tooling/publish"
CONFIG = """
INHERIT: {root}/mkdocs.yml
theme:
  custom_dir: {publish}/overrides
hooks: [{publish}/hooks.py]
nav: {nav}
"""
# The start of each message in MkDocs' log, as in "WARNING -  page.md:3: bad TeX".
LOG_LEVEL = re.compile(r"^(INFO|WARNING|ERROR) +- +", re.MULTILINE)


def lab(code):
    return f"# %% [markdown]\n# # Lab\n\n# %%\n{code}\n"


# Each file has one fault, and these words must be in a warning that names the file.
FAULTY = {
    "labs/error.py": (lab("1 / 0"), "ZeroDivisionError"),
    "labs/warning.py": (lab("import warnings\nwarnings.warn('careful')"), "careful"),
    "labs/plot.py": (lab("from pylab import *\nplot([1]);"), "describe this plot"),
    "labs/bare.py": ("print(1)\n\n# %%\nprint(2)\n", "start every cell"),
    "labs/link.py": ("# %% [markdown]\n# # Lab\n# [gone](../gone.md)\n", "gone.md"),
    "tex.md": ("# Title\n\n$\\frak{x$\n", "tex.md:3: bad TeX"),
    "number.md": (example("F is 0.8433."), "number.md:4: “0.8433” has 0.8433 for F"),
    "figure.md": (
        example("![Bars](figure:best_of_many)"),
        "fails on the block beside it, at beyond.py",
    ),
    "heading.md": ("# The $R^2$\n", "TeX in a heading"),
    "link.md": ("[gone](gone.md)\n", "gone.md"),
    "anchor.md": ("[gone](index.md#gone)\n", "#gone"),
    "orphan.md": ("# Orphan\n", "orphan.md"),
    "output.md": (example().replace("verdict: falls", "verdict: rises"), "make refresh"),
}


def build(folder, files, unlisted=(), options=(), **environment):
    """Run MkDocs on these files, with the real site's settings."""
    files = {"index.md": "# Home\n", "calculator.md": "# Calculator\n"} | files
    for name, text in files.items():
        path = folder / "docs" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    nav = [name for name in files if name not in unlisted]
    (folder / "mkdocs.yml").write_text(CONFIG.format(root=ROOT, publish=PUBLISH, nav=nav))
    command = [sys.executable, "-m", "mkdocs", "build", *options]
    return subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", env=os.environ | environment
    )


def warnings_in(log):
    _, *pieces = LOG_LEVEL.split(log)
    messages = zip(pieces[0::2], pieces[1::2], strict=True)
    return [text for level, text in messages if level == "WARNING"]


def test_a_sound_site_builds_with_edit_links_and_a_notebook(tmp_path):
    script = "#%%[markdown]\n# # Lab\n#\n# <!-- install: pandas -->\n\n#%%\nprint(6 * 7)\n"
    done = build(
        tmp_path,
        {"page.md": example("F is 0.83."), "labs/sound.py": script},
        REPOSITORY_URL="https://example.org/team/adjr2",
        SITE_URL="https://example.org/a",
    )
    assert done.returncode == 0, done.stderr
    html = (tmp_path / "site/labs/sound/index.html").read_text(encoding="utf-8")
    assert "https://example.org/team/adjr2/edit/main/docs/labs/sound.py" in html
    assert ">42\n<" in html
    assert 'data-action="run"' not in html  # A lab's cells need more than the browser has.
    notebook = json.loads((tmp_path / "site/labs/sound.ipynb").read_text(encoding="utf-8"))
    assert notebook["cells"][1]["source"] == ["print(6 * 7)"]
    (wheel,) = tmp_path.glob("site/assets/*.whl")
    command = f"pip install https://example.org/a/assets/{wheel.name} pandas"
    assert command in html
    assert f"%{command}\n" in notebook["cells"][0]["source"]


def test_each_fault_fails_the_build(tmp_path):
    """Any one warning fails a strict build, so one build can show that every fault does."""
    files = {name: text for name, (text, _words) in FAULTY.items()}
    done = build(tmp_path, files, unlisted=["orphan.md"])
    assert done.returncode == 1
    assert "warnings in strict mode" in done.stdout + done.stderr
    assert "Traceback (most recent call last):" not in done.stderr
    warnings = warnings_in(done.stderr)
    unreported = []
    for name, (_text, words) in FAULTY.items():
        if not any(name in warning and words in warning for warning in warnings):
            unreported.append(name)
    assert unreported == [], done.stderr


def test_as_served_a_faulty_page_is_readable_under_its_faults(tmp_path):
    page = example("F is 0.8433.\n\nBroken $\\frak{x$.\n\nThe last words.")
    assert build(tmp_path, {"page.md": page}, options=["--no-strict"]).returncode == 0
    html = (tmp_path / "site/page/index.html").read_text(encoding="utf-8")
    parts = ["page.md:4: ", "page.md:6: bad TeX", "<h1", "The last words.", "verdict: falls"]
    assert sorted(parts, key=html.index) == parts


def test_a_changed_library_misses_the_cache(tmp_path):
    shutil.copytree(ROOT / "adjr2", tmp_path / "adjr2")
    script = (
        "from _tooling.page.labs import as_markdown\n"
        f"print(as_markdown('stale', {lab('import adjr2; print(adjr2.MARK)')!r})[0])"
    )
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(ROOT / "docs")])}
    for mark in ("first", "second"):
        with (tmp_path / "adjr2/__init__.py").open("a") as library:
            library.write(f"MARK = {mark!r}\n")
        page = subprocess.check_output(
            [sys.executable, "-c", script], cwd=tmp_path, env=environment, encoding="utf-8"
        )
        assert f"```text\n{mark}\n" in page


def digests_of_bundles(folder):
    return {path.name: digest(path.read_bytes()) for path in sorted(folder.glob("*.zip"))}


def test_the_runtime_is_the_same_in_every_build(tmp_path):
    kept = ROOT / ".cache/runtime"

    def build_again():
        for wheel in kept.glob("*.whl"):
            shutil.copy(wheel, tmp_path)
        subprocess.run(["node", PUBLISH / "precompile.mjs", tmp_path], check=True)
        return digests_of_bundles(tmp_path)

    first = digests_of_bundles(kept)
    assert first
    # The second build is as slow as the first, so it too is done again only after a change.
    scripts = ["publish/precompile.mjs", "publish/precompile.py"]
    assert cached("runtime-again", json.dumps(first), build_again, folders=scripts) == first


@pytest.mark.parametrize("version", ["3, 9", "3, 15"])
def test_make_refuses_other_pythons_before_it_installs(tmp_path, version):
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "sitecustomize.py").write_text(f"import sys; sys.version_info = ({version}, 0)")
    python = f"PYTHON=PYTHONPATH=. {sys.executable}"
    done = subprocess.run(["make", python], cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.returncode != 0
    assert "Python 3.11 to 3.14" in done.stdout
    assert not (tmp_path / ".venv").exists()
