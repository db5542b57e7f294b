"""`pytest PAGE.md`, as a contributor runs it."""

import re
import subprocess
import sys

from _tooling.page.source import MARKER
from _tooling.page.store import ROOT
from tests.tooling.sample import example

# The line of each fault, as in "page.md:4: …".
FAULTY_LINE = re.compile(r"^page\.md:(\d+): ", re.MULTILINE)


def test_pytest_reports_all_of_a_pages_faults_with_file_and_line(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(example("F is 0.9.\nAdjusted R² rises.") + MARKER, encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "-c", ROOT / "pyproject.toml", page]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=tmp_path)
    assert done.returncode == 1
    assert FAULTY_LINE.findall(done.stdout) == ["4", "5", "25"]
