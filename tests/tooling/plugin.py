"""Makes each page a test, beside the tests that pytest-codeblocks makes of its blocks."""

import os

import pytest

from _tooling.check import check_file
from _tooling.page import source
from tests.programs import lacking

NO_R = "R is not installed (on Debian: apt-get install r-base-core)"


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(file_path, parent):
    others = yield
    kind = file_path.parent.name, file_path.suffix
    if kind != ("labs", ".py") and file_path.suffix != ".md":
        return others
    # pytest would import a lab, and pytest-codeblocks can crash on a malformed page.
    text = file_path.read_bytes().decode("utf-8", "replace")
    plain = kind not in [("labs", ".py"), ("_problems", ".md")]
    readable = plain and "\ufffd" not in text and not source.parse(text).faults
    return [PageFile.from_parent(parent, path=file_path), *(others if readable else [])]


class PageFile(pytest.File):
    def collect(self):
        yield PageItem.from_parent(self, name="page")


class PageItem(pytest.Item):
    def runtest(self):
        report = check_file(self.path)
        if report.faults:
            pytest.fail("\n\n".join(report.lines(self.path)), pytrace=False)
        if report.without_r:
            lacking(f"all but its R blocks passed: {NO_R}")

    def reportinfo(self):
        return self.path, 0, os.path.relpath(self.path)
