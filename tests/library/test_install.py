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
    return subprocess.check_output(command, cwd=cwd, encoding="utf-8")


def served_wheel(folder):
    """The wheel that the site offers, saved in the folder."""
    served = assets.files(with_problems=False)
    (address,) = [address for address in served if address.endswith(".whl")]
    path = folder / Path(address).name
    path.write_bytes(served[address])
    return path


def git_repository(folder):
    """The address, as pip takes it, of a new repository that holds the library."""
    clone = folder / "clone"
    shutil.copytree(ROOT / "adjr2", clone / "adjr2")
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, clone)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    call("git", "init", "--quiet", cwd=clone)
    call("git", "add", ".", cwd=clone)
    call("git", *identity, "commit", "--no-gpg-sign", "--quiet", "--message=Add", cwd=clone)
    return f"git+{clone.as_uri()}"


def readme_example():
    blocks = source.parse((ROOT / "README.md").read_text(encoding="utf-8")).blocks
    (example,) = [block for block in blocks if block.language == "python"]
    return example


@pytest.mark.parametrize("package_in", [served_wheel, git_repository])
def test_the_readme_example_runs_from_an_installed_package(tmp_path, package_in):
    packages = tmp_path / "packages"
    pip = [sys.executable, "-m", "pip"]
    offline = ["--no-deps", "--no-build-isolation", "--no-index"]
    call(*pip, "install", *offline, "--target", packages, package_in(tmp_path))

    (metadata,) = packages.glob("adjr2-*.dist-info/METADATA")
    lines = metadata.read_text(encoding="utf-8").splitlines()
    requirements = [line for line in lines if line.startswith("Requires-Dist")]
    assert requirements == ["Requires-Dist: numpy>=2"]
    assert (packages / "adjr2/py.typed").exists()

    for folder in Path(np.__file__).parent.parent.glob("numpy*"):
        (packages / folder.name).symlink_to(folder)
    venv.create(tmp_path / "bare")
    example = readme_example()
    code = f"from adjr2 import *\n{example.code}"
    bare_python = tmp_path / "bare/bin/python"
    # The checkout may be on PYTHONPATH, which -E ignores.
    assert call(bare_python, "-E", "-c", code, cwd=packages) == example.output
