"""Each guard of the build, shown failing on a small site of its own."""

import filecmp
import json
import os
import shutil
import subprocess
import sys

import pytest

from _tooling.page.store import ROOT
from tests.tooling.sample import example

CONFIG = f"""
INHERIT: {ROOT / "mkdocs.yml"}
theme:
  custom_dir: {ROOT / "docs/_tooling/publish/overrides"}
hooks: [{ROOT / "docs/_tooling/publish/hooks.py"}]
nav: %s
"""
LAB = "# %% [markdown]\n# # Lab\n\n# %%\n{}\n"


def build(folder, files, unlisted=(), options=(), **environment):
    files = {"index.md": "# Home\n", "calculator.md": "# Calculator\n"} | files
    for name, text in files.items():
        (folder / "docs" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "docs" / name).write_text(text, encoding="utf-8")
    (folder / "mkdocs.yml").write_text(CONFIG % [name for name in files if name not in unlisted])
    command = [sys.executable, "-m", "mkdocs", "build", *options]
    return subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", env=os.environ | environment
    )


def test_a_sound_site_builds_with_edit_links_and_a_notebook(tmp_path):
    script = "#%%[markdown]\n# # Lab\n#\n# <!-- install: pandas -->\n\n#%%\nprint(6 * 7)\n"
    files = {"page.md": example("F is 0.83."), "labs/sound.py": script}
    addresses = {
        "REPOSITORY_URL": "https://example.org/team/adjr2",
        "SITE_URL": "https://example.org/a",
    }
    done = build(tmp_path, files, **addresses)
    assert done.returncode == 0, done.stderr
    lab = (tmp_path / "site/labs/sound/index.html").read_text(encoding="utf-8")
    assert "https://example.org/team/adjr2/edit/main/docs/labs/sound.py" in lab and ">42\n<" in lab
    assert 'data-action="run"' not in lab  # A lab's cells need more than the browser has.
    notebook = json.loads((tmp_path / "site/labs/sound.ipynb").read_text(encoding="utf-8"))
    assert notebook["cells"][1]["source"] == ["print(6 * 7)"]
    (wheel,) = tmp_path.glob("site/assets/*.whl")
    command = f"pip install https://example.org/a/assets/{wheel.name} pandas"
    assert command in lab and f"%{command}\n" in notebook["cells"][0]["source"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"labs/error.py": LAB.format("1 / 0")}, "ZeroDivisionError"),
        ({"labs/warning.py": LAB.format("import warnings\nwarnings.warn('careful')")}, "careful"),
        ({"labs/plot.py": LAB.format("from pylab import *\nplot([1]);")}, "describe this plot"),
        ({"page.md": "# Title\n\n$\\frak{x$\n"}, "page.md:3: bad TeX"),
        ({"labs/bare.py": "print(1)\n\n# %%\nprint(2)\n"}, "start every cell"),
        ({"page.md": example("F is 0.8433.")}, "page.md:4: “0.8433” has 0.8433 for F"),
        (
            {"page.md": example("![Bars](figure:best_of_many)")},
            "fails on the block beside it, at beyond.py",
        ),
        ({"page.md": "# The $R^2$\n"}, "TeX in a heading"),
        ({"page.md": "[gone](gone.md)\n"}, "gone.md"),
        ({"page.md": "[gone](index.md#gone)\n"}, "#gone"),
        ({"labs/link.py": "# %% [markdown]\n# # Lab\n# [gone](../gone.md)\n"}, "gone.md"),
        ({"orphan.md": "# Orphan\n"}, "orphan.md"),
        ({"page.md": example().replace("verdict: falls", "verdict: rises")}, "make refresh"),
    ],
)
def test_a_fault_fails_the_build(tmp_path, files, message):
    done = build(tmp_path, files, unlisted=["orphan.md"])
    assert done.returncode == 1
    assert (
        message in done.stderr + done.stdout
        and "Traceback (most recent call last):" not in done.stderr
    )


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
        f"print(as_markdown('stale', {LAB.format('import adjr2; print(adjr2.MARK)')!r})[0])"
    )
    for mark in ("first", "second"):
        with (tmp_path / "adjr2/__init__.py").open("a") as library:
            library.write(f"MARK = {mark!r}\n")
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        page = subprocess.check_output(
            [sys.executable, "-c", script], cwd=tmp_path, env=environment
        )
        assert f"```text\n{mark}\n".encode() in page


def test_the_runtime_is_the_same_in_every_build(tmp_path):
    kept = ROOT / ".cache/runtime"
    for wheel in kept.glob("*.whl"):
        shutil.copy(wheel, tmp_path)
    subprocess.run(["node", ROOT / "docs/_tooling/publish/precompile.mjs", tmp_path], check=True)
    for name in (path.name for path in kept.glob("*.zip")):
        assert filecmp.cmp(tmp_path / name, kept / name, shallow=False), name


@pytest.mark.parametrize("version", ["3, 9", "3, 15"])
def test_make_refuses_other_pythons_before_it_installs(tmp_path, version):
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "sitecustomize.py").write_text(f"import sys; sys.version_info = ({version}, 0)")
    python = f"PYTHON=PYTHONPATH=. {sys.executable}"
    done = subprocess.run(["make", python], cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.returncode and "Python 3.11 to 3.14" in done.stdout
    assert not (tmp_path / ".venv").exists()
