"""The package as a user gets it: outside the checkout, with numpy and nothing else."""

import shutil
import subprocess
import sys
import venv
from pathlib import Path

import numpy as np
import pytest

from _tooling.page import source
from _tooling.page.store import ROOT
from _tooling.publish import assets


def call(*command, cwd=None):
    return subprocess.run(
        command, cwd=cwd, check=True, stdout=subprocess.PIPE, encoding="utf-8"
    ).stdout


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_the_readme_example_runs_from_an_installed_package(tmp_path, route):
    clone, packages = tmp_path / "clone", tmp_path / "packages"
    shutil.copytree(ROOT / "adjr2", clone / "adjr2")
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, clone)
    if route == "wheel":
        name, content = next(
            item for item in assets.files(with_problems=False).items() if item[0].endswith(".whl")
        )
        package = tmp_path / Path(name).name
        package.write_bytes(content)
    else:
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        for step in (
            ["init", "-q"],
            ["add", "."],
            [*identity, "commit", "--no-gpg-sign", "-qm", "."],
        ):
            call("git", *step, cwd=clone)
        package = f"git+{clone.as_uri()}"
    offline = ["--no-deps", "--no-build-isolation", "--no-index"]
    call(sys.executable, "-m", "pip", "install", *offline, "--target", packages, package)

    (metadata,) = packages.glob("adjr2-*.dist-info/METADATA")
    lines = metadata.read_text(encoding="utf-8").splitlines()
    assert [line for line in lines if line.startswith("Requires-Dist")] == [
        "Requires-Dist: numpy>=2"
    ]
    assert (packages / "adjr2/py.typed").exists()

    for folder in Path(np.__file__).parent.parent.glob("numpy*"):
        (packages / folder.name).symlink_to(folder)
    venv.create(tmp_path / "bare")
    blocks = source.parse((ROOT / "README.md").read_text(encoding="utf-8")).blocks
    (example,) = (block for block in blocks if block.language == "python")
    code = f"from adjr2 import *\n{example.code}"
    assert call(tmp_path / "bare/bin/python", "-c", code, cwd=packages) == example.output
