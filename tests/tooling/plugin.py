"""Makes each page a test, beside the tests that pytest-codeblocks makes of its blocks."""

import os

import pytest

from _tooling.check import check_file
from _tooling.page import source
from tests.programs import NO_R, lacking


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(file_path, parent):
    """Adds a page's check to the tests that other plugins found in the file, or replaces them."""
    others = yield
    is_lab = file_path.parent.name == "labs" and file_path.suffix == ".py"
    if not is_lab and file_path.suffix != ".md":
        return others
    page = PageFile.from_parent(parent, path=file_path)
    # pytest would import a lab, and a practice topic's blocks are only templates.
    if is_lab or file_path.parent.name == "_problems":
        return [page]
    # pytest-codeblocks can crash on a malformed page.
    if _is_malformed(file_path):
        return [page]
    return [page, *others]


def _is_malformed(path):
    try:
        text = path.read_bytes().decode("utf-8")
    except UnicodeDecodeError:
        return True
    return bool(source.parse(text).faults)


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
