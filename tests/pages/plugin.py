"""Makes each page a test, beside the tests that pytest-codeblocks makes of its blocks."""

import os

import pytest

from _tooling import source

from . import checker


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(file_path, parent):
    others = yield
    lab = file_path.suffix == ".py" and file_path.parent.name == "labs"
    if not lab and file_path.suffix != ".md":
        return others
    # pytest would import a lab, and pytest-codeblocks can crash on a malformed page.
    text = file_path.read_bytes().decode("utf-8", "replace")
    unreadable = lab or "\ufffd" in text or source.parse(text).faults
    return [PageFile.from_parent(parent, path=file_path), *([] if unreadable else others)]


class PageFile(pytest.File):
    def collect(self):
        yield PageItem.from_parent(self, name="page")


class PageItem(pytest.Item):
    def runtest(self):
        report, name = checker.check_file(self.path), os.path.relpath(self.path)
        if report.faults:
            lines = (f"{name}:{fault.line}: {fault.message}" for fault in report.faults)
            pytest.fail("\n\n".join(lines), pytrace=False)
        if report.skipped:
            pytest.skip(f"all but its R blocks passed: {checker.NO_R}")

    def reportinfo(self):
        return self.path, 0, os.path.relpath(self.path)
