"""Programs that tests drive, and what a test does when one is not installed."""

import os
import shutil
import subprocess

import pytest

NO_R = "R is not installed (on Debian: apt-get install r-base-core)"


def lacking(advice):
    """Skip the test, or fail it in CI, where every program should be there."""
    if os.environ.get("CI") == "true":
        pytest.fail(advice)
    pytest.skip(advice)


def output_of_r(code, folder):
    """What R prints when it runs this code in this folder."""
    if not shutil.which("Rscript"):
        lacking(NO_R)
    (folder / "code.R").write_text(code, encoding="utf-8")
    done = subprocess.run(["Rscript", "code.R"], cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout
